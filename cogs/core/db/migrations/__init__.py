"""Numbered schema changes. A released one is never edited: add the next number instead."""
