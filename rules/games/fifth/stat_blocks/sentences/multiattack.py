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
_OTHERWISE = re.compile(rf",?(?:--| )or (?=(?:it |the \w+ )?(?:makes? |uses |{_COUNT.replace('(', '(?:')}))")
_LISTED = re.compile(rf", (?={_COUNT.replace('(', '(?:')})")
_COUNTED = re.compile(rf"{_COUNT} (?:((?:(?!with |and |or )[a-z]+ ){{1,3}}attacks?)\b|with its ([a-z ]+))")
_PAST_COUNTING = re.compile(r"\b(?:eleven|twelve|[a-z]+teen|twenty|thirty|forty|fifty|dozen|hundred)\b")
_ONE_TOO_MANY = limits.ATTACKS + 1  # a routine is read no further, and so is known to be too long
_MOST_POWERS = 5
_SWAP = re.compile(r"in place of|instead of|replace")
_CONDITIONAL = re.compile(r"\b(?:if|when|whenever|while|unless|until|provided|after|as many|equal to|for each|per)\b")
# All that may stand beside the counts and the names, in a clause that is understood.
_PLAIN = re.compile(
    rf"{_COUNT}|\b(?:an?|and|or|to|with|its|his|her|their|the|it|then|can|also|makes?|attacks?|melee|ranged|weapon|spell"
    r"|using|uses?|(?:in )?any combination|other|either|each|different|only|of which|be|total|times|twice|once)\b|[\W_]"
)
_USING = re.compile(r"(?:,? and|,)(?: it)?(?: then)?(?: can)?(?: also)? (?:uses?|casts)\b(?:(?!,? and makes\b).)*")


class Multiattack(NamedTuple):
    routines: tuple[Routine, ...]
    preludes: tuple[str, ...]
    sequels: tuple[str, ...]
    one_prelude: bool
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


def _as_a_count(found: re.Match[str]) -> str:
    return f"makes {found[2] or ('two' if found[1] == 'twice' else 'one')} attacks"


def _is_plain(text: str, arms: Sequence[Arm]) -> bool:
    """Whether it says only how many attacks there are, and with what. It may name one that the sheet lacks."""
    if _CONDITIONAL.search(text) or re.match(r"(?:at|during|on|in|against|with|once)\b(?![^,]* form)", text):
        return False
    said = re.sub(r"^.*?(?=\b(?:makes?|attacks|uses)\b)|\([^)]*\)", "", text)
    said = re.sub(r"(?:[a-z'-]+ ){1,3}(?=attacks?\b)|(?<=with its )[a-z'-]+", "", said)
    words = {word.removesuffix("s") for arm in arms for word in re.findall(r"\w+", normalise(arm.name))}
    return all(re.sub(r"(?:s|er)$", "", word) in words or word in words for word in _PLAIN.sub(" ", said).split())


def _routines(text: str, arms: Sequence[Arm]) -> list[Routine]:
    """Of one alternative, such as 'three attacks: one with its bite and two with its claws'."""
    text = re.sub(r"\b(attacks|uses?) (.+) (twice|once|\w+ times)$", r"\1 \3 with \2", text)
    text = re.sub(r"\b(?:attacks? |uses? )?(twice|once|(\w+) times)(?= with)", _as_a_count, text)
    text = re.sub(r"\bmakes an? ", "makes one ", re.sub(r"\band an? (?=[\w ]+ attack)", "and one ", text))
    text = re.sub(r"\battacks twice$", "makes two attacks", text)
    text, _, limited = text.partition(", only one of which")
    if _PAST_COUNTING.search(text) or not _is_plain(text, arms):
        return []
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
    return [tuple(routine[:_ONE_TOO_MANY])] if routine else []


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
    if _CONDITIONAL.search(using[1]):
        return (), False
    return used, not re.search(r"\btwice\b|\btimes\b", using[1])  # a turn allows each power once


