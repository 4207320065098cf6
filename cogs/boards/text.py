"""Words for dice, numbers and people."""

import re
import unicodedata
from collections.abc import Iterable

from dicecore.pig_solver import par

from ..store.game import COMPUTER, Player
from ..store.standings import Record

FORMER_PLAYER = "a former player"
THE_COMPUTER = "the computer"
BLANK = "\u200b"
"""An empty line that no Markdown renderer folds away."""

_LONGEST_NAME = 32
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.
_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]()\-]")
# Where Discord would find a mention, a timestamp, an emoji code, a link or an invite.
_ACTIVE = re.compile(r"[@<:]|\.(?=\w)")


def dice(faces: Iterable[int]) -> str:
    """Return dice as keycap digits, which unlike ⚀ to ⚅ can be read on a phone."""
    return " ".join(f"{face}\ufe0f\u20e3" for face in faces)


def digits(faces: Iterable[int]) -> str:
    """Return dice as plain digits, for the middle of a sentence."""
    return " ".join(map(str, faces))


def paragraphs(sections: Iterable[str]) -> str:
    """Return ``sections`` with an empty line between each two."""
    return f"\n{BLANK}\n".join(sections)


def count(number: int, one: str, many: str | None = None) -> str:
    """Return a number with its noun, such as "1 turn" or "1,200 turns"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def against_par(turns: float, goal: int) -> str:
    """Compare ``turns`` with par, such as "0.34 over par (2.66)"."""
    gap = round(turns - par(goal), 2)
    side = f"{abs(gap):.2f} {'over' if gap > 0 else 'under'}" if gap else "level with"
    return f"{side} par ({par(goal):.2f})"


def record(results: Record) -> str:
    """Return a poker record, such as "3 wins, 1 loss, 0 draws"."""
    wins, losses, draws = results
    return f"{count(wins, 'win')}, {count(losses, 'loss', 'losses')}, {count(draws, 'draw')}"


def mention(player: Player, bot_id: int) -> str:
    """Return how a board names ``player``."""
    user_id = bot_id if player == COMPUTER else player.user_id
    return FORMER_PLAYER if user_id is None else f"<@{user_id}>"


def visible(name: str) -> str:
    """Return ``name`` on one line, without the controls that reorder or hide text."""
    kept = (
        " " if char.isspace() else char
        for char in name[:_LONGEST_NAME]
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf")
    )
    return "".join(kept).strip(" " + _JOINERS) or "(no name)"


def listed(name: str | None) -> str:
    """Return a display name that Discord shows as plain text, whatever it holds.

    Follow it with a word, not a number: a right-to-left name would pull the number to its left.
    """
    if name is None:
        return FORMER_PLAYER
    escaped = _MARKDOWN.sub(r"\\\g<0>", visible(name))
    return _ACTIVE.sub(rf"\g<0>{_BREAK}", escaped)
