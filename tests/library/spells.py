"""The listed spells: the source's figures, under our own readings of what it leaves in prose."""

import re

from rules import limits
from rules.games.fifth.model.powers import Area, Damage, Infliction, Power, Step
from rules.games.fifth.stat_blocks.sentences.outcomes import ROUNDS_IN
from tests.library.spell_readings import READINGS, SECOND_TYPES

TIMES = {"1 action": "action", "1 bonus action": "bonus", "1 reaction": "reaction"}


def rounds_of(duration):
    """None is longer than any fight."""
    if found := re.search(r"(\d+) (round|minute|hour|day)", duration.lower()):
        rounds = int(found[1]) * ROUNDS_IN[found[2]]
        return rounds if rounds <= limits.ROUNDS else None
    return 1 if duration.lower() == "instantaneous" else None


def feet_of(text):
    if found := re.fullmatch(r"(\d+) (feet|miles?)", text):
        return min(int(found[1]) * (1 if found[2] == "feet" else 5_280), limits.FEET)
    return {"Self": 0, "Touch": 5}.get(text)


def _steps(row):
    damage = row.get("damage", {})
    kind = damage.get("damage_type", {}).get("index")
    steps = []
    for level, dice in (damage.get("damage_at_slot_level") or damage.get("damage_at_character_level") or {}).items():
        dice = dice.replace(" ", "").removesuffix("+MOD")
        if second := SECOND_TYPES.get(row["name"]):
            parts = tuple(map(Damage, dice.split("+"), (kind, second)))
        else:
            parts = (Damage(dice, kind),)
        steps.append(Step(int(level), damage=parts))
    for level, dice in row.get("heal_at_slot_level", {}).items():
        steps.append(Step(int(level), amount=dice.replace(" ", "").removesuffix("+MOD")))
    return steps


def spell(row):
    name, steps = row["name"], _steps(row)
    power = Power(
        level=row["level"],
        time=TIMES.get(row["casting_time"], "long"),
        feet=feet_of(row["range"]),
        concentration=row["concentration"],
        rounds=rounds_of(row["duration"]),
        magical=True,
    )
    if not steps and name not in READINGS:
        return power.but(automated="no", targets=0, inflicts=(Infliction(name=name, rounds=power.rounds),))
    area, save = row.get("area_of_effect"), row.get("dc")
    power = power.but(
        attack=row.get("attack_type"),
        save=save and save["dc_type"]["index"],
        half=bool(save) and save["dc_success"] == "half",
        area=area and Area(area["type"].replace("cylinder", "sphere"), area["size"]),
        damage=steps[0].damage if steps else (),
        amount=steps[0].amount if steps else None,
        steps=tuple(steps[1:]),
        adds_modifier="MOD" in str(row.get("damage", "")) + str(row.get("heal_at_slot_level", "")),
        helpful="heal_at_slot_level" in row,
    )
    reading = READINGS.get(name, {})
    power = power.but(**reading)
    if power.area and "targets" not in reading:
        power = power.but(targets=0)
    named = (i.but(name=i.name or name) for i in power.inflicts)
    lasting = (i if i.rounds or i.tied or i.name == "Prone" else i.but(rounds=power.rounds) for i in named)
    return power.but(inflicts=tuple(lasting))


def spells(source):
    return {row["name"]: spell(row) for row in source.read("5e-SRD-Spells")}
