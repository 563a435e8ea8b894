"""What befalls a target: the clause after 'or', 'On a failed save' or 'Failure:'."""

import re
from typing import Literal, NamedTuple

from rules import limits
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Damage, Infliction
from rules.games.fifth.model.terms import CreatureType, Size
from rules.games.fifth.stat_blocks.sentences.scanner import AMOUNT, DAMAGE, Scanner, amount_in, damage_in

_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_CONDITION = rf"\b({'|'.join(map(str.lower, terms.CONDITIONS))})\b"
_EACH_TURN = r"at the (?:start|end) of each of (?:its|the target's) turns"
_OWN = r"(?:its|the target's|the creature's|their)"
SIZE = rf"({'|'.join(terms.SIZES)}) or smaller"

_Also = Literal["drain", "drop", "kill"]


class Outcome(NamedTuple):
    damage: tuple[Damage, ...]
    inflicts: tuple[Infliction, ...]
    lasting: Infliction  # how long it lasts and what it does each turn, under no name yet
    also: _Also | None
    understood: bool


def size_in(text: str) -> Size | None:
    found = re.search(SIZE, text)
    return next((size for size in terms.SIZES if found and size == found[1]), None)


def types_in(text: str) -> tuple[CreatureType, ...]:
    return tuple(kind for kind in terms.CREATURE_TYPES if re.search(rf"\b{kind}s?\b", text))


def take_duration(clause: Scanner, lasting: Infliction) -> Infliction:
    if found := clause.take(r"\bfor (\d{1,4}) (round|minute|hour|day)s?"):
        rounds = int(found[1]) * _ROUNDS_IN[found[2]]
        return lasting.but(rounds=rounds if 1 <= rounds <= limits.ROUNDS else None)
    if clause.take(rf"until the (?:start|end) of {_OWN} next turn"):
        return lasting.but(rounds=1)
    if found := clause.take(r"until the (start|end) of [\w' -]{1,50}? next turn"):
        return lasting.but(rounds=1, until="caster" if found[1] == "start" else "caster's end")
    return lasting


def read_outcome(text: str) -> Outcome:
    clause = Scanner(text)
    lasting = take_duration(clause, Infliction(name=""))
    if found := clause.take(rf"{DAMAGE} {_EACH_TURN}") or clause.take(rf"{_EACH_TURN}, [\w ]{{1,20}} takes {DAMAGE}"):
        lasting = lasting.but(damage=(damage_in(found),))
    elif found := clause.take(rf"loses? {AMOUNT} hit points {_EACH_TURN}(?: due to [\w ]+)?"):
        lasting = lasting.but(damage=(Damage(amount_in(found)),))
    if clause.take(r"can't regain hit points"):
        lasting = lasting.but(festers=True)
    if clause.take(r"(?:or )?until it takes damage(?: or [\w ]+ awake)?"):
        lasting = lasting.but(fragile=True)
    also: _Also | None = None
    if clause.take(
        r"hit point maximum (?:is reduced|reduced|decreases) by an amount equal to the (?:\w+ )?damage taken"
    ):
        also = "drain"
    elif clause.take(r"^drops? to 0 hit points$"):
        also = "drop"
    elif clause.take(r"^die$"):
        also = "kill"
    escape = clause.take(r"\(escape dc (\d\d?)\)")
    tied = clause.take(r"until (?:the|this) grapple ends")
    # What hangs on a further condition or moment is not ours to guess at.
    doubtful = clause.take(r"\b(?:if|unless|when|whenever|until|for every|at the (?:start|end)|can't|can|isn't)\b.*")
    damage = clause.take_damage()
    inflicts: list[Infliction] = []
    while found := clause.take(_CONDITION):
        if inflicts and (tied or lasting.rounds or escape) and "prone" not in (found[1], inflicts[0].name.lower()):
            inflicts.append(Infliction(name=found[1].title(), tied=inflicts[0].name))
        elif found[1] == "prone":
            inflicts.append(Infliction(name="Prone"))
        else:
            inflicts.append(lasting.but(name=found[1].title(), escape=int(escape[1]) or None if escape else None))
    clause.take(r"by webbing|from (?:one of|all|both) (?:\w+ )?\w+s\b")
    return Outcome(damage, tuple(inflicts), lasting, also, clause.spent and not doubtful)
