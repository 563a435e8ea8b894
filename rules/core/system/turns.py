"""A game's part: who acts when, and what ends a turn."""

from typing import Generic

from rules.core.system.records import P
from rules.core.system.released import ReleasedHooks
from rules.dice import Parts
from rules.model.fight import Fight, Fighter
from rules.model.question import Question
from rules.model.record import Record


class TurnRules(ReleasedHooks, Generic[P]):
    initiative_die = 20

    def initiative(self, play: P, fighter: Fighter) -> Parts:
        raise NotImplementedError

    def can_act(self, fighter: Fighter) -> bool:
        """Whether their turn comes up, rather than going by."""
        return fighter.status == "up"

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return 1

    def has_begun(self, fighter: Fighter) -> bool:
        """Whether they have done something with this turn, so that giving up the rest is no pass."""
        return bool(fighter.kit.action_spent or fighter.committed or fighter.moved)

    def begin_turn(self, play: P, fighter: Fighter) -> None:
        """After their effects have struck, whether or not they can act."""

    def finish_turn(self, play: P, fighter: Fighter) -> None:
        """Before their effects age, whether or not they acted."""

    def after_attack(self, play: P, attacker: Fighter) -> None:
        """Ends the turn, or leaves them up with what is left of it."""
        raise NotImplementedError

    def after_action(self, play: P, fighter: Fighter) -> None:
        """The same, for any action but an attack."""
        raise NotImplementedError

    def rulings(self, fight: Fight) -> list[Question]:
        """What it has left for a GM to settle while play goes on. `Play.ask` is for what play must wait on."""
        return []

    def named_deed(self, what: str) -> Record | None:
        """The action that these words mean, if /act is given the name of one of the game's own."""
        return None

    def guard(self, play: P, fighter: Fighter) -> None:
        """Ends the turn in the safest way."""
        raise NotImplementedError
