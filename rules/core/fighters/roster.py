"""Bringing fighters in, under names that are unique and give no hidden fighter away."""

import re
from collections.abc import Callable, Iterable

from rules import limits
from rules.core.fighters import characters
from rules.core.flow import turns
from rules.core.movement import placement
from rules.core.play import Play, who
from rules.core.view import View, in_sight
from rules.model.events import Corrected, Event, Joined
from rules.model.fight import Fighter, Origin
from rules.model.sheet import Sheet
from rules.parsing.names import alike, guises
from rules.parsing.squares import read_square
from rules.refusal import Refusal, counted

_NUMBERED = re.compile(r"(.+?) ([0-9]{1,4})")


def _numbered(stem: str, number: int) -> str:
    return f"{stem[: limits.NAME - len(str(number)) - 1].rstrip()} {number}"


def free_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Several are numbered from 1, and a later namesake or look-alike gets the next number."""
    names = list(taken)
    used = frozenset().union(*map(guises, names))

    def is_taken(wanted: str) -> bool:
        return not used.isdisjoint(guises(wanted))

    if count == 1 and is_taken(name) and (ending := _NUMBERED.fullmatch(name)):
        name = ending[1]
    numbers = [int(found[2]) for other in names if (found := _NUMBERED.fullmatch(other))]
    highest = max((n for n in numbers if is_taken(_numbered(name, n))), default=int(is_taken(name)))
    if count == 1 and not highest:
        return [name]
    following = (_numbered(name, highest + n) for n in range(1, count + len(names) + 1))
    return [candidate for candidate in following if not is_taken(candidate)][:count]


def require_no_namesake(seen: View, fighter: Fighter, name: str) -> None:
    for other in seen.fighters:
        if other.id != fighter.id and alike(other.name, name):
            raise Refusal(f"Another fighter is already called {other.name}. Choose a different name.")


def make_way(play: Play, names: list[str]) -> None:
    """A hidden fighter gives up a name that a visible one needs, so that nobody is numbered around them."""
    for fighter in play.fight.fighters:
        if not in_sight(fighter) and any(alike(fighter.name, name) for name in names):
            [name] = free_names(fighter.name, 1, [*names, *(f.name for f in play.fight.fighters)])
            play.emit(Corrected(who=who(fighter), what="name", value=name))
            play.change(fighter, name=name)


def recruit(play: Play, sheet: Sheet, side: str, **details: object) -> Fighter:
    """A fighter fresh from a sheet, not yet in the fight."""
    fighter = Fighter(
        id=play.table.next_id,
        name=sheet.name,
        side=side,
        life=sheet.life,
        max_life=sheet.life,
        position=play.fight.starting_position(side),
        sheet=sheet,
        kit=sheet.new_kit(),
        weapon=0 if sheet.weapons else None,
    )
    play.change_table(next_id=fighter.id + 1)
    return fighter.but(**details)


def enlist(
    play: Play,
    sheet: Sheet,
    side: str,
    *,
    name: str,
    count: int = 1,
    player: int | None = None,
    hidden: bool = False,
    initiative: int | None = None,
    position: int | None = None,
    square: str | None = None,
    planned: bool = False,
    together: bool = False,
    fixed: bool = False,
    origin: Origin | None = None,
    life: int | None = None,
) -> None:
    """With a `life`, they have just that, whatever their sheet says or their game would roll."""
    if sheet.system != play.system.key:
        raise Refusal(f"{sheet.name} is a sheet for another game, and this fight is in {play.system.title}.")
    require_room(play, count)
    placement.require_line(play, position)
    position = position if play.system.has_line else None
    names = free_names(name, count, (f.name for f in (play.fight if hidden else play.public).fighters))
    make_way(play, names)
    wanted = None
    pack = play.table.next_id if together else None
    for own_name in names:
        fighter = recruit(play, sheet, side, name=own_name, player=player, hidden=hidden, initiative=initiative)
        if life is not None:
            fighter = fighter.but(life=life, max_life=life)
        if position is not None:
            fighter = fighter.but(position=position)
        if square is not None:  # of several, the first gets it and the rest gather round
            ahead = planned and play.fight.grid is None
            wanted = wanted or (read_square(square) if ahead else placement.require_square(play, fighter, square))
            fighter = fighter.but(square=wanted)
        joined = Joined(who=who(fighter), side=side, initiative=initiative, position=position, square=wanted)
        _enter(play, fighter.but(pack=pack, fixed=fixed, origin=origin), joined)
        if life is None:
            play.system.recruited(play, play.current(fighter))
    play.sort()


def admit(play: Play, fighter: Fighter, arrival: Callable[[Fighter], Event]) -> None:
    """One who is already made, from the party or a plan. They get an id, and a name that is free."""
    require_room(play, 1)
    [name] = free_names(fighter.name, 1, (f.name for f in (play.public if in_sight(fighter) else play.fight).fighters))
    make_way(play, [name])
    fighter = fighter.but(id=play.table.next_id, name=name)
    play.change_table(next_id=fighter.id + 1)
    _enter(play, fighter, arrival(fighter))
    play.sort()


def _enter(play: Play, fighter: Fighter, arrival: Event) -> None:
    play.fight = play.fight.but(fighters=(*play.fight.fighters, fighter))
    play.emit(arrival)
    if play.fight.phase == "fighting":
        turns.take_place(play, fighter)


def require_room(play: Play, count: int) -> None:
    if (room := limits.FIGHTERS - len(play.fight.fighters)) < count:
        raise Refusal(
            f"A fight holds at most {limits.FIGHTERS} fighters, and this one has room for "
            f"{counted(room, 'more fighter')}. A GM can /gm remove the fallen."
        )


def take_out(play: Play, leaving: Iterable[Fighter]) -> None:
    """A character is set aside with their wounds, so that leaving and coming back never heals."""
    gone = {fighter.id: play.current(fighter) for fighter in leaving}
    aside = (f for f in gone.values() if f.member is not None or (f.player and characters.differs_from_fresh(f)))
    departed = (*play.fight.departed, *aside)
    if len(departed) > limits.FIGHTERS:
        raise Refusal(f"I keep track of at most {limits.FIGHTERS} who have left. End this fight, and open another.")
    play.fight = play.fight.but(fighters=tuple(f for f in play.fight.fighters if f.id not in gone), departed=departed)
