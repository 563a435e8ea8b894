"""The keys of an exported fight. Other programs read them, so a key that has been released is never taken away.

Each field of these records is either a key here or left out, with the reason. A sheet is written as in a sheet file,
and a kit as its game declares it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from rules.model.fight import Effect, Fight, Fighter, News
from rules.model.record import Record, at_most
from rules.model.table import Injury, Settings
from rules.refusal import Refusal


@dataclass(frozen=True)
class Shape:
    record: type[Record]
    keys: tuple[str, ...]  # in the file's order
    inner: Mapping[str, "Shape"] = field(default_factory=dict)  # the keys that hold a record, or a list of them
    left_out: Mapping[str, str] = field(default_factory=dict)  # an import gives these their defaults

    def write(self, dumped: Any) -> Any:
        """Only the declared keys, of one record's JSON or of a list's."""
        if not isinstance(dumped, dict):
            return dumped and [self.write(item) for item in dumped]
        return {key: self.inner[key].write(dumped[key]) if key in self.inner else dumped[key] for key in self.keys}

    def check(self, found: object, *place: str) -> None:
        """Refuses a key that is not declared, even if the record has such a field."""
        if isinstance(found, list):
            for number, item in enumerate(found, 1):
                self.check(item, *place, f"number {number}")
        elif isinstance(found, dict):
            for key, value in found.items():
                if key not in self.keys:
                    raise Refusal(f"At {' › '.join((*place, key[:40]))}: I don't know that key. Nothing was imported.")
                if key in self.inner:
                    self.inner[key].check(value, *place, key)


EFFECT = Shape(
    Effect,
    keys=(
        "name",
        "rounds",
        "modifier",
        "damage",
        "skip",
        "counting",
        "heal",
        "defense",
        "armour",
        "initiative",
        "helpless",
        "hidden",
        "caster",
        "until_caster",
        "sustained",
        "own",
        "does",
    ),
)
NEWS = Shape(News, keys=("attacks", "attackers", "lost", "healed", "effects"))
COMBATANT = Shape(
    Fighter,
    keys=(
        "id",
        "name",
        "side",
        "life",
        "max_life",
        "status",
        "effects",
        "player",  # and beside it player_id, the same as text
        "hidden",
        "initiative",
        "pack",
        "fixed",
        "position",
        "square",
        "sheet",
        "kit",
        "weapon",
        "turn",
        "held_place",
        "late",
        "alert",
        "attacks_made",
        "moved",
        "committed",
        "last_target",
        "reacted",
        "readied",
        "protecting",
        "spent",
        "last_spell",
        "last_spell_targets",
        "cast_last",
        "dealt",
        "taken",
        "news",
        "injury_chances",
    ),
    inner={"effects": EFFECT, "news": NEWS},
    left_out={"member": "a file belongs to no party", "origin": "a file cannot give anyone's consent"},
)
FIGHT = Shape(
    Fight,
    keys=(
        "system",
        "name",
        "phase",
        "round",
        "fought",
        "distance",
        "grid",
        "ambushers",
    ),
    left_out={
        "departed": "they are the party's affair, and a file belongs to no party",
        "called": "so are they",
        "drawn": "and these",
        "stunt": "the declarations that would carry its round on are not in a file",
        "waves": "they name cards, which stay in their channel",
        "checks": "they are answered on cards, which stay in their channel",
        "fighters": "they are the file's combatants, and those who are up are its turn",
    },
)
SETTINGS = Shape(
    Settings,
    keys=(
        "deadline",
        "order",
        "autopilot",
        "initiative",
        "foe_life",
        "trust",
        "move",
        "game",
        "weekends",
        "reactions",
    ),
)
INJURY = Shape(Injury, keys=("low", "high", "result", "damage_type"))


class House(Record):
    """What an export keeps of the table: no GMs, and no orders."""

    settings: Settings = Settings()
    injuries: Annotated[tuple[Injury, ...], at_most(300)] = ()


HOUSE = Shape(House, keys=("settings", "injuries"), inner={"settings": SETTINGS, "injuries": INJURY})
