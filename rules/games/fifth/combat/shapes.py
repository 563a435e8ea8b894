"""Taking a beast's shape, and leaving it. The sheet in the fight holds the beast's body, and keeps its own aside."""

from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache

from rules.core import effects
from rules.core.play import Play
from rules.games.fifth import stock
from rules.games.fifth.combat.state import change_kit, kit_of, marks_on, sheet_of
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.figures import Body
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.terms import MINUTE
from rules.model.fight import Effect, Fighter
from rules.parsing.names import pick

SHAPED = "Wild Shape"  # the effect that stands for it
_HOUR = 60 * MINUTE
_PARTS = [part.name for part in fields(Body)]


@lru_cache(maxsize=8)
def best_first(names: tuple[str, ...]) -> Sequence[FifthSheet]:
    beasts = [beast for beast in stock.monsters() if beast.name in names]

    def merit(beast: FifthSheet) -> tuple[float, ...]:
        challenge, swims, _ = tables().beasts[beast.name]
        return challenge, not swims, len(beast.routines), beast.life

    return sorted(beasts, key=merit, reverse=True)


def take(play: Play, fighter: Fighter, names: tuple[str, ...], typed: str | None) -> None:
    beasts = {beast.name: beast for beast in best_first(names)}
    beast = pick(typed, beasts, f"shape that {fighter.name} can take") if typed else next(iter(beasts.values()))
    sheet = sheet_of(play.current(fighter))
    own = sheet.own_body or Body(**{part: getattr(sheet, part) for part in _PARTS})
    body = {part: getattr(beast, part) for part in _PARTS}
    body["monster"] = beast.monster and beast.monster.but(challenge=None, hit_dice=None)
    play.change(fighter, sheet=sheet.but(own_body=own, **body), weapon=0 if beast.weapons else None)
    change_kit(play, fighter, borrowed=beast.life, borne=0)
    mark = Mark(terms=Infliction(name=SHAPED), cause=beast.name)
    effects.afflict(play, fighter, Effect(name=SHAPED, rounds=_HOUR, own=mark))


def beast_of(fighter: Fighter) -> str | None:
    return next((mark.cause for effect, mark in marks_on(fighter) if effect.name == SHAPED), None)


def leave(play: Play, fighter: Fighter) -> None:
    fighter = play.current(fighter)
    effects.end(play, fighter, lambda effect: effect.name == SHAPED)
    sheet = sheet_of(fighter)
    if own := sheet.own_body:
        sheet = sheet.but(own_body=None, **{part: getattr(own, part) for part in _PARTS})
        play.change(fighter, sheet=sheet, weapon=0 if sheet.weapons else None)
    change_kit(play, fighter, borrowed=0, borne=0)


def settle(play: Play, fighter: Fighter) -> None:
    """The body, its hit points and the effect go together, whichever of them was taken away."""
    whole = sheet_of(fighter).own_body and kit_of(fighter).borrowed and beast_of(fighter)
    if not whole or play.fight.phase != "fighting":
        leave(play, fighter)
