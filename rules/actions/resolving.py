"""Playing a declared round: every turn in initiative order, with no question asked of anyone."""

from collections.abc import Callable, Sequence

from rules import limits
from rules.actions import aiming, lapsing, rehearsal
from rules.actions.base import FighterAction
from rules.actions.moving import Walk
from rules.core import speech
from rules.core.autoplay import orders, scheduler
from rules.core.autoplay.autopilot import IfPossible, finish, keep_attacking, still_up
from rules.core.autoplay.enemy_choice import first_possible, sensible_target
from rules.core.flow import declared, turns
from rules.core.movement import closing
from rules.core.play import Play, who
from rules.core.view import in_sight
from rules.model import events as ev
from rules.model.declaration import Declaration, Deed
from rules.model.fight import Fighter, News
from rules.model.round_events import Retargeted, Thwarted
from rules.model.table import Default
from rules.refusal import Refusal


def carry_on(play: Play) -> None:
    """After every action: plays whatever round is due, and goes on with one that filled its log entry."""
    if play.table.settings.order != "declared" and not (play.table.declared or play.table.resolving):
        return
    lapsing.drop_lapsed(play)
    if play.given and not play.given.standing and declared.is_open(play.fight, play.table):
        play.change_table(rewound=False)  # a queued order is a declaration, which ends the wait after an undo
    if play.table.resolving and not play.table.unfinished:
        _play_on(play, len(play.events))
    while _is_due(play):
        play_round(play, "undeclared")


def _is_due(play: Play) -> bool:
    """It pauses the fight instead, if nobody has played for too long."""
    fight, table = play.fight, play.table
    if not declared.is_open(fight, table) or table.unfinished or table.paused or table.rewound:
        return False
    if declared.stunt(fight, table):
        return all(table.seat(gm).away for gm in table.gms)
    awaited = declared.awaited(fight, table)
    if awaited:
        idle = bool(table.settings.deadline) and scheduler.nobody_is_playing(play)
    else:
        idle = not _posted(play) and scheduler.should_pause(play, due=True)
    if idle:
        scheduler.pause(play)
    return not (awaited or idle)


def _posted(play: Play) -> list[Fighter]:
    table = play.table
    return [f for f in declared.to_come(play.fight) if f.id in table.declared or f.id in table.queued]


def play_round(play: Play, default: Default) -> None:
    """Or what is left of it. `default` is why those who have declared nothing are played for."""
    start = len(play.events)
    play.fight = play.fight.but(stunt=None)
    play.change_table(resolving=default, rewound=False)
    for fighter in _posted(play):
        play.change_table(attended_round=play.fight.round)
        if declaration := play.table.declared.get(fighter.id):
            _play_early(play, play.change(fighter, news=None), declaration)
    _play_on(play, start)


def _play_on(play: Play, start: int) -> None:
    round_ = play.fight.round
    while _is_playing(play):
        if _is_full(play):
            play.owe()
            break
        turns.advance(play)
        if _is_playing(play):
            _take_turn(play, play.fight.up[0])
    if not declared.applies(play.fight, play.table):
        play.change_table(resolving=None)
        turns.advance(play)
    lapsing.drop_lapsed(play)
    orders.drop_lapsed(play, the_fallen_too=play.fight.round > round_)
    play.events[start:] = [_as_told(event) for event in play.events[start:] if not _only_ends_a_turn(event)]


def _is_playing(play: Play) -> bool:
    return bool(play.table.resolving) and declared.applies(play.fight, play.table) and not play.table.unfinished


def _is_full(play: Play) -> bool:
    speeches = sum(isinstance(event, ev.Said) for event in play.events)
    return speeches >= limits.ENTRY_SPEECHES or len(play.events) >= play.most_events


def _as_told(event: ev.Event) -> ev.Event:
    """The story says why a player's turn was played for them, and never whether the GM chose an NPC's."""
    return event.but(automatic="declared") if event.automatic in (None, "autopilot", "order") else event


def _only_ends_a_turn(event: ev.Event) -> bool:
    return isinstance(event, ev.Passed) and event.spent


