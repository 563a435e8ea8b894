"""Stat blocks in text, in the 2014 or the 2024 layout, with or without Homebrewery's Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.games.fifth.model import terms
from rules.games.fifth.stat_blocks.formats.lines import Line, bare_lines, joined
from rules.games.fifth.stat_blocks.formats.passages import heading_of, is_lore, read_passages, section_of
from rules.games.fifth.stat_blocks.formats.scores import is_about_scores, read_scores
from rules.games.fifth.stat_blocks.sentences.block import Block
from rules.games.fifth.stat_blocks.sentences.outcomes import types_in
from rules.refusal import Refusal, counted, quote

_LABELS = {
    "AC": r"armou?r class|ac",
    "HP": r"hit points|hp",
    "initiative": r"initiative|init",
    "speed": r"speed",
    "saves": r"saving throws?|saves(?= ?:? [a-z]{3,12} ?[-+−–])",
    "skills": r"skills?",
    "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)",
    "resistances": r"(?:damage )?resistances?",
    "condition immunities": r"condition immunit(?:y|ies)",
    "immunities": r"(?:damage )?immunit(?:y|ies)",
    "challenge": r"challenge(?: rating)?|cr",
    "size": r"size",
    "type": r"(?:creature )?type",
    "senses": r"senses",
    "": r"languages?|gear|proficiency(?: bonus)?|pb|xp|alignment|habitat|treasure",  # of no use in a fight
}
_LABEL = re.compile("(?:" + "|".join(f"({words})" for words in _LABELS.values()) + r")(?![a-z'’])[ :.]*", re.IGNORECASE)
_WRAPS = (
    "speed",
    "saves",
    "skills",
    "vulnerabilities",
    "resistances",
    "immunities",
    "condition immunities",
    "senses",
    "",
)
_SHARING_A_LINE = re.compile(r"(?<=[\d).])[,;]? (?=(?:Initiative|HP|Hit Points|Speed|Proficiency Bonus|STR)\b)")
_ARMOUR = re.compile(r"(?:armou?r class|ac)[ :.]*(?:\d|$)", re.IGNORECASE)
_SIZE = re.compile(rf"(?:{'|'.join(terms.SIZES)})\b", re.IGNORECASE)
_SIGNS = (
    r"\b(?:armou?r\s{1,4}class|ac)[\s*_:.]{1,30}\d",
    r"\b(?:hit\s{1,4}points|hp)[\s*_:.`]{1,30}(?:\d|dice:)",
    r"\b(?:melee|ranged)\s[\w\s]{0,30}attack",
)
_HEADINGS = re.compile(
    r'(?:^|[,;\t|])[ "*]{0,3}(?:name|foe|character|fighter|npc|creature|monster)[ "*]{0,30}(?:[,;\t|]|\r?$)',
    re.IGNORECASE | re.MULTILINE,
)
_MOST_LINES = 1_000


class Found(NamedTuple):
    block: Block
    doubts: list[str]


def looks_like_a_block(text: str) -> bool:
    """A spreadsheet or an export can say the same things, but under its headings or within its JSON."""
    signs = [found.start() for sign in _SIGNS if (found := re.search(sign, text, re.IGNORECASE))]
    if len(signs) < 2 or re.match(r'[\s\[]*\{\s*"', text):
        return False
    above = text[: min(signs)].splitlines()
    if any(_SIZE.match(line.lstrip(">*_ ")) and types_in(line[:120].lower()) for line in above[-6:]):
        return True
    return not any(_HEADINGS.search(line) and re.search(r"[,;\t|].*\w", line[:500]) for line in above)


def find_blocks(text: str, notes: list[str]) -> Iterator[Found]:
    lines = bare_lines(text)
    starts = list(_starts(lines))
    if not starts:
        raise Refusal(
            "That looks like a stat block, but no line starts with its Armor Class or AC. "
            "Keep its line breaks, with the name, the AC and the hit points each on a line of their own."
        )
    around = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        own = _within_its_frame(lines[start:end])
        around += lines[start + len(own) : end]
        try:
            yield _read(own)
        except Refusal as refusal:
            raise Refusal(f"In the stat block at line {own[0].number}: {refusal} Nothing was imported.") from None
    if around:
        notes.append(
            f"I passed over {counted(len(around), 'line')} outside the stat blocks, from {quote(around[0].text)}."
        )


def _label(line: Line) -> tuple[str, str] | None:
    """What it gives, and the rest of the line. 'Speed Burst. It moves…' is a trait."""
    found = _LABEL.match(line.text)
    if not found:
        return None
    heading = heading_of(line)
    if heading and len(heading[0]) > found.end() and not re.search(r"\d", heading[0].partition("(")[0]):
        return None
    return list(_LABELS)[(found.lastindex or 1) - 1], line.text[found.end() :]


def _is_its_kind(line: Line) -> bool:
    return (
        bool(_SIZE.match(line.text)) and len(line.text) < 120 and bool(types_in(line.text.lower()) or "," in line.text)
    )


def _starts(lines: Sequence[Line]) -> Iterator[int]:
    """Where each block's name is. A web has an AC too, which can come to the start of a wrapped line."""
    armours = [index for index, line in enumerate(lines) if _ARMOUR.match(line.text) and line.text[0].isupper()]
    last = -1
    for index, following in pairwise([*armours, len(lines)]):
        top = _first_figure(lines, index, last + 1)
        above = range(top - 1, max(last, top - 5), -1)
        kind = next((n for n in above if _is_its_kind(lines[n]) and not lines[n].rank), None)
        below = {label[0] for line in lines[index : min(following, index + 8)] if (label := _label(line))}
        if kind is not None:
            start = kind - 1
        elif {"HP", "speed"} <= below or (last < 0 and ("HP" in below or top < 3)):
            start = _likeliest_name(lines, above)
        else:
            continue
        if start > last + 1 and re.match(r"CR \d", lines[start].text):
            start -= 1
        if start <= last:
            raise Refusal(f"The stat block at line {lines[index].number} has no name. Copy it from its name down.")
        last = index
        yield start


