"""The engine's scratch pad for one command. It is thrown away on a refusal, so a refusal changes nothing."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from rules.core.flow import turn_order
from rules.core.system import System
from rules.core.view import View, concerning, in_sight, may_name
from rules.dice import Dice, EnteredDice, Parts
from rules.model.declaration import Declaration
from rules.model.events import DiceEntered, Event, FighterEvent, Reason, Who, Working
from rules.model.fight import Fighter
from rules.model.party import Place
from rules.model.question import Answered
from rules.model.question_events import Asked
from rules.model.table import Encounter, GivenOrder, Order, Unfinished
from rules.refusal import Refusal

_CHANGED_IN_PLACE = ("events", "called", "renewed", "summoned", "used_orders", "used_declarations", "pack_rolls")


class Actor(NamedTuple):
    """Who asks. With no user, it is the bot itself."""

    user: int | None = None
    manages_server: bool = False
    place: Place | None = None


def who(fighter: Fighter) -> Who:
    return Who(fighter.id, fighter.name)


class Unanswered(Exception):
    """Stops an action at a question. `waiting.attempt` catches it."""

    def __init__(self, asked: Asked, answers: tuple[str, ...]) -> None:
        super().__init__(asked.text)
        self.asked, self.answers = asked, answers


class Play:
    watched = True  # 1.0 had it on the class

    def __init__(self, encounter: Encounter, system: System["Play"], actor: Actor, dice: Dice, now: float) -> None:
        self.before = encounter
        self.fight, self.table = encounter.fight, encounter.table
        self.version = encounter.version + 1
        self.system, self.actor, self.dice, self.now = system, actor, dice, now
        self.bots_dice = dice  # which `dice` is too, unless some were entered by hand
        self.watched = True  # by people, who will read its events and its fighters' tallies
        self.events: list[Event] = []
        self.called: set[int] = set()  # fighters whose turn has just come
        self.renewed: set[int] = set()  # fighters who are still up, but need fresh buttons
        self.summoned: list[int] = []  # users to ping, though it is not their turn
        self.used_orders: dict[int, Order] = {}
        self.used_declarations: dict[int, Declaration] = {}
        self.given: GivenOrder | None = None
        self.took_turn = False  # a person did, which ends the wait after an undo
        self.pack_rolls: dict[tuple[int, int], Parts] = {}  # initiative, by pack and round
        self.doer: Fighter | None = None
        self.rolling_for = ""  # the attack or spell in hand, so that its dice stay its own if it is run again
        self.automatic: Reason | None = None
        self.answered: tuple[Answered, ...] | None = None  # those yet to be used. None where play cannot wait
        self.defaults_taken = 0  # questions that were not asked for that reason
        self.most_events = math.inf
        self._places: dict[int, int] = {}  # where in the order each fighter was last found
        self.__dict__ = {**vars(self)}  # as in `Record.but`: a savepoint would leave it slow to read from

    @property
    def is_gm(self) -> bool:
        return self.actor.user in self.table.gms

    @property
    def view(self) -> View:
        return View(self.fight, self.table, self.actor.user)

    @property
    def public(self) -> View:
        return View(self.fight, self.table)

    def savepoint(self) -> dict[str, Any]:
        return _copied(vars(self))

    def restore(self, savepoint: dict[str, Any]) -> None:
        """Takes back all that has been done since, but for dice: those stay rolled."""
        vars(self).update(_copied(savepoint))

    def ask(self, fighter: Fighter, text: str, answers: Sequence[str], working: Sequence[Working] = ()) -> str:
        """The answer of the fighter's player. The first is the default, which serves if there is nobody to wait for.

        If it must be waited for, the action is thrown away, and later run again with the same dice. So whatever leads
        up to a question must follow from the fight and the dice alone.
        """
        if self.answered is None:
            self.defaults_taken += 1
            return answers[0]
        for place, given in enumerate(self.answered):
            if (given.fighter, given.offered) == (fighter.id, tuple(answers)):
                self.answered = self.answered[:place] + self.answered[place + 1 :]
                return given.chosen
        if fighter.player and in_sight(self.current(fighter)) and not self.table.seat(fighter.player).away:
            raise Unanswered(Asked(who=who(fighter), text=text, working=tuple(working)), tuple(answers))
        return answers[0]

    def current(self, fighter: Fighter) -> Fighter:
        """The same fighter, with whatever has changed since."""
        try:
            found = self.fight.fighters[self._places[fighter.id]]
            if found.id == fighter.id:
                return found
        except LookupError:
            pass
        self._places = {other.id: place for place, other in enumerate(self.fight.fighters)}
        return self.fight.fighters[self._places[fighter.id]]

    def change(self, fighter: Fighter, **changes: object) -> Fighter:
        changed, fighters = self.current(fighter).but(**changes), list(self.fight.fighters)
        fighters[self._places[fighter.id]] = changed
        self.fight = self.fight.but(fighters=tuple(fighters))
        return changed

    def sort(self) -> None:
        fighters = tuple(sorted(self.fight.fighters, key=turn_order.places(self.fight, self.table.settings)))
        if fighters != self.fight.fighters:
            self.fight = self.fight.but(fighters=fighters)

    def change_table(self, **changes: object) -> None:
        self.table = self.table.but(**changes)

    def change_seat(self, user: int, **changes: object) -> None:
        seat = self.table.seat(user)
        if changes.get("away", seat.away) != seat.away:
            seat = seat.but(until=None)
        self.change_table(seats=self.table.seats | {user: seat.but(**changes)})

    def orders(self, standing: bool) -> dict[int, Order]:
        return self.table.standing if standing else self.table.queued

    def set_order(self, fighter_id: int, order: Order | None, standing: bool) -> None:
        others = {id_: kept for id_, kept in self.orders(standing).items() if id_ != fighter_id}
        self.change_table(**{"standing" if standing else "queued": others | {fighter_id: order} if order else others})

    def drop_orders(self, fighter: Fighter, standing: bool = False) -> None:
        """The queued one, and with `standing` that one too."""
        for kind in {False, standing}:
            self.set_order(fighter.id, None, kind)

    def breaks_off(self, **owed: object) -> bool:
        """Asked between turns. At a question or a full log entry, this notes what is owed, and play must stop."""
        if len(self.events) < self.most_events and not self.table.suspended:
            return False
        self.owe(**owed)
        return True

    def owe(self, **owed: object) -> None:
        self.change_table(unfinished=(self.table.unfinished or Unfinished()).but(**owed))

    def emit(self, event: Event) -> None:
        if not self.watched:
            return
        subject = self.fight.get(event.who.id) if isinstance(event, FighterEvent) else None
        if subject:
            event = concerning(subject, event)
        self.events.append(event.but(automatic=self.automatic) if self.automatic else event)

    def other(self, fighter: Fighter, wanted: str | int) -> Fighter:
        """Someone whom `fighter`'s action will name."""
        found = self.view.find(wanted)
        self.require_nameable(fighter, found)
        return found

    def require_nameable(self, fighter: Fighter, other: Fighter) -> None:
        if not may_name(fighter, other):
            raise Refusal(
                f"{other.name} is hidden, and this would show them to everyone. "
                f"A GM can reveal them first, with /gm set target:{other.name} hidden:False."
            )

    def require_trust(self, level: str, /, **given: object) -> None:
        """A player may give these options only at this level of trust, or above."""
        levels = ("strict", "table", "full")
        used = [option for option, value in given.items() if value is not None]
        if used and not self.is_gm and levels.index(self.table.settings.trust) < levels.index(level):
            raise Refusal(
                f"At this table only a GM may give {used[0]}. Leave it out, "
                f"or ask the GM for /encounter settings trust:{level}."
            )

    @contextmanager
    def own_dice(self) -> Iterator[None]:
        """For what follows an action before it has quite finished, and must not use its entered dice."""
        dice, self.dice = self.dice, self.bots_dice
        yield
        self.dice = dice

    @contextmanager
    def dice_by_hand(self, fighter: Fighter, typed: str | None) -> Iterator[None]:
        """Entered dice serve this one action, never what follows from it."""
        if typed is None:
            yield
            return
        self.require_trust("full", rolled=typed)
        own, entered = self.dice, EnteredDice(typed, self.dice)
        self.dice = entered
        yield
        self.dice = own
        if entered.used:
            self.emit(DiceEntered(who=who(fighter), numbers=tuple(entered.used)))


def _copied(state: dict[str, Any]) -> dict[str, Any]:
    copy = state.copy()
    for name in _CHANGED_IN_PLACE:
        copy[name] = copy[name].copy()
    return copy
