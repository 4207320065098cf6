"""Members do anything at all, while Discord drops, delays and reorders what the bot sends."""

import asyncio
import random
import re
from collections import Counter

import pytest

from cogs.core.model.match import Match
from tests.requests import load
from tests.room import MINUTE

LIVE_BUTTON = re.compile(r"(?:game:leave|match:accept):(\d+)")
DEADLINE = re.compile(r"<t:(\d+):R>")


class Storm:
    """Stands between the bot and SimCord."""

    def __init__(self, env, chance):
        self.is_raging = True
        self.faults = Counter()
        self._env, self._chance = env, chance
        self._failures = Counter()
        self._posted = {}
        for client in (env._webhook_adapter, env.bot.http):
            client.request = self._unreliable(client.request)

    def _unreliable(self, request):
        async def unreliable(route, *args, **options):
            faults = ["drop", "lose the reply", "delay", "delay the reply"]
            fault = self._chance.choice(faults) if self._chance.random() < 0.3 else None
            if not self.is_raging or self._failures[route.url] == 2:
                fault = None
            self.faults[fault] += 1
            self._failures[route.url] = self._failures[route.url] + 1 if fault in faults[:2] else 0
            await self._strike(fault, "drop", "delay")
            reply = await self._once_for_each_nonce(request, route, args, options)
            await self._strike(fault, "lose the reply", "delay the reply")
            return reply

        return unreliable

    async def _strike(self, fault, fatal, slow):
        if fault == fatal:
            raise ConnectionResetError
        # Reports queue behind one another, and SimCord cannot settle with a queue that stands.
        if fault == slow and not self._env.bot.reports._unsent:
            await self._env.external_wait(asyncio.sleep(self._chance.uniform(0.1, 4)), reason=slow)

    async def _once_for_each_nonce(self, request, route, args, options):
        """Discord does this, and SimCord does not."""
        nonce = options["json"].get("nonce") if isinstance(options.get("json"), dict) else None
        if nonce is None or nonce not in self._posted:
            self._posted[nonce] = await request(route, *args, **options)
        return self._posted[nonce]


class Crowd:
    """Remembers every button that it has ever seen, and presses old ones too."""

    def __init__(self, room, chance):
        self._room, self._chance = room, chance
        self._people = [room.one, room.two, room.three]
        self._seen = {}

    async def do_anything(self):
        room, chance = self._room, self._chance
        showing = [(one, custom_id) for one in room.messages() for custom_id in custom_ids(one)]
        self._seen |= {(one.id, custom_id): (one, custom_id) for one, custom_id in showing}
        draw = chance.random()
        if draw < 0.22 or not showing:
            await self._command(chance.choice(self._people))
        elif draw < 0.4:
            await self._flurry(chance.choice(showing[-16:])[0])
        elif draw < 0.96:
            buttons = showing[-16:] if draw < 0.8 else list(self._seen.values())[-150:]
            message, custom_id = chance.choice(buttons)
            who = room.admin if custom_id.startswith("erase:s") else chance.choice(self._people)
            await self._press(who, message, custom_id)
        else:
            await room.wait(chance.choice([25, 2 * MINUTE, 11 * MINUTE]))
        if chance.random() < 0.3:
            await room.wait(chance.uniform(0, 2), longest_hop=1)

    async def _flurry(self, message):
        """Have everyone press at a board before Discord has drawn anything new on it."""
        buttons = [one for one in custom_ids(message) if not one.startswith("game:")]
        if not buttons:
            return
        for who in self._people * 2:
            await self._press(who, message, self._chance.choice(buttons))

    async def _press(self, who, message, custom_id):
        self._room.seeds[:] = [self._chance.randbytes(32)]  # For any game that it starts.
        await self._room.send(who, message, custom_id)

    async def _command(self, who):
        room, chance = self._room, self._chance
        opponent = chance.choice(
            [{}, *({"opponent": one} for one in (*self._people, room.computer))]
        )
        usual = [
            *((who, f"pig {name}", {}) for name in ("start", "show", "roll", "hold", "quit")),
            (who, "pig table", {"goal": 20}),
            (who, "pig challenge", opponent | {"goal": 20}),
            (who, "poker challenge", opponent),
            (who, "poker show", {}),
        ]
        rare = [
            (who, "pig start", {"private": True}),
            (who, "challenges", {"allow": chance.random() < 0.8}),
            (who, "leaderboard", {"game": "duel"}),
            *((who, name, {}) for name in ("forgetme", "help", "play", "profile")),
            (room.admin, "dicemod end", {"member": who}),
            (room.admin, "dicemod reset", {}),
        ]
        who, command, options = chance.choice(rare if chance.random() < 0.15 else usual)
        await room.run(who, command, chance.randbytes(32), **options)


def custom_ids(message):
    return [one["custom_id"] for row in message.components for one in row["components"]]


def deadlines_in(words):
    return [int(one) for one in DEADLINE.findall(words)]


async def check_boards(room, seen):
    public = [one for one in room.messages() if not one.is_ephemeral]
    live_boards = [
        (int(game_id), one)
        for one in public
        for game_id in LIVE_BUTTON.findall(" ".join(custom_ids(one)))
    ]
    live_games = room.sql("SELECT id FROM games WHERE ending ISNULL AND NOT private ORDER BY id")
    assert sorted((game_id,) for game_id, _ in live_boards) == live_games
    for game_id, message in live_boards:
        game = await load(room.env.bot.games, game_id)
        with room.env._bot_scope():
            writer = room.env.bot.writers.for_server(room.guild.id)
            current = room.env.bot.registry[game.kind].board(game, writer)
        shown, true = message.embeds[0]["description"], current.embed.description
        assert DEADLINE.sub("", shown) == DEADLINE.sub("", true)
        # An outage of a second or two is not worth an edit.
        assert deadlines_in(shown) == pytest.approx(deadlines_in(true), abs=5)
        assert custom_ids(message) == [one.custom_id for row in current.rows for one in row]
        seen[game.kind] += 1


async def check_warnings(room, seen):
    for (game_id,) in room.sql("SELECT id FROM games WHERE ending = 'expired' AND forfeit"):
        game = await load(room.env.bot.games, game_id)
        if (
            isinstance(game, Match)
            and not game.has_computer
            and (loser := game.player(game.forfeit).user_id)
        ):
            deadlines = [
                deadlines_in(words)[0]
                for whom, words in room.pings()
                if whom == [loser] and "move soon" in words
            ]
            assert any(0 <= game.ended_at - deadline < MINUTE for deadline in deadlines)
            seen["losses on time"] += 1


def check_results(room):
    played = "SELECT id FROM games WHERE started_at NOTNULL AND ending NOTNULL ORDER BY id"
    assert room.sql("SELECT DISTINCT game_id FROM results ORDER BY 1") == room.sql(played)


@pytest.mark.parametrize("seed", range(2))
async def test_once_it_settles_no_board_lies_and_nobody_lost_unwarned(room, seed):
    chance, seen = random.Random(seed), Counter()
    storm, crowd = Storm(room.env, chance), Crowd(room, chance)
    for _ in range(30):
        storm.is_raging = True
        for _ in range(6):
            await crowd.do_anything()
        storm.is_raging = False
        await room.wait(15, longest_hop=1)
        await check_boards(room, seen)
        await check_warnings(room, seen)
        check_results(room)
    assert min(storm.faults.values()) > 10
    assert len(seen) >= 3, seen
