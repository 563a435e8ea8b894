"""Where an area could be aimed on a map, for a person to choose among."""

from collections.abc import Sequence

from rules.core.movement import ground
from rules.core.play import Play
from rules.core.system import Centre
from rules.core.system.magic import MagicRules
from rules.games.fifth.combat import areas, conditions, estimates, shaping
from rules.games.fifth.combat.state import own
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell
from rules.grid.areas import Group, placings
from rules.grid.board import Spot, board_of, feet
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell

_OFFERED = 8
_TRIED = 24  # each needs its walls worked out


class FifthCentres(MagicRules[Play]):
    def centres(self, fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: Spell) -> list[Centre] | None:
        spell = own(spell)
        power, level = areas.power_now(caster, spell)
        if not (fight.grid and power.area) or power.helpful or areas.most_targets(power, level):
            return None
        return _best(fight, seen, caster, spell, power, level)


def _best(
    fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: FifthSpell, power: Power, level: int | None
) -> list[Centre]:
    present = _catchable(seen, caster, power)
    groups = _groups(fight, caster, power, present)
    if (charmer := conditions.charmer_of(caster)) and power.area and power.area.shape != "around":
        groups = {group: spots for group, spots in groups.items() if all(present[n].id != charmer for n in group)}
    near = {present[n].id: present[n] for group in groups for n in group}
    # Whoever it may do nothing to is still an enemy to aim at, or a friend to spare.
    harm = {id_: 1 + estimates.of_spell(fight, caster, spell, power, fighter) for id_, fighter in near.items()}

    def worth(caught: Sequence[Fighter]) -> float:
        return sum(harm[f.id] * (-areas.FRIEND_WEIGHT if f.side == caster.side else f.standing) for f in caught)

    def centre(square: str, within: Sequence[Fighter]) -> Centre:
        spared = shaping.spared(caster, spell, level, within)
        return Centre(square, [fighter for fighter in within if fighter not in spared], spared)

    harmed = {group: centre("", [present[n] for n in group]).caught for group in groups}
    ranked = sorted(groups, key=lambda group: -worth(harmed[group]))
    sparing = [group for group in ranked if _spares(caster, harmed[group])]
    found: dict[tuple[int, ...], Centre] = {}
    for group in dict.fromkeys([*ranked[:_TRIED], *sparing[:_OFFERED]]):
        at = _best_square(fight, caster, power, groups[group], [present[n] for n in group])
        caught = areas.caught(fight, list(near.values()), caster, power, at) if at else []
        if at and any(fighter.standing and fighter.side != caster.side for fighter in caught):
            found.setdefault(tuple(fighter.id for fighter in caught), centre(at.square, caught))
    best = sorted(found.values(), key=lambda aim: (-worth(aim.caught), len(aim.spared)))
    return _sparing_first(caster, best)[:_OFFERED]


def _catchable(seen: Sequence[Fighter], caster: Fighter, power: Power) -> list[Fighter]:
    return [f for f in seen if f.in_play and f.square and (power.feet or f.id != caster.id)]


def _spares(caster: Fighter, caught: Sequence[Fighter]) -> bool:
    return all(fighter.side != caster.side for fighter in caught)


def _sparing_first(caster: Fighter, centres: Sequence[Centre]) -> list[Centre]:
    """The first entry is tapped in haste, so it burns a friend only if every one does."""
    first = next((centre for centre in centres if _spares(caster, centre.caught)), None)
    return sorted(centres, key=lambda centre: centre is not first)


def could_hold(fight: Fight, caster: Fighter, power: Power, targets: Sequence[Fighter]) -> bool:
    """Whether one area is large enough for them all."""
    if not (fight.grid and power.area) or power.area.shape == "around" or len(targets) < 2:
        return True
    return any(len(group) == len(targets) for group in _groups(fight, caster, power, targets))


def _groups(fight: Fight, caster: Fighter, power: Power, fighters: Sequence[Fighter]) -> dict[Group, list[Spot]]:
    assert fight.grid is not None and power.area is not None
    (shape, size), here = power.area, ground.footprint(caster)
    if shape == "around":
        return {tuple(range(len(fighters))): [here]}
    groups = placings(board_of(fight.grid), shape, size, here, [ground.footprint(fighter) for fighter in fighters])
    most = areas.aiming_range(power)
    return {group: near for group, squares in groups.items() if (near := [s for s in squares if feet(here, s) <= most])}


def _spread(at: Spot, tokens: Sequence[Spot]) -> int:
    return sum((at.column - token.column) ** 2 + (at.row - token.row) ** 2 for token in tokens)


def _best_square(
    fight: Fight, caster: Fighter, power: Power, squares: Sequence[Spot], group: Sequence[Fighter]
) -> Spot | None:
    """The most central that the caster can aim at."""
    tokens = [ground.footprint(fighter) for fighter in group]
    return next(
        (at for at in sorted(squares, key=lambda at: _spread(at, tokens)) if areas.can_aim(fight, caster, power, at)),
        None,
    )
