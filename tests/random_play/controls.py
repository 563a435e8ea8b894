"""All that can be tapped on a card: each button, and each entry of a menu."""

from typing import NamedTuple

from cogs.ui.controls import CONTROL_ID, Tap
from tests.support.limits import controls_in


class Entry(NamedTuple):
    card: object
    control: dict
    value: str | None  # in a menu
    verbs: tuple[str, ...]  # a panel's verb comes before the one that it wraps
    words: str  # its label and argument

    def is_a(self, wanted):
        """Such as `correct` or `correct Heal`: a verb, and any part of its label or argument."""
        verb, _, words = wanted.partition(" ")
        return verb in self.verbs and words in self.words


def entries_of(card):
    entries = []
    for control in controls_in({"components": card.components}):
        for option in control.get("options") or [control]:
            tap = Tap.of(CONTROL_ID.fullmatch(control["custom_id"]), option.get("value"))
            words = f"{option.get('label')} {tap.argument}"
            entries.append(Entry(card, control, option.get("value"), _verbs(tap), words))
    return entries


def _verbs(tap):
    if tap.verb == "now":
        return tap.verb, tap.argument.split()[0]
    if tap.verb == "keeping":
        return tap.verb, tap.argument.split()[1]
    return (tap.verb,)
