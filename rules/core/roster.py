"""Bringing fighters in, under names that are unique and give no hidden fighter away."""

import re
from collections.abc import Iterable

from rules import limits
from rules.core import placement, turns
from rules.core.play import Play, who
from rules.core.view import in_sight
from rules.model.events import Corrected, Joined
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.parsing.names import alike, guises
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
) -> None:
    if sheet.system != play.system.key:
        raise Refusal(f"{sheet.name} is a sheet for another game, and this fight is in {play.system.title}.")
    if (room := limits.FIGHTERS - len(play.fight.fighters)) < count:
        raise Refusal(
            f"A fight holds at most {limits.FIGHTERS} fighters, and this one has room for "
            f"{counted(room, 'more fighter')}. A GM can /gm remove the fallen."
        )
    placement.require_line(play, position)
    position = position if play.system.has_positions else None
    names = free_names(name, count, (f.name for f in (play.fight if hidden else play.public).fighters))
    make_way(play, names)
    wanted = None
    for own_name in names:
        fighter = recruit(play, sheet, side, name=own_name, player=player, hidden=hidden, initiative=initiative)
        if position is not None:
            fighter = fighter.but(position=position)
        if square is not None:  # of several, the first gets it and the rest gather round
            wanted = wanted or placement.require_room(play, fighter, square)
            fighter = fighter.but(square=wanted)
        play.fight = play.fight.but(fighters=(*play.fight.fighters, fighter))
        play.emit(Joined(who=who(fighter), side=side, initiative=initiative, position=position, square=wanted))
        if play.fight.phase == "fighting":
            turns.take_place(play, fighter)
    play.sort()
