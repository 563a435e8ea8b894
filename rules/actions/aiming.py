"""Whom a deed is aimed at. Every deed keeps that in one of a few fields, so any of them can be aimed again."""

from collections.abc import Sequence

from rules.core.view import View
from rules.model.events import Event, Moved
from rules.model.fight import Fighter
from rules.model.map_events import Walked
from rules.model.record import Record
from rules.refusal import Refusal

_FIELDS = ("picked", "target", "toward")


def targets_of(deed: Record, seen: View, rehearsed: Sequence[Event]) -> list[Fighter]:
    """None if it leaves that to the rules, or names a place."""
    field = _field(deed)
    if (named := getattr(deed, field, None)) is None:
        return []
    try:
        found = [seen.find(named)] if isinstance(named, int) else seen.find_one_or_many(named)
    except Refusal:
        return []
    if field != "toward":
        return found
    # Only the move itself can tell "Spear" on the ground from the start of "Spearman".
    headings = [event.heading for event in rehearsed if isinstance(event, Walked)]
    headings += [event.other.name for event in rehearsed if isinstance(event, Moved)]
    return [fighter for fighter in found if fighter.name in headings]


def aim(deed: Record, targets: Sequence[Fighter]) -> dict[str, object]:
    """The change that aims it at these. It keeps its form, as rules may treat a typed target and a picked one apart."""
    field = _field(deed)
    named = getattr(deed, field)
    if isinstance(named, tuple):
        return {field: tuple(target.id for target in targets)}
    return {field: ", ".join(target.name for target in targets) if isinstance(named, str) else targets[0].id}


def _field(deed: Record) -> str:
    return next((field for field in _FIELDS if vars(deed).get(field) not in (None, ())), "target")
