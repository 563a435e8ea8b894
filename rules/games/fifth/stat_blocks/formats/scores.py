"""The six ability scores, across or down, with their modifiers and in the 2024 layout their saves."""

import re
from itertools import groupby

from rules.games.fifth.model import terms
from rules.games.fifth.model.terms import Ability
from rules.refusal import Refusal, quote

# Small capitals come out of a PDF as "S tr".
_NAME = "|".join(f"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in terms.ABILITY_NAMES.values())
_TOKEN = re.compile(rf"(?<![a-z])(?P<name>{_NAME})(?![a-z])|(?P<bracket>\( ?)?(?P<number>(?:[-+] ?)?\d{{1,4}})", re.I)
_SCORELESS = re.compile(rf"\b({_NAME})(?= ([-+]\d\d?) [-+]\d\d?(?: [a-z]|$))", re.IGNORECASE)
_REPEATED = re.compile(r"\b([A-Z]{3}(?: \d\d?)?) (?=\1\b)")
_TITLES = re.compile(r"\b(?:ability|stat|scores?|mod(?:ifier)?s?|saves?)\b|[\s():,;/.]", re.IGNORECASE)


def _signs(text: str) -> str:
    return re.sub("[−–—]", "-", text)


def is_about_scores(text: str) -> bool:
    return not _TITLES.sub("", _TOKEN.sub("", _signs(text)))


def read_scores(text: str, doubts: list[str]) -> tuple[dict[Ability, int], dict[Ability, int]]:
    """The scores, and the saves that are better or worse than the modifier."""
    scores: dict[Ability, int] = {}
    saves: dict[Ability, int] = {}
    text = _mended(_signs(text), doubts)
    runs = [list(run) for _, run in groupby(_TOKEN.finditer(text), key=lambda token: not token["name"])]
    unreadable = Refusal(f"I can't match the abilities to their scores in {quote(text, 90)}. Write them like: STR 15.")
    if len(runs) % 2 or (runs and not runs[0][0]["name"]):
        raise unreadable
    for names, numbers in zip(runs[::2], runs[1::2], strict=True):
        shares = _shared_out([_figure(token) for token in numbers], len(names))
        if shares is None:
            raise unreadable
        for name, (score, *rest) in zip(names, shares, strict=True):
            ability = terms.ability_named(name["name"].replace(" ", ""))
            if ability is None or ability in scores:
                raise unreadable
            scores[ability], modifier = int(score), terms.ability_modifier(int(score))
            if rest and int(rest[0]) != modifier:
                doubts.append(f"{ability.title()} {score} gives {modifier:+}, not {rest[0]}. I went by the score.")
            if len(rest) == 2 and rest[1].isdigit() and int(rest[1]) == -modifier != 0:
                doubts.append(f"The {ability.title()} save has no sign, and I took it for {modifier:+}.")
            elif len(rest) == 2 and int(rest[1]) != modifier:
                saves[ability] = int(rest[1])
    return scores, saves


def _mended(text: str, doubts: list[str]) -> str:
    """A table that was converted badly can say its cells twice running, or lose a score."""
    text, repeats = _REPEATED.subn("", text)
    if repeats:
        text = re.sub(r"( [-+]\d+ [-+]\d+)\1$", r"\1", text)

    def with_a_score(found: re.Match[str]) -> str:
        doubts.append(f"{found[1].title()} has a modifier and no score, so I took the score that gives it.")
        return f"{found[1]} {max(1, 10 + 2 * int(found[2]))}"

    return _SCORELESS.sub(with_a_score, text)


def _figure(token: re.Match[str]) -> str:
    """A modifier in brackets can lack its sign."""
    number = token["number"].replace(" ", "")
    return f"+{number}" if token["bracket"] and number.isdigit() else number


def _shared_out(numbers: list[str], count: int) -> list[list[str]] | None:
    """For each ability its score, then any modifier and save. They come an ability at a time, or a row at a time."""
    each, spare = divmod(len(numbers), count)
    if spare or not 1 <= each <= 3:
        return None
    by_ability = [numbers[n * each : (n + 1) * each] for n in range(count)]
    by_row = [numbers[n::count] for n in range(count)]
    for shares in (by_ability, by_row):
        if all(share[0].isdigit() and (each == 1 or share[1][0] in "+-0") for share in shares):
            return shares
    return None
