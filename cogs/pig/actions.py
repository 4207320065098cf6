"""The buttons of the three kinds of Pig."""

from ..core.model.actions import OnGame, OnMove


class Roll(OnMove):
    names = ("pig:roll",)


class Hold(OnMove):
    names = ("pig:hold",)


class PlayAgain(OnGame):
    names = ("pig:again",)


class JoinTable(OnGame):
    names = ("table:join",)


class StartTable(OnGame):
    names = ("table:start",)


class NextTable(OnGame):
    names = ("table:again",)


class TableStandings(OnGame):
    """The standings cog handles this one."""

    names = ("table:standings",)
