"""The usual move's one call to Discord, without the costly part of discord.py's own.

`InteractionResponse.edit_message` asks Discord to send the whole message back, and parses it. That
is a sixth of the work of a move, and nothing here needs it. The price is using discord.py's private
webhook adapter and session, which is why requirements.txt holds it to one minor version.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from ..boards.message import Message

_UPDATE = discord.InteractionResponseType.message_update.value


async def update_message(interaction: discord.Interaction, message: Message) -> None:
    """Answer a press by replacing its message."""
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    http = interaction.client.http
    await async_context.get().request(
        route,
        interaction._session,
        payload={"type": _UPDATE, "data": message.as_edit_json()},
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.extras["updated"] = True


def is_answered(interaction: discord.Interaction) -> bool:
    """Whether an interaction has had its first answer, from here or from discord.py."""
    return "updated" in interaction.extras or interaction.response.is_done()
