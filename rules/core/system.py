"""What a game must provide. `rules.games.registry` lists those that do."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from rules.core.play import Play
from rules.model.fight import Fight, Fighter
from rules.model.sheet import Sheet
from rules.model.table import Order, Stance

if TYPE_CHECKING:
    from rules.actions.base import Action, Button


class Blow(NamedTuple):
    """The circumstances of one attack."""

    modifier: int | None = None
    distance: int | None = None
    surprise: bool = False
    free: bool = False
    improvised: str | None = None  # something picked up for this one attack


class Offer(NamedTuple):
    """A button. `System.answer` turns its verb and argument back into an action."""

    label: str
    emoji: str
    verb: str
    argument: str = ""
    shared_label: str = ""  # for a block whose fighters would each see another label


class Odds(NamedTuple):
    """Exact chances, from 0 to 1, for one way of attacking."""

    way: str
    hit: float | None  # none when this way makes no attack
    damage: float = 0
    drop: float = 0
    hurt_back: float = 0
    grievous: float | None = None
    attacks: int = 1
    drop_in_turn: float = 0
    assumes: str = ""


class Topic(NamedTuple):
    """An entry of /rules, and of the manual."""

    section: str
    title: str
    source: Literal["printed", "ruling", "ours"]
    text: str
    code: str = ""


class Rulebook(NamedTuple):
    title: str
    credit: str
    lacking: str
    topics: Sequence[Topic]


class System(Protocol):
    key: str
    title: str
    life_word: str
    round_word: str
    hurt_back_words: str  # what `Odds.hurt_back` is the chance of
    modifier_words: str  # what an effect's modifier is added to
    initiative_die: int
    dead_at: int
    has_positions: bool
    has_injuries: bool
    sheet_kinds: Mapping[str, type[Sheet]]
    foes: Sequence[Sheet]
    ready_made: Sequence[Sheet]
    rulebook: Rulebook

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int: ...

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        """Rolls one attack and applies it, or refuses."""

    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        """What the first button does: attack, or else get closer."""

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        """That button, if there is anything that it could do."""

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        """The game's further buttons, of those that are possible now."""

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        """What the one who is up should know before choosing, a phrase each."""

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        """A word or two each, for the tracker."""

    def begin_turn(self, play: Play, fighter: Fighter) -> None: ...

    def unbound(self, fighter: Fighter) -> Fighter:
        """Free of any lasting choice that would keep the autopilot from fighting."""

    def answer(self, verb: str, argument: str, button: "Button") -> "Action | None": ...

    def effort(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        """How far automatic play is from hurting this target: 0 if it can now, None if it should not try."""

    def press(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        """One automatic step against a target whose `effort` is not None. It always spends something."""

    def guard(self, play: Play, fighter: Fighter) -> None:
        """Ends the turn in the safest way."""

    def check_order(self, order: Order) -> None:
        """Refuses an order that makes no sense in this game."""

    def adopt(self, play: Play, fighter: Fighter, stance: Stance) -> None:
        """Takes an order's stance, if it can apply at once."""

    def odds(self, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool) -> list[Odds]: ...
