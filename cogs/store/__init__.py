"""All the SQL. Nothing here knows Discord."""
