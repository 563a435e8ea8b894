"""The actions on Narrate's form. Each is named as a button's tap is: by a verb and an argument."""

from collections.abc import Iterator

from cogs.buttons import action_for
from rules.actions.base import FighterAction
from rules.actions.casting import Cast
from rules.actions.speaking import Improvise
from rules.core import aiming, turns
from rules.core.view import in_sight, view
from rules.embeds.control import MENU_OPTIONS, unfolded
from rules.embeds.turn_controls import controls
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.table import Button, Encounter

SPEAK, _IMPROVISE, _CAST = "speak", "improvise", "narrated-spell"
_ALWAYS = (("Spend the turn on what I wrote", _IMPROVISE), ("Only speak, and keep the turn", SPEAK))
_UNMASKING = (_ALWAYS[0], ("Only speak, aloud: everyone will see their name", SPEAK))
_PICKING = {"engage": "Attack", "walk": "Move"}
_SPELLS = 8

Choice = tuple[str, str]  # a label and a deed


def on_offer(encounter: Encounter, fighter: Fighter, viewer: int, button: Button) -> list[Choice]:
    """What one tap could do if the card were this fighter's alone: its buttons, then spells, then its menus."""
    others_wait = (
        f.but(turn="waiting") if f.turn == "up" and f.id != fighter.id else f for f in encounter.fight.fighters
    )
    alone = encounter.but(fight=encounter.fight.but(fighters=tuple(others_wait)))
    card = [control for row in controls(alone, view(alone, viewer)) for control in row]
    buttons = [(control.label, f"{control.verb} {control.argument}") for control in card if not control.options]
    picks = []
    for menu in card:
        for label, value, _ in menu.options:
            verb, argument = unfolded(menu.verb, value)
            if verb == menu.verb:
                picks.append((f"{_PICKING.get(verb, menu.label)}: {label}", f"{verb} {argument}"))
            else:
                buttons.append((label, f"{verb} {argument}"))
    possible = {
        label[:100]: deed.strip()
        for label, deed in (*buttons, *_spells(encounter, fighter), *picks)
        if action_of(encounter, deed, button)
    }
    labels = {deed: label for label, deed in reversed(possible.items())}  # Discord wants each value only once
    choices = [(label, deed) for label, deed in possible.items() if labels[deed] == label]
    return [*choices[: MENU_OPTIONS - len(_ALWAYS)], *(_ALWAYS if in_sight(fighter) else _UNMASKING)]


def _spells(encounter: Encounter, caster: Fighter) -> Iterator[Choice]:
    """Each on its likeliest target."""
    if turns.hindrance(caster):
        return
    seen = view(encounter)
    system = SYSTEMS[encounter.fight.system]
    for spell in aiming.likeliest(seen, system, caster)[:_SPELLS]:
        if not spell.needs_target:
            yield f"Cast {spell.name}", f"{_CAST} :{spell.name}"
        elif target := aiming.best_target(encounter.fight, seen, system, caster, spell):
            yield f"Cast {spell.name} on {target.name}", f"{_CAST} {target.id}:{spell.name}"


def action_of(encounter: Encounter, deed: str, button: Button) -> FighterAction | None:
    verb, _, argument = deed.partition(" ")
    if verb == _IMPROVISE:
        return Improvise(button=button)
    if verb == _CAST:
        target, _, spell = argument.partition(":")
        return Cast(button=button, spell=spell, picked=(int(target),) if target else ())
    action = action_for(SYSTEMS[encounter.fight.system], verb, argument, button)
    return action if isinstance(action, FighterAction) else None
