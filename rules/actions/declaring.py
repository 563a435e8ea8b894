"""In a declared round, a deed is rehearsed and sealed instead of being played."""

from rules import limits
from rules.actions import aiming, lapsing, resolving, stored
from rules.actions.base import (
    Action,
    FighterAction,
    end_absence,
    is_anothers,
    is_of_an_earlier_round,
    own_fighter,
    require_standing,
)
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import PlayNpcs, Skip
from rules.actions.history import Rewind
from rules.actions.rehearsal import Rehearsal
from rules.core import speech
from rules.core.autoplay import orders
from rules.core.flow import declared, waiting
from rules.core.play import Play, who
from rules.model import events as ev
from rules.model.declaration import Declaration, Deed
from rules.model.fight import Fighter
from rules.model.round_events import TurnDeclared
from rules.refusal import Refusal, Slip
from rules.wording.rounds import intention


def as_declared(play: Play, action: Action) -> Action:
    """What the action comes to in a declared round."""
    if not declared.applies(play.fight, play.table):
        return action
    if type(action) is Rewind and not (action.redo or action.allowing or play.is_gm) and _own_declarations(play):
        return TakeBack(fighter=_own_declarations(play)[-1].id)
    if not action.is_deed:
        return action
    action.authorise(play)
    if play.table.resolving:
        raise Refusal("The round is being played. Try again when its story has been told.")
    if isinstance(action, PlayNpcs):
        return LeaveNpcs()
    if isinstance(action, Skip):
        return PassFor(target=action.target)
    if isinstance(action, FighterAction) and action.is_declared(play):
        return Declare(deed=action)
    return action


class _Sealed(Action):
    verb = "declaration"
    phases = ("fighting",)
    wakes = True

    @property
    def private(self) -> bool:
        return True


class Declare(_Sealed):
    deed: FighterAction

    def perform(self, play: Play) -> None:
        fighter, user = self.deed.whose(play), play.actor.user
        assert user is not None
        require_standing(fighter)
        if fighter.turn == "done":
            raise Refusal(f"{fighter.name} has no turn left in this round. Post the next one with /orders next.")
        action = _not_at_a_friend(play, fighter, self.deed)
        if action.say is not None:
            action = action.but(say=speech.checked(play, action.say, fighter))
        declare(play, fighter, action)
        end_absence(play, user, fighter)
        play.change_seat(user, acted=play.before.version, missed=0)  # so that /recap has what this sets off


def _not_at_a_friend(play: Play, fighter: Fighter, action: FighterAction) -> FighterAction:
    """The round's buttons name the players' enemies. When a GM taps one for an NPC, it means that NPC's."""
    if isinstance(action, Engage) and action.button and action.button.fighter is None:
        target = play.fight.get(action.target)
        if target and target.side == fighter.side and not fighter.player:
            return action.but(target=None)
    return action


def declare(play: Play, fighter: Fighter, action: FighterAction) -> None:
    """It is added to their turn if it fits what is left of that, and otherwise starts it afresh."""
    earlier = play.table.declared.get(fighter.id)
    begun = earlier if earlier and earlier.deeds else None
    added = _added(play, fighter, begun, action) if begun else None
    declaration, replaced = added or _rehearsed(play, fighter, (), action), None if added else begun
    lapsing.put(play, fighter.id, declaration)
    _acknowledge(play, fighter, declaration, afresh=replaced is not None)
    if replaced:
        lapsing.withdraw(play, fighter, replaced, "replaced")
    elif earlier is None and (order := play.table.queued.get(fighter.id)):  # which was this round's declaration
        play.drop_orders(fighter)
        if is_anothers(play, fighter):
            orders.tell_of_loss(play, fighter, order, "replaced")
        elif order.say:
            speech.return_words(play, fighter, [order.say], quietly=True)


def _added(play: Play, fighter: Fighter, earlier: Declaration, action: FighterAction) -> Declaration | None:
    deeds = earlier.deeds[earlier.played :]
    try:
        longer = _rehearsed(play, fighter, deeds, action)
    except Slip:
        raise
    except Refusal as refusal:
        try:
            _rehearsed(play, fighter, (), action)
        except Refusal as afresh:
            if not earlier.complete:  # they were going on with it, so this is the reason that they need
                raise refusal from None
            if type(afresh) is Refusal and str(afresh) != str(refusal):
                raise Refusal(f"{refusal} What is declared stands. Nor could this take its place: {afresh}") from None
        return None
    if len(longer.deeds) > limits.DECLARED_DEEDS:
        raise Refusal(f"A turn holds at most {limits.DECLARED_DEEDS} deeds. Tap Start again, or use /orders clear.")
    return longer


