"""A stat block's traits and actions. Plain text has lost its bold, so a heading is known by its shape."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from rules.games.fifth.model.monster import Section
from rules.games.fifth.stat_blocks.formats.lines import Line, joined
from rules.games.fifth.stat_blocks.sentences.block import Passage
from rules.games.fifth.stat_blocks.sentences.scanner import NUMBERS
from rules.refusal import quote

_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "special trait": "trait",
    "feature": "trait",
    "action": "action",
    "bonus action": "bonus action",
    "reaction": "reaction",
    "legendary action": "legendary action",
}
_KEPT_WHOLE = ("lair action", "mythic action", "villain action", "regional effect", "utility spell")
_LORE = ("description", "about", "lore", "tactic", "habitat", "environment", "monster tag", "source", "treasure")

_BRACKET = r"(?: ?\([^()]{1,80}\))?"
_WORD = r"[A-ZÀ-Þ][\w'’/&-]{0,30}"
_MINOR = "of|the|and|or|a|an|in|on|to|from|with|for|by|at|as|into|against"
_TITLE = rf"{_WORD}(?:,? (?:(?:{_MINOR}) ){{0,2}}{_WORD}){{0,5}}{_BRACKET}"
_PHRASE = (
    rf"(?!(?:The|It|Its|If|An?|On|In|At|Each|This|That|They|He|She|Roll|See)\b){_WORD}(?: [a-z'’-]+){{1,2}}{_BRACKET}"
)
_ATTACK = r"(?i:(?:melee|ranged)(?: or ranged)? (?:weapon |spell )?attack(?: roll)? ?:)"
_ROLLS = rf"(?:{_ATTACK}|[A-Z][a-z]+ Saving Throw ?:)"
_HEADING = re.compile(rf"({_TITLE}|{_PHRASE})[.!?] (?=[A-Z0-9“\"(])")
_SURE_HEADING = re.compile(rf"((?:\+\d )?(?:{_TITLE}|{_PHRASE})(?:,? \+\d)?) ?[.:] (?={_ROLLS})")
_RUN_ON = re.compile(rf"(?<=[a-z)]\.) (?={_TITLE}\. {_ATTACK})")
_NO_HEADING = re.compile(
    r"(?:hit|miss|(?:first |second |subsequent )?(?:failure|success)s?|trigger|response|at will|cantrips)"
    r"(?: or \w+)?(?: by .*| \(.*)?$|\d|legendary action uses|\w+ saving throw$"
    r"|(?-i:\w+ (?:condition|damage))$|(?:melee|ranged) .*attack(?: roll)?$",
    re.IGNORECASE,
)
_AWAITS_ITS_OUTCOME = re.compile(r"(?:Hit|Miss|Failure|Success|Trigger|Response):$")
_SPELL_LIST = re.compile(r"(?:will\)?|day(?: each)?|slots?\)) ?:", re.IGNORECASE)


class Passages(NamedTuple):
    found: tuple[Passage, ...]
    legendary_actions: int | None


def section_of(line: Line) -> str | None:
    """What a line such as 'Bonus Actions' begins."""
    name = re.sub(r" ?\(.*\)$", "", line.text[:60].lower().rstrip(":")).removesuffix("s")
    return name if line.text[0].isupper() and (name in _SECTIONS or name in _KEPT_WHOLE or name in _LORE) else None


def is_lore(line: Line) -> bool:
    return section_of(line) in _LORE


def heading_of(line: Line, following: str = "") -> tuple[str, bool] | None:
    """The heading that this line could open with, and whether it surely does."""
    if line.lead:
        return None if _NO_HEADING.match(line.lead.rstrip(".: ")) else (line.lead.rstrip(".: "), True)
    text = joined(line.text[:300], following[:100])
    sure = _SURE_HEADING.match(text)
    found = sure or _HEADING.match(text)
    if not found or _NO_HEADING.match(found[1]) or len(found[1].partition("(")[0]) > len(line.text) + 1:
        return None
    return found[1], bool(sure or re.search(r"\((?:Recharge|\d/Day|Costs)", found[1]))


def legendary_uses(text: str) -> int | None:
    said = re.search(r"takes? (\w+) legendary action|legendary action uses ?: ?(\d\d?)|\((\d\d?)\b", text.lower())
    word = next(filter(None, said.groups())) if said else ""
    return int(word) if re.fullmatch(r"[0-9]{1,2}", word) else NUMBERS.get(word)


def read_passages(lines: Sequence[Line], doubts: list[str]) -> Passages:
    found: list[Passage] = []
    uses = None
    for name, title, body in _sections(lines):
        if name in _KEPT_WHOLE:
            found.append(Passage("trait", f"{name.title()}s", _paragraph(body)))
            continue
        opening, passages = (_paragraph(body), []) if name in _LORE else _split(body, _SECTIONS[name])
        found += passages
        if name == "legendary action":
            uses = legendary_uses(f"{title} {opening}")
        elif opening:
            doubts.append(f"I passed over {quote(opening)}, which is under no trait's or action's name.")
    return Passages(tuple(map(_placed, found)), uses)


def _placed(passage: Passage) -> Passage:
    """An attack is an action, even in a block that has no such heading."""
    acts = re.match(_ATTACK, passage.text) or passage.heading.lower() == "multiattack"
    return passage._replace(section="action") if acts and passage.section == "trait" else passage


def _sections(lines: Sequence[Line]) -> Iterator[tuple[str, str, list[Line]]]:
    name, title, body = "trait", "", list[Line]()
    for line in lines:
        # In the 2024 wording a wrapped line can be the one word "Action" or "Reaction".
        begins = section_of(line)
        if begins and (line.rank or line.text.lower() != begins or not body or _ends_a_sentence(body[-1].text)):
            yield name, title, body
            name, title, body = begins, line.text, []
        else:
            first, *rest = _RUN_ON.split(line.text)
            body += [line._replace(text=first), *(Line(line.number, text) for text in rest)]
    yield name, title, body


def _paragraph(lines: Sequence[Line]) -> str:
    return reduce(joined, (line.text for line in lines), "")


def _ends_a_sentence(text: str) -> bool:
    return text.rstrip("\"”’')").endswith((".", "!", "?", ":"))


def _split(lines: Sequence[Line], section: Section) -> tuple[str, list[Passage]]:
    """Whatever comes before the first heading, and the passages."""
    headings, texts = [""], [""]
    for index, line in enumerate(lines):
        following = " ".join(later.text for later in lines[index + 1 : index + 3])
        apart = line.number > lines[index - 1].number + 1
        heading, sure = (line.text.rstrip(".:"), True) if line.rank else heading_of(line, following) or ("", False)
        so_far = texts[-1]
        may_start = sure or apart or not so_far or _ends_a_sentence(so_far) or bool(_SPELL_LIST.search(so_far))
        may_start = may_start and not _AWAITS_ITS_OUTCOME.search(so_far[-12:])
        if heading and may_start and not _is_an_option(heading, headings[-1], so_far):
            headings.append(heading)
            texts.append("")
        texts[-1] = joined(texts[-1], line.text)
    passages = [_passage(section, heading, text) for heading, text in zip(headings[1:], texts[1:], strict=True)]
    return texts[0], passages


def _passage(section: Section, heading: str, whole: str) -> Passage:
    """Only the name may have been in bold, and not its '(Recharge 5-6)'."""
    rest = whole[len(heading) :].lstrip(".:!? ")
    if bracket := re.match(r"(\([^()]{1,80}\))[.:]? ", rest):
        heading, rest = f"{heading} {bracket[1]}", rest[bracket.end() :]
    return Passage(section, heading, rest)


def _is_an_option(heading: str, parent: str, text: str) -> bool:
    """'Fire Breath' under 'Breath Weapons' shares its recharge, so it must not become an action of its own."""
    words = [word.removesuffix("s") for word in parent.partition("(")[0].split()]
    shared = "(" not in heading and heading.split()[-1] in words
    return shared and bool(re.search(r"\b(?:following|below)\b", text))
