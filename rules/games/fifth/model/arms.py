"""A weapon on a sheet, from the values that a command or a spreadsheet gives."""

import re

from rules.games.fifth.library import weapons
from rules.games.fifth.model.entries import write_damage, write_ranges
from rules.games.fifth.model.powers import Arm, Damage
from rules.parsing.names import key
from rules.parsing.values import Values
from rules.refusal import Refusal

UNARMED = Arm(name="unarmed", damage=(Damage("1", "bludgeoning"),), adds_modifier=True)


def listed_arm(name: str) -> Arm | None:
    """'Longsword', and as that: 'Silvered longsword', 'Longsword +1'."""
    words = re.sub(r"\b(crossbow),? \(?(light|heavy|hand)\)?", r"\2 \1", name.lower())
    if exact := next((arm for arm in weapons() if key(arm.name) == key(words)), None):
        return exact
    within = [arm for arm in weapons() if re.search(rf"\b{re.escape(arm.name.lower())}(?!\w)", words)]
    if not within:
        return None
    plus = re.search(r"\+([1-9])\b", name)
    arm = max(within, key=lambda arm: len(arm.name))
    return arm.but(name=name, plus=int(plus[1]) if plus else 0, magical=bool(plus))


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
