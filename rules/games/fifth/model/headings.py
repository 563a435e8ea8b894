"""The columns of other people's spreadsheets of monsters, which word some of our values in their own way."""

import difflib
import re
from collections.abc import Sequence

from rules.games.fifth.model import terms
from rules.parsing.values import Adopter

PASSED_OVER: Sequence[str] = ()


def score_from(ability: terms.Ability) -> Adopter:
    """A modifier plays as the even score that gives it."""
    names = f"(?:{ability}|{terms.ABILITY_NAMES[ability].lower()})"

    def adopt(heading: str, cells: Sequence[str]) -> Sequence[str] | None:
        if re.fullmatch(f"{names}(?:save|savingthrow)", heading):
            return PASSED_OVER
        if not re.fullmatch(f"{names}(?:mod|modifier|bonus)", heading):
            return None
        modifiers = [re.fullmatch(r"([-+]?[0-9]{1,2})(?:\.0)?", cell.replace("−", "-")) for cell in cells]
        return [str(max(1, 10 + 2 * int(m[1]))) if m else cell for m, cell in zip(modifiers, cells, strict=True)]

    return adopt


def creature_types(heading: str, cells: Sequence[str]) -> Sequence[str] | None:
    """A column headed Type may be the damage's, the creature's, or its owner's own idea."""
    if heading not in ("type", "creaturetype", "monstertype"):
        return None
    words = [cell.lower().split("(")[0].replace("monstrosities", "monstrosity") for cell in cells]
    types = [next((kind for kind in terms.CREATURE_TYPES if re.search(rf"\b{kind}s?\b", word)), "") for word in words]
    if any(types):
        return [kind or cell for kind, cell in zip(types, cells, strict=True)]
    of_damage = not any(words) or any(difflib.get_close_matches(word, terms.DAMAGE_TYPES, 1, 0.7) for word in words)
    return None if heading != "type" or of_damage else PASSED_OVER


def speeds(heading: str, cells: Sequence[str]) -> Sequence[str] | None:
    if not heading.startswith("speed"):
        return None
    if heading not in ("speed", "speedwalk") or (any(cells) and not re.search("[0-9]", "".join(cells))):
        return PASSED_OVER if re.search("fly|swim|climb|burrow|hover", heading + "".join(cells).lower()) else None
    several = [re.search(r"(?i)fly|swim|climb|burrow|walk", cell) for cell in cells]
    return [str(speed_in(cell) or cell) if ways else cell for ways, cell in zip(several, cells, strict=True)]


def speed_in(text: str) -> int | None:
    """The map is flat, so it is the better of walking and flying, or else whatever way it has."""
    plain = re.sub(r"\([^)]*\)", "", text[:200].lower())
    found = re.findall(r"(?:(fly|swim|climb|burrow)\w*\W{1,4})?(\d{1,4})", plain)
    overland = max((int(feet) for way, feet in found if way in ("", "fly")), default=0)
    return overland or max((int(feet) for _, feet in found), default=None)


def hit_dice(heading: str, cells: Sequence[str]) -> Sequence[str] | None:
    """A monster's are its hit points over again."""
    several = any(re.match(r"(?:[2-9]|[0-9]{2,}) ?d|.*(?:[-+]|d4|d20)", cell) for cell in cells)
    return (PASSED_OVER if several else cells) if heading == "hitdice" else None


def unused(*headings: str) -> Adopter:
    """Those that only look like a misspelling of one of ours."""
    return lambda heading, cells: PASSED_OVER if heading in headings else None
