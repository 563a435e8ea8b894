"""A spell in one cell of a spreadsheet: "Ember: uses 2, chance 70, damage 2d6+2"."""

import json
import re
from functools import cache

from rules.files.reading import adapter_of, validated
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.parsing.names import clean_name
from rules.parsing.values import as_cells, by_title, read_values, yes_or_no
from rules.refusal import Refusal, quote

_EXAMPLE = "Write a spell like this: Ember: uses 2, chance 70, damage 2d6+2."
_PUNCTUATION = re.compile(r"[,;:={]")
_NO_NAME = re.compile(r"[,;]|\b[0-9]*d[0-9]")


def briefly(spell: Spell) -> dict[str, object]:
    """As JSON, with only what is not as it would be if left out."""
    kind: type = type(spell)
    return dict(adapter_of(kind).dump_python(spell, mode="json", exclude_defaults=True))


def write_spell(sheet: Sheet, spell: Spell) -> str:
    """One that the short way would not give back exactly is written as JSON."""
    base, given = sheet.new_spell(spell.name), spell.given()
    cells = as_cells({option: spell.columns[option] for option in given}, spell)
    awkward = _NO_NAME.search(spell.name) or any(map(_PUNCTUATION.search, (spell.name, *cells.values())))
    if awkward or base.revised(given) != spell:
        return json.dumps(briefly(spell), ensure_ascii=False)
    figures = (
        option.replace("_", " ") + ("" if given[option] is True else f" {text}") for option, text in cells.items()
    )
    return f"{spell.name}: {', '.join(figures)}" if cells else spell.name


@cache
def _titles(kind: type[Spell]) -> tuple[dict[str, str], re.Pattern[str]]:
    titles = by_title(kind.columns, kind.columns)
    longest_first = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    return titles, re.compile(rf"({longest_first})\b ?[:=]? ?(.*)", re.IGNORECASE | re.ASCII)


def read_spell(sheet: Sheet, text: str) -> Spell:
    kind: type = sheet.spell_kind
    if text.startswith("{"):
        try:
            raw = json.loads(text)
        except (ValueError, RecursionError):
            raise Refusal(f"that is not whole JSON. {_EXAMPLE}") from None
        whole: Spell = validated(adapter_of(kind), raw, "the spell")
        return whole
    name, _, figures = text.partition(":")
    if _NO_NAME.search(name):
        raise Refusal(f"{quote(name)} does not look like one spell's name. Give each a column. {_EXAMPLE}")
    titles, pattern = _titles(kind)
    typed = {}
    for piece in filter(str.strip, re.split("[,;]", figures)):
        found = pattern.fullmatch(" ".join(piece.split()))
        if not found or (option := titles[found[1].lower()]) in typed:
            raise Refusal(f"I can't read {quote(piece)}, or it is given twice. {_EXAMPLE}")
        typed[option] = found[2] or ("yes" if sheet.spell_kind.columns[option].read is yes_or_no else "")
    spell = sheet.new_spell(clean_name(name))
    return spell.revised(read_values(spell.columns, typed, fresh=False))
