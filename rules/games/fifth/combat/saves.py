"""Saving throws, and the checks that effects bear on."""

from typing import NamedTuple

from rules.core.play import Play
from rules.dice import Parts, total
from rules.games.fifth.combat import active, d20
from rules.games.fifth.combat.state import change_kit, kit_of, sheet_of, traits_of
from rules.games.fifth.model.events import Save
from rules.games.fifth.model.terms import Ability
from rules.model.fight import Fighter


class Demand(NamedTuple):
    """A save that is called for."""

    ability: Ability
    dc: int | None
    magical: bool = False
    grave: bool = False  # failing it is worth a legendary resistance
    cover: Parts = ()
    edges: d20.Edges = ()

    @property
    def facts(self) -> active.Facts:
        return {self.ability: True, "magical": self.magical}

    def test(self, fighter: Fighter) -> d20.Test:
        bonus = sheet_of(fighter).save(self.ability) + (self.cover if self.ability == "dex" else ())
        return d20.test(fighter, "save", self.facts, bonus, self.edges)


def death_test(fighter: Fighter) -> d20.Test:
    return d20.test(fighter, "save", {"death": True})


def check_test(fighter: Fighter, bonus: Parts) -> d20.Test:
    return d20.test(fighter, "check", active.NO_FACTS, bonus)


def resistances_left(fighter: Fighter) -> int:
    return max(0, traits_of(fighter).legendary_resistances - kit_of(fighter).resisted)


def chance_to_fail(fighter: Fighter, demand: Demand | None) -> float:
    if demand and demand.grave and resistances_left(fighter):
        return 0
    if demand is None or demand.dc is None or active.forbidden_by(fighter, "save", demand.facts):
        return 1
    return 1 - demand.test(fighter).chances(demand.dc)[0]


def roll(play: Play, fighter: Fighter, demand: Demand) -> Save:
    fighter, ability, dc = play.current(fighter), demand.ability, demand.dc
    if cause := active.forbidden_by(fighter, "save", demand.facts):
        save = Save(ability=ability, dc=dc, parts=(), success=False, notes=(cause,))
    else:
        test = demand.test(fighter)
        parts = test.roll(play.dice)
        success = None if dc is None else total(parts) >= dc
        save = Save(ability=ability, dc=dc, parts=parts, success=success, notes=test.notes())
        active.use_up(play, fighter, "save", demand.facts)
    if demand.grave and save.success is False and resistances_left(fighter):
        change_kit(play, fighter, resisted=kit_of(fighter).resisted + 1)
        return save.but(success=True, resisted=True)
    return save


def margin_of(save: Save | None) -> int:
    """By how much it failed."""
    return (save.dc or 0) - total(save.parts) if save else 0
