"""An interaction's first answer, written straight as Discord's JSON.

discord.py would build it from several objects, ask Discord for a copy of the message, and parse that, which together
take a tenth of a turn's time. It has no public way to do less, so its minor version is pinned.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from cogs.ui.controls import components
from cogs.ui.messages import pinged
from rules.embeds.cards import Card
from rules.model.table import Encounter

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGE = discord.InteractionResponseType.channel_message


async def answer_in_public(interaction: discord.Interaction, card: Card, encounter: Encounter | None) -> None:
    message = {
        "content": card.content,
        "embeds": [] if card.embed is None else [card.embed.to_dict()],
        "components": components(card.controls, encounter),
        "allowed_mentions": {"parse": [], "users": [str(user) for user in pinged(card)]},
    }
    route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload={"type": _MESSAGE.value, "data": message})
    interaction.response._response_type = _MESSAGE
