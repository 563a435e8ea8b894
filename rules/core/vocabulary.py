"""Which of the phrases of `does` a game has: to suggest them, and to name the nearest to one that it lacks."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher, get_close_matches

from rules.core.system import System
from rules.model import does
from rules.model.rule import AddDamage, Immune
from rules.parsing.names import key, suggest
from rules.parsing.values import means_nothing
from rules.refusal import Meaning, Slip, quote

_NUMBER = re.compile(r"([-+−]?) ?(?<![d0-9])([0-9]{1,3})(?![d0-9])")
_SAME = {"bludgeoning": "crushing", "crushing": "bludgeoning"}
_MISSPELT = 0.74
_WITH_A_NUMBER = (
    "{} damage", "{} to attack", "{} defense", "{} armour", "{} melee damage", "{} ranged damage", "{} initiative",
    "{} to saves", "{} ft speed",
)  # fmt: skip
_FIXED = (
    "advantage on attacks", "disadvantage on attacks", "attackers have advantage", "attackers have disadvantage",
    "resists all damage", "+1d6 damage", "deals half damage", "loses turns", "helpless", "1d4 damage a turn",
    "heals 1d4 a turn", "advantage on saves", "disadvantage on saves", "advantage on Dex saves", "advantage on checks",
    "disadvantage on checks", "+d4 on attacks", "+d4 on saves", "half speed", "double speed", "one more attack",
    "no reactions", "immune to all damage", "vulnerable to all damage", "resists weapons",
    "resists nonmagical weapons", "advantage in melee",
)  # fmt: skip


def _effects(system: System) -> list[str]:
    return [key(effect.name) for effect in system.usual_effects]


def has(system: System, clause: does.Clause) -> bool:
    if not all(map(system.plays, clause.rules)):
        return False
    if clause.about is None:
        return True
    if any(isinstance(rule, Immune) for rule in clause.rules) and clause.about in _effects(system):
        return True
    if system.damage_types:
        return clause.about in system.damage_types.values()
    # Any word is a type here, so only what looks misspelt can be told from one.
    known = [*does.USUAL_TYPES, *_effects(system)]
    typed_dice = isinstance(clause.rules[0], AddDamage)
    return not typed_dice and (clause.about in known or not get_close_matches(clause.about, known, 1, _MISSPELT))


def _examples(system: System, typed: str) -> Iterator[str]:
    """With the number that was typed."""
    found = _NUMBER.search(typed)
    number = f"{'-' if found[1] in ('-', '−') else '+'}{found[2]}" if found else "+2"
    types = list(system.damage_types.values()) or does.USUAL_TYPES
    phrases = [
        *(phrase.format(number) for phrase in _WITH_A_NUMBER),
        *_FIXED[:5],
        *(f"{verb} {kind}" for verb in ("resists", "immune to", "vulnerable to") for kind in types),
        *_FIXED[5:],
        *(f"immune to {name}" for name in _effects(system)),
    ]
    return (phrase for phrase in phrases if (clause := does.clause_of(phrase)) and has(system, clause))


def suggestions(system: System, typed: str) -> list[str]:
    """For the last phrase of a list, which comes first if it is whole already."""
    head, _, last = typed[: does.LONGEST].rpartition(",")
    examples = list(_examples(system, last))
    clause = does.clause_of(last)
    found = [clause.words] if clause and has(system, clause) else []
    found += suggest(last, examples)
    return [f"{head}, {phrase}" if head else phrase for phrase in found or [_nearest(system, last)]]


def _nearest(system: System, phrase: str) -> str:
    words = " ".join(_SAME.get(word, word) if system.damage_types else word for word in phrase.lower().split())
    return max(_examples(system, phrase), key=lambda example: SequenceMatcher(None, words, example.lower()).ratio())


def require_known(system: System, typed: str | None, foreign: Collection[str] = ()) -> None:
    """`foreign` are the figures that whatever it is for does not have."""
    if typed is None or not typed.strip() or means_nothing(typed):
        return
    phrases, faults = list(does.phrases_in(typed)), {}
    for phrase in phrases:
        clause = does.clause_of(phrase)
        if clause is None:
            faults[phrase] = f"I don't know {quote(phrase)}."
        elif any(figure in foreign for figure in clause.figures):
            faults[phrase] = f"This effect cannot be {quote(phrase)}."
        elif not has(system, clause):
            faults[phrase] = f"There is no such thing as {quote(phrase)} in {system.title}."
    if not faults:
        return
    mended = {phrase: _nearest(system, phrase) for phrase in faults}
    first = next(iter(faults))
    rest = ", ".join(phrase for phrase in phrases if phrase not in faults)
    raise Slip(
        f"{faults[first]} The nearest is {quote(mended[first])}, and the option suggests others as you type.",
        Meaning(f"Use {', '.join(mended.values())}", {"does": ", ".join(mended.get(p, p) for p in phrases)}),
        Meaning("Leave it out" if len(faults) == 1 else "Leave those out", {"does": rest or None}),
    )
