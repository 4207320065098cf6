"""The button under `/help`."""

from ..core.model.actions import Action


class Privacy(Action):
    names = ("help:privacy",)
