"""Multiattack's sentences, as the lists of attacks that one action allows."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rules import limits
from rules.games.fifth.model.monster import MOST_ROUTINES
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.stat_blocks.sentences.scanner import NUMBERS, normalise, sentences

Routine = tuple[tuple[str, ...], ...]

_COUNT = rf"\b({'|'.join(word for word in NUMBERS if word not in ('a', 'an', 'once', 'twice'))}|[1-9])\b"
_OTHERWISE = re.compile(rf",?(?:--| )or (?=(?:it |the \w+ )?(?:makes? |uses |{_COUNT}))")
_COUNTED = re.compile(rf"{_COUNT} (?:((?:(?!with |and |or )[a-z]+ ){{1,3}}attacks?)\b|with its ([a-z ]+))")
_SWAP = re.compile(r"in place of|instead of|replace")


class Multiattack(NamedTuple):
    routines: tuple[Routine, ...]
    preludes: tuple[str, ...]
    rolled: int | None
    understood: bool


def named_in(text: str, names: Sequence[str]) -> tuple[str, ...]:
    """The names that the text mentions, singular or plural. 'Tail spikes' is not also a tail."""
    found = set()
    for name in sorted(names, key=len, reverse=True):
        stem = re.escape(normalise(name).split(" (")[0].removesuffix("s"))
        text, count = re.subn(rf"\b{stem}(?:s|er)?\b", "", text)
        if count:
            found.add(name)
    if not found:  # 'its stinger' is the Tail Stinger
        found = {name for name in names if re.search(rf"\b{re.escape(normalise(name).split()[-1])}\b", text)}
    return tuple(name for name in names if name in found)


def _count(word: str) -> int:
    return NUMBERS.get(word) or int(word)


def _choices(text: str, arms: Sequence[Arm]) -> tuple[str, ...]:
    if named := named_in(text, [arm.name for arm in arms]):
        return named
    if "melee" in text:
        return tuple(arm.name for arm in arms if arm.reach)
    if "ranged" in text:
        return tuple(arm.name for arm in arms if arm.near)
    return tuple(arm.name for arm in arms) if re.match(r" (?:weapon )?attacks?(?:$|,| in any)", text) else ()


def _routines(text: str, arms: Sequence[Arm]) -> list[Routine]:
    """Of one alternative, such as 'three attacks: one with its bite and two with its claws'."""
    if once := re.fullmatch(r"(?:(?!makes).)*\buses? (.+) (twice)", text):
        text = f"two {once[1]}"
    text, _, limited = text.partition(", only one of which")
    text = re.split(r":|--", text, maxsplit=1)[-1] if re.search(rf"(?::|--) ?{_COUNT}", text) else text
    _, *pieces = re.split(_COUNT, text.replace("each one with a", "with a"))
    routine: list[tuple[str, ...]] = []
    for count, words in zip(pieces[::2], pieces[1::2], strict=True):
        if choices := _choices(words, arms):
            routine += [choices for _ in range(_count(count))]
    if routine and "different weapon" in text:
        return [tuple((name,) for name in some) for some in combinations(routine[0], len(routine))]
    if routine and limited:
        rare = named_in(limited, routine[0])
        routine[1:] = [tuple(name for name in choices if name not in rare) or choices for choices in routine[1:]]
    return [tuple(routine[: limits.ATTACKS])] if routine else []


def _swapped(routines: list[Routine], sentence: str, names: Sequence[str]) -> list[Routine]:
    """'It can use its Life Drain in place of one longsword attack', or 'can replace one attack with a bite'."""
    before, after = _SWAP.split(sentence, maxsplit=1)
    old, new = after.rpartition(" with ")[::2] if "replace" in sentence else (after, before)
    incoming, outgoing = named_in(new, names), named_in(old, names)
    if not incoming:
        return []
    swapped = []
    for routine in routines:
        places = [n for n, choices in enumerate(routine) if not outgoing or set(choices) & set(outgoing)]
        if re.search(r"\b(?:two|both)\b", old) and len(places) >= 2:
            swapped += [routine, (*(c for n, c in enumerate(routine) if n not in places[:2]), incoming)]
            continue
        for chosen in [places] if re.search(r"\b(?:any|each)\b", sentence) else [[n] for n in places] or [[]]:
            widened = (tuple(dict.fromkeys(c + incoming)) if n in chosen else c for n, c in enumerate(routine))
            swapped.append(tuple(widened))
    return list({tuple(sorted(routine)): routine for routine in swapped}.values())


def _names_a_missing_attack(sentence: str, arms: Sequence[Arm]) -> bool:
    """A shapechanger's sheet is for one form, and rightly lacks the attacks of the others."""
    counted = (found[2] or found[3] for found in _COUNTED.finditer(sentence))
    return " form)" not in sentence and not all(_choices(f" {words}", arms) for words in counted)


def _powers_used(sentence: str, powers: Sequence[str], attacks: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """Beside its attacks, and whether that was understood. What it uses in their place is an action of its own."""
    using = re.search(r"(?<!\bor )(?<!\bor it )\buses?\b((?:(?!\bmakes?\b).)*)", sentence)
    if using is None:
        return (), True
    used = named_in(using[1], powers)
    if not used:
        return (), bool(named_in(using[1], attacks))
    # A turn allows each power once, so neither a choice of them nor a second use is kept to.
    again, choice = re.search(r"\btwice\b|\btimes\b", using[1]), len(used) > 1 and " or " in using[1]
    return used, not (again or choice)


def _rolled_count(text: str) -> tuple[str, int | None]:
    """'Makes 1d4 attacks' is read as its most. The die comes back with that text."""
    rolled = re.search(r"makes 1d([2-9]|10) ", text)
    if rolled is None:
        return text, None
    return text.replace(rolled[0], f"makes {'ten' if rolled[1] == '10' else rolled[1]} "), int(rolled[1])


def read_multiattack(text: str, arms: Sequence[Arm], powers: Sequence[str]) -> Multiattack:
    names = [arm.name for arm in arms]
    routines: list[Routine] = []
    preludes: list[str] = []
    understood = True
    text, rolled = _rolled_count(normalise(text))
    for sentence in sentences(text):
        if _SWAP.search(sentence) and routines:
            swapped = _swapped(routines, sentence, names)
            routines, understood = swapped or routines, understood and bool(swapped)
        elif further := re.match(r"if .*\bcan (?:also )?make (?:a|one) (.+)", sentence):
            more = named_in(further[1], names)
            routines = [(*routine, more)[: limits.ATTACKS] for routine in routines] if more else routines
            understood = False
        elif sentence.startswith("if ") or "can't" in sentence:
            understood = False
        else:
            found = [routine for text in _OTHERWISE.split(sentence) if text for routine in _routines(text, arms)]
            used, clear = _powers_used(sentence, powers, names)
            routines += found
            preludes += used
            understood &= clear and bool(found or used) and not _names_a_missing_attack(sentence, arms)
            understood &= not re.search(r"\bcasts\b|spellcasting|replace", sentence)
    kept = tuple(dict.fromkeys(routines))[:MOST_ROUTINES]
    return Multiattack(kept, tuple(preludes[:5]), rolled, understood and bool(kept))
