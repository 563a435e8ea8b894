"""Saving throws, and the checks that effects bear on."""

from typing import NamedTuple

from rules.core.play import Play
from rules.dice import Part, Parts, total
from rules.games.fifth.combat import active, d20, options, space
from rules.games.fifth.combat.state import change_kit, kit_of, sheet_of, traits_of
from rules.games.fifth.model.events import Save
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.terms import ABILITY_NAMES, SKILLS, Ability
from rules.model.fight import Fight, Fighter
from rules.model.rule import Add, AddDie, AtLeast, Rule

_AN_EDGE = 4  # about what advantage is worth


class Demand(NamedTuple):
    """A save that is called for."""

    ability: Ability
    dc: int | None
    magical: bool = False
    grave: bool = False  # failing it is worth a legendary resistance
    cover: Parts = ()
    edges: d20.Edges = ()
    against: tuple[str, ...] = ()  # the effects and the types of damage that are at stake
    auras: Parts = ()  # of friends
    granted: str = ""  # what has them succeed without a roll

    def facts(self, fighter: Fighter) -> active.Facts:
        bonus = dict(sheet_of(fighter).saves)
        return {
            self.ability: True,
            "magical": self.magical,
            "trained": self.ability in bonus,
            "given": bonus.get(self.ability) is not None,  # as a whole bonus
            **{f"against {name}": True for name in self.against},
        }

    def among(self, fight: Fight, fighter: Fighter) -> "Demand":
        """With the auras that they stand in."""
        return self._replace(auras=auras(fight, fighter))

    def test(self, fighter: Fighter) -> d20.Test:
        bonus = sheet_of(fighter).save(self.ability) + (self.cover if self.ability == "dex" else ())
        facts = self.facts(fighter) if "save" in active.on(fighter) else active.NO_FACTS
        return d20.test(fighter, "save", facts, bonus + self.auras, self.edges)


def at_stake(power: Power) -> tuple[str, ...]:
    return *(infliction.name for infliction in power.inflicts), *(part.type for part in power.damage if part.type)


def auras(fight: Fight, fighter: Fighter) -> Parts:
    """Those of one name do not add up."""
    found = sorted(space.auras(fight, fighter, Add, "save"), key=lambda aura: aura.rule.amount)
    own = {add.name for add in active.find(fighter, Add, "save")} if found else set()
    return tuple({aura.name: aura.term(aura.rule.amount) for aura in found if aura.name not in own}.values())


def death_test(fight: Fight, fighter: Fighter) -> d20.Test:
    return d20.test(fighter, "save", {"death": True, "trained": False}, auras(fight, fighter))


def check_test(fighter: Fighter, bonus: Parts, facts: active.Facts = active.NO_FACTS) -> d20.Test:
    """The facts of a check are its ability, its skill, and whether they are "trained" in that."""
    test = d20.test(fighter, "check", facts, bonus)
    for floor in active.find(fighter, AtLeast, "check die", facts):
        test = test._replace(least_face=(floor.told(), floor.rule.amount))
    for floor in active.find(fighter, AtLeast, "check", facts):
        test = test._replace(least=(floor.told(), getattr(sheet_of(fighter), floor.rule.plus or "", floor.rule.amount)))
    return test


def skill_test(fighter: Fighter, skill: str, slow: bool = False) -> d20.Test:
    sheet = sheet_of(fighter)
    facts = {skill: True, SKILLS[skill]: True, "trained": skill in dict(sheet.skills), "slow": slow}
    return check_test(fighter, sheet.skill(skill), facts)


def slipping_test(fighter: Fighter) -> d20.Test:
    """To keep out of a hold, or to get out of one."""
    tests = (skill_test(fighter, skill) for skill in ("athletics", "acrobatics"))
    return max(tests, key=lambda test: total(test.bonus) + _AN_EDGE * test.edge)


def resistances_left(fighter: Fighter) -> int:
    return max(0, traits_of(fighter).legendary_resistances - kit_of(fighter).resisted)


def chance_to_fail(fighter: Fighter, demand: Demand | None) -> float:
    if demand and demand.grave and resistances_left(fighter):
        return 0
    if demand is None or demand.dc is None or active.forbidden_by(fighter, "save", {demand.ability: True}):
        return 1
    return 1 - demand.test(fighter).chances(demand.dc)[0]


def roll(play: Play, fighter: Fighter, demand: Demand) -> Save:
    fighter, ability, dc = play.current(fighter), demand.ability, demand.dc
    facts = demand.facts(fighter)
    if demand.granted:
        return Save(ability=ability, dc=dc, parts=(), success=True, notes=(demand.granted,))
    if cause := active.forbidden_by(fighter, "save", facts):
        save = Save(ability=ability, dc=dc, parts=(), success=False, notes=(cause,))
    else:
        test = demand.among(play.fight, fighter).test(fighter)
        parts = test.roll(play.dice)
        success = None if dc is None else total(parts) >= dc
        save = Save(ability=ability, dc=dc, parts=parts, success=success, notes=test.notes())
        active.use_up(play, fighter, "save", facts)
        if success is False and "failed save" in active.on(fighter):
            save = _second_chances(play, fighter, test, save, facts)
    if demand.grave and save.success is False and resistances_left(fighter):
        change_kit(play, fighter, resisted=kit_of(fighter).resisted + 1)
        return save.but(success=True, resisted=True)
    return save


def _second_chances(play: Play, fighter: Fighter, test: d20.Test, save: Save, facts: active.Facts) -> Save:
    dc = save.dc or 0

    def helps(rule: Rule) -> bool:
        most = total(save.parts) + rule.sides if isinstance(rule, AddDie) else 20 + total(save.parts[1:])
        return not save.success and most >= dc

    text = f"{fighter.name} is about to fail a {ABILITY_NAMES[save.ability]} save"
    for taken in options.offer(play, fighter, "failed save", facts, text, [save], helps):
        rule = taken.rules[0]
        if isinstance(rule, AddDie):
            parts = *save.parts, Part(f"d{rule.sides}, {taken.name}", play.dice.roll(rule.sides))
            note = taken.note
        else:
            parts, note = test.roll(play.dice), f"{taken.note}, after {total(save.parts)}"
        save = save.but(parts=parts, success=total(parts) >= dc, notes=(*save.notes, note))
    return save


def margin_of(save: Save | None) -> int:
    """By how much it failed."""
    return (save.dc or 0) - total(save.parts) if save else 0
