"""Whose turn it is. That follows from who has yet to act this round, never from a place in a list."""

from rules.core import effects
from rules.core.flow import declared, turn_order
from rules.core.movement import placement
from rules.core.play import Play, who
from rules.core.reactions import triggers
from rules.core.view import public_name
from rules.dice import total
from rules.model.events import Ambushed, Began, Forewarned, InitiativeSet, Passed, RoundBegan, Seated, TurnLost
from rules.model.fight import Fighter

MOST_EMPTY_ROUNDS = 10
_ONE_AT_A_TIME = ("strict", "declared")


def roll_initiative(play: Play, fighter: Fighter) -> None:
    shared = None if fighter.pack is None else play.pack_rolls.get((fighter.pack, play.fight.round))
    roll = shared or play.system.initiative(play, fighter)
    if fighter.pack is not None:
        play.pack_rolls[fighter.pack, play.fight.round] = roll
    parts = roll + fighter.effect_parts("initiative")
    play.change(fighter, initiative=total(parts))
    play.emit(InitiativeSet(who=who(fighter), value=total(parts), parts=parts))


def begin(play: Play, ambushers: str | None = None) -> None:
    play.emit(Began())
    if ambushers:
        _announce_surprise(play, ambushers)
    _settle_order(play, roll_all=False)
    first = 0 if ambushers else 1
    play.fight = play.fight.but(phase="fighting", round=first, fought=first, ambushers=ambushers)
    for fighter in play.fight.fighters:
        if play.fight.is_surprised(fighter):
            play.change(fighter, turn="done", late=True)
        else:
            play.change(fighter, kit=fighter.kit.next_round())


def _announce_surprise(play: Play, side: str) -> None:
    some = any(fighter.alert is False for fighter in play.public.fighters)
    play.emit(Ambushed(side=side, some=some, secret=side not in play.public.sides))
    for fighter in play.fight.fighters:
        if fighter.alert:
            play.emit(Forewarned(who=who(fighter)))


def _settle_order(play: Play, roll_all: bool) -> None:
    first = len(play.events)
    for fighter in play.fight.fighters:
        if fighter.initiative is None or (roll_all and not fighter.fixed and fighter.in_play):
            roll_initiative(play, fighter)
        elif not roll_all:
            play.emit(InitiativeSet(who=who(fighter), value=fighter.initiative))
    play.sort()
    rank = {fighter.id: n for n, fighter in enumerate(play.fight.fighters)}
    rolls = [event for event in play.events[first:] if isinstance(event, InitiativeSet)]
    play.events[first:] = sorted(rolls, key=lambda event: rank[event.who.id])


def take_place(play: Play, fighter: Fighter) -> None:
    """Seats a newcomer in a fight under way. If their place has passed, they first act next round."""
    if fighter.initiative is None:
        roll_initiative(play, fighter)
    play.sort()
    if _has_missed_the_round(play, play.current(fighter)):
        play.change(fighter, turn="done", late=True)
        play.emit(Seated(who=who(fighter), round=play.fight.round + 1))


def reconsider_place(play: Play, fighter: Fighter) -> None:
    """A latecomer who is moved to a place still to come acts this round after all."""
    fighter = play.current(fighter)
    if fighter.late and not _has_missed_the_round(play, fighter):
        play.change(fighter, turn="waiting", late=False)
        play.emit(Seated(who=who(fighter), round=play.fight.round, after_all=True))


def _has_missed_the_round(play: Play, fighter: Fighter) -> bool:
    fight, place = play.fight, turn_order.places(play.fight, play.table.settings)
    if fight.is_surprised(fighter):
        return True
    others = [other for other in fight.fighters if other.id != fighter.id]
    if play.table.settings.order == "declared" and all(other.turn == "waiting" or other.late for other in others):
        return False  # none of it has been played
    if play.table.settings.order == "sides" and any(o.turn == "up" and o.side == fighter.side for o in others):
        return False
    if to_come := [place(other) for other in others if other.standing and other.turn != "done"]:
        return place(fighter) < min(to_come)
    return any(other.turn == "done" and place(fighter) < place(other) for other in others)


def note_fighting(play: Play) -> None:
    """Someone is about to act. Rounds count toward the fight's length only while there is an enemy."""
    if play.fight.phase == "fighting" and play.fight.fought != play.fight.round and not play.fight.decided:
        play.fight = play.fight.but(fought=play.fight.round)


