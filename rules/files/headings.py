"""What a spreadsheet's headings mean. Each kind of sheet declares its own, and one word can differ between kinds."""

import difflib
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rules import limits
from rules.files.reading import heading
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet

NAME, KIND, SPELL = "name", "kind", "spell"
_COMMON = {
    **dict.fromkeys(("name", "stockfoe", "foe", "character", "fighter", "npc", "creature", "monster"), NAME),
    **dict.fromkeys(("kind", "system", "game"), KIND),
}
_LIFE = ("life", "hp", "hit points", "max hp", "health")


class Slot(NamedTuple):
    """Where a cell's value goes."""

    option: str
    weapon: int = 1  # which weapon or spell; the first, for all else
    piece: int | None = None  # of a value that is split over several columns


def common(title: str) -> str | None:
    """NAME or KIND, for the two headings that every kind of sheet has."""
    return _COMMON.get(heading(title))


def _own_titles(kind: type[Sheet], option: str) -> list[str]:
    column = kind.columns[option]
    return [option, column.title, *column.aliases, *(_LIFE if _is_life(kind, option) else ())]


def _is_life(kind: type[Sheet], option: str) -> bool:
    return (kind.columns[option].field or option) == "life"


def _borrowed_titles(kind: type[Sheet], option: str) -> Iterable[str]:
    """A file that mixes kinds has one column for what several of them have, under any one's word for it."""
    for other in SHEET_KINDS.values():
        for theirs in other.columns:
            if theirs in (option, *kind.columns[option].aliases):
                yield from _own_titles(other, theirs)


def slots(kind: type[Sheet]) -> dict[str, Slot]:
    """By heading."""
    return _slots(kind.kind)


@cache
def _slots(name: str) -> dict[str, Slot]:
    kind = SHEET_KINDS[name]
    known: dict[str, Slot] = {}
    for titles_of in (_own_titles, _borrowed_titles):
        for option in kind.columns:
            for title in map(heading, titles_of(kind, option)):
                known.setdefault(title, Slot(option))
                for number in range(1, limits.WEAPONS + 1) if option in kind.weapon_columns else ():
                    known.setdefault(f"{title}{number}", Slot(option, number))
    for option, column in kind.columns.items():
        for piece, titles in enumerate(column.pieces):
            for whole in ("", option, *column.aliases):
                for title in titles:
                    known.setdefault(heading(whole + title), Slot(option, piece=piece))
    known |= {f"{SPELL}{number}": Slot(SPELL, number) for number in range(1, limits.SPELLS + 1)}
    known |= dict.fromkeys((SPELL, "spells"), Slot(SPELL))
    return {title: slot for title, slot in known.items() if title not in _COMMON}


@lru_cache(maxsize=256)
def meaning(title: str) -> str | None:
    """The same for two headings only if they are the same word, or are both for the name or the kind."""
    word = heading(title)
    return _COMMON.get(word) or (word if any(word in slots(kind) for kind in SHEET_KINDS.values()) else None)


def likeliest(titles: Collection[str]) -> type[Sheet] | None:
    """Of the kinds that these headings betray, the one that knows most of them."""
    words = set(map(heading, titles))
    signs = {kind: options for kind in SHEET_KINDS.values() if (options := _telltales_among(words, kind))}
    # Every kind has life, so it tells only when nothing else does.
    told = [kind for kind in signs if not all(_is_life(kind, option) for option in signs[kind])] or list(signs)
    ranks = {kind: (len(words & slots(kind).keys()), _told_by_a_title(kind, words)) for kind in told}
    best = [kind for kind in told if ranks[kind] == max(ranks.values())]
    # Between games the one that was registered first wins, so that a new game takes no file from an old one.
    return best[0] if best and [kind.system for kind in best].count(best[0].system) == 1 else None


def _told_by_a_title(kind: type[Sheet], words: set[str]) -> bool:
    """Not just by another word for one."""
    return any(heading(kind.columns[option].title) in words for option in kind.telltale_columns)


def _telltales_among(words: set[str], kind: type[Sheet]) -> list[str]:
    return [option for option in kind.telltale_columns if words & set(map(heading, _own_titles(kind, option)))]


def near(title: str, kinds: Iterable[type[Sheet]]) -> str | None:
    """What a misspelt heading may mean. It must not be passed over as if it were a note."""
    word = heading(title)
    known = {known: slot for kind in kinds for known, slot in slots(kind).items() if len(known) > 2}
    close = difflib.get_close_matches(word, known, 1, 0.8) or [each for each in known if word[:-3].startswith(each)]
    return known[close[0]].option.replace("_", " ") if close else None
