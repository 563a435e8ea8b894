"""What every action shares: who may ask for it, when, and for which fighter."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rules.actions import aiming
from rules.core import speech
from rules.core.fighters.party import PartyState
from rules.core.flow import declared, turns
from rules.core.movement import closing
from rules.core.play import Play, who
from rules.core.view import View, concerning, in_sight
from rules.model.events import SeatChanged
from rules.model.fight import Fight, Fighter, Phase
from rules.model.party import Place
from rules.model.record import Record
from rules.model.table import Button, Table
from rules.parsing.values import Columns, Values, read_values
from rules.refusal import Meaning, Refusal, Slip, listing

STALE = "That button is out of date. Use the newest card, or /encounter status for fresh buttons."
NOT_NOW: dict[Phase, str] = {
    "setup": "The fight has not begun. The GM starts it with /encounter begin.",
    "fighting": "The fight has already begun. /encounter status shows how it stands.",
    "ended": "This fight has ended. Start another with /fight, or the GM can reopen it with /undo.",
    "between": "No fight is open here. Start one with /fight or /encounter new.",
}
ANY_TIME: tuple[Phase, ...] = ("setup", "fighting", "between")  # in the open fight, or else to the party
EVERY_PHASE: tuple[Phase, ...] = (*ANY_TIME, "ended")


class Action(Record):
    verb: ClassVar[str] = "step"  # names it when it is undone
    gm_only: ClassVar[bool] = False
    phases: ClassVar[tuple[Phase, ...]] = ("setup", "fighting")
    rouses: ClassVar[bool] = True  # it shows that somebody is playing
    wakes: ClassVar[bool] = False  # it ends the wait after an undo, as a person's turn does
    ends_absence: ClassVar[bool] = False  # even when it is refused
    calls_everyone: ClassVar[bool] = False  # it pings all who are awaited, even if they were before
    is_deed: ClassVar[bool] = False  # it plays the fight on, so may raise a question, and waits while one is open

    button: Button | None = None

    @property
    def private(self) -> bool:
        """Its options are a secret, and Discord shows a command's options beside a public answer."""
        return False

    @property
    def in_place(self) -> bool:
        """Its card replaces the one whose button was tapped."""
        return False

    def authorise(self, play: Play) -> None:
        if self.button:
            self.button.require_fight(play.before.id)
        if self.gm_only:
            require_gm(play.view)
        if play.fight.phase not in self.phases:
            raise Refusal(NOT_NOW[play.fight.phase])
        if self.is_deed and (question := play.table.question):
            asked = play.view.find(question.fighter)
            how = "which their player or a GM can give. Then try again"
            if asked.player == play.actor.user:
                how = f"so first tap {listing((answer.label for answer in question.answers), 'or')} on its card"
            raise Refusal(f"Play waits for {asked.name}'s answer, {how}.")

    def require_latest_step(self, play: Play, refusal: str = STALE) -> None:
        """For a button that is good only until the fight next changes."""
        if self.is_overtaken(play):
            raise Refusal(refusal)

    def is_overtaken(self, play: Play) -> bool:
        """Whether the fight has changed since its button was made."""
        return self.button is not None and self.button.version < play.table.history.changed

    def perform(self, play: Play) -> None:
        raise NotImplementedError


class WithParty(Action):
    """An action in a fight that draws on the party. The store fills in `company`."""

    company: PartyState | None = None

    def company_of(self, play: Play) -> PartyState:
        return self.company or PartyState(place=Place(play.before.channel, play.before.channel))


def read_own(play: Play, columns: Columns, typed: Mapping[str, object]) -> Values:
    """A shared command has every game's options. These `columns` are this game's."""
    if foreign := [option for option in typed if option not in columns]:
        raise Refusal(f"{foreign[0]} is for another game, and this fight is in {play.system.title}. Leave it out.")
    return read_values(columns, typed)


def require_gm(seen: View) -> None:
    if not seen.is_gm:
        whose = "the party's" if seen.between_fights else "this fight's"
        raise Refusal(f"Only {whose} GM can do that. Ask them to, or to add you with /encounter gm.")


def is_anothers(play: Play, fighter: Fighter) -> bool:
    """Whether their player is someone other than whoever is acting."""
    return fighter.player not in (None, play.actor.user)


