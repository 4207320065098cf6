"""Keeping Discord's messages true to the games that are saved.

Read it in this order: `boards` shows a game in answer to an interaction, `planner` works out
what that has left undone, and `sync` does it. `queue`, `in_flight` and `sender` serve those.
"""
