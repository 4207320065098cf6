"""The floor: the least that discord.py needs to play Pig. It stores nothing and checks nothing."""

import os
import random
import re
from typing import Any, Self

import discord
from discord import app_commands


class _Move(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"(\w+):(\d+):(\d+):(\d+):(\d+)",
):
    def __init__(self, label: str, *position: int) -> None:
        custom_id = ":".join([label, *map(str, position)])
        super().__init__(discord.ui.Button(label=label, custom_id=custom_id))
        self.move, self.position = label, position

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(match[1], *map(int, match.groups()[1:]))

    async def callback(self, interaction: discord.Interaction) -> None:
        goal, turn, score, running = self.position
        if self.move != "Roll":
            turn, score, running = turn + 1, score + running, 0
        elif (die := random.randint(1, 6)) == 1:
            turn, running = turn + 1, 0
        else:
            running += die
        await interaction.response.edit_message(**_board(goal, turn, score, running))


def _board(goal: int, turn: int, score: int, running: int) -> dict[str, Any]:
    view = discord.ui.View(timeout=None)
    for label in ("Roll", "Hold", "Quit") if score < goal else ():
        view.add_item(_Move(label, goal, turn, score, running))
    view.stop()
    lines = f"TURN {turn}\nGame Score: {score}\nRunning score this turn: {running}"
    return {"embed": discord.Embed(title="Pig", description=lines), "view": view}


def _main() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    pig = app_commands.Group(name="pig", description="Pig")

    @pig.command()
    async def start(interaction: discord.Interaction, goal: int) -> None:
        await interaction.response.send_message(**_board(goal, 1, 0, 0))

    app_commands.CommandTree(client).add_command(pig)
    client.add_dynamic_items(_Move)
    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    _main()
