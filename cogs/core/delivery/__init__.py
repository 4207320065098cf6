"""Keeping Discord's messages true to the games that are saved.

Read it in this order: `display` is what is saved about a game's messages, `planner` works out from
that what is due, and `sync` does it. `queue`, `in_flight` and `sender` serve `sync`.
"""
