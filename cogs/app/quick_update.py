"""The usual move's one call to Discord, without the costly part of discord.py's own.

`InteractionResponse.edit_message` asks Discord to send the whole message back, and parses it. That
is a sixth of the work of a move, and nothing here needs it. The price is two private attributes,
which is why requirements.txt holds discord.py to one minor version.
"""

from collections.abc import Sequence

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

_UPDATE = discord.InteractionResponseType.message_update


async def update_message(
    interaction: discord.Interaction,
    *,
    content: str,
    embeds: Sequence[discord.Embed],
    view: discord.ui.View,
    allowed_mentions: object = None,
) -> None:
    """Answer a press by replacing its message. An edit notifies nobody, whatever is allowed."""
    message = {
        "content": content,
        "embeds": [embed.to_dict() for embed in embeds],
        "components": view.to_components(),
        "allowed_mentions": {"parse": []},
    }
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
        payload={"type": _UPDATE.value, "data": message},
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    interaction.response._response_type = _UPDATE
