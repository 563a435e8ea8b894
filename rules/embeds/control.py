"""A button or a menu, before Discord's own objects are made of it."""

from typing import Literal, NamedTuple

from rules.core.system import Offer

MENU_OPTIONS = 25
_FOLDING, _FOLDED = ("engage", "walk"), "!"  # the menus that take buttons in, and how such an option's value starts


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
    menu: str | None = None  # the verb of the menu that this button is better in
    about: str = ""  # its description there


def control_of(offer: Offer) -> Control:
    return Control(offer.label[:80], offer.verb, offer.argument, offer.emoji, menu=offer.menu, about=offer.about)


def as_option(button: Control) -> tuple[str, str, str]:
    return button.label, f"{_FOLDED}{button.verb} {button.argument}".strip(), button.about


def unfolded(verb: str, picked: str) -> tuple[str, str]:
    """The verb and argument that a menu's option stands for."""
    if verb in _FOLDING and picked.startswith(_FOLDED):
        verb, _, picked = picked.removeprefix(_FOLDED).partition(" ")
    return verb, picked


def in_rows(buttons: list[Control]) -> list[list[Control]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]
