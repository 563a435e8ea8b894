"""The rules that a fighter is under, from their effects, traits and state. `model.effects` has the rules themselves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from rules.core import effects
from rules.core.play import Play
from rules.core.view import is_secret, public_name
from rules.dice import Part, Parts
from rules.games.fifth import library
from rules.games.fifth.combat.state import sheet_of, traits_of, turn_of
from rules.games.fifth.model import effects as entries
from rules.games.fifth.model import traits as trait_entries
from rules.games.fifth.model.marks import Mark
from rules.model.fight import SECRET_MARK, Effect, Fighter
from rules.model.rule import Add, AddDamage, Cancel, Edge, End, Forbid, Immune, Moment, Retort, Rule, Scale

R = TypeVar("R", bound=Rule, covariant=True)
# One that is slow to settle, or that depends on the rule's effect, is a function of that effect.
Fact = bool | Callable[[Any], bool]
Facts = Mapping[str, Fact]
NO_FACTS: Facts = MappingProxyType({})
_CACHED = 512


class Later(Mapping[str, Fact]):
    """Facts that are gathered only if a rule asks for one."""

    def __init__(self, gather: Callable[[], Facts]) -> None:
        self._gather = gather

    @cached_property
    def _facts(self) -> Facts:
        return self._gather()

    def __getitem__(self, name: str) -> Fact:
        return self._facts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)


class Active(NamedTuple, Generic[R]):
    """A rule, and what it belongs to."""

    rule: R
    name: str
    effect: Effect | None = None

    def told(self, name: str = "") -> str:
        """What a card calls it."""
        if self.effect and is_secret(self.effect):
            return public_name(self.effect)
        return self.rule.label or name or self.name

    def term(self, value: int) -> Part:
        return Part(SECRET_MARK + self.name if self.effect and is_secret(self.effect) else self.name, value)

    @property
    def source(self) -> int | None:
        return self.effect.caster if self.effect else None

    def holds(self, facts: Facts) -> bool:
        for name in self.rule.when:
            if not self._is_so(facts.get(name, False)):
                return False
        return not (self.rule.unless and any(self._is_so(facts.get(name, False)) for name in self.rule.unless))

    def _is_so(self, fact: Fact) -> bool:
        return fact(self.effect) if callable(fact) else fact


def rules_of(effect: Effect) -> list[Rule]:
    rules = [*effect.rules, *(entries.HELPLESS if Forbid("defense") in effect.rules else ())]
    mark = effect.own if isinstance(effect.own, Mark) else None
    if entry := entry_of(effect):
        level = mark.degree if mark and mark.degree else 1
        rules += [*entry.rules, *(rule for added in entry.levels[:level] for rule in added)]
    if mark and mark.adds:  # these dice serve even a spell that was changed, and so lacks the rest of its entry
        listed = entries.SPELLS.get(library.spell_named(mark.cause or effect.name) or "", entries.Entry([])).rules
        rules = [rule for rule in rules if not isinstance(rule, AddDamage | Retort)]
        rules += [replace(rule, dice=mark.adds) for rule in listed if isinstance(rule, AddDamage | Retort)]
    return rules + entries.of_terms(mark.terms) if mark else rules


def entry_of(effect: Effect) -> entries.Entry | None:
    """A condition's name is enough. A spell's may be on an effect with figures of its own."""
    if isinstance(effect.own, Mark) and effect.own.swayed and effect.name in entries.SPELLS:
        return entries.SPELLS[effect.name]
    if isinstance(effect.own, Mark) and effect.name in entries.STATES:
        return entries.STATES[effect.name]
    return entries.CONDITIONS.get(effect.name)


def _of_features(fighter: Fighter, borne: list[Active[Rule]]) -> list[Active[Rule]]:
    """A rule is left out if its `unless` names an effect that they have, or their state."""
    features, effects = sheet_of(fighter).features, {effect.name: effect for effect in fighter.effects}
    states = set(effects)
    if is_unconscious(fighter):
        states.add("unconscious")
    if fighter.status != "up" or any(active.rule == Forbid("action") for active in borne):
        states.add("incapacitated")
    found: list[Active[Rule]] = [Active(rule, name) for name, rule in features.rules]
    for name, during in features.during:
        if effect := effects.get(during.effect):
            found += [Active(rule, name, effect) for rule in during.rules]
    return [active for active in found if states.isdisjoint(active.rule.unless)]


def _gather(fighter: Fighter) -> Iterator[Active[Rule]]:
    states = entries.FALLEN if fighter.status == "down" else {}
    borne = [Active(rule, effect.name, effect) for effect in fighter.effects for rule in rules_of(effect)]
    if sheet_of(fighter).features.names:
        borne += _of_features(fighter, borne)
    if turn_of(fighter).dodging and fighter.standing:
        hindrances = Forbid("action"), Scale("speed", 0)
        states = {} if any(active.rule in hindrances for active in borne) else entries.DODGING
    traits = trait_entries.of(traits_of(fighter), fighter.effects)
    cancelled = {(active.rule.at, active.rule.name) for active in borne if isinstance(active.rule, Cancel)}
    yield from (active for active in borne if (active.rule.at, active.name) not in cancelled)
    yield from (Active(rule, name) for name, rules in (traits | states).items() for rule in rules)


_Index = dict[Moment, list[Active[Any]]]
_INDEXES: dict[object, tuple[_Index, object]] = {}


def on(fighter: Fighter) -> _Index:
    """All their rules, by moment. Most moments have none, which is worth asking ahead of a run of `find`."""
    # An attack asks many times, and a fighter changes far more often than their effects do.
    state: Any = fighter  # narrowing its sheet and its kit would double the cost of this
    key = id(state.effects), id(state.sheet), state.status, state.kit.turn.dodging
    known = _INDEXES.get(key)
    if known is None:
        index: _Index = {}
        for active in _gather(fighter):
            index.setdefault(active.rule.at, []).append(active)
        if len(_INDEXES) >= _CACHED:
            _INDEXES.clear()
        known = _INDEXES[key] = index, (state.effects, state.sheet)  # held, so that the ids stay theirs
    return known[0]


def find(fighter: Fighter, kind: type[R], at: Moment, facts: Facts = NO_FACTS) -> Sequence[Active[R]]:
    """The rules of this kind that hold at this moment."""
    listed = on(fighter).get(at)
    return [active for active in listed if type(active.rule) is kind and active.holds(facts)] if listed else ()


def every(fighter: Fighter, kind: type[R], at: Moment) -> Sequence[Active[R]]:
    """Whether they hold or not."""
    listed = on(fighter).get(at)
    return [active for active in listed if type(active.rule) is kind] if listed else ()


def terms(fighter: Fighter, at: Moment, facts: Facts = NO_FACTS, sign: int = 1) -> Parts:
    found = find(fighter, Add, at, facts)
    return tuple(active.term(sign * active.rule.amount) for active in found) if found else ()


def forbidden_by(fighter: Fighter, at: Moment, facts: Facts = NO_FACTS) -> str | None:
    found = find(fighter, Forbid, at, facts)
    return found[0].told() if found else None


def incapacitated_by(fighter: Fighter) -> str | None:
    if fighter.status != "up":
        return fighter.status
    return forbidden_by(fighter, "action") if fighter.effects else None


def is_unconscious(fighter: Fighter) -> bool:
    return fighter.status != "up" or any(effect.name in entries.FALLEN for effect in fighter.effects)


def is_dodging(fighter: Fighter) -> bool:
    """And free to."""
    return any(active.name in entries.DODGING and not active.effect for active in find(fighter, Edge, "attacked"))


def is_immune(fighter: Fighter, to: str) -> bool:
    """To an effect, or to a way in which spells arrive."""
    granted = [active.rule.to for active in find(fighter, Immune, "affliction")]
    return to in sheet_of(fighter).condition_immunities or to in granted


def bears(fighter: Fighter, name: str) -> Effect | None:
    """The condition or the listed spell's effect of this name."""
    return next((effect for effect in fighter.effects if effect.name == name and entry_of(effect)), None)


def outlasting(fighter: Fighter, at: Moment, facts: Facts = NO_FACTS) -> tuple[Effect, ...]:
    """The effects that this moment does not end."""
    ending = [active.effect for active in find(fighter, End, at, facts)]
    return tuple(effect for effect in fighter.effects if effect not in ending) if ending else fighter.effects


def use_up(play: Play, fighter: Fighter, at: Moment, facts: Facts = NO_FACTS) -> None:
    """Ends effects in silence, as when a roll's own line has named them."""
    if fighter.effects and find(fighter, End, at, facts):
        play.change(fighter, effects=outlasting(play.current(fighter), at, facts))


def end(play: Play, fighter: Fighter, at: Moment, facts: Facts = NO_FACTS) -> None:
    if fighter.effects and find(fighter, End, at, facts):
        kept = outlasting(play.current(fighter), at, facts)
        effects.end(play, fighter, lambda effect: effect not in kept)
