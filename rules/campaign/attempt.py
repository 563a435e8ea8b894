"""One action on its way through the engine. Most never need the party, and so do not wait for it."""

from rules import engine
from rules.actions.base import Action, WithParty
from rules.campaign import party_record, party_sync
from rules.core.fighters.party import PartyState
from rules.core.play import Actor
from rules.dice import Dice
from rules.engine import Outcome
from rules.model.party import Place
from rules.model.table import Encounter


class Attempt:
    """Try `without_party`. If that gives nothing, go on `with_party`, which rolls no die twice."""

    def __init__(self, encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> None:
        self.encounter, self.actor, self.now = encounter, actor, now
        self._action, self._dice = action, dice
        self._performed: engine.Performed | None = None

    @property
    def place(self) -> Place:
        """An actor who does not say where they are asks from a channel of its own."""
        channel, table = self.encounter.channel, self.encounter.table
        if table.link:
            return Place(channel, table.link.home, table.link.private)
        return self.actor.place or Place(channel, table.camp.home if table.camp else channel)

    @property
    def reads_sheets(self) -> bool:
        return self.encounter.table.camp is not None or isinstance(self._action, WithParty)

    def without_party(self) -> Outcome | None:
        if self.reads_sheets:
            return None
        self._performed = performed = self._perform(self._action)
        return None if party_sync.concerns_party(performed.play) else engine.conclude(performed)

    def with_party(self, state: PartyState) -> tuple[Outcome, Outcome | None]:
        """Its own outcome, and the party's if a fight has changed that. They are saved together or not at all."""
        if self.encounter.table.camp:
            return party_record.act(self.encounter, self._action, state, self.actor, self._dice, self.now), None
        action = self._action.but(company=state) if isinstance(self._action, WithParty) else self._action
        performed = self._performed or self._perform(action)
        of_party = party_sync.keep_in_step(performed, state)
        return engine.conclude(performed), of_party

    def _perform(self, action: Action) -> engine.Performed:
        return engine.perform(self.encounter, action, self.actor, self._dice, self.now)
