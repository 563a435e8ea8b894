"""Damage of several types, from its dice to what gets through."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.dice import Dice, Part, Parts, total
from rules.dice.notation import Expression, parse_amount
from rules.games.fifth.combat.state import sheet_of
from rules.games.fifth.combat.sways import sways_on
from rules.games.fifth.model.entries import Ward
from rules.games.fifth.model.powers import Damage
from rules.model.fight import Fighter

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

    @property
    def average(self) -> float:
        return self.dice.average + total(self.bonus)


def packs(damage: Iterable[Damage], bonus: Parts = (), label: str = "") -> list[Pack]:
    """The bonus goes with the first."""
    return [Pack(parse_amount(d.dice), d.type, () if n else bonus, label) for n, d in enumerate(damage)]


def roll(dice: Dice, packed: Iterable[Pack], critical: bool = False) -> Rolled:
    rolled: dict[str | None, Parts] = {}
    for pack in packed:
        first, *rest = (pack.dice.doubled() if critical else pack.dice).roll(dice)
        about = " ".join(filter(None, [pack.label, pack.type if pack.type not in rolled else ""]))
        first = Part(", ".join(filter(None, [first.label, about])), first.value)
        rolled[pack.type] = (*rolled.get(pack.type, ()), first, *rest, *pack.bonus)
    return rolled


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
    resistances, immunities, resists_all = sheet.resistances, sheet.immunities, False
    if victim.effects:
        sways = sways_on(victim)
        resistances += tuple(ward for sway in sways.values() for ward in sway.resists)
        resists_all = any(sway.resists_all for sway in sways.values())
        if "Petrified" in sways:
            immunities += (Ward("poison"),)
    what = kind or ("all damage" if resists_all else "spells")
    if immunities and _guards(immunities, kind, nature):
        return (*terms, Part(f"immune to {what}", -amount))
    if resists_all or (resistances and _guards(resistances, kind, nature)):
        terms.append(Part(f"resistance to {what}", amount // 2 - amount))
        amount //= 2
    if sheet.vulnerabilities and _guards(sheet.vulnerabilities, kind, nature):
        terms.append(Part(f"vulnerable to {what}", amount))
    return tuple(terms)


def through(victim: Fighter, kind: str | None, amount: int, nature: Nature, halved: str = "") -> int:
    return amount + total(adjustments(victim, kind, amount, nature, halved))


def share_through(victim: Fighter, kind: str | None, nature: Nature) -> float:
    return through(victim, kind, 2, nature) / 2


class Dealt(NamedTuple):
    parts: Parts
    amount: int
    types: tuple[str, ...]  # those of which some got through


def dealt(victim: Fighter, rolled: Rolled, nature: Nature, halved: str = "", armour: Parts = ()) -> Dealt:
    """`armour` comes off the first type, ahead of resistance."""
    parts: Parts = ()
    types = []
    for kind, own in rolled.items():
        own, armour = own + armour, ()
        own += adjustments(victim, kind, total(own), nature, halved)
        parts += own
        if kind and total(own):
            types.append(kind)
    return Dealt(parts, total(parts), tuple(types))
