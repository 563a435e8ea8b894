"""A form's classes, species and choices, and the names of whatever else it lists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.games.fifth.classes import levelling
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import ClassLevel
from rules.games.fifth.model.grants import EXPERTISE
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.terms import HIGHEST_LEVEL
from rules.games.fifth.pdf_sheets.boxes import Boxes, as_name, fault
from rules.parsing.names import key, resembling
from rules.refusal import listing, quote

_WORD, _NUMBER = r"[^\W\d_]+", r"[0-9]+"
_FILLER = re.compile(r"(?<![a-z])(?:level|lvl|lv|and)(?![a-z])\.?|(?<=[0-9])(?:st|nd|rd|th)\b", re.IGNORECASE)
_SUBCLASS = re.compile(
    r"\w+ (?:Subclass|Archetype|Tradition)|Primal Path|Bard College|Divine Domain|Druid Circle|Sacred Oath"
    r"|Sorcerous Origin|Otherworldly Patron"
)
_BOOKKEEPING = re.compile(
    r"Hit Points|(?:Bonus )?Proficienc\w+|Core \w+ Traits|.*Ability Scores?\b.*|Languages|Size|Speed|Creature Type"
    r"|Skills?|Feats?|Age|Equipment|Darkvision"
)
_RENAMED = {"Evocation": "Evoker"}  # by the 2024 rules
_MOST_WORDS = 4


class Taken(NamedTuple):
    name: str  # as it is listed, if it is
    level: int | None
    subclass: str = ""


class Listed(NamedTuple):
    """A feature's name on the form."""

    name: str
    options: list[str]  # what was chosen for it
    heading: str = ""


def listed_features(boxes: Boxes) -> list[Listed]:
    return _exported_features(boxes) or list(_typed_features(boxes))


def _exported_features(boxes: Boxes) -> list[Listed]:
    """'=== CLERIC FEATURES ===', then '* Divine Domain • PHB 58', its text, and '| War Domain'."""
    found, heading = [], ""
    for line in boxes.lines("featurestraits[0-9]+"):
        name = line[1:].partition("•")[0].strip()
        if line.startswith("==="):
            heading = line.lower()
        elif line.startswith("* ") and "•" in line:
            found.append(Listed(name, [], heading))
        elif line.startswith("|") and found:
            found[-1].options.append(name)
    return found


def _typed_features(boxes: Boxes) -> Iterator[Listed]:
    """A few words that open a line are a name. Anything longer is rules text."""
    for line in boxes.lines(r"featuresandtraits|feat\+traits"):
        name, *rest = re.split(r":|\.(?: |$)| -+ | ?\(|, ", line.lstrip("-*• "))
        is_heading = line.endswith(":")
        if name[:1].isupper() and len(name.split()) <= _MOST_WORDS and not is_heading and not _is_a_sentence(name):
            yield Listed(name.strip(), [option.strip(" ).") for option in rest])


def _is_a_sentence(words: str) -> bool:
    return bool(re.search(r"\b(?:you|your|i|can|is|are|has|have|when|once|per)\b", words, re.IGNORECASE))


def uses_2024_rules(boxes: Boxes) -> bool:
    sources = [line for line in boxes.lines("featurestraits[0-9]+") if line.startswith("*")]
    return any(re.search(r"-2024\b|free-rules|Core \w+ Traits", line) for line in sources)


def _class_in(word: str) -> str | None:
    """'Wiz' and 'Rouge' too."""
    names = list(tables().classes)
    if exact := levelling.class_named(word):
        return exact
    started = [name for name in names if len(word) >= 3 and key(name).startswith(key(word)) and key(word) != "war"]
    misspelt = [
        name for name in resembling(word, names) if abs(len(name) - len(word)) <= 1 and name[0] == word[0].upper()
    ]
    return next(iter(started or misspelt), None)


def _one_class(text: str) -> Taken:
    words, numbers = re.findall(_WORD, text), re.findall(_NUMBER, text)
    level = int(numbers[0]) if numbers else None
    named = [word for word in words if levelling.class_named(word)] or [w for w in words[-1:] if _class_in(w)]
    if not named:
        return Taken(" ".join(words), level)
    return Taken(_class_in(named[0]) or "", level, " ".join(word for word in words if word != named[0]))


def _typed_classes(typed: str) -> list[Taken]:
    """'Fighter 3 / Rogue 2', 'Cleric6 Barbarian5', 'Fighter/Rogue 3/2' or '5th level Wizard (Evocation)'."""
    text = _FILLER.sub(" ", typed).strip(" -")
    numbers = re.findall(_NUMBER, text)
    if len(numbers) <= 1:
        parts = [part for part in re.split("[/,&+]", text) if re.search(_WORD, part)]
        several = sum(_one_class(part).name in tables().classes for part in parts) > 1
        return [_one_class(part)._replace(level=None) for part in parts] if several else [_one_class(text)]
    if text[0].isdigit():
        return [_one_class(part) for part in re.findall(r"[0-9]+[^0-9]*", text)]
    parts = re.findall(r"[^0-9]+[0-9]+(?: ?\([^)0-9]*\))?", text)
    if all(re.search(_WORD, part) for part in parts):
        return [_one_class(part) for part in parts]
    names = re.split("[/,&+]", re.split(_NUMBER, text)[0])
    return [_one_class(f"{name} {level}") for name, level in zip(names, numbers, strict=False)]


