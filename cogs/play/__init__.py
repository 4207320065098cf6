"""Everything that changes a game: load it, apply a rule, save it. Nothing here knows Discord."""
