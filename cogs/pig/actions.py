"""The buttons of the three kinds of Pig."""

from ..core.actions import Action, OnGame, OnMove


class PlaySolo(Action):
    name = "pig:solo"


class PlayDuel(Action):
    name = "pig:duel"


class PlayTable(Action):
    name = "pig:table"


class Roll(OnMove):
    name = "pig:roll"


class Hold(OnMove):
    name = "pig:hold"


class PlayAgain(OnGame):
    name = "pig:again"


class PlayLonger(OnGame):
    name = "pig:longer"


class JoinTable(OnGame):
    name = "table:join"


class StartTable(OnGame):
    name = "table:start"


class DuelInstead(OnGame):
    """For someone who sits at a table alone."""

    name = "table:computer"


class NextTable(OnGame):
    name = "table:again"


class TableStandings(OnGame):
    """The standings cog handles this one."""

    name = "table:standings"
