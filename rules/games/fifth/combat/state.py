"""A fighter, as this game sees one."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from rules.core import attacks
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.dice import Parts
from rules.games.fifth.model.events import Remark, Remarked
from rules.games.fifth.model.kit import FifthKit, Turn
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.monster import Monster
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Effect, Fighter
from rules.model.spell import Spell

_NO_TRAITS = Monster()


# An attack asks for these well over a hundred times.
sheet_of: Callable[[Fighter], FifthSheet] = attrgetter("sheet")
kit_of: Callable[[Fighter], FifthKit] = attrgetter("kit")
turn_of: Callable[[Fighter], Turn] = attrgetter("kit.turn")


def traits_of(fighter: Fighter) -> Monster:
    return sheet_of(fighter).monster or _NO_TRAITS


def own(spell: Spell) -> FifthSpell:
    assert isinstance(spell, FifthSpell)
    return spell


def marks_on(fighter: Fighter) -> Iterator[tuple[Effect, Mark]]:
    return ((effect, effect.own) for effect in fighter.effects if isinstance(effect.own, Mark))


def with_turn(fighter: Fighter, turn: Turn) -> Fighter:
    """As they would be, for reckoning with."""
    return fighter.but(kit=kit_of(fighter).but(turn=turn))


def change_kit(play: Play, fighter: Fighter, **changes: object) -> Fighter:
    return play.change(fighter, kit=kit_of(play.current(fighter)).but(**changes))


def change_turn(play: Play, fighter: Fighter, **changes: object) -> Fighter:
    kit = kit_of(play.current(fighter))
    return play.change(fighter, kit=kit.but(turn=kit.turn.but(**changes)))


def change_mark(play: Play, bearer: Fighter, effect: Effect, mark: Mark) -> None:
    play.change(bearer, effects=tuple(e.but(own=mark) if e is effect else e for e in play.current(bearer).effects))


def spend_slot(play: Play, caster: Fighter, level: int, count: int = 1) -> None:
    """Less than none is given back."""
    slots = kit_of(play.current(caster)).slots
    spent = [sum(slots[n : n + 1]) + count * (n + 1 == level) for n in range(len(sheet_of(caster).slots))]
    change_kit(play, caster, slots=tuple(max(0, number) for number in spent))


def strike_with(play: Play, fighter: Fighter, weapon: int | None, target: Fighter, occasion: str) -> None:
    """An attack beyond their action's. The weapon that was in hand stays so, unless it went with a beast's shape."""
    before = play.current(fighter)
    attacks.strike(play, play.change(before, weapon=weapon), play.current(target), Blow(free=True, occasion=occasion))
    if play.current(before).sheet is before.sheet:
        play.change(before, weapon=before.weapon)


def on_autopilot(play: Play) -> bool:
    """Rather than by hand, or by an order."""
    return play.automatic in ("autopilot", "away", "deadline")


def remark(fighter: Fighter, what: Remark, name: str = "", number: int = 0, parts: Parts = ()) -> Remarked:
    return Remarked(who=who(fighter), what=what, name=name, number=number, parts=parts)


def dies_at_zero(fighter: Fighter) -> bool:
    return sheet_of(fighter).monster is not None and not fighter.player


def is_dying(fighter: Fighter) -> bool:
    return fighter.status == "down" and not kit_of(fighter).stable and not dies_at_zero(fighter)


def is_bloodied(fighter: Fighter) -> bool:
    return 2 * fighter.life <= fighter.max_life


def endurance(fighter: Fighter) -> int:
    """The damage that would drop them."""
    kit = kit_of(fighter)
    return fighter.life + kit.temporary + kit.borrowed


def has_begun(fighter: Fighter) -> bool:
    turn = turn_of(fighter)
    return bool(turn.acted or turn.bonus or turn.made or fighter.moved)
