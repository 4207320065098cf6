"""The buttons under a question about an erasure."""

from dataclasses import dataclass

from ..core.model.actions import Action


@dataclass(frozen=True)
class OnQuestion(Action):
    """An answer to a question. Only the ``asker`` can give it, and its ``token`` works once."""

    token: int
    asker: int


class ForgetMe(OnQuestion):
    names = ("erase:me",)


@dataclass(frozen=True)
class ForgetMember(OnQuestion):
    names = ("erase:member",)
    user_id: int


class Reset(OnQuestion):
    names = ("erase:server",)


class Cancel(OnQuestion):
    names = ("erase:cancel",)
