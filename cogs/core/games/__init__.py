"""What every kind of game shares: its model, its timer, challenges, and the common buttons."""
