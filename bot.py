"""Run the bot from a checkout. Once installed, the same program is `pigpoker`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pig & Poker needs Python 3.11 or later, and this is " + sys.version.split()[0])

    from cogs.host.cli import main

    sys.exit(main())
