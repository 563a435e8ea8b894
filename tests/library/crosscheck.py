"""Every figure that both sources have, compared. `settled` says how each difference was decided."""

import re
from collections import defaultdict
from fractions import Fraction

from rules.dice import total
from rules.dice.notation import parse
from rules.games.fifth.model import terms
from rules.games.fifth.model.describing import arm_words, spell_words
from rules.games.fifth.model.entries import write_wards
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block
from rules.parsing.names import key
from tests.library import spells, weapons
from tests.library.settled import KEPT, OTHER_NAMES, mended

SECTIONS = {"ACTION": "action", "LEGENDARY_ACTION": "legendary action", "REACTION": "reaction"}


def _their_block(row, actions, traits):
    def bonuses(prefix):
        given = {name.removeprefix(prefix): n for name, n in row.items() if name.startswith(prefix) and n}
        return ", ".join(f"{name} {n:+}" for name, n in given.items())

    def heading(action):
        usage = {"PER_DAY": " ({}/Day)", "RECHARGE_ON_ROLL": " (Recharge {})"}.get(action["uses_type"], "")
        rest = " (Recharges after a Short or Long Rest)" if action["uses_type"] == "RECHARGE_AFTER_REST" else ""
        return f"{action['name']}{usage.format(action['uses_param'])}{rest} (Costs {action['legendary_action_cost']})"

    return Block(
        name=row["name"],
        ac=row["armor_class"],
        hp=row["hit_points"],
        kind=f"{row['size']} {row['type']}",
        speed=", ".join(f"{way} {row[way]:.0f}" for way in ("walk", "fly", "swim", "climb", "burrow") if row[way])
        or "0",
        scores={ability: row[f"ability_score_{name.lower()}"] for ability, name in terms.ABILITY_NAMES.items()},
        saves=bonuses("saving_throw_"),
        skills=bonuses("skill_bonus_"),
        resistances=row["damage_resistances_display"],
        immunities=f"{row['damage_immunities_display']}; {row['condition_immunities_display']}",
        vulnerabilities=row["damage_vulnerabilities_display"],
        challenge=str(Fraction(row["challenge_rating"])),
        passages=(
            *(Passage("trait", trait["name"], trait["desc"]) for trait in traits),
            *(Passage(SECTIONS.get(a["action_type"], "bonus action"), heading(a), a["desc"]) for a in actions),
        ),
    )


def _figures(sheet):
    figures = {"ac": sheet.ac, "hp": sheet.life, "speed": sheet.speed, "cr": sheet.challenge, "size": sheet.size}
    figures |= {ability: getattr(sheet, name.lower()) for ability, name in terms.ABILITY_NAMES.items()}
    figures |= {f"{ability} save": total(sheet.save(ability)) for ability in terms.ABILITIES}
    figures |= {skill: total(sheet.skill(skill)) for skill in terms.SKILLS}
    figures |= {
        "type": sheet.creature_type,
        "resistances": write_wards(sorted(sheet.resistances, key=str)),
        "immunities": write_wards(sorted(sheet.immunities, key=str), sorted(sheet.condition_immunities)),
        "vulnerabilities": write_wards(sorted(sheet.vulnerabilities, key=str)),
        "slots": sheet.slots,
        "spell dc": sheet.monster.spell_dc,
    }
    figures |= {arm.name: arm_words(sheet, arm) for arm in sheet.weapons}
    automated = [spell for spell in sheet.spells if spell.own and spell.own.automated != "no"]
    return figures | {f"{spell.name} power": spell_words(sheet, spell) for spell in automated}


def _between_monsters(second, sheets):
    parts = {"CreatureAction": defaultdict(list), "CreatureTrait": defaultdict(list)}
    for file, by_parent in parts.items():
        for row in second.read(file):
            by_parent[row["fields"]["parent"]].append(row["fields"])
    ours = {key(sheet.name): sheet for sheet in sheets}
    for row in second.read("Creature"):
        theirs = read_block(_their_block(row["fields"], *(by_parent[row["pk"]] for by_parent in parts.values()))).sheet
        sheet = ours.get(key(OTHER_NAMES.get(theirs.name, theirs.name)))
        if sheet is None:
            yield theirs.name, "listed", "no", "yes"
            continue
        mine, other = _figures(sheet), _figures(theirs)
        for what in mine | other:
            if mine.get(what) != other.get(what):
                yield sheet.name, what, mine.get(what), other.get(what)


