"""A sheet or a spell as the answers of a form, and back. What a form does not ask is left as it was."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields
from typing import Any

from rules import limits
from rules.campaign import collection, spellbook
from rules.campaign.collection import Kept
from rules.dice import Dice
from rules.model.sheet import Sheet, Weapon
from rules.model.spell import Spell
from rules.parsing.answers import Question, read_answer, write_answer
from rules.parsing.names import clean_name, key
from rules.parsing.values import Columns, Values, as_cells, read_values
from rules.refusal import Meaning, Refusal, Slip, quote

Answers = Mapping[str, str]
NAME, WEAPONS = "name", "weapon"  # the ids of two questions that are read in their own way
_ROOM = 4  # beside the name


def questions(kind: type[Sheet]) -> Sequence[Question]:
    """Those that it declares, or else one a value for as long as there is room."""
    if kind.form:
        return kind.form
    own, figures = kind.own_columns(), tuple(option for option in kind.weapon_columns if option != WEAPONS)
    room = _ROOM - bool(kind.weapon_columns)
    alone = list(own) if len(own) <= room else list(own)[: room - 1]
    asked = [Question(option, own[option].title, (option,)) for option in alone]
    if others := tuple(option for option in own if option not in alone):
        asked.append(Question("others", "Anything else, each after its name", (), others))
    if kind.weapon_columns:
        label = ", ".join(["Weapons", *(kind.columns[option].title for option in figures)])
        asked.append(Question(WEAPONS, label, (WEAPONS, *figures), named=True))
    return asked


def defaults(shape: Any, columns: Columns) -> dict[str, Any]:
    """By option, for those that have one."""
    usual = {field.name: field.default for field in fields(shape) if field.default is not MISSING}
    return {option: usual[name] for option, column in columns.items() if (name := column.field or option) in usual}


def _answer(question: Question, columns: Columns, shape: object, cells: Mapping[str, str]) -> str:
    """A value that needs its title is left out while it is at its default."""
    usual = defaults(shape, {option: columns[option] for option in question.titled})
    unremarkable = {
        option
        for option, value in usual.items()
        if value is not None and cells.get(option) == columns[option].write(value)
    }
    return write_answer(
        question, columns, {option: text for option, text in cells.items() if option not in unremarkable}
    )


def _values(question: Question, columns: Columns, text: str) -> Values:
    return read_values(columns, read_answer(question, columns, text))


def _changes(asked: Sequence[Question], columns: Columns, shape: object, shown: Answers, answers: Answers) -> Values:
    """A value that has been taken out of an answer goes back to its default."""
    cleared: dict[str, Any] = {}
    given: dict[str, Any] = {}
    for question in asked:
        if (text := answers.get(question.id, shown[question.id]).strip()) != shown[question.id]:
            cleared |= defaults(shape, {option: columns[option] for option in question.options})
            given |= _values(question, columns, text)
    return cleared | given


def _weapon_lines(sheet: Sheet, question: Question) -> list[str]:
    return [_answer(question, sheet.columns, sheet.weapon_kind, cells) for cells in sheet.cells()[1:]]


def sheet_answers(sheet: Sheet) -> Answers:
    answers, own = {NAME: sheet.name}, sheet.cells()[0]
    for question in questions(type(sheet)):
        if question.id == WEAPONS:
            answers[WEAPONS] = "\n".join(_weapon_lines(sheet, question))
        else:
            answers[question.id] = _answer(question, sheet.columns, sheet, own)
    return answers


def sheet_from(kept: Kept, kind: type[Sheet], old: Sheet | None, answers: Answers, dice: Dice) -> Sheet:
    """`old` is the sheet that the form was opened for. Under a new name it is copied, and no other is overwritten."""
    name = clean_name(answers.get(NAME, ""))
    if (taken := collection.namesake(kept, name)) and not (old and key(old.name) == key(name)):
        raise Refusal(
            f"You already have a sheet called {taken.name}, and I have left it alone. "
            f"Choose another name, or change that one with /character form name:{taken.name}."
        )
    own = [question for question in questions(kind) if question.id != WEAPONS]
    of_weapons = next((question for question in questions(kind) if question.id == WEAPONS), None)
    lines = [line.strip() for line in answers.get(WEAPONS, "").splitlines() if line.strip()]
    if of_weapons:
        _require_one_reading(of_weapons, lines)
    if old:
        sheet = old.revised(_changes(own, kind.columns, old, sheet_answers(old), answers)).but(name=name)
    else:
        given = [_values(question, kind.columns, answers.get(question.id, "")) for question in own]
        given += [_values(of_weapons, kind.columns, line) for line in lines[:1] if of_weapons]
        sheet = kind.create(name, {option: value for values in given for option, value in values.items()}, dice)
    return _armed(sheet, of_weapons, lines) if of_weapons and WEAPONS in answers else sheet


def _require_one_reading(question: Question, lines: Sequence[str]) -> None:
    for line in lines[: limits.WEAPONS]:
        if question.readings and (readings := question.readings(line)):
            meanings = [
                Meaning(label, {question.id: "\n".join(meant if each == line else each for each in lines)})
                for label, meant in readings.items()
            ]
            raise Slip(f"{quote(line)} could mean two things, so nothing is saved yet. Which is it?", *meanings)


def _armed(sheet: Sheet, question: Question, lines: Sequence[str]) -> Sheet:
    """With just these weapons. One with a new name takes nothing from any other."""
    if len(lines) > limits.WEAPONS:
        raise Refusal(f"A sheet holds at most {limits.WEAPONS} weapons, and that is {len(lines)} lines.")
    as_shown = dict(zip(_weapon_lines(sheet, question), sheet.weapons, strict=True))
    weapons = list(filter(None, (as_shown.get(line) or _weapon(sheet, question, line) for line in lines)))
    if not weapons and not sheet.fights_unarmed:
        raise Refusal(f"{sheet.name} needs one weapon, such as: {question.example or 'Sword'}.")
    if not sheet.listed_weapons and len({key(weapon.name) for weapon in weapons}) < len(weapons):
        raise Refusal("Two of those weapons have the same name. Give each its own.")
    return sheet.but(weapons=tuple(weapons))


def _weapon(sheet: Sheet, question: Question, line: str) -> Weapon | None:
    def made(text: str, *known: Weapon) -> Weapon:
        return (
            sheet.but(weapons=known).with_weapon({WEAPONS: name, **_values(question, sheet.columns, text)}).weapons[-1]
        )

    values = _values(question, sheet.columns, line)
    name = values[WEAPONS] if WEAPONS in values else sheet.columns[WEAPONS].read("Weapon")
    if name is None or (sheet.fights_unarmed and key(name) == "unarmed"):
        if len(values) > 1:
            raise Refusal(f"Those numbers need a weapon. {sheet.bare_hands}")
        return None
    if (index := sheet.weapon_index(name)) is None:
        return made(line)
    namesake = sheet.weapons[index]
    with suppress(Refusal):
        if made(_weapon_lines(sheet, question)[index]) == namesake:
            return made(line)
    return made(line, namesake)  # there is more to it than a line shows, and that is kept


def spell_answers(spell: Spell) -> Answers:
    cells = as_cells(spell.columns, spell)
    return {NAME: spell.name} | {question.id: _answer(question, spell.columns, spell, cells) for question in spell.form}


def spell_from(sheet: Sheet, old: Spell | None, answers: Answers) -> Sheet:
    """`old` is the spell that the form was opened for, and a new name renames it."""
    name = clean_name(answers.get(NAME, ""))
    only_named = not any(answers.get(question.id, "").strip() for question in sheet.spell_kind.form)
    if old is None and only_named and not sheet.spell(name):  # perhaps a list, or a listed spell misspelt
        try:
            return spellbook.teach({sheet.name: sheet}, sheet.name, name, {})
        except Slip as slip:
            meanings = [Meaning(label, {NAME: changes["spell"]}) for label, changes in slip.meanings]
            raise Slip(str(slip), *meanings) from None
    if (taken := sheet.spell(name)) and taken is not old:
        raise Refusal(
            f"{sheet.name} already has a spell called {taken.name}, and I have left it alone. Choose another name."
        )
    if old is None:
        new = sheet.new_spell(name)
        for question in new.form:
            new = new.revised(_values(question, new.columns, answers.get(question.id, "")))
        return collection.with_spell(sheet, new)
    new = old.revised(_changes(old.form, old.columns, old, spell_answers(old), answers)).but(name=name)
    return collection.with_spell(sheet.but(spells=tuple(new if s is old else s for s in sheet.spells)), new)
