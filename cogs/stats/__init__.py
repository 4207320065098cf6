"""The moderators' `/stats`, with its chart and its export."""
