"""The buttons under a question about an erasure."""

from dataclasses import dataclass

from ..core.ui.actions import Action


@dataclass(frozen=True)
class OnQuestion(Action):
    """An answer, which only the ``asker`` can give, and only once."""

    token: int
    asker: int


class ForgetMe(OnQuestion):
    names = ("erase:me",)


@dataclass(frozen=True)
class ForgetMember(OnQuestion):
    names = ("erase:member",)
    user: int


class Reset(OnQuestion):
    names = ("erase:server",)


class Cancel(OnQuestion):
    names = ("erase:cancel",)
