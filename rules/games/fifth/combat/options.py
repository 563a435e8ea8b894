"""Features that are chosen once a roll is seen. Each is put as a question, the lowest cost first."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.core.play import Play
from rules.core.reactions import asking
from rules.core.view import in_sight
from rules.games.fifth.combat import active, economy, pools, space
from rules.games.fifth.combat.active import Active, Facts
from rules.games.fifth.combat.state import change_turn, marks_on, on_autopilot, spend_slot
from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Option
from rules.model.events import Working
from rules.model.fight import Fighter
from rules.model.rule import Moment, Rule

Helps = Callable[[Rule], bool]


class Taken(NamedTuple):
    name: str
    rules: tuple[Rule, ...]
    note: str  # for the card: what it was, and what is left


def any_rule(_: Rule) -> bool:
    return True


def offer(
    play: Play,
    fighter: Fighter,
    at: Moment,
    facts: Facts,
    text: str,
    working: Sequence[Working],
    helps: Helps = any_rule,
) -> Iterator[Taken]:
    """A question for each feature that could help. Each is paid for before the next is asked."""
    return _offer(play, fighter, active.find(play.current(fighter), Option, at, facts), text, working, helps)


def _offer(
    play: Play, fighter: Fighter, found: Sequence[Active[Option]], text: str, working: Sequence[Working], helps: Helps
) -> Iterator[Taken]:
    for name in dict.fromkeys(option.name for option in found):
        fighter = play.current(fighter)
        ways = [o for o in found if o.name == name and _is_possible(play, fighter, o.rule) and helps(o.rule.then[0])]
        if way := ways and _chosen(play, fighter, ways, text, working):
            yield Taken(name, way.rule.then, _pay(play, fighter, way))


def offer_nearby(
    play: Play, ally: Fighter, at: Moment, facts: Facts, text: str, working: Sequence[Working], helps: Helps
) -> Iterator[Taken]:
    """To those of this one's friends who are near enough."""
    for friend in play.fight.fighters:
        if friend.side != ally.side or friend.id == ally.id or not in_sight(friend):
            continue
        found = active.find(friend, Option, at, facts)
        near = [option for option in found if space.within(play.fight, friend, ally, option.rule.feet)]
        for taken in _offer(play, friend, near, text, working, helps):
            yield taken._replace(note=f"{friend.name}'s {taken.note}")


def _is_possible(play: Play, fighter: Fighter, option: Option) -> bool:
    if option.reaction and (play.table.settings.reactions == "off" or not economy.can_react(play.fight, fighter)):
        return False
    if option.slot and economy.lowest_slot(fighter, option.slot) != option.slot:
        return False
    return not option.pool or pools.left(fighter, option.pool) >= option.cost


def _label(fighter: Fighter, way: Active[Option]) -> str:
    option = way.rule
    if option.slot:
        return f"{way.name} ({terms.ordinal(option.slot)}-level slot)"
    if option.pool:
        left = pools.left(fighter, option.pool)
        return (
            f"{way.name} ({left} left)"
            if option.pool == way.name
            else f"{way.name} ({option.cost} of {left} {option.pool})"
        )
    return f"{way.name} ({option.note})" if option.note else way.name


def _chosen(
    play: Play, fighter: Fighter, ways: list[Active[Option]], text: str, working: Sequence[Working]
) -> Active[Option] | None:
    """On a turn that they are not playing by hand, nobody is asked."""
    name, own_turn = ways[0].name, fighter.turn == "up"
    if not ways[0].effect and any(effect.name == name for effect in fighter.effects):  # it was chosen beforehand
        slot = next((mark.slot for effect, mark in marks_on(fighter) if effect.name == name), None)
        play.change(fighter, effects=tuple(effect for effect in fighter.effects if effect.name != name))
        return next((way for way in ways if way.rule.slot == slot), ways[0])
    if own_turn and play.automatic:
        standing = play.table.reaction_use(fighter, name)
        return ways[0] if standing == "always" or (standing == "ask" and on_autopilot(play)) else None
    by_label = {_label(fighter, way): way for way in ways}
    sparing = play.table.settings.reactions == "off" or (own_turn and play.answered is None)  # as in a declaration
    label = asking.choose(play, fighter, text, dict.fromkeys(by_label, name), working, own_turn, sparing)
    return by_label[label] if label else None


def _pay(play: Play, fighter: Fighter, way: Active[Option]) -> str:
    option, costs = way.rule, []
    if option.reaction:
        change_turn(play, fighter, reacted=True)
        costs.append("reaction")
    if option.slot:
        spend_slot(play, fighter, option.slot)
        left = economy.slots_left(play.current(fighter))[option.slot - 1]
        costs.append(f"{terms.ordinal(option.slot)}-level slot" + (f", {left} left" if fighter.player else ""))
    if option.pool:
        pools.spend(play, fighter, option.pool, option.cost)
        left = pools.left(play.current(fighter), option.pool)
        costs += [f"{left} left" if option.pool == way.name else f"{left} {option.pool} left"] if fighter.player else []
    if way.effect:  # it was given for one use
        play.change(fighter, effects=tuple(e for e in play.current(fighter).effects if e.name != way.effect.name))
    said = ", ".join(filter(None, [option.note, *costs]))
    return f"{way.name}: {said}" if said else way.name
