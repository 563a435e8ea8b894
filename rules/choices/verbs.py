"""The action that a choice stands for, by its verb and argument."""

from collections.abc import Mapping

from rules.actions.answering import Reply
from rules.actions.base import Action
from rules.actions.casting import Cast, CastAgain, Dismiss, Tend
from rules.actions.deeds import Engage, Hold, Leave, Pass, Wield
from rules.actions.gm import PlayNpcs
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.moving import Walk
from rules.actions.table import Pause, Resume
from rules.games.base import FromTap, Game
from rules.model.table import Button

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
    "reply": lambda button, both: Reply(button=button, entry=int(both.split()[0]), choice=int(both.split()[1])),
    "begin": lambda button, _: Begin(button=button),
    "end": lambda button, _: End(button=button),
    "pause": lambda button, _: Pause(button=button),
    "resume": lambda button, _: Resume(button=button),
    "autoplay": lambda button, _: PlayNpcs(button=button),
    "undo": lambda button, _: Rewind(button=button),
    "redo": lambda button, _: Rewind(button=button, redo=True),
    "narrated-spell": _from_an_older_form,
}


def action_for(game: Game, verb: str, argument: str, button: Button) -> Action | None:
    return SHARED[verb](button, argument) if verb in SHARED else game.answer(verb, argument, button)
