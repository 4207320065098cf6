"""Every kind of game, by its name."""

from .duel import Duel
from .game import Game
from .poker import Poker
from .solo import Solo
from .table import Table

KINDS: dict[str, type[Game]] = {game.kind: game for game in (Solo, Duel, Table, Poker)}
