"""The listed monsters. Their sentences go through the reader that pasted stat blocks use, and only figures stay."""

from fractions import Fraction

from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import sort_wards
from rules.games.fifth.model.monster import Feature
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block
from tests.library.settled import mended

SECTIONS = {
    "special_abilities": "trait",
    "actions": "action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
}


def heading(entry):
    usage = entry.get("usage", {})
    brackets = {
        "per day": f" ({usage.get('times')}/Day)",
        "recharge on roll": f" (Recharge {usage.get('min_value')})",
        "recharge after rest": " (Recharges after a Short or Long Rest)",
    }
    return entry["name"] + brackets.get(usage.get("type"), "")


def monster_name(listed):
    """A comma would part it from its form in a list of targets, and the usual form needs no name."""
    stem, _, form = listed.partition(", ")
    return stem if form in ("", "Hybrid Form", "Vampire Form") else f"{stem} ({form.lower()})"


def block(row):
    trained = {entry["proficiency"]["index"]: entry["value"] for entry in row["proficiencies"]}

    def bonuses(prefix):
        named = {name.removeprefix(prefix): value for name, value in trained.items() if name.startswith(prefix)}
        return ", ".join(f"{name.replace('-', ' ')} {value:+}" for name, value in named.items())

    return Block(
        name=monster_name(row["name"]),
        ac=row["armor_class"][0]["value"],
        hp=row["hit_points"],
        kind=f"{row['size']} {row['type']}",
        hit_dice=row["hit_points_roll"],
        speed=", ".join(f"{way} {feet}" for way, feet in row["speed"].items() if way != "hover"),
        scores={ability: row[name.lower()] for ability, name in terms.ABILITY_NAMES.items()},
        saves=bonuses("saving-throw-"),
        skills=bonuses("skill-"),
        resistances="; ".join(row["damage_resistances"]),
        immunities="; ".join([*row["damage_immunities"], *(entry["index"] for entry in row["condition_immunities"])]),
        vulnerabilities="; ".join(row["damage_vulnerabilities"]),
        senses=", ".join(f"{sense} {feet}" for sense, feet in row["senses"].items()),
        challenge=str(Fraction(row["challenge_rating"])),
        passages=tuple(
            Passage(section, heading(entry), entry["desc"])
            for field, section in SECTIONS.items()
            for entry in row.get(field, ())
        ),
    )


def monster(found):
    sheet = read_block(found).sheet
    features = tuple(feature._replace(text="") for feature in sheet.monster.features)
    odd = [text for text in found.vulnerabilities.split(";") if sort_wards(text).unread]
    features += tuple(Feature("Vulnerability to some weapons", "trait", "no") for _ in odd)
    return sheet.but(monster=sheet.monster.but(features=features))


def monsters(source):
    return [monster(block(mended(row))) for row in source.read("5e-SRD-Monsters")]
