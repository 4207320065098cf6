"""Pig at a table of 2 to 20."""
