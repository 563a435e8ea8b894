"""Buttons and menus. All that they need is in their ids, so they outlive restarts."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import discord

from rules.actions.base import Button
from rules.embeds.prompt import Control
from rules.model.table import Encounter

FORMAT = 1
_ROW, _BUTTON, _MENU = 1, 2, 3
_STYLES = {style.name: style.value for style in discord.ButtonStyle}
_TEMPLATE = (
    r"(?P<format>[0-9]+):(?P<verb>[a-z]+):(?P<encounter>[0-9]+):(?P<version>[0-9]+):(?P<fighter>[0-9]*):"
    r"(?P<argument>.*)"
)


class Tap(NamedTuple):
    format: int
    verb: str
    button: Button
    argument: str  # for a menu, the option that was picked

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        fighter = int(found["fighter"]) if found["fighter"] else None
        button = Button(int(found["encounter"]), int(found["version"]), fighter)
        return cls(int(found["format"]), found["verb"], button, found["argument"])


class Tappable(discord.ui.DynamicItem[Any], template=f"[bm]{_TEMPLATE}"):
    """Any of our buttons or menus. A tap is dispatched to the `on_tap` listener."""

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        found = self.template.fullmatch(self.custom_id)
        assert found is not None
        tap = Tap.of(found)
        if isinstance(self.item, discord.ui.Select):
            tap = tap._replace(argument=self.item.values[0])
        interaction.client.dispatch("tap", interaction, tap)


def components(rows: Sequence[Sequence[Control]], encounter: Encounter | None) -> list[dict[str, Any]]:
    """Written straight as Discord's JSON. `Tappable` answers for every control, so none needs an object."""
    card = f"{encounter.id}:{encounter.version}" if encounter else "0:0"
    return [{"type": _ROW, "components": [_component(control, card) for control in row]} for row in rows]


def _component(control: Control, card: str) -> dict[str, Any]:
    fighter = "" if control.fighter is None else control.fighter
    id_ = f"{FORMAT}:{control.verb}:{card}:{fighter}:{control.argument}"
    if control.options:
        options = [{"label": label, "value": value, "description": about} for label, value, about in control.options]
        return {"type": _MENU, "custom_id": f"m{id_}", "placeholder": control.label, "options": options}
    button = {"type": _BUTTON, "custom_id": f"b{id_}", "label": control.label, "style": _STYLES[control.style]}
    return button | {"emoji": {"name": control.emoji}} if control.emoji else button


class ControlRows(discord.ui.View):
    """The same JSON, for where discord.py wants a view."""

    def __init__(self, rows: Sequence[Sequence[Control]], encounter: Encounter | None) -> None:
        super().__init__(timeout=None)
        self._components = components(rows, encounter)
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[dict[str, Any]]:
        return self._components
