"""A turn that has been declared for a round, and is sealed until that is played."""

from rules.model.question import StoredAction
from rules.model.record import Record


class Deed(Record):
    """One action of a declared turn, with what its rehearsal showed."""

    action: StoredAction
    told: str  # as it is read back, in Markdown
    prose: str | None = None  # which leads it
    targets: tuple[int, ...] = ()
    hostile: bool = False  # they were enemies, and standing
    strikes: bool = False  # it attacks with a weapon, or closes in to
    only_closes: bool = False  # the first button, at a target who was out of reach
    early: bool = False  # it waits for no turn, as a stance does not, so is played as the round starts


class Declaration(Record):
    """With no deeds, it leaves an NPC to play itself."""

    round: int
    release: str
    player: int | None  # the fighter's, at the time
    deeds: tuple[Deed, ...] = ()
    complete: bool = True  # it has used the turn's action, so the round need not wait for more
    played: int = 0  # of its deeds

    @property
    def words(self) -> list[str]:
        """The prose that has yet to be told."""
        return [deed.action.words for deed in self.deeds[self.played :] if deed.action.words]


class RoundCard(Record):
    """What called for a round's declarations, or for a ruling in the middle of it. Older buttons are stale."""

    entry: int
    round: int
    stunt: int | None = None
    message: int | None = None  # once it is posted, so that it can be edited
