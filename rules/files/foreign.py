"""Other programs' files that we do not read: what each is, and the way in."""

import re
from typing import NamedTuple

from rules.files.links import HOW_TO_EXPORT
from rules.refusal import Refusal

_PASTE = "Copy the stat block's text into /character paste."
_PICTURE = "Export the map as a PNG or a JPEG, and give that to /map."


class _Format(NamedTuple):
    name: str
    keys: tuple[str, ...]  # of its JSON, which has them all
    way_in: str = _PASTE


_UNIVERSAL_VTT = _Format("a Universal VTT map (.dd2vtt)", ("resolution", "pixels_per_grid"), _PICTURE)
_FORMATS = (
    _UNIVERSAL_VTT,
    _Format("a Foundry VTT scene", ("walls", "grid"), _PICTURE),
    _Format("a Foundry VTT export", ("system", "items")),
    _Format("a Foundry VTT export", ("abilities", "attributes", "items")),
    _Format("a Foundry VTT export", ("_id", "img")),
    _Format("a D&D Beyond character as JSON", ("baseHitPoints", "stats"), HOW_TO_EXPORT),
    _Format("a D&D Beyond monster as JSON", ("averageHitPoints", "armorClass")),
    _Format("a Roll20 export", ("attribs", "current")),
    _Format("a 5etools file", ("monster", "source")),
    _Format("a Tetra-cube monster", ("hitDice", "strPoints")),
    _Format("a monster from a rules database, such as Open5e", ("armor_class", "hit_points")),
)
_OURS = re.compile(r'"format"\s*:\s*"?[1-9][0-9]*(?:\.0)?"?\s*[,}]')
_WEB_PAGE = re.compile(r"\s*(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body|table|div|meta)\b", re.I | re.S)


def _refusal(kind: _Format) -> Refusal:
    return Refusal(f"That is {kind.name}, which I do not read. {kind.way_in}")


def check_name(filename: str) -> None:
    """Such a map is usually too large to be looked into."""
    if filename.lower().endswith((".dd2vtt", ".df2vtt", ".uvtt")):
        raise _refusal(_UNIVERSAL_VTT)


def check_json(text: str) -> None:
    for kind in _FORMATS:
        if all(f'"{key}"' in text for key in kind.keys) and (kind is _UNIVERSAL_VTT or not _OURS.search(text)):
            raise _refusal(kind)


def check_markup(text: str) -> None:
    if _WEB_PAGE.match(text):
        advice = "Open it in a browser, and copy the stat block or the table into /character paste."
        raise Refusal(f"That is a web page (HTML), which I do not read. {advice}")
    if text.lstrip().startswith("<?xml"):
        raise Refusal(f"That is XML, as Fantasy Grounds and Fight Club write, which I do not read. {_PASTE}")
