"""The menu's own buttons. Each of its others belongs to the feature that it starts."""

from ..core.actions import Action


class Help(Action):
    name = "menu:help"


class Privacy(Action):
    name = "help:privacy"