def classes_on(boxes: Boxes, old: FifthSheet | None, notes: list[str]) -> list[Taken]:
    """Each has its level."""
    typed = boxes.text("classlevel")
    classes = [one for one in _typed_classes(typed) if one.name or one.level]
    if not classes and old:
        notes.append(f"{fault('class or level', typed)}, so they stay as they were.")
        return [Taken(*one) for one in old.classes] or [Taken("", old.level)]
    levels = [one.level or 0 for one in classes]
    if classes and all(levels) and sum(levels) <= HIGHEST_LEVEL and len({one.name for one in classes}) == len(classes):
        return classes
    dice = re.findall(r"(?<![0-9d])([0-9]{1,2}) ?(?:d[0-9]+|$)", boxes.text("total", "hdtotal").lower())
    level = min(sum(map(int, dice)) or (old.level if old else 1), HIGHEST_LEVEL)
    first = classes[0] if classes else Taken("", None)
    notes.append(
        f"{fault('class and level', typed)}, so I took {first.name or 'level'} {level}. /character class changes that."
    )
    return [first._replace(level=level)]


def with_classes(sheet: FifthSheet, classes: list[Taken], boxes: Boxes, notes: list[str]) -> FifthSheet:
    listed = [one for one in classes if one.name in tables().classes]
    others = tuple(_other_subclasses(listed, listed_features(boxes), notes))
    typed = ", ".join(str(ClassLevel(one.name, one.level or 1)) for one in listed)
    species = levelling.species_named(boxes.text("race"))
    sheet = levelling.with_classes(sheet.but(other_subclasses=others), typed or None, species=species, totals=True)
    if unlisted := [name for one in classes if one not in listed and (name := as_name(one.name))]:
        notes.append(f"{listing(map(quote, unlisted))} is not a listed class, so its features are not played.")
    return sheet.but(level=sum(one.level or 1 for one in classes))


def _other_subclasses(classes: list[Taken], features: list[Listed], notes: list[str]) -> Iterator[tuple[str, str]]:
    for one in classes:
        table = tables().classes[one.name]
        if (one.level or 1) < table.subclass_level:
            continue
        own = [f for f in features if one.name.lower() in f.heading or (not f.heading and len(classes) == 1)]
        chosen = [option for feature in own if _SUBCLASS.fullmatch(feature.name) for option in feature.options]
        subclass = as_name(next(iter(chosen), one.subclass))
        if subclass is None and any(feature.heading for feature in own):
            yield one.name, "no subclass"  # an export lists every feature, and the 2024 rules choose it later
        elif subclass is None:
            notes.append(
                f"I found no subclass for {one.name}, and took {table.subclass}. "
                f"For another, write it in Class & Level, like {one.name} {one.level} (its name), and import again."
            )
        elif not any(key(name) in key(subclass) for name in (table.subclass, _RENAMED.get(table.subclass, "?"))):
            yield one.name, subclass


def with_picks(sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None) -> FifthSheet:
    """Those that the form names, such as 'Fighting Style: Archery' or 'Brass Dragon', or else those made before."""
    texts = [text for feature in listed_features(boxes) for text in (feature.name, *feature.options)]
    pieces = [piece for text in texts for piece in re.split(r"[:()]| - ", text)] + boxes.text("race").split()
    named = {re.sub("fightingstyle|dragon$", "", key(piece)) for piece in pieces}
    for name in [pick.name for pick in sheet.picks() if pick.name != EXPERTISE]:  # the totals tell that
        pick = next(pick for pick in sheet.picks() if pick.name == name)  # an earlier pick can change its options
        before = [option for choice, option in old.picked if choice == name] if old else []
        offered = [option for option, _ in pick.options]
        chosen = [option for option in offered if key(option) in named] + [o for o in before if o in offered]
        sheet = sheet.choosing(name, list(dict.fromkeys(chosen))[: pick.most])
    return sheet


def unplayed(sheet: FifthSheet, classes: list[Taken], boxes: Boxes) -> Iterator[str]:
    """The names of the classes, the species and the features that are on the form and not on the sheet."""
    yield from (f"{one.name} {one.level}" for one in classes if one.name and one.name not in tables().classes)
    if key(race := boxes.text("race")) != key(sheet.species or ""):
        yield race
    played = [key(name) for name in sheet.features.names]
    for name, _, _ in listed_features(boxes):
        own = key(name.rpartition(": ")[2]).replace("-", "")  # as in 'Channel Divinity: Turn Undead'
        known = any(own.startswith(one.replace("-", "")) for one in played)
        if not (known or _SUBCLASS.fullmatch(name) or _BOOKKEEPING.fullmatch(name)):
            yield name
