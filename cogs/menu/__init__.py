"""The way in: `/play`, the welcome and `/help`."""
