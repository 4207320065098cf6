"""The command line: `pigpoker`, or `python bot.py` in a checkout.

Imports are late, so that --help needs no dependency, Ctrl-C is quiet from the start, and `status`
does not wait for discord.py to load.
"""

import argparse
import contextlib
import io
import os
import signal
import sys
import time
import traceback
from pathlib import Path

from .. import __version__
from ..core.errors import SetupError

_SETTINGS_HELP = """\
settings, from the environment or from .env in the working directory:
  DISCORD_TOKEN   the bot's token (required to run, and for check)
  DATABASE_PATH   where games are kept (default: pigpoker.db)
  BACKUP_DIR      where daily copies go (default: backups, beside the database), or off
  HTTPS_PROXY     the way to Discord, as http://[user:password@]host:port
  DEV_GUILD_ID    register the commands in this one server only
  LOG_LEVEL       DEBUG, INFO (default), WARNING, ERROR or CRITICAL
"""
_INTERRUPTED = 130  # The exit status that shells give a command stopped by Ctrl-C.


def main() -> int:
    """Run what the command line asks for, and return the exit status."""
    if sys.stderr is None:  # As under Windows' pythonw, or some service managers.
        sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    args = _parser().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A server's name may not fit the console.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(args)
    except KeyboardInterrupt:
        return _INTERRUPTED if args.command else 0
    except SetupError as error:
        print(error, file=sys.stderr)
    except ModuleNotFoundError as error:
        print(f"{error}. Run: pip install -r requirements.txt", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    with contextlib.suppress(KeyboardInterrupt):
        time.sleep(max(args.pause_after_failure, 0))
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pigpoker",
        description="Run the Pig & Poker bot on Discord.",
        epilog=_SETTINGS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--pause-after-failure",
        type=int,
        default=0,
        metavar="SECONDS",
        help="wait before exiting, where something would restart the bot at once",
    )
    commands = parser.add_subparsers(dest="command", title="instead of running the bot")
    commands.add_parser("check", help="ask Discord and the disk whether all is set up")
    commands.add_parser("status", help="exit 0 only if the bot is running and connected")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    restore = commands.add_parser("restore", help="put a backup in place, with the bot stopped")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup to read")
    return parser


def _run(args: argparse.Namespace) -> int:
    import asyncio

    from . import copies, settings, status

    folder = Path.cwd()
    values, warnings = settings.gather(os.environ, folder)
    for warning in warnings:  # Before anything can fail, since they may be the reason.
        print(
            f"warning .env: {warning}", file=sys.stdout if args.command == "check" else sys.stderr
        )
    path = settings.database_path(values, folder)
    match args.command:
        case "status":
            trouble = status.trouble(path)
            print(trouble or f"The bot is running on {path}, and connected.")
            return 1 if trouble else 0
        case "backup":
            asyncio.run(copies.back_up(path, args.file))
            print(f"Backed up to {args.file}")
        case "restore":
            from .restore import restore

            print(asyncio.run(restore(path, args.file, settings.backup_dir(values, folder))))
        case "check":
            from .check import check

            return 0 if asyncio.run(check(settings.load(values, folder))) else 1
        case _:
            from .runner import run

            asyncio.run(run(settings.load(values, folder)))
    return 0
