"""A walk through every command and button."""

from tests.daily_post.posts import finish_today
from tests.known import COUNTING_SEED, DRAW_SEED, SIXES_SEED, TRANSCRIPT_SEED
from tests.puzzles.playing import known_daily
from tests.room import DAY, MINUTE


class Tour:
    """Finds buttons by their ids, so that it works in any language."""

    def __init__(self, room):
        self.room = room

    async def press(self, who, message, *names):
        for name in names:
            ids = (one["custom_id"] for row in message.components for one in row["components"])
            result = await self.room.send(who, message, next(one for one in ids if name in one))
        return result.followups[-1] if result.followups else result.response

    async def give_up(self, who, board):
        await self.press(who, await self.press(who, board, "leave"), "confirm")

    async def look_back(self, board):
        review = await self.press(self.room.one, board, "review")
        await self.press(self.room.one, review, "check")

    async def everything(self):
        games = (self.menu, self.solo, self.poker, self.duel, self.table)
        for part in (*games, self.puzzles, self.standings, self.reports, self.moderation):
            await part()
        await self.daily_post()

    async def menu(self):
        room, one, two = self.room, self.room.one, self.room.two
        menu = await room.show(one, "play")
        privacy = await self.press(one, await self.press(one, menu, "help"), "privacy")
        await self.press(one, await self.press(one, privacy, "ask"), "cancel")
        board = await self.press(one, menu, "poker")
        await self.press(two, await self.press(two, board, "rules"), "more")
        await self.press(two, board, "computer")
        await room.wait(6 * MINUTE)
        await self.press(two, board, "accept")
        await room.run(two, "poker challenge", opponent=one)
        await self.press(one, board, "leave")
        await room.send(one, board, "no:such")

    async def solo(self):
        room, one = self.room, self.room.one
        board = await room.show(one, "pig start", TRANSCRIPT_SEED)
        await self.press(room.two, board, "roll", "rules")
        await self.press(one, board, *({"r": "roll", "h": "hold"}[m] for m in "rrrhrrrrhrrh"))
        await self.look_back(board)
        room.seeds.append(SIXES_SEED)
        await self.press(
            one, await self.press(one, board, "again"), *["roll"] * 4, "hold", "review"
        )
        board = await room.show(one, "pig start", private=True, goal=50)
        await self.press(one, board, "roll")
        await self.press(one, await self.press(one, board, "leave"), "stay")
        for command in ("pig show", "pig roll", "pig quit", "pig hold"):
            await room.run(one, command)
        board = await room.show(one, "pig start")
        await self.press(one, board, "roll")
        await room.run(one, "pig start", goal=99)

    async def poker(self):
        room, one, two = self.room, self.room.one, self.room.two
        board = await room.show(one, "poker challenge", COUNTING_SEED, opponent=two)
        await room.wait(2 * MINUTE)
        await self.press(two, board, "accept", "rules")
        await self.press(one, board, ":mark", "unmark", ":mark", ":mark", "reroll")
        await self.press(two, board, "keep")
        await self.look_back(board)
        await self.press(one, await self.press(two, board, "rematch"), "decline")
        await self.press(one, await room.show(one, "poker challenge"), "decline")
        board = await room.show(one, "poker challenge", DRAW_SEED)
        await self.press(two, board, "accept")
        await self.press(one, board, "keep")
        await self.press(two, board, "keep", "review")
        await self.press(one, await room.show(one, "poker challenge"), "computer")
        board = await room.show(one, "poker show")
        await room.run(two, "poker challenge")
        await room.wait(DAY + 1)
        await self.look_back(board)

    async def duel(self):
        room, one, two = self.room, self.room.one, self.room.two
        board = await room.show(one, "pig challenge", COUNTING_SEED, opponent=two, goal=20)
        await self.press(two, board, "accept", "rules")
        await self.press(one, board, "roll", "roll")
        await self.press(two, board, "roll", "roll", "hold")
        await self.press(one, board, *["roll"] * 6, "hold")
        await self.look_back(board)
        board = await room.show(one, "pig challenge", COUNTING_SEED, opponent=room.computer)
        await self.press(one, board, "roll", "hold", "roll")
        await self.give_up(one, board)
        await self.look_back(board)

    async def table(self):
        room, one = self.room, self.room.one
        others = (room.two, room.three)
        board = await room.show(one, "pig table", COUNTING_SEED, goal=40)
        for who in others:
            await self.press(who, board, "join")
        await room.wait(2 * MINUTE)
        await self.press(one, board, "start")
        board = room.messages()[-1]  # It has moved below the ping.
        await self.press(one, board, "rules")
        for _ in range(3):
            for who in (one, *others[1:]):
                await self.press(who, board, "roll")
            await room.wait(21)
        await self.give_up(others[0], board)
        await room.run(one, "pig hold")
        await room.wait(2 * MINUTE)
        await self.look_back(board)
        await self.press(one, await self.press(one, board, "again"), "computer")
        await self.press(one, board, "again")
        following = await self.press(room.two, board, "again")
        await self.press(room.three, following, "start")
        await self.press(one, following, "start")
        await room.run(room.mod, "dicemod end", member=one)

    async def puzzles(self):
        room, one = self.room, self.room.one
        screen = await known_daily(room)
        copy, unanswered = await room.show(one, "daily"), await room.show(room.two, "daily")
        await self.press(one, screen, "rules")
        await self.press(one, screen, ":mark", ":mark", "reroll")
        await self.press(one, copy, "keep")
        await self.press(one, screen, "next", "rules")
        await self.press(one, screen, ":h", "next", "keep", "next", ":h", "next", "keep")
        last_next = screen.components[-1]["components"][-1]["custom_id"]
        await room.send(one, screen, last_next)
        for name in ("share", "share", "answers", "practice"):
            await self.press(one, screen, name)
        await room.send(one, copy, "puzzle:answer:own/p12456:keep")
        await room.wait(DAY)
        await room.send(one, screen, last_next)
        await self.press(room.two, unanswered, "keep", "play")

    async def standings(self):
        room, one = self.room, self.room.one
        for game in ("pig", "duel", "poker"):
            board = await room.show(one, "leaderboard", game=game)
            await self.press(one, board, ":skill:", ":today")
        for game in ("table", "daily"):
            await self.press(
                room.two, await room.show(one, "leaderboard", game=game), ":last month"
            )
        await room.run(one, "leaderboard", game="table", by="skill")
        for who in (one, room.two, room.mod):
            await room.run(one, "profile", member=who)
        board = await room.show(one, "pig table")
        await self.press(room.two, board, "join")
        await self.press(one, board, "start")
        await self.give_up(room.two, board)
        await self.press(one, board, "standings")

    async def reports(self):
        room, one = self.room, self.room.one
        await self.press(one, await room.show(room.admin, "help"), "privacy")
        for options in ({"period": "all"}, {"member": one, "channel": room.channel}):
            await self.press(room.mod, await room.show(room.mod, "stats", **options), "csv")

    async def moderation(self):
        room, one, admin = self.room, self.room.one, self.room.admin
        for allow in (False, True):
            await room.run(one, "challenges", allow=allow)
        await room.run(admin, "dicemod end", member=one)
        await room.run(admin, "dicemod language", language="auto")
        for zone in ("Mars", "West", "Kiritimati", "Honolulu"):
            await room.run(admin, "dicemod timezone", zone=zone)
        await room.run(room.mod, "stats", period="day", member=room.mod)
        await self.press(one, await room.show(one, "forgetme"), "cancel")
        await self.press(one, await room.show(one, "forgetme"), "erase:me")
        await self.press(admin, await room.show(admin, "dicemod forget", member=room.two), "member")
        await room.run(one, "pig start")
        await self.press(admin, await room.show(admin, "dicemod reset"), "server")

    async def daily_post(self):
        room, admin = self.room, self.room.admin
        await room.wait(DAY)
        for status, code in ((403, 50013), (400, 160005), (503, 0)):
            # The bot quotes Discord's reason untranslated, so this one has no words.
            error = {"status": status, "code": code, "message": "…"}
            room.env.inject_error("POST", "/channels/*/messages", **error)
            await room.run(admin, "dicemod daily", post=True)
        for _ in range(2):
            await room.run(admin, "dicemod daily", post=True, hour=0)
        await room.wait((31 - room.env.now().day) * DAY)  # To the end of January.
        for number in range(12):
            finish_today(room, f"P{number}")
        await room.wait(DAY)
        await room.run(admin, "dicemod daily", post=False)