def _first_figure(lines: Sequence[Line], armour: int, earliest: int) -> int:
    """Some print their scores above their armour class."""
    top = armour
    while top > earliest and (is_about_scores(lines[top - 1].text) or _is_a_figure(lines[top - 1])):
        top -= 1
    return top


def _is_a_figure(line: Line) -> bool:
    return not line.rank and (label := _label(line)) is not None and label[0] in ("HP", "speed", "initiative")


def _likeliest_name(lines: Sequence[Line], above: range) -> int:
    """The nearest heading, or else the nearest line that gives no figure."""
    titled = next((n for n in above if lines[n].rank), None)
    return next((n for n in above if not _label(lines[n])), -1) if titled is None else titled


def _within_its_frame(lines: Sequence[Line]) -> Sequence[Line]:
    """A document goes on after a block's frame closes, or at the next heading as large as its name."""
    for index, line in enumerate(lines[1:], 1):
        goes_on = section_of(line) or _label(line)
        if (line.outside and is_lore(line)) or (not goes_on and (line.outside or 0 < line.rank <= lines[0].rank)):
            return lines[:index]
    return lines


class _Figures:
    """The labelled lines between a block's name and its first trait."""

    def __init__(self, doubts: list[str]) -> None:
        self.given: dict[str, str] = {}
        self.kind = self.scores = ""
        self._doubts = doubts
        self._open: str | None = None  # the label that a wrapped line would go on with

    def take(self, line: Line, following: str) -> bool:
        """False, if the figures end before it."""
        unfinished = self._open is not None and self._is_unfinished(self.given[self._open])
        if (label := _label(line)) and (line.text[0].isupper() or not unfinished):
            what, value = label
            if what and self.given.get(what, value) != value:
                raise Refusal(f"it gives its {what} twice. Keep one.")
            self.given[what], self._open = value, what
        elif section_of(line) or (self.given and not unfinished and heading_of(line, following)):
            return False
        elif is_about_scores(line.text) and not unfinished and not self._goes_on_with_numbers(line.text):
            self.scores, self._open = f"{self.scores} {line.text}", None
        elif self._open is not None and (unfinished or self._open in _WRAPS or line.text[0] == "("):
            self.given[self._open] = joined(self.given[self._open], line.text)
        elif not self.given:
            self.kind = joined(self.kind, line.text)
        else:
            self._doubts.append(f"I passed over line {line.number}, {quote(line.text)}.")
        return True

    def _is_unfinished(self, value: str) -> bool:
        return (
            bool(self._open and not value) or value.endswith((",", ";", " and")) or value.count("(") > value.count(")")
        )

    def _goes_on_with_numbers(self, text: str) -> bool:
        return self._open is not None and bool(re.match(r"(?:[A-Za-z]+ )?[-+−–(]|\d", text))


