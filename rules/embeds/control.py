"""A button or a menu, before Discord's own objects are made of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.system import Offer

MENU_OPTIONS = 25
ROWS, ROW_WIDTH = 5, 5
_FOLDING, _FOLDED = ("engage", "walk"), "!"  # the menus that take buttons in, and how such an option's value starts
Style = Literal["primary", "secondary", "success", "danger"]


class Control(NamedTuple):
    """A button, or with `options` a menu of (label, value, description). Long words are cut as it is sent."""

    label: str
    verb: str
    argument: str = ""
    emoji: str | None = None
    style: Style = "secondary"
    fighter: int | None = None
    options: tuple[tuple[str, str, str], ...] = ()
    most: int = 1  # options that may be picked together; a tap then has a line for each
    ticked: frozenset[str] | None = None  # values that start picked, in a menu that may also be left empty


Rows = list[list[Control]]


def control_of(offer: Offer, style: Style = "secondary", fighter: int | None = None) -> Control:
    return Control(offer.label, offer.verb, offer.argument, offer.emoji, style, fighter)


def menu_of(label: str, verb: str, offers: Sequence[Offer]) -> Control:
    """An offer with another verb is folded in, and keeps it."""

    def option(offer: Offer) -> tuple[str, str, str]:
        value = offer.argument if offer.verb == verb else f"{_FOLDED}{offer.verb} {offer.argument}".strip()
        return offer.label, value[:100], offer.about

    return Control(label, verb, options=tuple(map(option, offers[:MENU_OPTIONS])))


def unfolded(verb: str, picked: str) -> tuple[str, str]:
    """The verb and argument that a menu's option stands for."""
    if verb in _FOLDING and picked.startswith(_FOLDED):
        verb, _, picked = picked.removeprefix(_FOLDED).partition(" ")
    return verb, picked


def in_rows(buttons: list[Control]) -> Rows:
    return [buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH)]


def with_extras(rows: Sequence[Sequence[Control]], extras: Sequence[Control]) -> list[Sequence[Control]]:
    """The extra buttons get rows of their own if there is room. If not, all close up, and the last of the rest go."""
    if len(rows) + len(own_rows := in_rows(list(extras))) <= ROWS:
        return [*rows, *own_rows]
    menus = [row for row in rows if row[0].options]
    buttons = [button for row in rows if not row[0].options for button in row]
    room = ROW_WIDTH * (ROWS - len(menus))
    return [*in_rows([*buttons[: room - min(len(extras), ROW_WIDTH)], *extras][:room]), *menus]
