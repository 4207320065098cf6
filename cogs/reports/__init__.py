"""Leaderboards, profiles, statistics and exports. They read, and never make a move."""
