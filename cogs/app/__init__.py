"""The process, the client, and what all cogs share."""
