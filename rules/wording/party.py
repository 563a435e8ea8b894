"""Characters passing between the party and its fights, in words."""

from rules.core.system import System
from rules.model import party_events as ev
from rules.refusal import listing
from rules.wording.line import Line, word
from rules.wording.terms import life, side_name
from rules.wording.text import AMBER, BLUE, GREEN, bold, plain

_NAMED = 8
_NOTES = {
    "nobody": "⛺ There was nobody to bring",
    "guest": "⛺ This channel's party has other GMs, so this fight plays with copies and leaves it as it was",
    "copies": "⛺ Some of these are in another open fight, so this one has copies and leaves the party as it was",
    "kept": "⛺ The party is kept for the next fight",
    "not_kept": "⛺ This fight is not recorded: the channel's party is as it was",
}


def _state(health: ev.Health, system: System) -> str:
    """18/40 DP, Broken arm"""
    terms = [life(health.vitals, system), *map(plain, health.effects)]
    return ", ".join([*terms, "uses spent"] if health.spent else terms)


@word.register
def _brought(event: ev.Brought, system: System) -> Line:
    side = side_name(event.side)
    deed = {
        "brought": f"fights on with {side}",
        "back": f"returns to {side}",
        "merged": "is now as the party had them",
        "refreshed": "takes up their present sheet",
    }[event.how]
    notes = " · with a newer sheet" if event.new_sheet and event.how != "refreshed" else ""
    state = _state(event.health, system) + notes
    return Line(f"{plain(event.who.name)} {deed}", colour=GREEN, after=(state,), upshot=state)


@word.register
def _fresh_copy(event: ev.FreshCopy, system: System) -> Line:
    who, state = plain(event.who.name), _state(event.member, system)
    if event.replaced:
        return Line(f"⚠️ {who} was a fresh copy, and replaces the party's record ({state}). `/undo` takes that back")
    remedy = "" if event.member.vitals.condition == "dead" else " `/party bring` brings them as they were."
    return Line(f"⚠️ {who} is a fresh copy. Ending this fight will replace the party's wounded one ({state}).{remedy}")


@word.register
def _kept(event: ev.Kept, system: System) -> Line:
    who = plain(event.who.name)
    if not event.room:
        return Line(f"⚠️ {who} is not kept: the party is full. `/undo`, and make room with `/party remove`")
    return Line(f"🩹 {who}: {_state(event.health, system)}")


@word.register
def _stayed_behind(event: ev.StayedBehind, system: System) -> Line:
    if event.why == "waiting":
        each = listing((f"{bold(m.name)} ({_state(m, system)})" for m in event.members), most=_NAMED)
        return Line(f"⛺ Waiting: {each}", after=("*Unless they are brought, they join as fresh copies.*",))
    why = {"elsewhere": "In another open fight", "dead": "Dead", "no_room": "With no room in this fight"}[event.why]
    return Line(f"⛺ {why}, and not brought: {listing((plain(m.name) for m in event.members), most=_NAMED)}")


@word.register
def _note(event: ev.PartyNote, system: System) -> Line:
    if event.note == "taken_over":
        return Line("The party is taken over, with Manage Server", colour=AMBER)
    return Line(_NOTES[event.note])


@word.register
def _rested(event: ev.Rested, system: System) -> Line:
    return Line(f"⛺ A {event.rest} rest" if len(system.rests) > 1 else "⛺ A rest", colour=BLUE)


@word.register
def _uses_restored(event: ev.UsesRestored, system: System) -> Line:
    return Line(f"✨ {plain(event.who.name)} has every use back")


@word.register
def _dismissed(event: ev.Dismissed, system: System) -> Line:
    return Line(f"{plain(event.who.name)} is removed from the party", colour=AMBER)