def _read(lines: Sequence[Line]) -> Found:
    if len(lines) > _MOST_LINES:
        raise Refusal(f"it runs on for more than {_MOST_LINES:,} lines. Leave out what follows it.")
    doubts: list[str] = []
    figures, title, rest = _Figures(doubts), lines[0], list(lines[1:])
    while rest:
        first, *more = _SHARING_A_LINE.split(rest[0].text) if _label(rest[0]) else [rest[0].text]
        if not figures.take(rest[0]._replace(text=first), " ".join(line.text for line in rest[1:3])):
            break
        rest[:1] = [Line(rest[0].number, text) for text in more]
    given, passages = figures.given, read_passages(rest, doubts)
    name, rating = re.fullmatch(
        r"(?:(?:Name|title): |\[![\w-]+\][-+]? )?(.*?)(?: CR (\d[\d/]*)\b.*)?", title.text[:200]
    ).groups()  # type: ignore[union-attr]
    scores, saves = read_scores(figures.scores, doubts)
    initiative = re.match(r"[-+−–] ?\d{1,3}|0\b", given.get("initiative", ""))
    if given.get("initiative") and not initiative:
        doubts.append(f"I could not read the initiative {quote(given['initiative'])}, and went by Dexterity.")
    block = Block(
        name=name.title() if name.isupper() else name,
        ac=whole_number("AC", given, doubts),
        hp=whole_number("HP", given, doubts),
        kind=" ".join(filter(None, [given.get("size"), given.get("type")])) or figures.kind,
        hit_dice=given["HP"],
        speed=given.get("speed", ""),
        initiative=int(re.sub("[−–]", "-", initiative[0]).replace(" ", "")) if initiative else None,
        scores=scores,
        saves=", ".join(
            filter(None, [*(f"{ability} {bonus:+}" for ability, bonus in saves.items()), given.get("saves")])
        ),
        skills=given.get("skills", ""),
        resistances=given.get("resistances", ""),
        immunities="; ".join(filter(None, [given.get("immunities"), given.get("condition immunities")])),
        vulnerabilities=given.get("vulnerabilities", ""),
        senses=given.get("senses", ""),
        challenge=re.split(r" (?![/\d])", given.get("challenge") or rating or "")[0],
        legendary_actions=passages.legendary_actions,
        passages=passages.found,
    )
    return Found(block, doubts)


def whole_number(what: str, given: dict[str, str], doubts: list[str]) -> int:
    text = given.get(what, "")
    found = re.match(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?![0-9]|[.,][0-9]| ?d ?[0-9])", text)
    if found is None:
        problem = f"its {what}, {quote(text)}, does not start with a whole number" if text else f"I found no {what}"
        raise Refusal(f"{problem}. Give it a line such as: {what} 13.")
    value = int(found[1].replace(",", ""))
    if re.search(r"\d|^ ?\+", re.sub(r"\(? ?\d+ ?d ?\d+[-+−– \d]*", "", text[found.end() :])):
        doubts.append(f"Of {what} {quote(text)}, I took {value}.")
    return value