def end_absence(play: Play, user: int, fighter: Fighter) -> None:
    """Playing a fighter shows that one is back."""
    if play.table.seat(user).away:
        play.change_seat(user, away=False)
        play.emit(concerning(fighter, SeatChanged(user=user, change="back", fighter=who(fighter))))


def own_fighter(seen: View, by: str | int | None) -> Fighter:
    """The named fighter, if the viewer may act for it. Else their fighter who is up, or their only one."""
    if by is not None:
        fighter = seen.find(by)
        if not seen.is_gm and fighter.player != seen.viewer:
            advice = (
                "Leave out by to play your own" if _has_joined(seen) else "Bring in a fighter of your own with /join"
            )
            raise Refusal(f"{fighter.name} is not yours to play. {advice}.")
        return fighter
    if declarers := seen.declarers:
        return declarers[0]
    mine = [fighter for fighter in seen.fighters if fighter.player == seen.viewer]
    if seen.is_gm and seen.up:
        return _first_to_play(seen, seen.up)
    if up := [fighter for fighter in seen.up if fighter in mine]:
        return up[0]
    mine = [fighter for fighter in mine if fighter.in_play] or mine
    if len(mine) == 1:
        return mine[0]
    if mine:
        raise Refusal(f"None of your fighters is up. If it need not wait, say which with by: {_names(mine, 'or')}.")
    raise Refusal("Say which fighter, with by." if seen.is_gm else "You have no fighter here. Bring one in with /join.")


def _first_to_play(seen: View, up: list[Fighter]) -> Fighter:
    return min(up, key=lambda fighter: (fighter.player not in (None, seen.viewer), not in_sight(fighter)))


def _names(fighters: list[Fighter], last: str = "and") -> str:
    return listing((fighter.name for fighter in fighters), last)


def _has_joined(seen: View) -> bool:
    return any(fighter.player == seen.viewer for fighter in seen.fighters)


def who_is_up(seen: View) -> str:
    if not seen.up:
        return "the GM is up"
    return f"{_names(seen.up)} {'is' if len(seen.up) == 1 else 'are'} up"


