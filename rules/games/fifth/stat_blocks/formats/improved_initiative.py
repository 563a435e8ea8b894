"""The JSON of the Improved Initiative tracker: one creature, a list of them, or its whole backup."""

import json
import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from rules.games.fifth.model import terms
from rules.games.fifth.model.monster import Section
from rules.games.fifth.stat_blocks.formats.layouts import Found
from rules.games.fifth.stat_blocks.formats.passages import legendary_uses
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage
from rules.refusal import Refusal, listing, quote

_OF_NO_USE = {"Id", "Path", "Source", "Version", "Languages", "Description", "Player", "ImageURL", "LastUpdateMs"}


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _not_a_switch(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError("it must not be true or false")
        return value


class _Figure(_Part):
    Value: int
    Notes: str | None = None


class _Bonus(_Part):
    Name: str
    Modifier: int


class _Entry(_Part):
    Name: str
    Content: str
    Usage: str | None = None


class _Creature(_Part):
    Name: str
    HP: _Figure
    AC: _Figure
    Type: str = ""
    Speed: list[str] | str = ""
    Abilities: dict[str, int] = {}
    InitiativeModifier: int = 0  # on top of Dexterity
    DamageVulnerabilities: list[str] = []
    DamageResistances: list[str] = []
    DamageImmunities: list[str] = []
    ConditionImmunities: list[str] = []
    Saves: list[_Bonus] = []
    Skills: list[_Bonus] = []
    Senses: list[str] | str = ""
    Challenge: str = ""
    Traits: list[_Entry] = []
    Actions: list[_Entry] = []
    BonusActions: list[_Entry] = []
    Reactions: list[_Entry] = []
    LegendaryActions: list[_Entry] = []
    MythicActions: list[_Entry] = []


def _parsed(text: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key is repeated")
        return dict(pairs)

    try:
        return json.loads(text, object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        return None  # whoever reads our own JSON says what is wrong with it


def _is_a_creature(value: object) -> bool:
    return isinstance(value, dict) and len(value.keys() & {"Name", "HP", "AC", "Abilities"}) >= 2


def creatures_in(text: str) -> list[Any]:
    """None, if it is not this tracker's."""
    found = _parsed(text) if text.lstrip().startswith(("{", "[")) and '"format"' not in text[:1_000] else None
    if _is_a_creature(found):
        return [found]
    if isinstance(found, dict):  # a backup has a key for each, whose value may be JSON within the JSON
        kept = (value for key, value in found.items() if "Creatures" in key)
        values = (_parsed(value) if isinstance(value, str) else value for value in kept)
        found = [c for value in values for c in (value if isinstance(value, list) else [value]) if _is_a_creature(c)]
    return found if isinstance(found, list) and any(map(_is_a_creature, found)) else []


def blocks_of(creatures: list[Any]) -> Iterator[Found]:
    for number, raw in enumerate(creatures, 1):
        given = {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
        try:
            creature = _Creature.model_validate(given)
        except ValidationError as error:
            first = error.errors(include_input=False, include_url=False)[0]
            steps = (f"number {step + 1}" if isinstance(step, int) else step[:40] for step in first["loc"])
            problem = {"missing": "it is missing", "model_type": "it must be an object"}.get(
                first["type"], first["msg"]
            )
            place = " › ".join([f"creature {number}", *steps])
            raise Refusal(f"At {place}: {problem.removeprefix('Value error, ')}. Nothing was imported.") from None
        yield _block(creature)


def _block(creature: _Creature) -> Found:
    scores = {ability: score for name, score in creature.Abilities.items() if (ability := terms.ability_named(name))}
    sections: dict[Section, list[_Entry]] = {
        "trait": creature.Traits,
        "action": creature.Actions,
        "bonus action": creature.BonusActions,
        "reaction": creature.Reactions,
        "legendary action": [entry for entry in creature.LegendaryActions if not _is_the_preamble(entry)],
    }
    passages = [Passage(section, _heading(e), e.Content) for section, entries in sections.items() for e in entries]
    if creature.MythicActions:
        text = " ".join(f"{_heading(entry)}. {entry.Content}" for entry in creature.MythicActions)
        passages.append(Passage("trait", "Mythic Actions", text))
    preamble = " ".join(entry.Content for entry in creature.LegendaryActions if _is_the_preamble(entry))
    unknown = [quote(key) for key, value in (creature.model_extra or {}).items() if value and key not in _OF_NO_USE]
    block = Block(
        name=creature.Name,
        ac=creature.AC.Value,
        hp=creature.HP.Value,
        kind=creature.Type,
        hit_dice=creature.HP.Notes or "",
        speed=_in_one(creature.Speed),
        initiative=terms.ability_modifier(scores.get("dex", 10)) + creature.InitiativeModifier,
        scores=scores,
        saves=_bonuses(creature.Saves),
        skills=_bonuses(creature.Skills),
        resistances=_wards(creature.DamageResistances),
        immunities=f"{_wards(creature.DamageImmunities)}; {', '.join(creature.ConditionImmunities)}",
        vulnerabilities=_wards(creature.DamageVulnerabilities),
        senses=_in_one(creature.Senses),
        challenge=creature.Challenge,
        legendary_actions=legendary_uses(preamble),
        passages=tuple(passages),
    )
    return Found(block, [f"I passed over {listing(unknown, most=8)}."] if unknown else [])


def _in_one(said: list[str] | str) -> str:
    return said if isinstance(said, str) else ", ".join(said)


def _is_the_preamble(entry: _Entry) -> bool:
    return not entry.Name.strip() or entry.Name.lower().startswith("legendary action")


def _heading(entry: _Entry) -> str:
    return f"{entry.Name} ({entry.Usage.strip('() ')})" if entry.Usage else entry.Name


def _bonuses(bonuses: list[_Bonus]) -> str:
    return ", ".join(f"{bonus.Name} {bonus.Modifier:+}" for bonus in bonuses)


def _wards(entries: list[str]) -> str:
    """The tracker splits at commas, so 'piercing' and 'and slashing from nonmagical attacks' are one clause."""
    weapon = f"(?:{'|'.join(terms.WEAPON_TYPES)})"
    last = rf"and {weapon}|{weapon}(?: damage)? from"
    return re.sub(
        rf"(?i)(?<!and )\b({weapon}); (?=(?:{weapon}; )?(?:{last}))", r"\1, ", normalize("NFKC", "; ".join(entries))
    )
