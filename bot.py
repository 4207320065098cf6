"""Run the bot from a checkout. Once installed, the same program is `pigpoker`."""

import sys

from cogs.app.cli import main

if __name__ == "__main__":
    sys.exit(main())