def _take_turn(play: Play, fighter: Fighter) -> None:
    start = len(play.events)
    turns.note_fighting(play)
    declaration = play.table.declared.get(fighter.id) if fighter.standing else None
    if declaration:
        lapsing.use(play, fighter.id)
    if declaration and declaration.deeds:
        _play_declared(play, fighter, declaration)
    elif fighter.standing and fighter.id in play.table.queued:
        _follow_order(play, fighter)
    else:
        scheduler.play_turn(play, fighter, _why_undeclared(play, fighter))
    if declaration or fighter.id in play.used_orders:
        _forget_own_effects(play, fighter)
    play.automatic = "declared"
    finish(play, fighter)
    play.automatic = None
    if any(isinstance(event, ev.Acted) for event in play.events[start:]) and not play.fight.decided:
        turns.settle(play)
        play.fight = play.fight.but(stunt=fighter.id)
        play.change_table(resolving=None)


def _forget_own_effects(play: Play, before: Fighter) -> None:
    """What they took on by a turn of their own choosing is no news to them."""
    if (now := play.fight.get(before.id)) and now.news:
        news = now.news.but(effects=before.news.effects if before.news else ())
        play.change(now, news=None if news == News() else news)


def _why_undeclared(play: Play, fighter: Fighter) -> ev.Reason:
    if not (fighter.player and fighter.standing):
        return "autopilot"
    assert play.table.resolving is not None
    return "away" if declared.is_away(play.table, fighter) else play.table.resolving


def _follow_order(play: Play, fighter: Fighter) -> None:
    """Where an order would hand the turn back to its player, nobody is waited for."""
    order = play.used_orders.setdefault(fighter.id, play.table.queued[fighter.id])
    spell = fighter.sheet.spell(order.spell or "")
    hostile = order.action == "attack" or (spell is not None and spell.harmful)
    if hostile and order.target is not None and not _is_a_mark(play, order.target):
        fallback = play.fight.get(order.fallback) if _is_a_mark(play, order.fallback) else None
        if other := fallback or _sensible_enemy(play, fighter):
            play.emit(_retargeted(play, fighter, order.target, other).but(fallback=fallback is not None))
            if not fallback:
                play.set_order(fighter.id, order.but(target=other.id), standing=False)
    start = len(play.events)
    scheduler.play_turn(play, fighter, "order")
    if still_up(play, fighter) and not play.system.has_begun(play.current(fighter)) and not play.fight.decided:
        orders.tell_player(play, fighter)
        handed_back = (event for event in play.events[start:] if isinstance(event, ev.OrderDropped))
        thwarted = Thwarted(who=who(fighter), verb="order", keeps_safe=True)
        _tell_instead(play, next(handed_back, None), thwarted)
        play.system.guard(play, play.current(fighter))
    play.events[start:] = [event for event in play.events[start:] if not isinstance(event, ev.OrderDropped)]


def _tell_instead(play: Play, told: ev.Event | None, event: ev.Event) -> None:
    play.emit(event)
    if told:
        play.events[play.events.index(told)] = play.events.pop()


def _play_early(play: Play, fighter: Fighter, declaration: Declaration) -> None:
    for deed in declaration.deeds[declaration.played :]:
        if not (deed.early and _play_deed(play, fighter, deed)):
            return
        declaration = declaration.but(played=declaration.played + 1)
        lapsing.use(play, fighter.id, declaration)


def _play_declared(play: Play, fighter: Fighter, declaration: Declaration) -> None:
    """A deed that cannot be played is passed over, since the next may still be possible."""
    unplayed: list[Deed] = []
    for place, deed in enumerate(declaration.deeds[declaration.played :], declaration.played + 1):
        is_last = place == len(declaration.deeds)
        if not is_last and _is_needless(play, fighter, deed):
            if deed.prose:
                speech.lead_with(play, fighter, deed.prose, len(play.events))
        elif not (still_up(play, fighter) and _play_deed(play, fighter, deed)):
            unplayed.append(deed)
            if not is_last and deed.action.verb != Walk.verb and not play.fight.decided:
                play.emit(Thwarted(who=who(fighter), verb=deed.action.verb, keeps_safe=False))
        elif play.current(fighter).turn == "held":
            lapsing.put(play, fighter.id, declaration.but(played=place))
            break
    else:
        _use_the_rest(play, fighter, declaration, unplayed)
    if words := [deed.action.words for deed in unplayed if deed.action.words]:
        speech.return_words(play, fighter, words)
        orders.tell_player(play, fighter)


def _is_needless(play: Play, fighter: Fighter, deed: Deed) -> bool:
    """The enemy has come to them, and the first button would now spend an action that is meant for something else."""
    if not deed.only_closes or not still_up(play, fighter):
        return False
    fighter, target = play.current(fighter), play.fight.get(next(iter(deed.targets), None))
    if target is None or not _is_a_mark(play, target.id, fighter):
        target = _sensible_enemy(play, fighter)
    way = closing.engagement(play.system, play.fight, play.table.settings, fighter, target) if target else None
    return way is None or way.label != closing.CLOSE_IN.label


