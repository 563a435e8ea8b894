"""A form's rows of attacks, and the weapons among its equipment."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rules import limits
from rules.dice import total
from rules.dice.notation import parse_amount
from rules.games.fifth import library
from rules.games.fifth.model import terms
from rules.games.fifth.model.arms import UNARMED, armed, listed_arm
from rules.games.fifth.model.entries import Ranges, read_damage, write_damage
from rules.games.fifth.model.powers import Arm, Damage
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.pdf_sheets.boxes import Boxes, as_name, fault, leading_number
from rules.parsing.names import key
from rules.refusal import Refusal, listing

_ROWS, _MOST_ITEMS = 6, 200
_TYPED_ROW = re.compile(r"[-*• ]*([^\W\d][^:|+]*?)[ :|,-]+([-+] ?[0-9]{1,2})(?: to hit)?[ :|,]+([0-9]*d[0-9].*)", re.I)
_COUNT = r"\(? ?(?:x ?[0-9]+|[0-9]+ ?x?) ?\)?"
_TWO_HANDED = re.compile(r"(d[0-9]+) ?(?:/|\(|or) ?(?:[0-9]?d)?[0-9]+\)?(?![0-9d])")


class Row(NamedTuple):
    name: str
    bonus: str
    damage: str
    notes: str = ""


def rows_on(boxes: Boxes) -> list[Row]:
    """Each name once. The official form has three rows, and people type more in the box under them."""
    rows = [
        Row(
            boxes.text(f"wpnname{number if number > 1 else ''}"),
            *(boxes.text(box) for box in (f"wpn{number}atkbonus", f"wpn{number}damage", f"wpnnotes{number}")),
        )
        for number in range(1, _ROWS + 1)
    ]
    typed = filter(None, map(_TYPED_ROW.fullmatch, boxes.lines("attacksspellcasting")[: limits.WEAPONS * 2]))
    found: dict[str, Row] = {}
    for row in [*rows, *(Row(*line.groups()) for line in typed)]:
        if name := as_name(_without_count(row.name)):
            found.setdefault(key(name), row._replace(name=_as_listed(name)))
    return list(found.values())


def _without_count(name: str) -> str:
    return re.sub(rf"(?i)^(?:{_COUNT}|an?|one|two|three|four|five) | (?<!\+ ){_COUNT}$", "", name.strip("-*•. "))


def _as_listed(name: str) -> str:
    """'Crossbow, Light' and 'Hand axes' by the list's own names. 'Longsword, +1' loses its comma."""
    for arm in filter(None, map(listed_arm, (name, name.removesuffix("s")))):
        if arm in library.weapons():
            return arm.name
    return re.sub(r", ?\+", " +", name)


def read_typed_damage(text: str, sheet: FifthSheet) -> tuple[Damage, ...] | None:
    """'1d8+3 Slashing', or as people type it: '1D8 + 3 / slash', '1d8+STR (S)', '1d8/10'. The first of two is taken."""

    def spelt_out(word: re.Match[str]) -> str:
        if ability := terms.ability_named(word[0]):
            return str(sheet.modifier(ability).value)
        types = terms.WEAPON_TYPES if len(word[0]) < 3 else terms.DAMAGE_TYPES
        stem = word[0].removesuffix("e")
        return next((f" {kind}" for kind in types if kind.startswith(stem)), "" if word[0] == "dmg" else word[0])

    text = re.sub(r"(?<![a-z])(?!d[0-9])[a-z]+", spelt_out, _TWO_HANDED.sub(r"\1", text.lower()))
    text = re.sub(r"(?:/|\(|\bor\b) ?[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?\)?", "", text)
    text = re.sub(r"\+ ?-", "-", re.sub(r"[/(),.]", " ", text))
    with suppress(Refusal):
        damage = read_damage(text)
        if all(re.fullmatch(r"[0-9]*d?[0-9]+(?:[-+][0-9]*d?[0-9]+)*", part.dice) for part in damage):
            return damage
    return None


def _average(damage: tuple[Damage, ...]) -> float:
    with suppress(Refusal):  # a weakling's fist does 1-2, which is no amount
        return sum(parse_amount(part.dice).average for part in damage)
    return 0


def _figures(sheet: FifthSheet, arm: Arm) -> str:
    return f"{total(sheet.to_hit(arm)):+} for {write_damage(sheet.damage_of(arm))}"


def _is_unarmed(name: str) -> bool:
    return key(name).startswith("unarmed")


def _from_row(sheet: FifthSheet, row: Row, old: Arm | None, notes: list[str]) -> Arm | None:
    listed = UNARMED.but(name="Unarmed Strike") if _is_unarmed(row.name) else listed_arm(row.name)
    bonus = leading_number(re.sub(r"(?i)^1?d20 ?", "", row.bonus), -20, 40)
    damage = read_typed_damage(row.damage, sheet)
    if not (listed or damage or old):
        notes.append(f"{fault(f'damage for {row.name}', row.damage)}, so it is kept only by name.")
        return None
    damage = _with_its_own_type(damage, listed)
    values: dict[str, Any] = {"attack": bonus, "damage": damage, "range": None if listed or old else _ranges(row)}
    arm = armed(listed.name if listed else row.name, old or listed, {o: v for o, v in values.items() if v is not None})
    if re.search(r"\+[1-3]\b", row.name):
        arm = arm.but(magical=True)
    for what, text, found in (("attack bonus", row.bonus, bonus), ("damage", row.damage, damage)):
        if found is None and not (listed and not listed.damage):
            notes.append(f"{fault(f'{what} for {row.name}', text)}, so it is {_figures(sheet, arm)}.")
            return arm
    return _compared(sheet, arm, listed, notes) if listed else arm


