"""``python -m dicecore``: play in a terminal, or check a game's dice."""

import argparse
import io
import itertools
import os
import re
import sys
from collections.abc import Callable

from . import _terminal, _terminal_review, duel, pig
from .dice import new_seed, seal, stream

_MOST_DICE = 1_000_000


def _hex_digits(name: str, count: int) -> Callable[[str], bytes]:
    def parse(text: str) -> bytes:
        if not re.fullmatch(f"[0-9a-fA-F]{{{count}}}", text.strip()):
            raise argparse.ArgumentTypeError(f"a {name} is {count} hex digits (0-9, a-f)")
        return bytes.fromhex(text.strip())

    return parse


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"choose a whole number from {low} to {high}")
        return int(text)

    return parse


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m dicecore", description="Play Pig or dice poker, or check a game's dice."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    seed = _hex_digits("seed", 64)

    solo = commands.add_parser("pig", help="play solo Pig")
    race = commands.add_parser("duel", help="play Pig for two")
    poker = commands.add_parser("poker", help="play dice poker")
    for game in (race, poker):
        game.add_argument("--computer", action="store_true", help="the computer is player 2")
    for game, goal in ((solo, pig.DEFAULT_GOAL), (race, duel.DEFAULT_GOAL)):
        game.add_argument(
            "--goal",
            type=_whole_number(pig.MIN_GOAL, pig.MAX_GOAL),
            default=goal,
            metavar="N",
            help=f"points to reach, {pig.MIN_GOAL} to {pig.MAX_GOAL} (default %(default)s)",
        )
    for game in (solo, race, poker):
        game.add_argument("--seed", type=seed, metavar="HEX", help="play with this seed's dice")
        game.add_argument(
            "--review", action="store_true", help="end with each mistake and the accuracy"
        )

    verify = commands.add_parser("verify", help="show a seed's seal and dice")
    verify.add_argument("seed", type=seed, metavar="SEED", help="the seed from a game's review")
    verify.add_argument(
        "--seal", type=_hex_digits("seal", 32), metavar="HEX", help="the seal from its board"
    )
    verify.add_argument(
        "--dice",
        type=_whole_number(0, _MOST_DICE),
        default=20,
        metavar="N",
        help="how many dice to show (default %(default)s)",
    )
    return parser


def _verify(seed: bytes, claimed_seal: bytes | None, count: int) -> int:
    print(f"Seal: {seal(seed)}")
    print(f"Dice: {_terminal.spaced(itertools.islice(stream(seed), count))}")
    if claimed_seal is None:
        return 0
    if claimed_seal.hex() != seal(seed):
        print(f"MISMATCH: the seal {claimed_seal.hex()} does not belong to this seed.")
        return 1
    print("The seal matches.")
    return 0


def _run(args: argparse.Namespace) -> int:
    if args.command == "verify":
        return _verify(args.seed, args.seal, args.dice)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # Stray bytes are just another wrong answer.
    _play(args)
    return 0


def _play(args: argparse.Namespace) -> None:
    seed = args.seed or new_seed()
    if args.command == "pig":
        moves = _terminal.play_pig(seed, args.goal)
        if args.review:
            _terminal_review.print_pig_review(seed, moves, args.goal)
        return

    seats_to_review = [1] if args.computer else [1, 2]  # The computer makes no mistakes.
    if args.command == "duel":
        moves = _terminal.play_duel(seed, args.goal, computer=args.computer)
        if args.review:
            _terminal_review.print_duel_review(seed, moves, args.goal, seats_to_review)
    else:
        rerolls = _terminal.play_poker(seed, computer=args.computer)
        if args.review:
            _terminal_review.print_poker_review(seed, rerolls, seats_to_review)


def _main() -> int:
    try:
        status = _run(_parser().parse_args())
        sys.stdout.flush()
    except (EOFError, KeyboardInterrupt) as leaving:
        print("\nGame left unfinished.")
        return 0 if isinstance(leaving, EOFError) else 130
    except BrokenPipeError:
        # Python flushes once more on exit, and would report the closed pipe then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


if __name__ == "__main__":
    sys.exit(_main())
