"""Declared turns: as they are read back, and when they do not go as declared."""

from collections.abc import Sequence

from rules.core.system import System
from rules.model import events as ev
from rules.model.fight import Fighter
from rules.model.map_events import Walked
from rules.model.reaction_events import MadeReady
from rules.model.readied import TRIGGERS
from rules.model.round_events import DeclarationLapsed, Lapse, Retargeted, Thwarted, TurnDeclared
from rules.refusal import listing
from rules.wording.line import Line, word
from rules.wording.text import plain

_LAPSES: dict[Lapse, str] = {
    "fallen": "is not played, as they are out of the fight",
    "lost": "is not played, as they have lost the turn",
    "over": "is not played, as the fighting has stopped",
    "undone": "is dropped, as an earlier round is open again",
    "handed": "is dropped, as they have changed hands",
    "cleared": "has been cleared by the GM",
    "replaced": "has been replaced by the GM",
    "upgrade": "is dropped, as I have been upgraded and can no longer read it. Please declare again",
    "setting": "is dropped, as rounds are no longer declared",
}


def intention(
    system: System, fighter: Fighter, verb: str, targets: Sequence[Fighter], events: Sequence[ev.Event], rolled: bool
) -> str:
    """What a rehearsed deed sets out to do. If it `rolled` dice, nothing that came of them is told."""
    name, whom = plain(fighter.name), listing((plain(target.name) for target in targets), most=5)
    own = [event for event in events if isinstance(event, ev.FighterEvent) and event.who.id == fighter.id]
    if deed := _deed(name, whom, own):
        return deed
    certain = (event for event in own if not rolled or isinstance(event, Walked | ev.Moved))
    lines = [word(event, system) for event in certain if not isinstance(event, ev.Revealed)]
    if told := next((line for line in lines if line.colour), lines[0] if lines else None):
        return told.text
    return f"{name} tries their {verb}{f' on {whom}' if whom else ''}"


def _deed(name: str, whom: str, own: Sequence[ev.FighterEvent]) -> str | None:
    for event in own:
        if isinstance(event, ev.SpellCast):
            return f"{name} {'uses' if event.used else 'casts'} {plain(event.spell)}{f' on {whom}' if whom else ''}"
        if isinstance(event, ev.Attacked):
            weapon = event.weapon if event.weapon in ("", "unarmed") else f"with {plain(event.weapon)}"
            return f"{name} attacks {whom or plain(event.target.name)} {weapon}".rstrip()
        if isinstance(event, MadeReady) and event.when not in TRIGGERS:
            held = plain(event.deed or "") if event.spell else "an attack"
            return f"{name} readies {held}{f' for {whom}' if whom else ''}, for when: {plain(event.when)}"
        if isinstance(event, ev.Acted):
            what = event.what or next((said.words for said in own if isinstance(said, ev.Said)), "")  # it had dice
            return f"{name} acts, and the GM rules on it{f': {plain(what)}' if what else ''}"
    return None


@word.register
def _declared(event: TurnDeclared, system: System) -> Line:
    return Line(f"{plain(event.who.name)} declares", after=event.deeds)


@word.register
def _retargeted(event: Retargeted, system: System) -> Line:
    gone = f"{plain(event.gone.name)} out of it" if event.gone else "their target gone"
    other = plain(event.target.name) + (", their fallback" if event.fallback else "")
    return Line(f"With {gone}, {plain(event.who.name)} turns to {other}")


@word.register
def _thwarted(event: Thwarted, system: System) -> Line:
    instead = ", so they keep safe and spend nothing" if event.keeps_safe else ", and nothing is spent on it"
    return Line(f"{plain(event.who.name)}'s {event.verb} is no longer possible{instead}")


@word.register
def _lapsed(event: DeclarationLapsed, system: System) -> Line:
    return Line(f"📜 What {plain(event.who.name)} declared {_LAPSES[event.why]}")
