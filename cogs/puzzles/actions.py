"""The buttons of puzzles."""

from ..core.ui.actions import Action


class PlayDaily(Action):
    names = ("daily:play",)