def _use_the_rest(play: Play, fighter: Fighter, declaration: Declaration, unplayed: Sequence[Deed]) -> None:
    """Attacks that are left go the way of the last. An action that is left is spent keeping safe."""
    if not still_up(play, fighter) or play.fight.decided:
        return
    last, now = declaration.deeds[-1], play.current(fighter)
    has_action = not (now.kit.action_spent or now.attacks_made)
    if has_action and not declaration.complete and fighter.id in play.table.queued:
        _follow_order(play, now)
    elif unplayed and unplayed[-1] is last:
        play.emit(Thwarted(who=who(fighter), verb=last.action.verb, keeps_safe=has_action))
        if has_action:
            play.system.guard(play, now)
    elif last.strikes:
        _attack_on(play, fighter, lambda me: _next_mark(play, me, last))
    elif blows := [
        deed for deed in declaration.deeds if deed.strikes and not deed.only_closes and deed not in unplayed
    ]:
        _attack_on(play, fighter, lambda me: _if_in_reach(play, me, _next_mark(play, me, blows[-1])))
    elif has_action and (unplayed or not declaration.complete):
        play.system.guard(play, now)


def _attack_on(play: Play, fighter: Fighter, choose: Callable[[Fighter], Fighter | None]) -> None:
    play.automatic = "declared"
    with IfPossible(play):
        keep_attacking(play, fighter, choose, choose_weapon=False)
    play.automatic = None


def _if_in_reach(play: Play, fighter: Fighter, target: Fighter | None) -> Fighter | None:
    """For one who has gone on to something else, and may have chosen where to stand."""
    return target if target and not play.system.feet_to_close(play, fighter, target, False) else None


def _next_mark(play: Play, fighter: Fighter, deed: Deed) -> Fighter | None:
    marks = [id_ for id_ in deed.targets if _is_a_mark(play, id_)]
    if marks:
        return first_possible(play, fighter, *marks)
    return sensible_target(play, fighter, choose_weapon=False) if deed.hostile or not deed.targets else None


def _play_deed(play: Play, fighter: Fighter, deed: Deed) -> bool:
    """False, with nothing done, if it has become impossible. An attack follows a target who has moved off."""
    for pursues in (False, True) if deed.strikes else (False,):
        start = len(play.events)
        with IfPossible(play):
            action, targets = _aimed(play, play.current(fighter), deed)
            if pursues:
                _pursue(play, play.current(fighter), targets)
            rehearsal.act(play, play.current(fighter), action, deed.action.user)
            if action.say:
                speech.lead_with(play, fighter, action.say, start)
            return True
    return False


def _aimed(play: Play, fighter: Fighter, deed: Deed) -> tuple[FighterAction, list[Fighter]]:
    action = rehearsal.action_of(deed)
    if not deed.targets:
        return action, []
    left = [id_ for id_ in deed.targets if not deed.hostile or _is_a_mark(play, id_, fighter)]
    targets = list(filter(None, map(play.fight.get, left)))
    if not targets:
        if not (deed.hostile and (other := _sensible_enemy(play, fighter))):
            raise Refusal("Nobody is left for it.")
        play.emit(_retargeted(play, fighter, deed.targets[0], other))
        targets = [other]
    return action.but(**aiming.aim(action, targets)), targets


def _pursue(play: Play, fighter: Fighter, targets: Sequence[Fighter]) -> None:
    if not targets or not play.system.feet_to_close(play, fighter, targets[0], False):
        raise Refusal("Getting nearer would not help.")
    closing.engage(play, fighter, targets[0])
    if not still_up(play, fighter):
        raise Refusal("They are too far off.")


def _is_a_mark(play: Play, target_id: int | None, of: Fighter | None = None) -> bool:
    target = play.fight.get(target_id)
    if target is None or not target.standing or (of and target.side == of.side):
        return False
    return in_sight(target) or (of is not None and not in_sight(of))


def _sensible_enemy(play: Play, fighter: Fighter) -> Fighter | None:
    """A spell may reach one whom no weapon could."""
    return sensible_target(play, fighter, choose_weapon=False) or play.public.obvious_target(fighter)


def _retargeted(play: Play, fighter: Fighter, gone_id: int, other: Fighter) -> Retargeted:
    gone = play.fight.get(gone_id)
    return Retargeted(who=who(fighter), target=who(other), gone=who(gone) if gone and in_sight(gone) else None)
