"""Bringing the party, resting it, and changing who is in it."""

from rules import limits
from rules.actions.base import ANY_TIME, Action, WithParty
from rules.core import effects
from rules.core.fighters import characters, party
from rules.core.play import Play, who
from rules.core.view import in_sight
from rules.dice.notation import parse_amount
from rules.model.events import SeatChanged
from rules.model.fight import Fighter
from rules.model.party_events import Dismissed, PartyNote, Rested
from rules.parsing.names import pick
from rules.refusal import Refusal, listing


class Bring(WithParty):
    """A GM brings everyone who is not here yet, and a player their own."""

    verb = "bringing of the party"
    target: str | None = None

    def perform(self, play: Play) -> None:
        known = self.company_of(play)
        wanted = party.still_to_come(play, known)
        if not wanted:
            raise Refusal(
                "Nobody of the party is waiting to be brought. /party show lists it."
                if play.is_gm
                else "No character of yours is waiting. The GM brings the rest, and /join brings a new one."
            )
        if self.target is not None:
            named = {member.name: member for member in wanted}
            typed = [self.target] if self.target in named else self.target.split(",")
            wanted = list({m.id: m for m in (pick(name, named, "waiting character") for name in typed)}.values())
        if not party.bring(play, known, wanted):
            raise Refusal(
                f"{listing(member.name for member in wanted)} cannot come: the dead stay behind, a character is in "
                f"one open fight at a time, and a fight holds {limits.FIGHTERS}. /party show says how each one stands."
            )
        party.take_settings(play, known)


class Refresh(WithParty):
    verb = "change of sheet"
    gm_only = True
    phases = ANY_TIME
    target: str

    def perform(self, play: Play) -> None:
        known, targets = self.company_of(play), play.view.find_many(self.target)
        for target in targets:
            sheet = known.sheet_of(target, play.table.gms, on_request=True)
            if sheet is target.sheet and len(targets) == 1:  # a GM may have handed over one of their own
                sheet = known.sheet_of(known.recognised(target).but(player=None), play.table.gms, on_request=True)
            if sheet != target.sheet:
                fighter = play.change(target, **vars(characters.with_sheet(target, sheet, party.life_rule(play))))
                left = play.system.attacks_a_turn(play.fight, fighter) - 1
                fighter = play.change(fighter, attacks_made=min(fighter.attacks_made, left))
                play.emit(party.arrival_event(play, fighter, "refreshed", target.sheet))
                play.renewed.add(fighter.id)
        if not play.events:
            raise Refusal(
                f"There is no newer sheet for {listing((target.name for target in targets), 'or')}. "
                "Its owner changes it first, with /character. If it was handed to them, they must /join as it too."
            )


class Rest(Action):
    verb = "rest"
    gm_only = True
    phases = ANY_TIME
    target: str | None = None
    amount: str | None = None
    kind: str | None = None  # one of the game's `rests`

    def perform(self, play: Play) -> None:
        system = play.system
        if play.fight.phase == "fighting":
            raise Refusal("Nobody can rest in mid-fight. Use /encounter end first, or /gm heal.")
        self.require_latest_step(play)
        kind = pick(self.kind, {rest: rest for rest in system.rests}, "kind of rest") if self.kind else system.rests[0]
        resting = [fighter for fighter in self._resting(play) if fighter.status != "dead"]
        if not resting:
            raise Refusal(
                "Nobody of the party is here to rest. Bring them first, with /party bring."
                if play.fight.phase == "setup"
                else "Nobody can rest: the dead cannot, nor those in an open fight. /party show says who is where."
            )
        healing = None if self.amount is None else parse_amount(self.amount).roll(play.dice)
        play.emit(Rested(rest=kind, secret=not any(map(in_sight, resting))))
        for fighter in resting:
            effects.end(play, fighter, lambda effect: not effect.lasting)
            system.rest(play, play.current(fighter), kind, healing)

    def _resting(self, play: Play) -> list[Fighter]:
        if self.target is not None:
            return play.view.find_many(self.target)
        return [f for f in characters.present(play.fight) if f.id not in play.table.lent]


class RemoveMember(Action):
    """The one way out of the party."""

    verb = "removal from the party"
    gm_only = True
    phases = ("between",)
    target: str

    def perform(self, play: Play) -> None:
        leaving = {fighter.id: fighter for fighter in play.view.find_many(self.target, gone_too=True)}
        for fighter in leaving.values():
            play.emit(Dismissed(who=who(fighter)))
        play.fight = play.fight.but(fighters=tuple(f for f in play.fight.fighters if f.id not in leaving))


class TakeOver(Action):
    """In a guest's fight, it also makes that fight the party's own."""

    phases = ANY_TIME
    rouses = False

    def perform(self, play: Play) -> None:
        user, link = play.actor.user, play.table.link
        assert user is not None
        if not play.actor.manages_server:
            raise Refusal("Taking a party over needs Manage Server. Or its GM can add you, with /encounter gm.")
        guest = link is not None and link.claim == "guest"
        if play.is_gm and not guest:
            raise Refusal("You are already a GM of this party.")
        if link:
            play.change_table(link=link.but(claim="own"))
        play.emit(PartyNote(note="taken_over"))
        if not play.is_gm:
            play.change_table(gms=(*play.table.gms, user))
            play.emit(SeatChanged(user=user, change="gm"))