def hindrance(fighter: Fighter) -> str | None:
    """What costs this fighter the turn that has come to them."""
    for effect in fighter.effects:
        if effect.skip and effect.counting:
            return public_name(effect)
    return fighter.kit.bars_turn


def has_whole_action(fighter: Fighter) -> bool:
    """For something other than an attack."""
    return not (hindrance(fighter) or fighter.kit.action_spent or fighter.committed or fighter.kit.bars_other_actions)


def end_turn(play: Play, fighter: Fighter) -> None:
    if play.fight.phase == "between":
        return
    play.system.finish_turn(play, play.current(fighter))
    effects.age_effects(play, play.change(fighter, turn="done", attacks_made=0, moved=0, committed=False))


def pass_turn(play: Play, fighter: Fighter, skipped: bool = False) -> None:
    fighter = play.current(fighter)
    if skipped or not (fighter.kit.action_spent and play.automatic):
        play.emit(Passed(who=who(fighter), skipped=skipped, spent=play.system.has_begun(fighter)))
    end_turn(play, fighter)


def settle(play: Play) -> None:
    """What must hold after any step, whoever is up."""
    placement.settle(play)
    effects.follow_casters(play)
    play.system.end_lapsed(play)
    triggers.end_lapsed(play)


def advance(play: Play, skips_until: int | None = None) -> None:
    """Moves on until everyone who should be up is, past all who cannot act. A declared round waits to be played."""
    settle(play)
    if play.fight.phase != "fighting":
        return
    last_round = skips_until or play.fight.round + MOST_EMPTY_ROUNDS
    up, can_act = play.fight.up, play.system.can_act
    if len(up) > 1 and play.table.settings.order in _ONE_AT_A_TIME:
        _set_aside(play, up[1:])
        del up[1:]
    while True:
        if declared.is_open(play.fight, play.table):
            _set_aside(play, up)
            return
        for fighter in up:
            if not can_act(fighter):
                end_turn(play, fighter)
                up = play.fight.up
        following = _next_to_start(play, up)
        if (up and not following) or not any(map(can_act, play.fight.fighters)):
            return
        if play.breaks_off(skips_until=last_round):
            return
        if following:
            start_turn(play, following, may_skip=play.fight.round < last_round)
        else:
            _new_round(play)
        up = play.fight.up


def _set_aside(play: Play, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        play.change(fighter, turn="held")


def _someone_will_act(play: Play) -> bool:
    """If not, turns would be skipped for ever, so the hindered come up instead, able only to pass."""
    return any(
        f.standing and not f.kit.bars_every_turn and not any(e.skip and e.rounds is None for e in f.effects)
        for f in play.fight.fighters
    )


def _next_to_start(play: Play, up: list[Fighter]) -> Fighter | None:
    if up and play.table.settings.order in _ONE_AT_A_TIME:
        return None
    for fighter in play.fight.fighters:
        if fighter.turn in ("waiting", "held"):
            if not up:
                return fighter
            # The fallen do not split a block, and keep their turn in case it heals them.
            if play.system.can_act(fighter):
                return fighter if fighter.side == up[0].side else None
    return None


def start_turn(play: Play, fighter: Fighter, may_skip: bool) -> None:
    if fighter.turn == "waiting":
        effects.age_castings(play, fighter)
        if fighter.reacted or fighter.readied or fighter.protecting is not None:
            triggers.start_turn(play, fighter)
    if fighter.has_left:
        play.change(fighter, turn="done")
        return
    play.change(fighter, turn="up")
    play.called.add(fighter.id)
    if fighter.turn == "waiting":
        effects.start_effects(play, fighter)
        play.system.begin_turn(play, play.current(fighter))
        if not play.current(fighter).standing:
            effects.follow_casters(play)
    fighter = play.current(fighter)
    if fighter.standing and (cause := hindrance(fighter)) and may_skip and _someone_will_act(play):
        play.emit(TurnLost(who=who(fighter), cause=cause))
        end_turn(play, fighter)


def _new_round(play: Play) -> None:
    fight = play.fight
    fresh = tuple(f.but(turn="waiting", held_place=None, late=False, kit=f.kit.next_round()) for f in fight.fighters)
    play.fight = fight.but(round=fight.round + 1, fighters=fresh, stunt=None)
    if play.table.resolving:
        play.change_table(resolving=None)
    play.emit(RoundBegan(number=play.fight.round, quiet=fight.decided))
    if play.table.settings.initiative == "each" and not fight.surprise_round:
        _settle_order(play, roll_all=True)
    elif any(fighter.held_place for fighter in fight.fighters):
        play.sort()
