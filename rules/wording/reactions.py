"""Readied actions, protection, and what is chosen for a reaction."""

from rules.core.system import System
from rules.model import reaction_events as ev
from rules.model.readied import TRIGGERS
from rules.wording.line import Line, word
from rules.wording.text import AMBER, BLUE, plain

USES = {
    "ask": "is asked about, when it would help",
    "always": "is used whenever it would help",
    "never": "is never offered",
}


@word.register
def _made_ready(event: ev.MadeReady, system: System) -> Line:
    deed = plain(event.deed or "") if event.spell else "an attack"
    weapon = f"With the {plain(event.deed)}. " if event.deed and not event.spell else ""
    target = plain(event.target.name) if event.target else None
    if event.when in TRIGGERS:
        text = f"{plain(event.who.name)} readies {deed}, for when {target or 'an enemy'} {event.when}"
        return Line(text, colour=BLUE, after=(f"{weapon}It happens by itself, or lapses at their next turn.",))
    text = f"{plain(event.who.name)} readies {deed}" + (f" for {target}" if target else "")
    return Line(text, colour=BLUE, after=(f"When: {plain(event.when)}", f"{weapon}Tap Now at that moment."))


@word.register
def _released(event: ev.Released, system: System) -> Line:
    who = plain(event.who.name)
    if event.cause:
        return Line(f"⚡ {plain(event.cause.name)} {event.when}, and {who} is ready", colour=AMBER)
    return Line(f"⚡ {who}'s moment comes: {plain(event.when)}", colour=AMBER)


@word.register
def _forestalled(event: ev.Forestalled, system: System) -> Line:
    return Line(f"{plain(event.who.name)}'s {event.deed} never comes")


@word.register
def _protecting(event: ev.Protecting, system: System) -> Line:
    who, ally = plain(event.who.name), plain(event.ally.name)
    return Line(
        f"{who} protects {ally}", colour=BLUE, after=(f"Until their next turn, {who} takes {ally}'s attackers on.",)
    )


@word.register
def _interposed(event: ev.Interposed, system: System) -> Line:
    return Line(f"🛡️ {plain(event.who.name)} steps in front of {plain(event.ally.name)}")


@word.register
def _lapsed(event: ev.Lapsed, system: System) -> Line:
    return Line(f"{plain(event.who.name)}'s {'readied action lapses' if event.what == 'ready' else 'protection ends'}")


@word.register
def _set(event: ev.ReactionSet, system: System) -> Line:
    return Line(f"{plain(event.who.name)}'s {plain(event.reaction)} {USES[event.use]}", colour=AMBER)
