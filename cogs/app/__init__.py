"""The client, and all that stands between the cogs and Discord."""
