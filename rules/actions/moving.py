"""A move on a map, in any game."""

from rules.actions.base import FighterAction, require_unhindered
from rules.actions.mapping import NO_MAP
from rules.core.movement import closing, ground, placement, walking
from rules.core.movement.landmarks import Landmark, landmarks
from rules.core.movement.walking import Walker, Way
from rules.core.play import Play
from rules.grid.board import Spot, feet, spot, spot_of
from rules.model.fight import Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.table import Button
from rules.parsing.names import key, pick, suggest
from rules.parsing.squares import looks_like_square
from rules.refusal import Refusal

COVER = "cover"  # the nearest, unless something on the map has that name

Mark = Fighter | Landmark


class Walk(FighterAction):
    """With nothing named, toward the obvious target."""

    verb = "move"
    to: str | None = None
    toward: str | int | None = None
    away_from: str | int | None = None
    feet: int | None = None

    @classmethod
    def picked(cls, button: Button, value: str) -> "Walk":
        """From the Move menu."""
        if value.startswith("p"):
            return cls(button=button, to=value[1:])
        other = int(value[1:])
        return cls(button=button, away_from=other) if value.startswith("a") else cls(button=button, toward=other)

    def act(self, play: Play, fighter: Fighter) -> None:
        if play.fight.grid is None:
            raise Refusal(f"{NO_MAP} Without one, leave out to.")
        named = [wanted for wanted in (self.to, self.toward, self.away_from) if wanted is not None]
        if len(named) > 1:
            raise Refusal("Give only one of to, toward and away_from.")
        require_unhindered(fighter)
        most, walker = self._most(play, fighter), Walker(play.fight, fighter)
        mark = self._mark(play, fighter, walker, named[0] if named else None)
        if isinstance(mark, Fighter) and self.toward is not None:
            self.require_still_a_foe(play, fighter, mark)
        if self.away_from is not None:
            way = self._retreat(play, fighter, walker, mark, most)
        else:
            way = walker.way_to(self._goal(play, fighter, walker, mark), most)
        if not way.steps:
            raise Refusal(
                f"{fighter.name} can get no nearer to {mark.name} now: the squares in reach on the way are taken, "
                "or too rough. Go somewhere else, or do something else."
            )
        walking.walk(play, fighter, way, mark.name, away=self.away_from is not None)

    def _most(self, play: Play, fighter: Fighter) -> int:
        most = play.system.stride(fighter, play.table.settings)
        if cause := play.system.held_by(fighter):
            raise Refusal(f"{fighter.name} cannot move now: {cause}. Do something else, or /pass.")
        if most < SQUARE_FEET:
            raise Refusal(f"{fighter.name} has no move left this turn. Use /attack, or /pass.")
        if self.feet is not None and not SQUARE_FEET <= self.feet <= most:
            bounds = f"from {SQUARE_FEET} to {most} ft" if self.feet > most else f"no less than {SQUARE_FEET} ft"
            raise Refusal(f"{fighter.name} can move {bounds} now. Change feet, or leave that out.")
        return self.feet or most

    def _mark(self, play: Play, fighter: Fighter, walker: Walker, wanted: str | int | None) -> Mark:
        assert play.fight.grid is not None
        mark: Mark | None
        if wanted is None:
            mark = closing.obvious_target(play.system, play.fight, play.public, fighter)
        elif isinstance(wanted, int):
            mark = play.view.find(wanted)
        else:
            people = {other.name: other for other in play.view.fighters}
            spots = landmarks(play.fight, play.public, fighter)
            marks: dict[str, Mark] = {**people, **spots} if self.to else {**spots, **people}
            known = key(wanted) in map(key, marks)
            if looks_like_square(wanted) and (self.to or not known):
                square = play.fight.grid.read(wanted)
                return Landmark(square, square, "square" if self.to else "label")
            if key(wanted) == COVER and not known:
                return _nearest_cover(fighter, walker)
            if len(holding := suggest(wanted, marks)) == 1:  # "bridge" for "the bridge"
                wanted = holding[0]
            mark = pick(wanted, marks, "place or fighter", "A square, such as D7, will do too.")
        if mark is None:
            raise Refusal("Say where to move, such as to:D7.")
        if isinstance(mark, Fighter):
            play.require_nameable(fighter, mark)
            if mark.id == fighter.id:
                raise Refusal(f"Name someone other than {fighter.name} to move toward or away from.")
            if mark.has_left:
                raise Refusal(f"{mark.name} has {mark.status}. Name someone who is still on the map.")
        return mark

    @staticmethod
    def _goal(play: Play, fighter: Fighter, walker: Walker, mark: Mark) -> int:
        there = _spot(mark)
        if isinstance(mark, Landmark) and mark.kind == "square":
            placement.require_square(play, fighter, mark.square)
        goal = walker.goal_at(there) if isinstance(mark, Landmark) else walker.goal_by(there)
        if goal == walker.start.cell or (isinstance(mark, Fighter) and not feet(walker.start, there)):
            where = "beside" if feet(walker.start, there) else "at"
            raise Refusal(f"{fighter.name} is already {where} {mark.name}. Go somewhere else, or do something else.")
        if goal is None:
            raise Refusal(
                f"{fighter.name} has no path to {mark.name}: walls or enemies are in the way. "
                "Choose somewhere else: /map show has the ground."
            )
        return goal

    def _retreat(self, play: Play, fighter: Fighter, walker: Walker, mark: Mark, most: int) -> Way:
        """Where moves have no limit, it is one ordinary move."""
        way = walker.way_from(_spot(mark), play.table.settings.move if most == ground.ANY_DISTANCE else most)
        if not way.steps:
            raise Refusal(f"{fighter.name} can get no further from {mark.name}. Do something else.")
        return way


def _spot(mark: Mark) -> Spot:
    return spot(mark.square) if isinstance(mark, Landmark) else ground.footprint(mark)


def _nearest_cover(fighter: Fighter, walker: Walker) -> Landmark:
    cell = walker.goal(walker.shelters())
    if cell is None:
        raise Refusal(f"There is no free cover that {fighter.name} can get to. Go somewhere else.")
    square = spot_of(cell).square
    return Landmark(square, square, "square")
