"""A slip's likely meanings, as buttons that make the same request again with something changed."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache

from cogs.ui.controls import Tap
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, ROW_WIDTH, Control
from rules.embeds.layout import CONTENT, paginate
from rules.embeds.posts import handed_back
from rules.parsing.names import Misnamed
from rules.refusal import Refusal, Slip, Unclear
from rules.wording.text import plain

KEPT_SECONDS = 3_600


class Request(NamedTuple):
    """A command with its options, or an action with its fields."""

    given: Mapping[str, Any]
    repeat: Callable[[discord.Interaction, Mapping[str, Any]], Awaitable[object]]  # takes the changes


def note_request(interaction: discord.Interaction, request: Request) -> None:
    interaction.extras.setdefault("requests", []).append(request)


def as_slip(interaction: discord.Interaction, misnamed: Misnamed) -> Slip:
    found = (misnamed.meanings(request.given) for request in interaction.extras.get("requests", ()))
    meanings = next(filter(None, found), [])
    return (Unclear if len(meanings) > ROW_WIDTH else Slip)(str(misnamed), *meanings)


class Slips:
    """A request can hold more than a button's id does, so these alone are kept in memory, and for an hour."""

    def __init__(self) -> None:
        self._offered: TTLCache[int, list[tuple[Request, Mapping[str, Any]]]] = TTLCache(500, KEPT_SECONDS)

    def buttons(self, interaction: discord.Interaction, slip: Slip) -> list[Control]:
        buttons: list[Control] = []
        offered = self._offered[interaction.id] = []
        for label, changes in slip.meanings[: MENU_OPTIONS if isinstance(slip, Unclear) else ROW_WIDTH]:
            requests = interaction.extras.get("requests", ())
            if request := next((request for request in requests if changes.keys() <= request.given.keys()), None):
                button = Control(label, "meant", f"{interaction.id} {len(offered)}")
                buttons.append(button if buttons else button._replace(style="primary"))
                offered.append((request, changes))
        if buttons and isinstance(slip, Unclear):
            options = ((button.label, button.argument, slip.about.get(button.label, "")) for button in buttons)
            return [Control("Pick one", "meant", options=tuple(options))]
        return buttons

    def card(self, interaction: discord.Interaction, slip: Slip) -> Card:
        buttons = self.buttons(interaction, slip)
        said = [request.given["say"] for request in interaction.extras.get("requests", ()) if request.given.get("say")]
        words = handed_back(said[0]) if said else None
        return Card(words, paginate([plain(str(slip))], CONTENT)[0], [buttons] if buttons else [])

    async def take_up(self, interaction: discord.Interaction, tap: Tap) -> None:
        slip, index = map(int, tap.argument.split())
        if not (offered := self._offered.pop(slip, None)):  # so that a double tap counts once
            raise Refusal(
                "That suggestion has been used, or has lapsed, so this tap did nothing. Ask again if you need to."
            )
        request, changes = offered[index]
        try:
            await request.repeat(interaction, changes)
        except Refusal:
            self._offered[slip] = offered  # nothing was done, so it can be tapped again, or another can
            raise
