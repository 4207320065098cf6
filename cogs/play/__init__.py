"""Load, apply a rule, save. Nothing here knows Discord."""
