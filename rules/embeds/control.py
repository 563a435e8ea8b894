"""A button or a menu, before Discord's own objects are made of it."""

from typing import Literal, NamedTuple

from rules.core.system import Offer

MENU_OPTIONS = 25


class Control(NamedTuple):
    """A button, or with `options` a menu of (label, value, description)."""

    label: str
    verb: str
    argument: str = ""
    emoji: str | None = None
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    fighter: int | None = None
    options: tuple[tuple[str, str, str], ...] = ()
    most: int = 1  # options that may be picked together; a tap then has a line for each


def control_of(offer: Offer) -> Control:
    return Control(offer.label[:80], offer.verb, offer.argument, offer.emoji)


def in_rows(buttons: list[Control]) -> list[list[Control]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]