class FighterAction(Action):
    """Something done for one fighter, by their player or a GM."""

    phases: ClassVar[tuple[Phase, ...]] = ("fighting",)
    ends_absence: ClassVar[bool] = True
    is_deed: ClassVar[bool] = True

    by: str | None = None
    say: str | None = None  # prose, which leads whatever is done

    @property
    def words(self) -> str | None:
        """All that its writer would want back, if it were never played."""
        return self.say

    def needs_turn(self, play: Play) -> bool:
        return True

    def is_declared(self, play: Play) -> bool:
        """Whether it is sealed until a declared round is played, rather than done at once."""
        return self.needs_turn(play)

    def suits(self, play: Play, fighter: Fighter) -> bool:
        """Decides whom a shared button acts for, when whoever taps it could play several."""
        return True

    def whose(self, play: Play) -> Fighter:
        if self.button:
            return tapped_for(play.fight, play.table, play.view, self.button, lambda f: self.suits(play, f))
        return own_fighter(play.view, self.by)

    def act(self, play: Play, fighter: Fighter) -> None:
        raise NotImplementedError

    def require_still_a_foe(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        """A button outlives its target's fall."""
        if not self.is_overtaken(play) or (target.standing and target.side != fighter.side):
            return
        fresh = {"button": Button(play.before.id, play.before.version, fighter.id)}
        other = closing.first_target(play.system, play.fight, play.table.settings, play.public, fighter)
        meanings = [Meaning(f"{other.name} instead", {**fresh, **aiming.aim(self, [other])})] if other else []
        if target.in_play:
            meanings.append(Meaning(f"{target.name} anyway", fresh))
        state = "is on your side" if target.standing else f"{'has' if target.has_left else 'is'} {target.status}"
        raise Slip(f"{target.name} {state} now, so nothing was played. It is still {fighter.name}'s turn.", *meanings)

    def perform(self, play: Play) -> None:
        user = play.actor.user
        assert user is not None
        play.doer = fighter = self.whose(play)
        if self.needs_turn(play):
            require_standing(fighter)
            if fighter.turn != "up" and play.fight.phase != "between":
                raise Refusal(
                    f"It is not {fighter.name}'s turn: {who_is_up(play.view)}. Wait for it, or plan with /orders next."
                )
            turns.note_fighting(play)
        if self.ends_absence:
            end_absence(play, user, fighter)
        start = len(play.events)
        self.act(play, fighter)
        if self.say is not None:
            speech.lead_with(play, fighter, speech.checked(play, self.say, fighter), start)
        after = play.fight.get(fighter.id)
        if after and fighter.turn == "up" and (after.turn != "up" or fighter.id in play.renewed):
            play.took_turn = True
            play.change(after, news=None)
            play.change_seat(user, acted=play.version, missed=0)
        elif play.table.seat(user).missed:
            play.change_seat(user, missed=0)


def tapped_for(
    fight: Fight, table: Table, seen: View, button: Button, suits: Callable[[Fighter], bool] = lambda _: True
) -> Fighter:
    """Whom this viewer's tap on that button acts for. If it could be several, one whom it `suits`."""
    assert seen.viewer is not None
    if declared.is_open(fight, table):
        return _declared_for(fight, table, seen, button, suits)
    on_card = [
        fighter
        for fighter in fight.up
        if button.fighter in (None, fighter.id) and table.tokens.get(fighter.id, 0) <= button.version
    ]
    if not on_card:
        raise Refusal(STALE)
    allowed = [fighter for fighter in on_card if seen.is_gm or fighter.player == seen.viewer]
    if not allowed and any(fighter.player == seen.viewer for fighter in seen.up):
        owners = [fighter for fighter in on_card if in_sight(fighter)]
        raise Refusal(f"That button is for {_names(owners) or 'the GM'}. Use another, or /encounter status for yours.")
    if not allowed:
        advice = "Wait for your turn, or plan with /orders next" if _has_joined(seen) else "Take part with /join"
        raise Refusal(f"Those buttons are not yours just now: {who_is_up(seen)}. {advice}.")
    # A shared button is still good for the rest of the block, so a double tap is caught by who tapped.
    if button.version < table.seat(seen.viewer).acted:
        raise Refusal(STALE)
    return _first_to_play(seen, list(filter(suits, allowed)) or allowed)


def is_of_an_earlier_round(button: Button | None, table: Table) -> bool:
    return bool(button and table.round_card and button.version < table.round_card.entry)


def _declared_for(fight: Fight, table: Table, seen: View, button: Button, suits: Callable[[Fighter], bool]) -> Fighter:
    """A round's buttons are good until it is played, however often they are tapped."""
    if is_of_an_earlier_round(button, table):
        raise Refusal(STALE)
    if button.fighter is not None:
        if all(fighter.id != button.fighter for fighter in declared.to_come(fight)):
            raise Refusal(STALE)
        return own_fighter(seen, button.fighter)
    if declarers := seen.declarers:
        return next(filter(suits, declarers), declarers[0])
    advice = "Post the next one with /orders next" if _has_joined(seen) else "Take part with /join"
    raise Refusal(f"You have no fighter with a turn to come in this round. {advice}.")


def require_standing(fighter: Fighter) -> None:
    if fighter.has_left:
        raise Refusal(f"{fighter.name} has {fighter.status}. They can come back with /join, or by /gm set status.")
    if not fighter.standing:
        raise Refusal(f"{fighter.name} is {fighter.status} and cannot act. /encounter status shows who can.")


def require_unhindered(fighter: Fighter) -> None:
    if cause := turns.hindrance(fighter):
        raise Refusal(f"{cause} costs {fighter.name} this turn. Use /pass.")


def action_used(fighter: Fighter) -> Refusal:
    return Refusal(f"{fighter.name} has used this turn's action. Carry on with what is left, or end it with /pass.")


def require_whole_action(fighter: Fighter) -> None:
    """For any action but an attack."""
    require_unhindered(fighter)
    if fighter.kit.action_spent:
        raise action_used(fighter)
    if fighter.committed:
        raise Refusal(f"All that is left of {fighter.name}'s turn is to attack. Use /attack, or /pass.")
    if cause := fighter.kit.bars_other_actions:
        raise Refusal(f"{cause} allows {fighter.name} no other action. Use /attack or /pass, or change /stance.")
