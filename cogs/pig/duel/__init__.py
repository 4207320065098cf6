"""Pig for two."""
