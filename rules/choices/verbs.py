"""The action that a choice stands for, by its verb and argument."""

from collections.abc import Mapping
from typing import cast

from rules.actions.answering import Reply
from rules.actions.base import Action
from rules.actions.casting import Cast, CastAgain, Dismiss, Tend
from rules.actions.declaring import Resolve
from rules.actions.deeds import Engage, Hold, Leave, Pass, Wield
from rules.actions.gm import PlayNpcs
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.moving import Walk
from rules.actions.reacting import Protect, Ready, Release, SetReaction
from rules.actions.table import Pause, Resume
from rules.games.base import FromTap, Game
from rules.model.readied import WHENS
from rules.model.table import Button, ReactionUse

AT_SQUARE = "@"


def _aimed(button: Button, argument: str) -> Cast:
    """A line for each target: a fighter's id, a square or nothing, and then the spell."""
    picked = [line.partition(" ") for line in argument.split("\n")]
    first, _, spell = picked[0]
    if first.startswith(AT_SQUARE):
        square = first.removeprefix(AT_SQUARE)
        return Cast(button=button, spell=spell, options={"at": square} if square else {})
    return Cast(button=button, spell=spell, picked=tuple(int(id_) for id_, _, _ in picked))


def _tend(button: Button, argument: str) -> Tend:
    healer, patient, spell = argument.split(" ", 2)
    return Tend(button=button, healer=int(healer), patient=int(patient), spell=spell)


def _ready(button: Button, argument: str) -> Ready:
    when, target, *spell = argument.split(" ", 2)
    return Ready(button=button, when=WHENS[int(when)], target=int(target) or None, spell="".join(spell) or None)


def _release(button: Button, argument: str) -> Release:
    fighter, entry = map(int, argument.split())
    return Release(button=button, fighter=fighter, entry=entry)


def _set_reaction(button: Button, argument: str) -> SetReaction:
    fighter, use, name = argument.split(" ", 2)
    return SetReaction(button=button, fighter=int(fighter), reaction=name, use=cast(ReactionUse, use))


def _from_an_older_form(button: Button, argument: str) -> Cast:
    """Only for a Narrate form that 1.1 opened."""
    target, _, spell = argument.partition(":")
    return _aimed(button, f"{target or AT_SQUARE} {spell}")


SHARED: Mapping[str, FromTap] = {
    "engage": lambda button, target: Engage(button=button, target=int(target) if target else None),
    "walk": Walk.picked,
    "pass": lambda button, _: Pass(button=button),
    "wield": lambda button, weapon: Wield(button=button, weapon=weapon),
    "hold": lambda button, _: Hold(button=button),
    "flee": lambda button, _: Leave(button=button),
    "surrender": lambda button, _: Leave(button=button, surrender=True),
    "aim": _aimed,
    "again": lambda button, targets: CastAgain(button=button, picked=tuple(map(int, targets.split()))),
    "dismiss": lambda button, _: Dismiss(button=button),
    "tend": _tend,
    "ready": _ready,
    "release": _release,
    "protect": lambda button, ally: Protect(button=button, ally=int(ally)),
    "reaction": _set_reaction,
    "reply": lambda button, both: Reply(button=button, entry=int(both.split()[0]), choice=int(both.split()[1])),
    "begin": lambda button, _: Begin(button=button),
    "end": lambda button, _: End(button=button),
    "pause": lambda button, _: Pause(button=button),
    "resume": lambda button, _: Resume(button=button),
    "resolve": lambda button, _: Resolve(button=button),
    "autoplay": lambda button, _: PlayNpcs(button=button),
    "undo": lambda button, _: Rewind(button=button),
    "redo": lambda button, _: Rewind(button=button, redo=True),
    "narrated-spell": _from_an_older_form,
}


def action_for(game: Game, verb: str, argument: str, button: Button) -> Action | None:
    return SHARED[verb](button, argument) if verb in SHARED else game.answer(verb, argument, button)
