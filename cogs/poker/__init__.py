"""Dice poker."""
