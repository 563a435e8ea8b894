"""A game's part: whether distance counts, and how its fighters move on a map."""

from typing import Generic, Literal

from rules.core.movement.ground import ANY_DISTANCE
from rules.core.system.records import P
from rules.core.system.released import ReleasedHooks
from rules.grid.board import Spot
from rules.model.fight import Fight, Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.spell import Spell
from rules.model.table import Settings


class GroundRules(ReleasedHooks, Generic[P]):
    # With "line" they stand on a line, unless there is a map. With "map", distance counts only on one.
    positions: Literal["none", "map", "line"] = "none"

    @property
    def has_positions(self) -> bool:
        return self.positions != "none"

    @property
    def has_line(self) -> bool:
        return self.positions == "line"

    def measures(self, fight: Fight) -> bool:
        """Whether distance counts in this fight."""
        return self.has_line or (self.has_positions and fight.grid is not None)

    def reach(self, fighter: Fighter) -> int:
        """In feet, with the weapon in hand."""
        return SQUARE_FEET

    def approach(self, fighter: Fighter) -> int:
        """How near the first button takes them to a target that is out of reach."""
        return self.reach(fighter)

    def come_within_range(self, play: P, caster: Fighter, spell: Spell, target: Fighter) -> None:
        """For an order to cast, in a game whose casters may move first."""

    def stride(self, fighter: Fighter, settings: Settings) -> int:
        """The feet that they may still move this turn."""
        return max(0, settings.move - fighter.moved) if self.has_positions else ANY_DISTANCE

    def dares_step(self, fight: Fight, fighter: Fighter, onto: Spot) -> bool:
        """Whether a move could begin that way, so that no button offers one that would be refused."""
        return True

    def held_by(self, fighter: Fighter) -> str | None:
        """What keeps them from moving at all."""
        return None

    def stepping(self, play: P, fighter: Fighter, onto: Spot) -> bool:
        """Before each square of a move. False stops it there."""
        return True

    def arrived(self, play: P, fighter: Fighter) -> bool:
        """After a move, which by default leaves the turn as it was. True has the card offer an attack."""
        return False
