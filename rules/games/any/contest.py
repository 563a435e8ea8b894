"""What an attack's dice and a defense's come to when they meet. Rolls and exact odds both start here."""

from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.core import damage_rules, effects
from rules.core.system import PLAIN_BLOW, Blow
from rules.core.view import public_name
from rules.dice import Part, Parts, nonzero
from rules.dice.notation import Expression, Result, Term, parse
from rules.dice.tree import Verdict
from rules.games.any.sheet import MARGIN, DiceSheet, DiceWeapon
from rules.model.fight import Fighter
from rules.model.rule import DOWN, UP, Edge
from rules.model.sheet import Sheet

_BARE = DiceWeapon(name="unarmed")


class Contest(NamedTuple):
    attack: Expression | None  # with the verdict that decides it, unless it has no mark to beat
    against: str  # what that mark is called
    by_count: bool  # its margin is its number of successes
    dodge: Expression | None  # a defense with a verdict of its own
    waived: str  # why a defense that the target has plays no part
    undecided: bool  # there is nothing to roll against

    def margin(self, attack: Result | None) -> int:
        if attack is None or attack.success is None:
            return 0
        return bounded(attack.total if self.by_count else attack.margin)

    @property
    def d20(self) -> int | None:
        """Which term of the attack can be critical. A 20 is no boon to one who rolls under."""
        return None if not self.attack or (self.attack.verdict and self.attack.verdict.under) else self.attack.d20


def bounded(margin: int) -> int:
    return max(0, min(margin, limits.LIFE))


def sheet_of(fighter: Fighter) -> DiceSheet:
    assert isinstance(fighter.sheet, DiceSheet)
    return fighter.sheet


def weapon_of(fighter: Fighter, blow: Blow = PLAIN_BLOW) -> DiceWeapon:
    """What is in hand, with any dice that were typed for this attack in place of its own."""
    weapon = _BARE if fighter.weapon is None or blow.improvised else sheet_of(fighter).weapons[fighter.weapon]
    typed = {dice: blow.given[dice] for dice in ("attack", "damage") if dice in blow.given}
    if not typed:
        return weapon
    whole = weapon is _BARE or len(typed) == 2
    return weapon.but(name=blow.improvised or ("one-off attack" if whole else weapon.name), **typed)


def contest_of(attacker: Fighter, target: Fighter, blow: Blow = PLAIN_BLOW) -> Contest:
    attack, defense = weapon_of(attacker, blow).attack, sheet_of(target).defense
    bonuses = nonzero(*attacker.effect_modifiers, Part("modifier", blow.modifier or 0))
    return _contest(
        _Side(attack, _numbers(attacker.sheet), bonuses),
        _Side(defense, _numbers(target.sheet), target.effect_parts("defense")),
        sum({sign for _, sign in edges_of(attacker, target, blow)}),
        effects.helplessness(target),
    )


def edges_of(attacker: Fighter, target: Fighter, blow: Blow) -> list[tuple[str, int]]:
    """Each source of advantage or disadvantage. What was given with the attack has no name."""
    edges = [("", sign) for sign, given in ((UP, blow.advantage), (DOWN, blow.disadvantage)) if given]
    for fighter, at in ((attacker, "attack"), (target, "attacked")):
        for effect in fighter.effects:
            edges += [(public_name(effect), r.sign) for r in effect.rules if isinstance(r, Edge) and r.at == at]
    return edges


def adjustments_of(attacker: Fighter, target: Fighter, damage: str | None) -> damage_rules.Adjustments:
    """A weapon's type is whatever word its dice have, as in d8+3 slashing."""
    if not (attacker.effects or target.effects):
        return damage_rules.NONE
    words = damage_dice(attacker, damage, 0, critical=False).words
    return damage_rules.between(attacker, target, words.lower().split())


def damage_dice(attacker: Fighter, damage: str | None, margin: int, critical: bool) -> Expression:
    dice = parse(damage or "0", {**attacker.sheet.numbers(), MARGIN: margin})
    return dice.doubled() if critical else dice


def armour_of(target: Fighter) -> Parts:
    """As terms of the damage."""
    worn = nonzero(target.sheet.armour_against(""), *target.effect_parts("armour"))
    return tuple(part._replace(value=-part.value) for part in worn)


class _Side(NamedTuple):
    dice: str | None
    values: tuple[tuple[str, int], ...]
    bonuses: Parts

    def read(self) -> Expression | None:
        """A bonus always helps: one who rolls under has it added to their mark."""
        if self.dice is None:
            return None
        dice = parse(self.dice, dict(self.values))
        terms = tuple(Term(-1 if value < 0 else 1, abs(value), label=label) for label, value in self.bonuses)
        if dice.verdict and dice.verdict.under:
            return dice._replace(verdict=dice.verdict._replace(mark=dice.verdict.mark + terms))
        return dice._replace(terms=dice.terms + terms)


@lru_cache(maxsize=256)
def _numbers(sheet: Sheet) -> tuple[tuple[str, int], ...]:
    return tuple(sheet.numbers().items())


@lru_cache(maxsize=512)
def _contest(attacker: _Side, target: _Side, edge: int, helpless: str | None) -> Contest:
    attack, defense = attacker.read(), None if helpless else target.read()
    dodge = defense if defense and defense.verdict else None
    mark = None if dodge else defense
    contest = Contest(None, "", by_count=False, dodge=dodge, waived=helpless or "", undecided=False)
    if attack is None:
        return contest._replace(waived="it always hits") if mark else contest
    attack = attack.with_edge(edge)
    if attack.verdict or attack.counts:
        decided = attack._replace(verdict=attack.verdict or Verdict(">=", (Term(1, 1),)))
        waived = "the attack's own dice decide" if mark else contest.waived
        return contest._replace(attack=decided, by_count=attack.verdict is None, waived=waived)
    if mark:
        return contest._replace(attack=attack._replace(verdict=Verdict(">=", mark.terms)), against="defense")
    return contest._replace(attack=attack, undecided=not (dodge or helpless))
