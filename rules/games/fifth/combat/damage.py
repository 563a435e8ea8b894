"""Damage of several types, from its dice to what gets through."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.caching import by_identity
from rules.core.system import Wound
from rules.dice import Dice, Part, Parts, total
from rules.dice.notation import Expression, parse_amount
from rules.games.fifth.combat import active
from rules.games.fifth.combat.state import sheet_of
from rules.games.fifth.model.entries import Ward
from rules.model.does import ALL
from rules.model.events import Sum
from rules.model.fight import Fighter
from rules.model.rule import Absorb, Immune, Resist, Rule, Scale, TypedDice

Rolled = Mapping[str | None, Parts]  # by type


class Nature(NamedTuple):
    """Where damage comes from, as far as resistances care."""

    weapon: str | None = None  # its name, if it is not magical
    spell: bool = False


class Pack(NamedTuple):
    """Dice of one type that are still to be rolled."""

    dice: Expression
    type: str | None
    bonus: Parts = ()
    label: str = ""


@lru_cache(maxsize=512)
def packs(dice: TypedDice, bonus: Parts = (), label: str = "", usual_type: str | None = None) -> tuple[Pack, ...]:
    """The bonus goes with the first."""
    return tuple(
        Pack(parse_amount(d), kind or usual_type, () if n else bonus, label) for n, (d, kind) in enumerate(dice)
    )


@by_identity
def _average(dice: Expression) -> float:
    return dice.average


def average(dice: TypedDice) -> float:
    return sum(_average(pack.dice) for pack in packs(dice))


class _Rerolling:
    def __init__(self, dice: Dice, count: int) -> None:
        self._dice, self._left = dice, count

    def roll(self, sides: int) -> int:
        face = self._dice.roll(sides)
        if not self._left or 2 * face > sides:
            return face
        self._left -= 1
        return self._dice.roll(sides)


class DamageRoll(NamedTuple):
    """All that is known of some damage before its dice."""

    packs: tuple[Pack, ...]
    nature: Nature = Nature()
    halved: str = ""  # by what, ahead of resistance
    armour: Parts = ()  # it comes off the first type, ahead of that
    brutal: tuple[Pack, ...] = ()  # rolled only on a critical hit
    rerolls: int = 0  # of dice that fall below their average

    def to_roll(self, critical: bool) -> tuple[Pack, ...]:
        if not critical:
            return self.packs
        return *(pack._replace(dice=pack.dice.doubled()) for pack in self.packs), *self.brutal

    def roll(self, dice: Dice, critical: bool = False) -> Rolled:
        rolled: dict[str | None, Parts] = {}
        dice = _Rerolling(dice, self.rerolls) if self.rerolls else dice
        for pack in self.to_roll(critical):
            first, *rest = pack.dice.roll(dice)
            about = " ".join(filter(None, [pack.label, pack.type if pack.type not in rolled else ""]))
            first = Part(", ".join(filter(None, [first.label, about])), first.value)
            rolled[pack.type] = (*rolled.get(pack.type, ()), first, *rest, *pack.bonus)
        return rolled

    def dealt(self, victim: Fighter, rolled: Rolled, label: str = "Damage") -> tuple[Wound, Sum]:
        """What gets through, and its working."""
        parts: Parts = ()
        types, armour, absorbed = [], self.armour, 0
        for kind, own in rolled.items():
            own, armour = own + armour, ()
            if absorbs(victim, kind):
                absorbed += max(0, total(own)) // (2 if self.halved else 1)
            own += adjustments(victim, kind, total(own), self.nature, self.halved)
            parts += own
            if kind and total(own):
                types.append(kind)
        return Wound(total(parts), tuple(types), absorbed=absorbed), Sum(label=label, parts=parts, value=total(parts))

    def average(self, victim: Fighter) -> float:
        """Roughly, since nothing is rounded."""
        mean, armour, sheet = 0.0, total(self.armour), sheet_of(victim)
        warded = sheet.resistances or sheet.immunities or sheet.vulnerabilities or "damage taken" in active.on(victim)
        for pack in self.packs:
            share = through(victim, pack.type, 4, self) / 4 if warded else 0.5 if self.halved else 1
            mean, armour = mean + max(0, _average(pack.dice) + total(pack.bonus) + armour) * share, 0
        return mean


def absorbs(victim: Fighter, kind: str | None) -> str | None:
    """The name of what turns this type of damage into healing."""
    return next((a.told() for a in active.find(victim, Absorb, "damage taken") if a.rule.type == kind), None)


def _guards(wards: Iterable[Ward], kind: str | None, nature: Nature) -> bool:
    for ward in wards:
        if ward.type == "spells" and nature.spell:
            return True
        if ward.type == kind and not ward.mundane:
            return True
        if ward.type == kind and nature.weapon and not (ward.unless and ward.unless[:6] in nature.weapon.lower()):
            return True
    return False


def adjustments(victim: Fighter, kind: str | None, amount: int, nature: Nature, halved: str = "") -> Parts:
    """The terms that take `amount` to what gets through. `halved` names what halves it first."""
    terms = [Part("never below 0", -amount)] if amount < 0 else []
    amount, sheet = max(0, amount), sheet_of(victim)
    if halved and amount:
        terms.append(Part(halved, amount // 2 - amount))
        amount //= 2
    if not amount:
        return tuple(terms)
    immune, resisted, exposed = _by_rules(victim, kind, nature)
    what = kind or "spells"
    if immune or _guards(sheet.immunities, kind, nature):
        return (*terms, Part(immune or f"immune to {what}", -amount))
    if resisted or _guards(sheet.resistances, kind, nature):
        terms.append(Part(resisted or f"resistance to {what}", amount // 2 - amount))
        amount //= 2
    if exposed or _guards(sheet.vulnerabilities, kind, nature):
        terms.append(Part(exposed or f"vulnerable to {what}", amount))
    return tuple(terms)


def _by_rules(victim: Fighter, kind: str | None, nature: Nature) -> tuple[str, str, str]:
    """The labels of an immunity, a resistance and a vulnerability, each of which is empty if they have none."""
    if "damage taken" not in active.on(victim):
        return "", "", ""
    facts, what = {"nonmagical": nature.weapon is not None, kind or ALL: True}, kind or ALL

    def label(words: str, found: Sequence[active.Active[Rule]]) -> str:
        if not found:
            return ""
        if found[0].name in sheet_of(victim).features.names:
            return f"{found[0].told()}, {words} {what}"
        effect = found[0].effect  # one that was typed in words is named, since only its name says what it is
        return f"{effect.label}, {words} {what}" if effect and effect.does else f"{words} {what}"

    immune = [a for a in active.find(victim, Immune, "damage taken", facts) if a.rule.to in (kind, ALL)]
    resisted = [a for a in active.find(victim, Resist, "damage taken", facts) if a.rule.type in (kind, None)]
    exposed = [a for a in active.find(victim, Scale, "damage taken", facts) if a.rule.factor > 1]
    stopped = label("immune to", immune) or absorbs(victim, kind) or ""
    return stopped, label("resistance to", resisted), label("vulnerable to", exposed)


def through(victim: Fighter, kind: str | None, amount: int, roll: DamageRoll) -> int:
    return amount + total(adjustments(victim, kind, amount, roll.nature, roll.halved))
