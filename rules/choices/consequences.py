"""What a GM may want to do next about something that has just happened."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.movement import ground
from rules.core.system import Offer
from rules.core.view import View
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.check import RollCall
from rules.model.fight import Fighter
from rules.model.table import Encounter


def those_who_failed(entry: int) -> Offer:
    """It names the log entry and no fighter, since anyone can read a button's id."""
    return Offer("Those who failed", "🎭", "failed", str(entry))


def after(encounter: Encounter, seen: View, entry: int, events: Sequence[ev.Event]) -> list[Offer]:
    """For the card of these events, which are those that `seen` may know."""
    offers = []
    call = _call(encounter, entry)
    if _failures(encounter, events, entry) and not (call and call.waiting):
        offers.append(those_who_failed(entry))
    if acted := [event.who.id for event in events if isinstance(event, ev.Acted)]:
        offers.append(Offer("Rule on it", "⚖️", "ruleon", str(acted[-1])))
    if next(parting_blows(encounter, seen, events), None):
        offers.append(Offer("Parting blow", "🗡️", "parting", str(entry)))
    return offers


def who_failed(encounter: Encounter, entry: int, events: Sequence[ev.Event]) -> set[int]:
    """Of the check or the saves that this log entry called for."""
    call = _call(encounter, entry)
    later = {row.fighter for row in call.rows if row.success is False} if call else set()
    return later | _failures(encounter, events, entry)


def _call(encounter: Encounter, entry: int) -> RollCall | None:
    return next((call for call in encounter.fight.checks if call.number == entry), None)


def _failures(encounter: Encounter, events: Sequence[ev.Event], entry: int) -> set[int]:
    checks = (event for event in events if isinstance(event, ev.Checked) and event.check == entry)
    failed = {check.who.id for check in checks if check.result and check.result.success is False}
    return failed.union(SYSTEMS[encounter.fight.system].failed_saves(events))


def parting_blows(encounter: Encounter, seen: View, events: Iterable[ev.Event]) -> Iterator[tuple[Fighter, Fighter]]:
    """Each enemy who could strike at one who fled in these events, with that one."""
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    fled = {event.who.id for event in events if isinstance(event, ev.Left) and event.how == "fled"}
    if not fled or fight.phase != "fighting":
        return
    for fugitive in (fighter for fighter in seen.fighters if fighter.id in fled and fighter.status == "fled"):
        for enemy in seen.enemies(fugitive):
            near = not system.measures(fight) or ground.feet(enemy, fugitive) <= system.reach(enemy)
            if near and system.is_alert(fight, enemy) and not ground.walled_off(fight, enemy, fugitive):
                yield enemy, fugitive
