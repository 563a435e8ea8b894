"""Where a fighter could head for on a map, and how far each is by the cheapest path."""

import math
import string
from itertools import islice

from rules.actions.moving import COVER
from rules.core.movement import ground
from rules.core.movement.landmarks import landmarks
from rules.core.movement.walking import Walker
from rules.core.system import Offer, System
from rules.core.view import View
from rules.grid.board import feet, spot, spot_of
from rules.model.fight import Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.table import Encounter

_MOST_ENEMIES, _MOST_COVER = 10, 3
FEW_SQUARES = 25


def _walk(label: str, argument: str, about: str) -> Offer:
    """`Walk.picked` reads the argument."""
    return Offer(label, "", "walk", argument, about=about)


def places(encounter: Encounter, system: System, ready: list[Fighter]) -> list[Offer]:
    """A block's are for all of it, so have no distances."""
    fight, settings = encounter.fight, encounter.table.settings
    movers = [fighter for fighter in ready if system.stride(fighter, settings) >= SQUARE_FEET]
    if fight.grid is None or not movers:
        return []
    public, fighter = View(fight, encounter.table), movers[0]
    walker = Walker(fight, fighter)
    if len(ready) == 1:
        stride, whole = system.stride(fighter, settings), system.stride(fighter.but(moved=0), settings)
        return _own(walker, stride, whole, encounter, public, fighter)
    enemies = sorted(public.enemies(fighter), key=lambda enemy: ground.feet(fighter, enemy))
    options = [_walk(f"Toward {enemy.name}", f"f{enemy.id}", f"At {enemy.square}") for enemy in enemies[:_MOST_ENEMIES]]
    if walker.shelters():
        options.append(_walk("To the nearest cover", f"p{COVER}", "From wherever you stand"))
    if any(mover.kit.lying for mover in movers):
        names = {mover.sheet.weapons[lying.weapon].name for mover in movers for lying in mover.kit.lying}
        options += [_walk(f"To your {name}", f"p{name}", "If you have thrown one") for name in sorted(names)[:3]]
    options += [_walk(f"To {name}", f"p{name}", f"At {square}") for name, square in fight.grid.labels]
    return list({option.argument: option for option in options}.values())


def squares(encounter: Encounter, system: System, fighter: Fighter) -> dict[str, list[Offer]]:
    """Every free square within their move, by its column's letters, from the top left."""
    stride = system.stride(fighter, encounter.table.settings)
    if encounter.fight.grid is None or stride < SQUARE_FEET:
        return {}
    walker = Walker(encounter.fight, fighter)
    found = {spot_of(cell).square: walker.feet_to(cell) for cell in walker.free_within(stride)}
    columns: dict[str, list[Offer]] = {}
    for square in sorted(found, key=lambda square: spot(square)[:2]):
        columns.setdefault(square.rstrip(string.digits), []).append(_walk(square, f"p{square}", f"{found[square]} ft"))
    return columns


def _own(walker: Walker, stride: int, whole: int, encounter: Encounter, public: View, fighter: Fighter) -> list[Offer]:
    """`stride` is what is left of this move, and `whole` is each later one."""

    def distance(goal: int) -> str:
        far = walker.feet_to(goal)
        return f"{far} ft" if far <= stride else f"{far} ft, {1 + math.ceil((far - stride) / whole)} moves"

    options = []
    apart = [enemy for enemy in public.enemies(fighter) if ground.feet(fighter, enemy) > SQUARE_FEET]
    for enemy in islice(walker.by_distance(apart), _MOST_ENEMIES):
        if (goal := walker.goal_by(ground.footprint(enemy))) is not None:
            options.append(_walk(f"Toward {enemy.name}", f"f{enemy.id}", f"{enemy.square} · {distance(goal)}"))
    shelters = walker.shelters() - {walker.start.cell}
    for _ in range(_MOST_COVER):
        if (goal := walker.goal(shelters)) is not None:
            shelters.remove(goal)
            square = spot_of(goal).square
            options.append(_walk(f"To cover at {square}", f"p{square}", distance(goal)))
    nearest = min(public.enemies(fighter), key=lambda enemy: ground.feet(fighter, enemy), default=None)
    if nearest and stride != ground.ANY_DISTANCE:
        way = walker.way_from(ground.footprint(nearest), stride)
        if way.steps:
            about = f"To {spot_of(way.cells[-1]).square} · {way.feet} ft"
            options.append(_walk(f"Away from {nearest.name}", f"a{nearest.id}", about))
    found = []
    for name, square, kind in landmarks(encounter.fight, public, fighter).values():
        there = spot(square)
        if (goal := walker.goal_at(there)) is not None and feet(walker.start, there) and goal != walker.start.cell:
            label = f"To the dropped {name}" if kind == "weapon" and "'s " not in name else f"To {name}"
            found.append((walker.feet_to(goal), _walk(label, f"p{name}", f"{square} · {distance(goal)}")))
    return options + [option for _, option in sorted(found)]
