"""A form's scores and totals. Its own figures win, and each that is missing or in doubt is noted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.games.fifth.classes import levelling
from rules.games.fifth.model import terms
from rules.games.fifth.model.columns import HIT_DICE
from rules.games.fifth.model.entries import Bonus, sort_wards
from rules.games.fifth.model.grants import EXPERTISE
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.terms import Ability
from rules.games.fifth.pdf_sheets.boxes import Boxes, fault, leading_number
from rules.model.rule import Add
from rules.refusal import listing

# The official form's ticks for proficiency, which have only numbers.
_TICKS = dict(zip([*terms.ABILITIES, *sorted(terms.SKILLS)], [11, *range(18, 41)], strict=True))
_USUAL_SCORE, _UNARMOURED = 10, 10
_MOST_FROM_ITEMS, _MOST_FROM_AURA, _AURA_LEVEL = 3, 5, 6
_FEET_A_METRE = 10 / 3  # as the translated rules have it


def scores_on(boxes: Boxes, old: FifthSheet | None, notes: list[str]) -> dict[str, int]:
    """By field. Many forms have the score in the modifier's box, and the modifier in the score's."""
    pairs = {ability: (boxes.text(ability), boxes.text(f"{ability}mod")) for ability in terms.ABILITIES}
    first, second = (sum(_score(pair[box]) or 0 for pair in pairs.values()) for box in (0, 1))
    scores = {}
    for ability, pair in pairs.items():
        field = terms.SCORE_FIELDS[ability]
        usual = getattr(old, field) if old else _USUAL_SCORE
        scores[field] = _one_score(terms.ABILITY_NAMES[ability], pair[::-1] if second > first else pair, usual, notes)
    return scores


def _score(text: str) -> int | None:
    return None if text.startswith("+") else leading_number(text, 1, 30)


def _one_score(name: str, pair: tuple[str, str], usual: int, notes: list[str]) -> int:
    readings = [(_score(score), leading_number(modifier, -5, 10)) for score, modifier in (pair, pair[::-1])]
    for score, modifier in readings:
        if score and terms.ability_modifier(score) == modifier:
            return score
    score, modifier = readings[0]
    if score is None and modifier is None:
        score, modifier = readings[1]
    if score and modifier is not None:
        notes.append(f"{name} is {score}, and its modifier says {modifier:+}. I went by the score.")
    elif not score:
        unchanged = modifier in (None, terms.ability_modifier(usual))
        score = usual if unchanged else max(1, _USUAL_SCORE + 2 * (modifier or 0))
        notes.append(f"{fault(name, '' if modifier is not None else pair[0] or pair[1])}, so I took {score}.")
    return score


def with_body(sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None, notes: list[str]) -> FifthSheet:
    """Hit points, AC, speed, size and hit die."""

    def figure(what: str, text: str, found: int | None, field: str, usual: int, why: str) -> int:
        if found is None:
            found, why = (getattr(old, field), "as before") if old else (usual, why)
            notes.append(f"{fault(what, text)}, so I took {found}, {why}.")
        return found

    text = boxes.text("maxhp", "hpmax", "currenthp", "hpcurrent")
    usual = max(1, levelling.usual_life(sheet) if sheet.classes else sheet.level * (5 + sheet.modifier("con").value))
    most = leading_number(text.rpartition("/")[2].strip(), 1, limits.LIFE)
    life = figure("hit points", text, most, "life", usual, "as is usual at that level")
    if most and "maxhp" not in boxes and "hpmax" not in boxes:
        notes.append(f"The sheet gives no maximum for hit points, so I took the current {life}.")
    text = boxes.text("ac")
    usual = _UNARMOURED + sheet.modifier("dex").value + sheet.features.figure("unarmored ac")
    ac = figure("AC", text, leading_number(text, 1, 40), "ac", usual, "as with no armour")
    text = boxes.text("speed")
    speed = figure("speed", text, _feet(text), "speed", levelling.usual_speed(sheet), "as is usual")

    if leading_number(text := boxes.text("profbonus"), 0, 99) not in (None, sheet.proficiency.value):
        notes.append(f"The proficiency bonus says {text}, and level {sheet.level} gives {sheet.proficiency.value:+}.")
    size = next((size for size in terms.SIZES if size == boxes.text("size").lower()), sheet.size)
    dice = re.findall("d([0-9]+)", f"{boxes.text('total', 'hdtotal')} {boxes.text('hd')}".lower())
    hit_die = sheet.hit_die or next((int(sides) for sides in dice if int(sides) in HIT_DICE), None)
    return sheet.but(life=life, ac=ac, speed=speed, size=size, hit_die=hit_die)


def _feet(text: str) -> int | None:
    walking = re.search(r"([0-9]{1,3}) ?ft\.? \(walking\)", text, re.IGNORECASE)
    if metres := re.match(r"([0-9]{1,2}(?:[.,][0-9])?) ?m", text):
        return round(float(metres[1].replace(",", ".")) * _FEET_A_METRE)
    return leading_number(walking[1] if walking else text, 0, 999)


class _Roll(NamedTuple):
    """A save or a skill, as the form has it."""

    name: str
    title: str
    ability: Ability
    text: str
    ticked: bool


def _roll(boxes: Boxes, name: str, title: str, ability: Ability, box: str) -> _Roll:
    mark = boxes.text(f"{name.replace(' ', '')}prof")
    ticked = f"checkbox{_TICKS[name]}" in boxes or mark not in ("", "H")  # H is for half proficiency
    return _Roll(name, title, ability, boxes.text(box), ticked)


def with_saves_and_skills(sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None, notes: list[str]) -> FifthSheet:
    saves = [_roll(boxes, a, name, a, f"st{name.lower()}") for a, name in terms.ABILITY_NAMES.items()]
    if not any(roll.ticked for roll in saves):
        saves = [roll._replace(ticked=roll.name in dict(sheet.saves)) for roll in saves]
    skills = [
        _roll(boxes, skill, skill.capitalize(), ability, skill.replace(" handling", "").replace(" ", ""))
        for skill, ability in sorted(terms.SKILLS.items())
    ]
    proficiency = sheet.proficiency.value
    most = proficiency + _MOST_FROM_ITEMS + (_MOST_FROM_AURA if sheet.level >= _AURA_LEVEL else 0)
    sheet = sheet.but(
        saves=_bonuses(sheet, saves, "saves", most, old.saves if old else (), notes),
        skills=_bonuses(sheet, skills, "skills", most + proficiency + 2, old.skills if old else (), notes),
    )
    return _with_expertise(sheet)


def _with_expertise(sheet: FifthSheet) -> FifthSheet:
    """In the skills whose totals show it, and which stay as they are."""
    if not (choice := sheet.features.choices.get(EXPERTISE)):
        return sheet
    doubled = [
        skill.capitalize()
        for skill, whole in sheet.skills
        if whole is not None and whole >= sheet.modifier(terms.SKILLS[skill]).value + 2 * sheet.proficiency.value
    ]
    return sheet.choosing(EXPERTISE, doubled[: choice.most])


def _total(sheet: FifthSheet, roll: _Roll, highest: int) -> int | None:
    """A high number with no sign is a score, in the wrong box."""
    total = leading_number(roll.text, -20, 40)
    score = getattr(sheet, terms.SCORE_FIELDS[roll.ability])
    return None if total is None or (roll.text[0].isdigit() and (total == score or total > highest)) else total


def _bonuses(
    sheet: FifthSheet, rolls: list[_Roll], what: str, most: int, before: tuple[Bonus, ...], notes: list[str]
) -> tuple[Bonus, ...]:
    """A total is kept as a figure only where the score and proficiency would not give it, with no feature's help."""
    bonuses, unread, odd = [], [], []
    added_to = any(isinstance(rule, Add) and rule.at == "save" for _, rule in sheet.features.rules) and what == "saves"
    for roll in rolls:
        modifier = sheet.modifier(roll.ability).value
        expected = modifier + (sheet.proficiency.value if roll.ticked else 0)
        total = _total(sheet, roll, modifier + most)
        if total is None and roll.text:
            unread.append(roll.title)
        if total is not None and not expected <= total <= modifier + most:
            odd.append(f"{roll.title} {total:+} (not {expected:+})")
        if total is not None and (total != expected or added_to):
            bonuses.append(Bonus(roll.name, total))
        elif total is None and roll.name in dict(before):
            bonuses.append(Bonus(roll.name, dict(before)[roll.name]))
        elif roll.ticked:
            bonuses.append(Bonus(roll.name))
    remedy = f"/character 5e {what}: changes them."
    if unread:
        notes.append(f"These {what} hold no bonus that I can use, so I worked them out: {listing(unread)}. {remedy}")
    elif not any(roll.text for roll in rolls):
        notes.append(f"The sheet gives no totals for {what}, so I worked them out. {remedy}")
    if odd:
        notes.append(f"I kept these {what}, though the scores give others: {listing(odd, most=6)}. {remedy}")
    return tuple(bonuses)


