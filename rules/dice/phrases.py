"""Rolls as people say them at a table, put into notation: "perception dc 15 with advantage".

This is for a roll that has just been typed. Stored dice are never rewritten, so they go on meaning what they did.
"""

import re
from collections.abc import Collection

from rules.dice import reading
from rules.dice.reading import Sections
from rules.dice.tree import Term, Value, dice_in


def _phrase(pattern: str) -> re.Pattern[str]:
    """It is never found inside a [label]."""
    return re.compile(rf"(?:{pattern})(?![^\[\]]*\])", re.IGNORECASE)


_WIDE_SIGNS = str.maketrans("＋－", "+-")
_MARKED_COMMENT = _phrase(r" ?#| !(?= |[^\W\d]{3})| ?//(?! ?[0-9]+$)")
_DC = _phrase(r"(?:\b(?:vs\.?|versus|against) (?:an? )?)?(?<![^\W\d])(?:dc|ac)(?: of)? ?[:=]? ?(?=[0-9])")
_OPENING_DC = re.compile(r"(dc [0-9]+)\b[,:]? ?(.*)")
_SIGN_WORD = _phrase(r" (?:(?P<plus>plus)|minus) (?=[0-9]|d[0-9%])")
_WHERE_A_VALUE_GOES = r"(^|(?:[-+−–*×/÷(<>=≤≥]|\bvs\.?) ?)"
_SAVE = _phrase(rf"{_WHERE_A_VALUE_GOES}([a-z]+)[ _-](?:save|saving throw)\b")
_FILLER = re.compile(r"^(?:check|roll|mod|modifier|bonus)$", re.IGNORECASE)

# These are looked for in what would otherwise be a comment.
_EDGE = _phrase(
    r"(?<!\bno )(?<!without )(?<!take )(?<!takes )(?<!taking )(?<![\w'’-])(?:with |w/ ?|at )?"
    r"(?:(?P<dis>dis(?:adv(?:antage)?)?)|adv(?:antage)?)(?![\w'’-]| of\b)\.?"
)
_MARK = _phrase(
    r"(?:\bdc|(?P<comparison>[<>]=?|[≤≥])) ?(?P<number>[0-9]+)\b(?! ?[-+*/])"
    r"|\b(?:vs\.?|versus|against) ?(?P<plain>[0-9]+)(?=$|[,)]| (?:to|for|with|on|or)\b)"
)
_KEEP = _phrase(
    r"\b(?:(?P<drop>drop)(?:ping)?|keep(?:ing)?) (?:the )?(?:(?P<before>[0-9]+) )?"
    r"(?:(?P<high>highest|best|higher)|lowest|worst|lower)\b(?: (?P<after>[0-9]+)\b)?"
)
_EXPLODING = _phrase(r"^ ?exploding$")
_FIRST_DICE = re.compile(r"(?<![a-z])d(?: ?[0-9]+|%|f\b)", re.IGNORECASE)
_LEFT_OVER = re.compile(r"\( ?\)|^[ ,]+|[ ,]+$")


def apart(text: str) -> tuple[str, str]:
    """What comes before a comment that is marked as one, and that comment with its mark."""
    found = _MARKED_COMMENT.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def in_notation(text: str, names: Collection[str], check_die: str | None) -> str:
    """`names` are a sheet's values, and `check_die` is what the game adds one to."""
    text = _SIGN_WORD.sub(lambda found: "+" if found["plus"] else "-", text.translate(_WIDE_SIGNS))
    text = _DC.sub("dc ", text)
    if (edge := _EDGE.match(text)) and (rest := text[edge.end() :].strip(" ,:")):
        text = f"{rest} {edge[0]}"
    if opening := _OPENING_DC.fullmatch(text):
        text = f"{opening[2] or check_die or ''} {opening[1]}".strip()
    text = with_whole_names(text, names)
    text = _without_phrases(reading.sections(text))
    return f"{check_die}+{text}" if check_die and _is_a_bonus(text) else text


def with_whole_names(text: str, names: Collection[str]) -> str:
    """A value of several words is one name, as in sleight_of_hand."""

    def save(found: re.Match[str]) -> str:
        ability = found[2].lower()
        name = f"{ability[:3]}_save"
        return found[1] + name if ability in names and name in names else found[0]

    for name in sorted((name for name in names if "_" in name), key=len, reverse=True):
        spaced = "[ -]".join(map(re.escape, name.split("_")))
        text = _phrase(rf"{_WHERE_A_VALUE_GOES}{spaced}\b").sub(rf"\g<1>{name}", text)
    return _SAVE.sub(save, text)


def with_rule(dice: str, rule: str) -> str:
    """With a modifier on the first dice."""
    return _FIRST_DICE.sub(lambda found: found[0] + rule, dice, count=1)


def _without_phrases(read: Sections) -> str:
    """Whatever in the comment says how to roll is moved out of it."""
    dice, verdict, words = read
    if not verdict and words.startswith((" dc ", "dc ")) and not _MARK.match(words.strip()):  # such as dc 8+prof
        dice, verdict, words = reading.sections(f"{dice} vs {words.strip().removeprefix('dc ')}")
    if _FIRST_DICE.search(dice):
        dice, words = _with_rules_in(dice, words)
    edges = [" dis" if edge["dis"] else " adv" for edge in _EDGE.finditer(words)]
    words = _EDGE.sub("", words).rstrip()
    if not verdict and (mark := _MARK.search(words)):
        verdict = f"{mark['comparison'] or ' vs '}{mark['number'] or mark['plain']}"
        words = _MARK.sub("", words, 1)
    words = _LEFT_OVER.sub("", " ".join(_LEFT_OVER.sub("", words).split()))
    if dice[-1].isalpha() and any(isinstance(term, Value) for term in reading.read(dice).terms):
        words = _FILLER.sub("", words)
    if (dice, verdict, edges) == (read.dice, read.verdict, []) and words:
        return "".join(read)
    return f"{dice}{verdict}{''.join(edges)} {words}".strip()


def _with_rules_in(dice: str, words: str) -> tuple[str, str]:
    """The dice, kept, dropped or exploding as the words say, and the words that are left."""
    if keep := _KEEP.search(words):
        which = ("d" if keep["drop"] else "k") + ("h" if keep["high"] else "l")
        dice, words = with_rule(dice, which + (keep["before"] or keep["after"] or "1")), _KEEP.sub("", words, 1)
    if _EXPLODING.search(words):
        return with_rule(dice, "!"), ""
    return dice, words


def _is_a_bonus(text: str) -> bool:
    """A value with no die, as in perception+2. In a passive score, 10+perception, the number comes first."""
    first, *others = reading.read(reading.sections(text).dice).terms
    plain = all(isinstance(term, Value | Term) for term in others)
    return isinstance(first, Value) and plain and text.startswith(first.name) and not any(dice_in(others))
