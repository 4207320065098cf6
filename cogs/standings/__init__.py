"""How members compare: `/leaderboard` and `/profile`."""
