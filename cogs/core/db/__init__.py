"""The SQLite database: its connections, its format, and the tables that features share."""
