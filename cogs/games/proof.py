"""Check the dice: the only message that shows a game's seed."""

import itertools
from typing import Any

from dicecore.dice import seal

from ..core.model.game import Game
from ..core.ui.message import BLANK, Message, card
from ..core.ui.renderer import GameRenderer
from ..core.ui.writer import Writer, digits

_ROOM_FOR_DICE = 2000  # Characters. It leaves room for the program within one embed.
_DICE_PER_BLOCK = 16  # A block has 32 bytes, and it would take a miracle to skip half of them.

_PROGRAM = """\
import hashlib, hmac
seed = bytes.fromhex("{seed}")
print(hashlib.sha256(seed).hexdigest()[:32])
blocks = [hmac.new(seed, i.to_bytes(8, "big"), "sha256").digest() for i in range({blocks})]
dice = (byte % 6 + 1 for byte in b"".join(blocks) if byte < 252)
for n in {sizes}:
    print(*{order}(next(dice) for _ in range(n)))"""


def check_the_dice(renderer: GameRenderer[Any], game: Game, writer: Writer) -> Message:
    """Give an ended game's seed and dice, and a program that needs nothing but Python."""
    order = sorted if renderer.sorts_dice else list
    rows = renderer.dice_rows(game, writer)
    listed = [writer.labelled(row.label, f"`{digits(order(row.dice))}`") for row in rows]
    room_used = itertools.accumulate(len(line) + 1 for line in listed)
    shown = sum(used <= _ROOM_FOR_DICE for used in room_used)
    sizes = [len(row.dice) for row in rows[:shown]]
    program = _PROGRAM.format(
        seed=game.seed.hex(),
        blocks=sum(sizes) // _DICE_PER_BLOCK + 1,
        sizes=sizes,
        order=order.__name__,
    )
    lines = [
        # Translators: {seed} is the secret number from which all of a game's dice came.
        writer.say("Seed: {seed}", seed=game.seed.hex()),
        writer.say("Seal: {seal}", seal=seal(game.seed)),
        BLANK,
        f"**{writer.say('The dice, throw by throw')}**",
        *listed[:shown],
    ]
    if shown < len(rows):
        lines.append(writer.say("The game went on, but no more dice fit here."))
    lines += [
        BLANK,
        writer.say("Run this in any Python 3, online too. It must print that seal and those dice."),
        f"```python\n{program}\n```",
    ]
    meaning = writer.say(
        "All dice came from this seed, and its seal was on the board from the start. That proves "
        "that they were fixed before anyone chose, but not that the bot's host could not look."
    )
    return Message(meaning, card(lines))
