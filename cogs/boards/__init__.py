"""State in, message out. Nothing here reads the database or calls Discord."""
