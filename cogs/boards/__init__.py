"""A value from `model` and a `Look` in, a message out. Every sentence for members is here."""
