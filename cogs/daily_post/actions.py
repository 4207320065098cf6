"""The welcome's button for the daily post."""

from ..core.actions import Action


class PostHere(Action):
    name = "daily:post"
