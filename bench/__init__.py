"""Measurements against a small Discord on loopback. Run them with `make bench`."""
