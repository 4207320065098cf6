"""Check the dice: the only message that shows a game's seed."""

import itertools

from dicecore.dice import seal

from ..model.game import Game
from .look import Look, digits
from .message import Message, card

_ROOM_FOR_DICE = 2000  # Characters. It leaves room for the program within one embed.
_DICE_PER_BLOCK = 16  # A block has 32 bytes, and it would take a miracle to skip half of them.

_PROGRAM = """\
import hashlib, hmac
seed = bytes.fromhex("{seed}")
print(hashlib.sha256(seed).hexdigest()[:32])
blocks = [hmac.new(seed, i.to_bytes(8, "big"), "sha256").digest() for i in range({blocks})]
dice = (str(byte % 6 + 1) for byte in b"".join(blocks) if byte < 252)
print("\\n".join(" ".join(next(dice) for _ in range(n)) for n in {sizes}))"""


def check_the_dice(game: Game, look: Look) -> Message:
    """Give an ended game's seed and dice, and a program that needs nothing but Python."""
    throws = game.throws
    room_used = itertools.accumulate(2 * len(dice) + 2 for dice in throws)
    shown = [dice for dice, used in zip(throws, room_used, strict=True) if used <= _ROOM_FOR_DICE]
    sizes = [len(dice) for dice in shown]
    program = _PROGRAM.format(
        seed=game.seed.hex(), blocks=sum(sizes) // _DICE_PER_BLOCK + 1, sizes=sizes
    )
    lines = [
        look.say("Seed: {seed}", seed=game.seed.hex()),
        look.say("Seal: {seal}", seal=seal(game.seed)),
        f"**{look.say('The dice, in the order thrown')}**",
        "```",
        *map(digits, shown),
        "```",
    ]
    if len(shown) < len(throws):
        lines.append(look.say("The game went on, but no more dice fit here."))
    lines += [
        look.say("Run this in any Python 3, online too. It must print that seal and those dice."),
        f"```python\n{program}\n```",
    ]
    meaning = look.say(
        "All dice came from this seed, and its seal was on the board from the start. That proves "
        "that they were fixed before anyone chose, but not that the bot's host could not look."
    )
    return Message(meaning, card(lines))
