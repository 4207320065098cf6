"""The button under `/help`."""

from ..core.ui.actions import Action


class Privacy(Action):
    names = ("help:privacy",)
