"""A stat block, once a reader has found its parts, made into a sheet."""

import re
from dataclasses import field
from typing import Any, NamedTuple

from rules import limits
from rules.games.fifth.model import entries, terms
from rules.games.fifth.model.columns import read_challenge
from rules.games.fifth.model.headings import speed_in
from rules.games.fifth.model.monster import MOST_FEATURES, Monster, Section
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.stat_blocks.sentences.features import Features
from rules.games.fifth.stat_blocks.sentences.outcomes import types_in
from rules.games.fifth.stat_blocks.sentences.scanner import DICE, normalise
from rules.model.record import Record
from rules.parsing.names import clean_name
from rules.refusal import Refusal, quote

_UNERRING = r"(?:blindsight|truesight):? (\d{1,3}) ft"


class Passage(NamedTuple):
    """A trait or an action. Its heading keeps any bracket: 'Fire Breath (Recharge 5-6)'."""

    section: Section
    heading: str
    text: str


class Block(Record):
    """Each text is as the stat block has it, without its label."""

    name: str
    ac: int
    hp: int
    kind: str = ""  # Large fiend (devil), lawful evil
    hit_dice: str = ""
    speed: str = ""
    initiative: int | None = None  # the whole bonus, if one is given
    scores: dict[terms.Ability, int] = field(default_factory=dict)
    saves: str = ""
    skills: str = ""
    resistances: str = ""
    immunities: str = ""  # to damage and to conditions, with a semicolon between
    vulnerabilities: str = ""
    senses: str = ""
    challenge: str = ""
    legendary_actions: int | None = None  # a round; three if it has some and does not say
    passages: tuple[Passage, ...] = ()


class Reading(NamedTuple):
    sheet: FifthSheet
    doubts: tuple[str, ...]  # a sentence for each thing that was assumed or left out


def read_block(block: Block) -> Reading:
    name, doubts = clean_name(block.name), list[str]()
    figures = [
        ("AC", block.ac, 0, 99),
        ("HP", block.hp, 1, limits.LIFE),
        ("initiative", block.initiative or 0, -99, 99),
    ]
    figures += [(terms.ABILITY_NAMES[ability], score, 1, 30) for ability, score in block.scores.items()]
    for what, value, least, most in figures:
        if not least <= value <= most:
            raise Refusal(f"{name}'s {what} must be from {least} to {most:,}, not {value:,}.")
    if len(block.passages) > MOST_FEATURES:
        raise Refusal(f"{name} has {len(block.passages)} traits and actions, and a sheet holds {MOST_FEATURES}.")
    if missing := [terms.ABILITY_NAMES[ability] for ability in terms.ABILITIES if ability not in block.scores]:
        doubts.append(f"I found no {', '.join(missing)}, and took 10.")
    hit_dice = re.search(DICE, normalise(block.hit_dice[:100]))
    sheet = FifthSheet(
        name=name,
        life=block.hp,
        ac=block.ac,
        speed=_speed(block.speed, doubts),
        saves=_or_doubt("saves", block.saves, entries.read_saves, doubts) or (),
        skills=_or_doubt("skills", block.skills, entries.read_skills, doubts) or (),
        monster=Monster(
            challenge=_challenge(block.challenge, doubts),
            blindsight=max(map(int, re.findall(_UNERRING, normalise(block.senses[:300]))), default=0),
            hit_dice=_or_doubt("hit dice", hit_dice[0] if hit_dice else "", _dice, doubts),
        ),
        **{terms.SCORE_FIELDS[ability]: score for ability, score in block.scores.items()},  # type: ignore[arg-type]
        **_kind(block.kind, doubts),
        **_wards(block, doubts),
    )
    assert sheet.monster is not None
    if block.initiative not in (None, sheet.quickness.value):
        sheet = sheet.but(monster=sheet.monster.but(initiative=block.initiative))
    if block.legendary_actions is None and any(passage.section == "legendary action" for passage in block.passages):
        doubts.append("I found no number of legendary actions, and took 3.")
    features = Features(sheet, doubts, block.legendary_actions)
    return Reading(features.read(block.passages), tuple(doubts))


def _dice(text: str) -> str:
    return entries.read_damage(text)[0].dice


def _or_doubt(what: str, text: str, read: Any, doubts: list[str]) -> Any:
    try:
        return read(text) if text.strip() else None
    except Refusal:
        doubts.append(f"I could not read the {what} {quote(text)}, and left that out.")
        return None


def _challenge(text: str, doubts: list[str]) -> str | None:
    if not text.strip():
        doubts.append("I found no challenge rating, so it counts for no XP.")
    challenge: str | None = _or_doubt("challenge rating", text.split("(")[0], read_challenge, doubts)
    return challenge


def _kind(text: str, doubts: list[str]) -> dict[str, Any]:
    text = normalise(text[:200])
    size = next((word for word in re.findall(r"\w+", text) if word in terms.SIZES), None)
    types = types_in(text.split("(")[0].replace("monstrosities", "monstrosity"))
    if size is None:
        doubts.append("I found no size, and took Medium.")
    if not types:
        doubts.append("I found no creature type, and took humanoid.")
    return {"size": size or "medium", "creature_type": min(types, key=text.find, default="humanoid")}


def _speed(text: str, doubts: list[str]) -> int:
    feet = speed_in(text)
    if feet is None:
        doubts.append("I found no speed, and took 30 ft.")
    return 30 if feet is None else feet


def _wards(block: Block, doubts: list[str]) -> dict[str, Any]:
    wards: dict[str, Any] = {}
    for what in ("resistances", "immunities", "vulnerabilities"):
        if found := _or_doubt(what, getattr(block, what), entries.sort_wards, doubts):
            wards[what] = found.damage[:30]
            doubts += [f"Among its {what}, {quote(clause, 80)} is left to the GM." for clause in found.unread]
            if what == "immunities":
                wards["condition_immunities"] = found.conditions
    return wards
