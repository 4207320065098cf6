"""The command line: `pigpoker`, or `python bot.py` in a checkout."""

import argparse
import os
import signal
import sys
from pathlib import Path

from .. import __version__
from ..errors import SetupError

_SETTINGS_HELP = """\
settings, from the environment or from .env in the working directory:
  DISCORD_TOKEN   the bot's token (required to run)
  DATABASE_PATH   where games are kept (default: pigpoker.db)
  DEV_GUILD_ID    register the commands in this one server only
  LOG_LEVEL       DEBUG, INFO (default), WARNING, ERROR or CRITICAL
"""


def main() -> int:
    """Run what the command line asks for, and return the exit status."""
    args = _parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(args)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f"{error}. Run: pip install -r requirements.txt", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130 if args.command == "backup" else 0
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pigpoker",
        description="Run the Pig & Poker bot on Discord.",
        epilog=_SETTINGS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="instead of running the bot")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    return parser


def _run(args: argparse.Namespace) -> None:
    # Imported late, so that --help needs no dependency and Ctrl-C is quiet from the start.
    from ..store import files
    from . import settings

    folder = Path.cwd()
    values = settings.gather(os.environ, folder)
    if args.command == "backup":
        files.back_up(settings.database_path(values, folder), args.file)
        print(f"Backed up to {args.file}")
        return
    loaded = settings.load(values, folder)

    from .runner import run

    run(loaded)
