"""A weapon on a sheet, from the values that a command or a spreadsheet gives."""

import re
from functools import lru_cache

from rules.dice.notation import parse_amount
from rules.games.fifth.library import weapons
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.entries import write_damage, write_ranges
from rules.games.fifth.model.powers import Arm, Damage
from rules.parsing.names import key
from rules.parsing.values import Values
from rules.refusal import Refusal

UNARMED = Arm(name="unarmed", damage=(Damage("1", "bludgeoning"),), adds_modifier=True)


def _in_order(name: str) -> str:
    return re.sub(r"\b(crossbow),? \(?(light|heavy|hand)\)?", r"\2 \1", name.lower())


def _base_of(name: str) -> Arm | None:
    words = _in_order(name)
    if exact := next((arm for arm in weapons() if key(arm.name) == key(words)), None):
        return exact
    within = [arm for arm in weapons() if re.search(rf"\b{re.escape(arm.name.lower())}(?!\w)", words)]
    return max(within, key=lambda arm: len(arm.name), default=None)


def listed_arm(name: str) -> Arm | None:
    """'Longsword', and as that: 'Silvered longsword', 'Longsword +1'."""
    arm = _base_of(name)
    if arm is None or key(arm.name) == key(_in_order(name)):
        return arm
    plus = re.search(r"\+([1-9])\b", name)
    return arm.but(name=name, plus=int(plus[1]) if plus else 0, magical=bool(plus))


def arm_facts(arm: Arm) -> frozenset[str]:
    """What a rule may ask of a weapon. A home-made one has only what its figures show."""
    return frozenset() if arm.spell else _facts(arm.name, arm.reach is None, arm.uses == "either")


@lru_cache(maxsize=1_024)
def _facts(name: str, ranged: bool, finesse: bool) -> frozenset[str]:
    if key(name).startswith("unarmed"):
        return frozenset({"unarmed", "monk"})
    base = _base_of(name)
    facts = {"ranged weapon" if ranged else "melee weapon", *(tables().properties[base.name] if base else ())}
    if ranged or "finesse" in facts or (finesse and not base):
        facts.add("finesse or ranged")
    if not ranged and "two-handed" not in facts:
        facts.add("one-handed")
    return frozenset(facts)


def empowered(arm: Arm, sides: int) -> Arm:
    """Free to use Dexterity, and with this die if it is the larger. Damage that was given stays."""
    arm = arm.but(uses="either")
    if arm.adds_modifier and arm.damage and parse_amount(arm.damage[0].dice).average < (sides + 1) / 2:
        return arm.but(damage=(arm.damage[0]._replace(dice=f"1d{sides}"), *arm.damage[1:]))
    return arm


def armed(name: str, old: Arm | None, values: Values) -> Arm:
    """The weapon of this name, with only the given values changed."""
    arm = old or listed_arm(name)
    if arm is None and "damage" not in values:
        raise Refusal(f"{name} is not a listed weapon. Pick one from the list, or give its damage, like damage:1d8+3.")
    arm = arm or Arm(name=name)
    if "damage" in values:
        usual = arm.damage[0].type if arm.damage else None
        typed = tuple(Damage(part.dice, part.type or usual) for part in values["damage"])
        arm = arm.but(damage=typed, adds_modifier=False, at_range=(), when_bloodied=())
    if "damage_type" in values and arm.damage:
        arm = arm.but(damage=(Damage(arm.damage[0].dice, values["damage_type"]), *arm.damage[1:]))
    if "range" in values:
        arm = arm.but(**values["range"]._asdict())
        if old is None and not listed_arm(name) and arm.reach is None:
            arm = arm.but(uses="dex")
    return arm.but(**{field: values[field] for field in ("attack", "magical") if field in values})


def arm_cells(arm: Arm) -> dict[str, str]:
    """What is derived is left blank, so that it is derived again when it is read."""
    return {
        "weapon": arm.name,
        "attack": "" if arm.attack is None else f"{arm.attack:+}",
        "damage": "" if arm.adds_modifier else write_damage(arm.damage) or "0",
        "damage_type": (arm.damage[0].type or "") if arm.damage and arm.adds_modifier else "",
        "range": write_ranges(arm.reach, arm.near, arm.far),
        "magical": "yes" if arm.magical else "no",
    }