def _rehearsed(play: Play, fighter: Fighter, deeds: tuple[Deed, ...], action: FighterAction) -> Declaration:
    rehearsal = Rehearsal(play.before.but(fight=play.fight, table=play.table), play.system, [fighter])
    rehearsal.repeat(fighter, deeds)
    events, rolled = rehearsal.perform(fighter, action, play.actor.user)
    after = rehearsal.fighter(fighter)
    struck = [e.target.id for e in events if isinstance(e, ev.Attacked) and e.who.id == fighter.id]
    targets = aiming.targets_of(action, play.view, events)
    if isinstance(action, Engage) and not targets:
        targets = [play.view.find(id_) for id_ in struck[:1]]
    verb = Attack.verb if isinstance(action, Engage) else action.verb
    deed = Deed(
        action=stored.store(action, play.actor.user, fighter),
        told=intention(play.system, fighter, verb, targets, events, rolled),
        prose=action.say,
        targets=tuple(target.id for target in targets),
        hostile=bool(targets) and all(target.standing and target.side != fighter.side for target in targets),
        strikes=verb == Attack.verb,
        only_closes=isinstance(action, Engage) and not struck and not after.attacks_made,
        early=after.turn == "up" and not action.needs_turn(play) and all(deed.early for deed in deeds),
    )
    return Declaration(
        round=play.fight.round,
        release=waiting.release(),
        player=fighter.player,
        deeds=(*deeds, deed),
        complete=after.turn != "up" or after.kit.action_spent or after.attacks_made > 0,
    )


def _acknowledge(play: Play, fighter: Fighter, declaration: Declaration | None, afresh: bool = False) -> None:
    deeds = declaration.deeds if declaration else ()
    named = filter(None, (play.fight.get(id_) for deed in deeds for id_ in deed.targets))
    play.emit(
        TurnDeclared(
            who=who(fighter),
            deeds=tuple(deed.told for deed in deeds),
            named=tuple(map(who, named)),
            afresh=afresh,
            secret=True,
            confidant=fighter.player,
        )
    )


def _own_declarations(play: Play) -> list[Fighter]:
    """The latest last."""
    fighters = filter(None, map(play.fight.get, play.table.declared))
    return [fighter for fighter in fighters if fighter.player == play.actor.user and not play.table.resolving]


class TakeBack(_Sealed):
    """Start again, and a player's undo while their declaration is the latest thing that they have done."""

    rouses = False
    fighter: int

    def perform(self, play: Play) -> None:
        fighter = own_fighter(play.view, self.fighter)
        if play.table.resolving or not (earlier := play.table.declared.get(fighter.id)):
            raise Refusal(f"{fighter.name} has nothing declared. It has been played, or taken back.")
        lapsing.put(play, fighter.id, None)
        _acknowledge(play, fighter, None)
        lapsing.withdraw(play, fighter, earlier, "cleared")


class LeaveNpcs(_Sealed):
    """The GM has declared all that they mean to, so the round no longer waits for them."""

    def perform(self, play: Play) -> None:
        npcs = [fighter for fighter in declared.awaited(play.fight, play.table) if not fighter.player]
        if not npcs:
            raise Refusal("No NPC is awaited. Resolve plays the round without waiting for the players.")
        for npc in npcs:
            left = Declaration(round=play.fight.round, release=waiting.release(), player=None)
            lapsing.put(play, npc.id, play.table.declared.get(npc.id, left).but(complete=True))


class PassFor(_Sealed):
    """A GM's skip."""

    target: str | None

    def perform(self, play: Play) -> None:
        skipped = declared.awaited(play.fight, play.table) if self.target is None else [play.view.find(self.target)]
        if not skipped or not all(map(declared.has_turn_to_come, skipped)):
            raise Refusal("There is no such turn to skip in this round. Resolve or Carry on plays the rest of it.")
        for fighter in skipped:
            declare(play, fighter, Pass())


class Resolve(Action):
    """Plays the round without waiting any longer, or carries it on from a stunt."""

    verb = "round"
    gm_only = True
    phases = ("fighting",)
    wakes = True

    def perform(self, play: Play) -> None:
        if not declared.is_open(play.fight, play.table) or is_of_an_earlier_round(self.button, play.table):
            raise Refusal("That part of the fight has been played. /encounter status has fresh buttons.")
        if play.table.question:
            raise Refusal("Play waits for an answer, which a GM can give. Then try again.")
        play.change_table(attended_round=play.fight.round)
        resolving.play_round(play, "undeclared")
