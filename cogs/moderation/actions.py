"""The buttons under a question about an erasure."""

from dataclasses import dataclass

from ..core.actions import Action


class AskToForgetMe(Action):
    """Is `/forgetme`, for someone who has only buttons."""

    name = "erase:ask"


@dataclass(frozen=True)
class OnQuestion(Action):
    """An answer to a question. Only the ``asker`` can give it, and its ``token`` works once."""

    token: int
    asker: int


class ForgetMe(OnQuestion):
    name = "erase:me"


@dataclass(frozen=True)
class ForgetMember(OnQuestion):
    name = "erase:member"
    user_id: int


class Reset(OnQuestion):
    name = "erase:server"


class Cancel(OnQuestion):
    name = "erase:cancel"
