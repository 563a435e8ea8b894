"""The lists on a sheet, as people and stat blocks write them: damage, resistances, saves, skills and slots."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from rules import limits
from rules.dice.notation import parse_amount
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import MOST_PARTS, Damage
from rules.games.fifth.model.terms import Condition, DamageType
from rules.model.record import Modifier, Name
from rules.parsing.values import means_nothing
from rules.refusal import Refusal, listing, quote

LONGEST = 400
_TYPED = re.compile(
    rf"[\s\[(]*(?<![a-z])({terms.ANY_DAMAGE_TYPE})\b(?: damage)?[\])]?(?:\s*(?:\+|,|\bplus\b|\band\b))?"
)
_MUNDANE = re.compile(r"non-? ?magic(?:al)?")
_ENERGY = "|".join(kind for kind in terms.DAMAGE_TYPES if kind not in terms.WEAPON_TYPES)
# A ward that holds only against a source which play does not tell apart.
_LIMITED = re.compile(rf"(?:{_ENERGY})(?: damage)? from |(?:{terms.ANY_DAMAGE_TYPE})(?: damage)? from spells")
_CONNECTIVES = {"and", "from", "damage", "attacks", "attack", "weapons", "that", "aren't", "not", "made", "with"}


class Ward(NamedTuple):
    """A resistance, an immunity or a vulnerability."""

    type: DamageType | Literal["spells"]
    mundane: bool = False  # only to attacks that are not magical
    unless: Literal["silvered", "adamantine"] | None = None

    def __str__(self) -> str:
        words = f"nonmagical {self.type}" if self.mundane else self.type
        return f"{words} unless {self.unless}" if self.unless else words


class Bonus(NamedTuple):
    """A save or a skill: its whole bonus, or none for plain proficiency."""

    name: Name
    value: Modifier | None = None

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value:+}"


class Wards(NamedTuple):
    damage: tuple[Ward, ...]
    conditions: tuple[Condition, ...]
    unread: tuple[str, ...]


def _normalise(text: str) -> str:
    if len(text) > LONGEST:
        raise Refusal(f"That can be at most {LONGEST} characters.")
    return " ".join(text.lower().replace("−", "-").replace("–", "-").replace("’", "'").split())


def split_damage(text: str) -> tuple[Damage, ...]:
    """'1d8+3', or with types: '1d8+3 slashing + 2d6 fire'. The dice are not yet checked."""
    *typed, rest = _TYPED.split(_normalise(text))
    pieces: list[tuple[str, str | None]] = list(zip(typed[::2], typed[1::2], strict=True))
    if rest.strip() or not pieces:
        pieces.append((rest, None))
    if len(pieces) > MOST_PARTS:
        raise Refusal(f"Damage can have at most {MOST_PARTS} types.")
    return tuple(Damage(re.sub(r" ?([-+]) ?", r"\1", dice.strip()), terms.damage_type(kind)) for dice, kind in pieces)


def read_damage(text: str) -> tuple[Damage, ...]:
    damage = split_damage(text)
    for part in damage:
        parse_amount(part.dice)
    return damage


def write_damage(damage: Iterable[Damage]) -> str:
    return " + ".join(map(str, damage))


def _is_a_bare_list(clause: str) -> bool:
    """Of single words, so that one that is not known cannot be a limit on the others."""
    return all(re.fullmatch(r"[^\W\d]+", item) for item in re.split(r",? and |,? & |, ?", clause.rstrip(".")))


def _wards_in(words: list[str], mundane: bool, unless: str | None) -> list[Ward]:
    types = [kind for kind in terms.DAMAGE_TYPES if kind in words]
    if mundane and not set(types) & set(terms.WEAPON_TYPES):
        types += terms.WEAPON_TYPES
    qualified = terms.WEAPON_TYPES if mundane else ()
    wards = [Ward(kind, True, unless) if kind in qualified else Ward(kind) for kind in types]  # type: ignore[arg-type]
    return [*wards, Ward("spells")] if "spells" in words else wards


def sort_wards(text: str) -> Wards:
    """What can be read of a list such as 'cold; piercing and slashing from nonmagical attacks', and what cannot."""
    damage: list[Ward] = []
    conditions: list[Condition] = []
    unread = []
    for clause in filter(None, (clause.strip() for clause in _normalise(text).split(";"))):
        if means_nothing(clause):
            continue
        mundane = bool(_MUNDANE.search(clause))
        words = re.findall(r"[^\s,./&]+", _MUNDANE.sub("", re.sub(r"\(from [^)]*\)", "", clause)))
        unless = next((metal for metal in ("silvered", "adamantine") if metal in words), None)
        known = {*terms.DAMAGE_TYPES, *map(str.lower, terms.CONDITIONS), *_CONNECTIVES, "spells", "unless", unless}
        strange = [word for word in words if word not in known]
        if strange and _is_a_bare_list(clause):
            unread += strange
        elif strange or (unless and not mundane) or _LIMITED.search(clause):
            unread.append(clause)
            continue
        damage += _wards_in(words, mundane, unless)
        conditions += [condition for condition in terms.CONDITIONS if condition.lower() in words]
    return Wards(tuple(dict.fromkeys(damage)), tuple(dict.fromkeys(conditions)), tuple(unread))


def read_immunities(text: str) -> Wards:
    wards = sort_wards(text)
    if wards.unread:
        raise Refusal(
            f"I can't read {quote(wards.unread[0])}. List damage types, like: fire, cold; nonmagical slashing."
        )
    return wards


def read_wards(text: str) -> tuple[Ward, ...]:
    wards = read_immunities(text)
    if wards.conditions:
        raise Refusal(f"{wards.conditions[0]} is a condition. List it under immunities.")
    return wards.damage


def write_wards(wards: Iterable[Ward], conditions: Iterable[str] = ()) -> str:
    groups: dict[Ward, list[str]] = {}
    for ward in wards:
        groups.setdefault(ward._replace(type="spells"), []).append(ward.type)
    clauses = [str(group).replace("spells", ", ".join(types)) for group, types in groups.items()]
    return "; ".join(filter(None, [*clauses, ", ".join(conditions).lower()]))


def _read_bonuses(text: str, meanings: Mapping[str, str], example: str) -> tuple[Bonus, ...]:
    text = _normalise(text).replace("_", " ")
    if means_nothing(text):
        return ()
    names = "|".join(sorted(meanings, key=len, reverse=True))
    entry = re.compile(rf"(?<![a-z])({names})(?![a-z])(?:[ :=]*([-+]? ?[0-9]{{1,3}})\b)?")
    if rest := re.sub(r"[,;/&.]|\band\b", " ", entry.sub("", text)).strip():
        known = listing(dict.fromkeys(meanings.values()), "or", 20)
        raise Refusal(f"{quote(rest)} is not {known}. Write them like: {example}.")
    found = {meanings[name]: int(value.replace(" ", "")) if value else None for name, value in entry.findall(text)}
    return tuple(Bonus(name, value) for name, value in found.items())


def read_saves(text: str) -> tuple[Bonus, ...]:
    meanings = {word.lower(): ability for word, ability in terms.ABILITY_WORDS.items()}
    return _read_bonuses(text, meanings, "str, con +6")


def read_skills(text: str) -> tuple[Bonus, ...]:
    return _read_bonuses(text, {skill: skill for skill in terms.SKILLS}, "perception, stealth +7")


def read_slots(text: str) -> tuple[int, ...]:
    if means_nothing(text):
        return ()
    numbers = re.split(r"[\s,/;]+", _normalise(text).strip(" ,/;"))
    ordinals = [terms.ordinal(level) for level in range(1, terms.HIGHEST_SLOT + 1)]
    by_level = dict(zip(numbers[1::2], numbers[::2], strict=False))
    if len(numbers) == 2 * len(by_level) and by_level.keys() <= set(ordinals):  # "4 1st, 2 3rd"
        numbers = [by_level.get(level, "0") for level in ordinals[: max(map(ordinals.index, by_level)) + 1]]
    if len(numbers) > terms.HIGHEST_SLOT or not all(re.fullmatch(r"[0-9]{1,2}", number) for number in numbers):
        raise Refusal(f"{quote(text)} is not a count for each level, from 1st to 9th at most. Write it like: 4 3 2.")
    return tuple(map(int, numbers))


class Ranges(NamedTuple):
    reach: int | None
    near: int | None
    far: int | None


def read_ranges(text: str) -> Ranges:
    """'10' is a reach, '80/320' a normal and a long range, and '5, 20/60' both."""
    plain = re.sub(r"reach|range|feet|ft\.?|\bor\b|[,;]", " ", _normalise(text))
    found = re.fullmatch(r" *(?:([0-9]{1,4})(?: +|$))?(?:([0-9]{1,4}) ?/ ?([0-9]{1,4}))? *", plain)
    if not found or not any(found.groups()) or int(found[2] or 0) > int(found[3] or limits.FEET):
        raise Refusal(f"{quote(text)} is not a reach (10), a normal and a long range (80/320), or both (5, 20/60).")
    return Ranges(*(None if feet is None else int(feet) for feet in found.groups()))


def write_ranges(reach: int | None, near: int | None, far: int | None) -> str:
    return ", ".join(filter(None, ["" if reach is None else str(reach), "" if near is None else f"{near}/{far}"]))