def initiative_beyond(sheet: FifthSheet, boxes: Boxes, notes: list[str]) -> int:
    """What the total has that neither Dexterity nor a feature gives, as from a feat."""
    features = [rule for _, rule in sheet.features.rules if isinstance(rule, Add) and rule.at == "check"]
    usual = sheet.modifier("dex").value + sum(rule.amount for rule in features if set(rule.when) <= {"dex"})
    text = boxes.text("init", "initiative")
    total = leading_number(text, -10, 30)
    if text and (total is None or (text[0].isdigit() and total > usual + 5)):  # a roll, left over from a fight
        notes.append(f"{fault('a bonus to initiative', text)}, so I took {usual:+}.")
        return 0
    if total is not None and total < sheet.modifier("dex").value:
        notes.append(f"I kept initiative at {total:+}, though Dexterity gives {sheet.modifier('dex').value:+}.")
    return 0 if total is None else total - usual


def _defences(boxes: Boxes) -> Iterator[tuple[str, str]]:
    """'Resistances - Fire, Cold' gives ('resistances', 'Fire') and ('resistances', 'Cold')."""
    _, *parts = re.split(r"(?i)(resistances|immunities|vulnerabilities) ?[-:]", " ".join(boxes.lines("defenses")[:9]))
    for kind, entries in zip(parts[::2], parts[1::2], strict=True):
        # One entry can have commas of its own, before its condition.
        for entry in re.split(r"[,;](?! ?(?:piercing,? )?(?:and )?slashing from| and )", entries[:300], flags=re.I):
            if entry.strip():
                yield kind.lower(), entry.strip()


def with_defences(sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None) -> tuple[FifthSheet, list[str]]:
    """With the names of those that are not played."""
    fields = ("resistances", "immunities", "vulnerabilities", "condition_immunities")
    found = {field: list(getattr(old, field)) if old else [] for field in fields}
    unread = []
    for kind, entry in _defences(boxes):
        wards = sort_wards(entry)
        if "Rage" in sheet.features.names and entry.lower().rstrip("*") in terms.WEAPON_TYPES:
            continue  # it was exported in a rage
        if wards.unread or (wards.conditions and kind != "immunities"):
            unread.append(f"{entry} ({kind})")
        else:
            found[kind] += wards.damage
            found["condition_immunities"] += wards.conditions
    return sheet.but(**{field: tuple(dict.fromkeys(wards))[:30] for field, wards in found.items()}), unread