def _with_its_own_type(damage: tuple[Damage, ...] | None, listed: Arm | None) -> tuple[Damage, ...] | None:
    """Of a longsword's '1d8+3+1d4 fire', only the last die is fire."""
    if not (damage and listed and listed.damage) or damage[0].type in (None, *terms.WEAPON_TYPES):
        return damage
    found = re.fullmatch(r"(.*d.*)\+([0-9]*d[0-9]+)", damage[0].dice)
    if not found or len(damage) > 1:
        return damage
    return Damage(found[1], listed.damage[0].type), Damage(found[2], damage[0].type)


def _compared(sheet: FifthSheet, arm: Arm, listed: Arm, notes: list[str]) -> Arm | None:
    """Magic and feats make a row's figures higher than the list's, so only lower ones are noted."""
    plain = sheet.but(classes=())  # a row may rightly leave out a fighting style that does not always hold
    to_hit = total(sheet.to_hit(arm)) - total(plain.to_hit(listed))
    harm = _average(sheet.damage_of(arm)) - max(0, _average(plain.damage_of(listed)))
    if _is_unarmed(arm.name) and not (to_hit or harm):
        return None  # bare hands are always there
    if min(to_hit, harm) < 0:
        notes.append(f"I kept {arm.name} at {_figures(sheet, arm)}, though the scores give {_figures(plain, listed)}.")
    return arm


def _ranges(row: Row) -> Ranges | None:
    reach = 10 if "reach" in row.notes.lower() else terms.MELEE_FEET
    if found := re.search(r"\(([0-9]{1,3})/([0-9]{1,4})\)", row.notes):
        return Ranges(reach if "thrown" in row.notes.lower() else None, *sorted(map(int, found.groups())))
    return Ranges(reach, None, None)


def _carried(boxes: Boxes) -> Iterator[Arm]:
    """A weapon's name has to end an item's, or 'Sling bullets' would be a sling."""
    lines = boxes.lines("eqname[0-9]+|equipment|attacksspellcasting")
    separator = r"(?i)[;&]|\band\b|\bwith\b|,(?! ?(?:\+[1-3]|(?:light|heavy|hand) ?(?:$|[,(+])))"
    for item in [item for line in lines for item in re.split(separator, line)][:_MOST_ITEMS]:
        name = _as_listed(_without_count(item)[: limits.NAME].strip())
        arm = listed_arm(name)
        base = re.sub(r"(?i) ?\+[1-3]| of .*| ?\(.*\)", "", name).split()
        if arm and arm.damage and base and any(key(w.name).endswith(key(base[-1])) for w in library.weapons()):
            yield arm


def with_weapons(
    sheet: FifthSheet, rows: list[Row], boxes: Boxes, old: FifthSheet | None, notes: list[str]
) -> tuple[FifthSheet, list[str], list[str]]:
    """With the names of those that the form gave, and of those that cannot be played."""
    before = {key(arm.name): arm for arm in old.weapons} if old else {}
    given_before = {key(name) for name in old.imported.weapons} if old and old.imported else set()
    arms: dict[str, Arm] = {}
    unplayed = []
    for row in rows:
        if arm := _from_row(sheet, row, before.get(key(row.name)), notes):
            arms[key(arm.name)] = arm
        elif not _is_unarmed(row.name):
            unplayed.append(row.name)
    carried = {key(arm.name): arm for arm in _carried(boxes) if key(arm.name) not in arms}
    for name, arm in (carried | {key(arm.name): arm for arm in sheet.weapons}).items():  # a monk's has their fists
        arms.setdefault(name, before.get(name, arm))
    own = [arm for name, arm in before.items() if name not in arms and name not in given_before]
    given = _fitting(list(arms.values()), limits.WEAPONS - len(own), notes)
    if worked_out := [arm.name for arm in given if key(arm.name) in carried.keys() - before.keys()]:
        notes.append(f"Carried with no row of attack, so worked out from the list: {listing(worked_out, most=10)}.")
    return sheet.but(weapons=(*given, *own)), [arm.name for arm in given], unplayed


def _fitting(arms: list[Arm], room: int, notes: list[str]) -> list[Arm]:
    if left_out := [arm.name for arm in arms[room:]]:
        notes.append(f"A sheet holds {limits.WEAPONS} weapons, so I left out {listing(left_out)}.")
    if not arms and room == limits.WEAPONS:
        notes.append("The sheet gives no weapons, so they fight with bare hands.")
    return arms[:room]