def _rolled_count(text: str) -> tuple[str, int | None]:
    """'Makes 1d4 attacks' is read as its most. The die comes back with that text."""
    rolled = re.search(r"makes 1d([2-9]|10) (?![-+])", text)
    if rolled is None:
        return text, None
    return text.replace(rolled[0], f"makes {'ten' if rolled[1] == '10' else rolled[1]} "), int(rolled[1])


def read_multiattack(text: str, arms: Sequence[Arm], powers: Sequence[str]) -> Multiattack:
    names = [arm.name for arm in arms]
    routines: list[Routine] = []
    preludes: list[str] = []
    sequels: list[str] = []
    understood, one_prelude = True, False
    text, rolled = _rolled_count(
        re.sub(r",? if (?:(?:it is )?(?:available|able)|it can\b(?! \w)),?", "", normalise(text))
    )
    for sentence in sentences(text):
        # A monster holds whatever it can use.
        if routines and (
            also := re.fullmatch(r"(?:if it has an? [\w ]+ drawn, )?(it (?:can )?also makes? .*)", sentence)
        ):
            more = _routines(also[1].replace("make ", "makes "), arms)
            routines = _followed_by(routines, more)
            understood &= bool(more)
        elif _CONDITIONAL.match(sentence) or "can't" in sentence:
            understood = False
        elif _SWAP.search(sentence) and routines:
            swapped = [] if _CONDITIONAL.search(sentence) else _swapped(routines, sentence, names)
            routines, understood = swapped or routines, understood and bool(swapped)
        else:
            found, whole = _alternatives(sentence, arms, powers)
            used, clear = _powers_used(sentence, powers, names)
            routines += found
            preludes += used
            sequels += used if routines and not re.search(r"\buses?\b.*\bmakes\b", sentence) else ()
            one_prelude |= len(used) > 1 and bool(re.search(r"\buses?\b.* or ", sentence))
            understood &= clear and (whole if found else bool(used))
    if rolled and any(len(routine) != rolled for routine in routines):
        routines = []  # in play, the die counts all of its attacks
    kept = _within_limits(routines)
    understood &= set(kept) == set(routines) and len(preludes) <= _MOST_POWERS
    return Multiattack(
        kept, tuple(preludes[:_MOST_POWERS]), tuple(sequels[:_MOST_POWERS]), one_prelude, rolled, understood
    )


def _within_limits(routines: list[Routine]) -> tuple[Routine, ...]:
    return tuple(dict.fromkeys(routine[: limits.ATTACKS] for routine in routines))[:MOST_ROUTINES]


def _followed_by(routines: list[Routine], more: list[Routine]) -> list[Routine]:
    return [(*routine, *rest)[:_ONE_TOO_MANY] for routine in routines for rest in more] or routines


def _ways(attacks: str) -> list[str]:
    if either := re.fullmatch(rf"(.*(?: and|,) )either ({_COUNT}.*)", attacks):  # what comes before goes with each
        return [either[1] + way if re.match(_COUNT, way) else way for way in _ways(either[2])]
    ways = [way for way in _OTHERWISE.split(attacks) if way]
    if len(ways) > 1:  # "two claws, two stings, or one of each" is three ways
        return [each for way in ways for each in ([way] if re.search(r" and |:", way) else _LISTED.split(way))]
    return ways


def _alternatives(sentence: str, arms: Sequence[Arm], powers: Sequence[str]) -> tuple[list[Routine], bool]:
    """The routines that a sentence gives, and whether that is all that it says of attacks."""
    names = [arm.name for arm in arms]
    attacks = _USING.sub(lambda use: use[0] if set(named_in(use[0], [*names, *powers])) & set(names) else "", sentence)
    attacks = re.sub(r"\buses?\b.*?(?:and|then)(?: also)? (?=makes?\b)|, each of which it can replace.*", "", attacks)
    ways = _ways(attacks)
    found = [_routines(way, arms) for way in ways]
    whole = all(
        routines or re.match(r"(?:it )?uses\b|the [\w ]+ can use", way)
        for way, routines in zip(ways, found, strict=True)
    )
    whole = whole and not _names_a_missing_attack(sentence, arms)
    return [r for routines in found for r in routines], whole and not re.search(r"casts|spellcasting|replace", sentence)
