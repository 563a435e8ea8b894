"""The classes and species: what each gains at each level, by name, and the figures of their tables."""

import json
import re

from tests.library.weapons import weapon_name

# Rows that only say where a subclass's own features come, or that repeat a part of another feature.
_PLACEHOLDER = re.compile(
    r".* feature|Primal Path|Bard College|Divine Domain|Druid Circle|\w+ Archetype|Monastic Tradition|Sacred Oath"
    r"|Sorcerous Origin|Otherworldly Patron|Arcane Tradition|Aura improvements|.* Improvement|Flexible Casting.*"
)
_IMPROVEMENT = "Ability Score Improvement"
_GROUPS = {"Eldritch Invocation": "Eldritch Invocations", "": "Pact Boon"}
_PROPERTIES = ("finesse", "light", "monk", "two-handed", "versatile")
_CORRECTED = {("Druid", "wild_shape_max_cr", 7): 0.5}  # the SRD's Beast Shapes table has CR 1 from 8th level


def feature_name(listed):
    """'Channel Divinity: Turn Undead' is 'Turn Undead', and 'Action Surge (1 use)' is 'Action Surge'."""
    name = re.sub(r" \(.*\)", "", listed).removeprefix("Channel Divinity: ")
    return "Spellcasting" if name.startswith("Spellcasting") else name


def _features(rows):
    first = {}
    for row in sorted(rows, key=lambda row: row["level"]):
        for name in (feature_name(feature["name"]) for feature in row["features"]):
            if not _PLACEHOLDER.fullmatch(name):
                first.setdefault(name, row["level"])
    return first


def _columns(rows):
    columns = {}
    for row in rows:
        for name, value in row["class_specific"].items():
            if isinstance(value, dict):
                columns.setdefault(f"{name}_dice", []).append(value["dice_count"])
                columns.setdefault(f"{name}_die", []).append(value["dice_value"])
            elif not isinstance(value, list):
                value = _CORRECTED.get((row["class"]["name"], name, row["level"]), value)
                columns.setdefault(name, []).append(min(value, 999))
    return columns


def _slots(row):
    counts = [row.get("spellcasting", {}).get(f"spell_slots_level_{level}", 0) for level in range(1, 10)]
    while counts and not counts[-1]:
        counts.pop()
    return counts


def _class(row, levels, subclasses):
    all_rows = [level for level in levels if level["class"]["index"] == row["index"]]
    own = sorted((level for level in all_rows if "subclass" not in level), key=lambda level: level["level"])
    subclass = next(sub for sub in subclasses if sub["class"]["index"] == row["index"])
    always = [spell for spell in subclass.get("spells", ()) if len(spell["prerequisites"]) == 1]
    return {
        "hit_die": row["hit_die"],
        "saves": [save["index"] for save in row["saving_throws"]],
        "casting": row.get("spellcasting", {}).get("spellcasting_ability", {}).get("index"),
        "subclass": subclass["name"],
        "subclass_level": min(level["level"] for level in all_rows if "subclass" in level),
        "features": _features(all_rows),
        "subclass_features": [
            name for name in _features(all_rows) if name not in _features(own) or name.endswith(" Spells")
        ],
        "improvements": [level["level"] for level in own if any(f["name"] == _IMPROVEMENT for f in level["features"])],
        "columns": _columns(own),
        "slots": [_slots(level) for level in own],
        "spells": {s["spell"]["name"]: int(s["prerequisites"][0]["index"].rpartition("-")[2]) for s in always},
        "options": {},
    }


def _add_options(classes, features):
    """'Fighting Style: Archery' is the option Archery of the choice Fighting Style."""
    for row in features:
        group, _, name = row["name"].rpartition(": ")
        if row.get("parent") or group == "Metamagic":
            options = classes[row["class"]["name"]]["options"].setdefault(_GROUPS.get(group, group), {})
            options[name.partition(" - ")[0]] = row["level"]


def _species(row, base=None):
    bonuses = {bonus["ability_score"]["index"]: bonus["bonus"] for bonus in row["ability_bonuses"]}
    traits = [trait["name"] for trait in row["racial_traits" if base else "traits"]]
    if base:
        return base | {"bonuses": base["bonuses"] | bonuses, "traits": base["traits"] + traits}
    return {"speed": row["speed"], "size": row["size"].lower(), "bonuses": bonuses, "traits": traits}


def _ancestries(traits):
    found = {}
    for row in traits:
        if breath := row.get("trait_specific", {}).get("breath_weapon"):
            area = breath["area_of_effect"]
            found[re.search(r"\((\w+)\)", row["name"])[1]] = [
                row["trait_specific"]["damage_type"]["index"],
                area["type"],
                area["size"],
                breath["dc"]["dc_type"]["index"],
            ]
    return found


def facts(source):
    levels, subclasses = source.read("5e-SRD-Levels"), source.read("5e-SRD-Subclasses")
    classes = {row["name"]: _class(row, levels, subclasses) for row in source.read("5e-SRD-Classes")}
    _add_options(classes, source.read("5e-SRD-Features"))
    species = {row["name"]: _species(row) for row in source.read("5e-SRD-Races")}
    species |= {row["name"]: _species(row, species[row["race"]["name"]]) for row in source.read("5e-SRD-Subraces")}
    arms = [row for row in source.read("5e-SRD-Equipment") if "weapon_category" in row]
    beasts = [row for row in source.read("5e-SRD-Monsters") if row["type"] == "beast" and row["challenge_rating"] <= 1]
    points = next(level for level in levels if level["index"] == "sorcerer-20")["class_specific"]
    return {
        "classes": classes,
        "species": dict(sorted(species.items())),
        "ancestries": _ancestries(source.read("5e-SRD-Traits")),
        "properties": {
            weapon_name(row["name"]): [p["index"] for p in row["properties"] if p["index"] in _PROPERTIES]
            for row in arms
        },
        "beasts": {
            row["name"]: [row["challenge_rating"], "swim" in row["speed"], "fly" in row["speed"]] for row in beasts
        },
        "evocations": [row["name"] for row in source.read("5e-SRD-Spells") if row["school"]["index"] == "evocation"],
        "slot_costs": [cost["sorcery_point_cost"] for cost in points["creating_spell_slots"]],
    }


def text(source):
    """A line for each class, and for each of the other tables."""
    tables = facts(source)
    classes = ",\n".join(f"{json.dumps(name)}:{_compact(row)}" for name, row in tables.pop("classes").items())
    others = ",\n".join(f"{json.dumps(name)}:{_compact(table)}" for name, table in tables.items())
    return f'{{"classes":{{\n{classes}\n}},\n{others}\n}}\n'


def _compact(value):
    return json.dumps(value, separators=(",", ":"))
