"""Buttons and menus. All that they need is in their ids, so they outlive restarts."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import discord

from rules.embeds.control import Control, unfolded
from rules.files.versions import BUTTON_IDS, Request
from rules.model.table import Button, Encounter

FORMAT = BUTTON_IDS.version
_LABEL, _OPTION, _PLACEHOLDER = 80, 100, 150  # the most characters that Discord takes
CONTROL_ID = re.compile(
    r"[bm](?P<format>[0-9]+):(?P<verb>[a-z]+):(?P<encounter>[0-9]+):(?P<version>[0-9]+):(?P<fighter>[0-9]*):"
    r"(?P<argument>.*)"
)


class Tap(NamedTuple):
    format: int
    verb: str
    button: Button
    argument: str  # for a menu, the option that was picked
    menu: str = ""  # and the menu's own argument

    @classmethod
    def of(cls, found: re.Match[str], picked: str | None = None) -> Self:
        fighter = int(found["fighter"]) if found["fighter"] else None
        button = Button(int(found["encounter"]), int(found["version"]), fighter)
        version = int(found["format"])
        request = Request(*unfolded(found["verb"], found["argument"] if picked is None else picked))
        verb, argument = BUTTON_IDS.upgraded(request, version)
        return cls(version, verb, button, argument, "" if picked is None else found["argument"])


def tap_of(interaction: discord.Interaction) -> Tap | None:
    """If it is on one of our buttons or menus. A `DynamicItem` would first rebuild all the controls of its card."""
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.component and (found := CONTROL_ID.fullmatch(data["custom_id"])):
        return Tap.of(found, "\n".join(data.get("values", ())) if found[0].startswith("m") else None)
    return None


def view_of(rows: Sequence[Sequence[Control]], encounter: Encounter | None) -> discord.ui.View:
    card = f"{encounter.id}:{encounter.version}" if encounter else "0:0"
    view = discord.ui.View(timeout=None)
    for index, row in enumerate(rows):
        for control in row:
            view.add_item(_item(control, card, index))
    view.stop()  # `tap_of` reads any control, so discord.py need not keep it
    return view


def _item(control: Control, card: str, row: int) -> discord.ui.Item[Any]:
    fighter = "" if control.fighter is None else control.fighter
    id_ = f"{FORMAT}:{control.verb}:{card}:{fighter}:{control.argument}"
    if control.options:
        options = [
            discord.SelectOption(
                label=label[:_OPTION],
                value=value,
                description=about[:_OPTION] or None,
                default=value in (control.ticked or ()),
            )
            for label, value, about in control.options
        ]
        return discord.ui.Select(
            custom_id=f"m{id_}",
            placeholder=control.label[:_PLACEHOLDER],
            options=options,
            min_values=int(control.ticked is None),
            max_values=control.most,
            row=row,
        )
    style = discord.ButtonStyle[control.style]
    return discord.ui.Button(
        custom_id=f"b{id_}", label=control.label[:_LABEL], style=style, emoji=control.emoji or None, row=row
    )
