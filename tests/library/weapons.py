"""The listed weapons."""

from rules.games.fifth.model.powers import Arm, Damage, Infliction


def weapon_name(listed):
    """'Crossbow, light' is 'Light Crossbow'."""
    return " ".join(reversed(listed.split(", "))).title()


def weapon(row):
    properties = {entry["index"] for entry in row["properties"]}
    ranged = row["weapon_range"] == "Ranged"
    ranges = row["range"] if ranged else row.get("throw_range", {})
    damage = row.get("damage")
    return Arm(
        name=weapon_name(row["name"]),
        uses="either" if "finesse" in properties else "dex" if ranged else "str",
        damage=(Damage(damage["damage_dice"], damage["damage_type"]["index"]),) if damage else (),
        adds_modifier=True,
        reach=None if ranged else 10 if "reach" in properties else 5,
        near=ranges.get("normal"),
        far=ranges.get("long"),
        inflicts=(Infliction(name="Restrained", escape=10, largest="large"),) if row["name"] == "Net" else (),
    )


def weapons(source):
    return [weapon(row) for row in source.read("5e-SRD-Equipment") if "weapon_category" in row]