def _within_monsters(first, sheets):
    """The main source against itself: its prose, its structured fields, and the averages that it prints."""
    for row, sheet in zip(map(mended, first.read("5e-SRD-Monsters")), sheets, strict=True):
        if int(parse(sheet.monster.hit_dice).average) != sheet.life:
            yield sheet.name, "hit dice", sheet.monster.hit_dice, sheet.life
        if row["xp"] != terms.XP[sheet.challenge] and sheet.challenge != "0":
            yield sheet.name, "xp", terms.XP[sheet.challenge], row["xp"]
        sums = {sheet.modifier(ability).value + sheet.proficiency.value for ability in terms.ABILITIES}
        for arm in sheet.weapons:
            if all(abs(arm.attack - usual) > 2 for usual in sums):
                yield sheet.name, f"{arm.name} bonus", arm.attack, sorted(sums)
        for action in row.get("actions", ()):
            for average, dice in re.findall(r"(\d+) \((\d+d\d+[^)]*)\)", action["desc"]):
                if int(parse(dice).average) != int(average):
                    yield sheet.name, f"{action['name']} average", dice, average
            index = sheet.weapon_index(action["name"].split(" (")[0])
            if index is not None:
                arm = sheet.weapons[index]
                listed = [
                    part["damage_dice"].replace(" ", "") for part in action.get("damage", ()) if "damage_dice" in part
                ]
                read = [part.dice for part in (*arm.damage, *(arm.follows.damage if arm.follows else ()))]
                if total(sheet.to_hit(arm)) != action.get("attack_bonus") or not set(listed) <= set(read):
                    yield sheet.name, f"{arm.name} fields", (arm.attack, read), (action.get("attack_bonus"), listed)
            if action["name"] == "Multiattack" and (most := _most_attacks(action)) != sheet.attacks:
                yield sheet.name, "attacks", sheet.attacks, most


def _most_attacks(action):
    options = action.get("action_options", {}).get("from", {}).get("options") or [{"items": action["actions"]}]
    steps = [option.get("items", [option]) for option in options]
    counts = [[step["count"] for step in routine if step["type"] != "ability"] for routine in steps]
    return max(sum(map(int, n)) if all(str(count).isdigit() for count in n) else 0 for n in counts)


def _between_spells(first, second, powers):
    ours = {key(name): name for name in powers}
    source = {row["name"]: row for row in first.read("5e-SRD-Spells")}
    for row in (entry["fields"] for entry in second.read("Spell")):
        name = ours[key(row["name"])]
        power, mine = powers[name], source[name]
        pairs = {
            "level": (power.level, row["level"]),
            "concentration": (mine["concentration"], row["concentration"]),
            "range": (spells.feet_of(mine["range"]), spells.feet_of(row["range_text"])),
            "duration": (spells.rounds_of(mine["duration"]), spells.rounds_of(row["duration"])),
            "time": (
                spells.TIMES.get(mine["casting_time"], "long"),
                {"action": "action", "bonus-action": "bonus", "reaction": "reaction"}.get(row["casting_time"], "long"),
            ),
        }
        if power.automated != "no" and power.save:
            pairs["save"] = (power.save, row["saving_throw_ability"][:3])
        for part in power.damage:
            pairs[f"{part.type} dice"] = (part.dice, part.dice if part.dice in row["desc"].replace(" ", "") else None)
        yield from ((name, what, *pair) for what, pair in pairs.items() if pair[0] != pair[1])


def _between_weapons(second, arms):
    ours = {key(arm.name): arm for arm in arms}
    for row in (entry["fields"] for entry in second.read("Weapon")):
        arm = ours[key(weapons.weapon_name(row["name"]))]
        mine = (*(arm.damage[0] if arm.damage else ("0", row["damage_type"])), arm.near or 0, arm.far or 0)
        other = (row["damage_dice"], row["damage_type"], row["range"] or 0, row["long_range"] or 0)
        if mine != other:
            yield arm.name, "weapon", mine, other


def unsettled(first, second, sheets, powers, arms):
    found = [
        *_between_monsters(second, sheets),
        *_within_monsters(first, sheets),
        *_between_spells(first, second, powers),
        *_between_weapons(second, arms),
    ]
    kept = {entry for entries in KEPT.values() for entry in entries}
    named = {f"{name}: {what}": f"{ours!r} here, {theirs!r} there" for name, what, ours, theirs in found}
    stale = [f"{entry} no longer differs" for entry in sorted(kept - named.keys())]
    return [f"{entry} is {values}" for entry, values in named.items() if entry not in kept] + stale
