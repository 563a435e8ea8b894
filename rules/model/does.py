"""What an effect does, in words: "+2 damage, resists slashing". The words are stored, and read into rules."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, NamedTuple

from rules import limits
from rules.dice.notation import parse_open_amount
from rules.model.record import on_upload
from rules.model.rule import DOWN, UP, Add, AddDamage, AddDie, Edge, Forbid, Immune, Moment, Resist, Rule, Scale
from rules.parsing.values import means_nothing, whole
from rules.refusal import Refusal, quote

LONGEST = 200
ALL = "all damage"
WEAPON_TYPES = ("slashing", "piercing", "crushing", "bludgeoning")
USUAL_TYPES = ("fire", "cold", "poison", "lightning", "acid", *WEAPON_TYPES)
_KNOWN_TYPES = (*USUAL_TYPES, "thunder", "force", "necrotic", "radiant", "psychic")
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

_NUMBER = r"([-+] ?[0-9]{1,3})%?"
_TO = "(?:to |on )?(?:all )?"
_SAVES = rf"(?:({'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _ABILITIES)}|death) )?(?:saves?|saving throws?)"
_ATTACKS = "(?:attacks?|attack rolls?|hit|combat rolls)"
_TYPE = r"(all|everything|(?!damage\b)[^\W\d_]{2,30})(?: damage)?"


class Clause(NamedTuple):
    """One phrase. It gives rules, or else figures, which have options of their own and are kept in those."""

    words: str  # as cards print it
    rules: tuple[Rule, ...] = ()
    helps: bool = True
    figures: Mapping[str, object] = MappingProxyType({})
    about: str | None = None  # the type of damage, or the effect, that it names


class UnknownPhrase(Refusal):
    def __init__(self, phrase: str) -> None:
        super().__init__(f"I don't know {quote(phrase)}. Give phrases such as +2 damage, with commas between.")


def _number(typed: str) -> int:
    return int(typed.replace(" ", ""))


def _figure(words: str, **figures: object) -> Clause:
    return Clause(words, figures=figures)


def _added(typed: str, words: str, at: Moment, fact: str | None = None) -> Clause:
    amount = _number(typed)
    return Clause(f"{amount:+} {words}", (Add(at, amount, **_given(fact)),), amount >= 0)  # type: ignore[arg-type]


def _given(fact: str | None) -> dict[str, tuple[str, ...]]:
    if fact == "ranged":
        return {"unless": ("melee",)}
    return {"when": (fact,)} if fact else {}


def _ability(typed: str | None) -> str | None:
    return typed if typed in (None, "death") else str(typed)[:3]


def _saves(typed: str | None) -> str:
    ability = _ability(typed)
    return f"{ability if ability == 'death' else ability.title()} saves" if ability else "saves"


def _edge(word: str, words: str, at: Moment, fact: str | None = None) -> Clause:
    sign = UP if word == "advantage" else DOWN
    return Clause(words, (Edge(at, sign, when=(fact,) if fact else ()),), (sign == UP) != (at == "attacked"))


def _die(sign: str, sides: str, at: Moment) -> Clause:
    return Clause(f"{sign}d{sides} on {at}s", (AddDie(at, int(sign + sides)),), sign == "+")


def _more_dice(count: str | None, sides: str, kind: str | None) -> Clause:
    dice = f"{count or 1}d{sides}"
    manner, kind = (kind, None) if kind in ("melee", "ranged") else (None, kind)
    rule = AddDamage("damage", ((dice, kind),), **_given(manner))  # type: ignore[arg-type]
    return Clause(" ".join(filter(None, [f"+{dice}", manner, kind, "damage"])), (rule,), about=kind)


def _type(word: str) -> str | None:
    return None if word in ("all", "everything") else word


def _resists(word: str) -> Clause:
    kind = _type(word)
    return Clause(f"resists {kind or ALL}", (Resist("damage taken", kind),), about=kind)


def _resists_weapons(nonmagical: str | None) -> Clause:
    rules = (Resist("damage taken", kind, when=("nonmagical",) if nonmagical else ()) for kind in WEAPON_TYPES)
    return Clause(f"resists {nonmagical or ''}weapons", tuple(rules))


def _immune(word: str) -> Clause:
    if (kind := _type(word)) is None:
        return Clause(f"immune to {ALL}", (Immune("damage taken", ALL),))
    return Clause(f"immune to {kind}", (Immune("damage taken", kind), Immune("affliction", kind.title())), about=kind)


def _vulnerable(word: str) -> Clause:
    kind = _type(word)
    rule = Scale("damage taken", 2, when=(kind,) if kind else ())
    return Clause(f"vulnerable to {kind or ALL}", (rule,), helps=False, about=kind)


def _each_turn(words: str, figure: str, amount: str) -> Clause:
    parse_open_amount(amount)
    return _figure(words, **{figure: amount})


def _rounds(count: str) -> Clause:
    return _figure(f"{count} rounds", rounds=whole(1, limits.ROUNDS)(count))


# Each pattern, and what makes a clause of its groups.
_PHRASES: dict[str, Callable[..., Clause]] = {
    f"{_NUMBER} {_TO}{_ATTACKS}": lambda n: _figure(f"{n} to attack", modifier=_number(n)),
    f"{_NUMBER} {_TO}(?:defen[sc]e|ac)": lambda n: _figure(f"{n} defense", defense=_number(n)),
    f"{_NUMBER} {_TO}armou?r": lambda n: _figure(f"{n} armour", armour=_number(n)),
    "loses (?:its |their )?turns?": lambda: _figure("loses turns", skip=True),
    "helpless": lambda: _figure("helpless", helpless=True),
    "hidden": lambda: _figure("hidden", hidden=True),
    "sustained|concentration": lambda: _figure("sustained", sustained=True),
    "(?:for )?([0-9]{1,4}) (?:rounds?|turns?)": _rounds,
    "until cured": lambda: _figure("until cured", rounds=None),
    r"(?:heals|regains) (\S+)(?: hp| dp| life)? (?:a|each|per) (?:turn|round)": lambda amount: _each_turn(
        f"heals {amount} a turn", "turn_heal", amount
    ),
    r"([0-9d]\S*(?: [a-z]+)??) damage (?:a|each|per) (?:turn|round)": lambda amount: _each_turn(
        f"{amount} damage a turn", "turn_damage", amount
    ),
    f"{_NUMBER} {_TO}initiative": lambda n: _added(n, "initiative", "initiative"),
    f"{_NUMBER} {_TO}(?:(melee|ranged) )?(?:damage|dmg)": lambda n, manner: _added(
        n, f"{manner} damage" if manner else "damage", "damage", manner
    ),
    r"\+ ?(10|[1-9])?d(20|12|10|[2-8]) (?:to |on )?(?:([a-z]{2,30}) )?damage": _more_dice,
    "(?:deals )?half damage": lambda: Clause("deals half damage", (Scale("damage", 0.5),), helps=False),
    "(?:resists?|resistan(?:t|ce) to) (nonmagical )?weapons": _resists_weapons,
    f"(?:resists?|resistan(?:t|ce) to|resistance) {_TYPE}": _resists,
    f"immun(?:e|ity)(?: to)? {_TYPE}": _immune,
    f"vulnerab(?:le|ility)(?: to)? {_TYPE}": _vulnerable,
    f"((?:dis)?advantage) {_TO}{_ATTACKS}": lambda edge: _edge(edge, f"{edge} on attacks", "attack"),
    "((?:dis)?advantage) (?:in melee|on melee attacks)": lambda edge: _edge(
        edge, f"{edge} in melee", "attack", "melee"
    ),
    "attackers have ((?:dis)?advantage)": lambda edge: _edge(edge, f"attackers have {edge}", "attacked"),
    f"((?:dis)?advantage) {_TO}{_SAVES}": lambda edge, ability: _edge(
        edge, f"{edge} on {_saves(ability)}", "save", _ability(ability)
    ),
    f"((?:dis)?advantage) {_TO}(?:ability )?checks": lambda edge: _edge(edge, f"{edge} on checks", "check"),
    f"{_NUMBER} {_TO}{_SAVES}": lambda n, ability: _added(n, f"to {_saves(ability)}", "save", _ability(ability)),
    f"([-+]) ?1?d(12|10|[468]) {_TO}{_ATTACKS}": lambda sign, sides: _die(sign, sides, "attack"),
    f"([-+]) ?1?d(12|10|[468]) {_TO}(?:saves?|saving throws?)": lambda sign, sides: _die(sign, sides, "save"),
    f"{_NUMBER} (?:ft |feet )?{_TO}speed": lambda n: _added(n, "ft speed", "speed"),
    "half speed": lambda: Clause("half speed", (Scale("speed", 0.5),), helps=False),
    "double speed": lambda: Clause("double speed", (Scale("speed", 2),)),
    "one more attack": lambda: Clause("one more attack", (Add("attacks a turn", 1),)),
    "no reactions": lambda: Clause("no reactions", (Forbid("reaction"),), helps=False),
}


def clause_of(phrase: str) -> Clause | None:
    words = " ".join(phrase.lower().replace("−", "-").replace("–", "-").split())
    for pattern, make in _PHRASES.items():
        if found := re.fullmatch(pattern, words):
            return make(*found.groups())
    return None


def phrases_in(typed: str) -> Iterator[str]:
    """Each made whole: "resists fire and cold" is two."""
    if len(typed) > LONGEST:
        raise Refusal(f"What an effect does can be at most {LONGEST} characters. Give some of it to a second effect.")
    before: list[str] = []
    for piece in filter(str.strip, re.split(r"[,;·]|\band\b", typed.strip().removesuffix("."), flags=re.IGNORECASE)):
        phrase = " ".join(piece.split())
        if not clause_of(phrase):
            phrase = _carried_on(before, phrase) or phrase
        before = phrase.split()
        yield phrase


def _carried_on(before: Sequence[str], phrase: str) -> str | None:
    for count in range(len(before) - 1, 0, -1):
        whole_phrase = " ".join([*before[:count], phrase])
        if (clause := clause_of(whole_phrase)) and clause.about in (None, *_KNOWN_TYPES):
            return whole_phrase
    return None


@lru_cache(maxsize=512)
def clauses(does: str | None) -> tuple[Clause, ...]:
    if does is None or means_nothing(does):
        return ()
    found = {}
    for phrase in phrases_in(does):
        if (clause := clause_of(phrase)) is None:
            raise UnknownPhrase(phrase)
        found[clause.words] = clause
    return tuple(found.values())


def tidy(typed: str) -> str | None:
    """In the words that cards print."""
    words = ", ".join(clause.words for clause in clauses(typed))
    clauses(words)  # they can be longer than what was typed
    return words or None


def as_values(typed: str | None) -> dict[str, object]:
    """The figures that it gives, by a spell's options, and under "does" the phrases that are left."""
    given = clauses(typed)
    figures = {option: value for clause in given for option, value in clause.figures.items()}
    return figures | {"does": tidy(", ".join(clause.words for clause in given if clause.rules))}


@lru_cache(maxsize=512)
def rules_in(does: str | None) -> tuple[Rule, ...]:
    return tuple(rule for clause in clauses(does) for rule in clause.rules)


def printed(does: str | None) -> list[str]:
    return [clause.words.replace("-", "−") for clause in clauses(does)]


def _without_figures(does: str) -> str:
    if figure := next((clause for clause in clauses(does) if clause.figures), None):
        raise Refusal(f"{quote(figure.words)} has a key of its own")
    if (words := tidy(does)) is None:
        raise Refusal("it must have a phrase, or be null")
    return words


Does = Annotated[str, on_upload(_without_figures)]
