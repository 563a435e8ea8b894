"""Turns that nobody is there to take: when each is played, by what, and when play must stop."""

from rules.core.autoplay.autopilot import autopilot
from rules.core.autoplay.orders import drop_lapsed, follow_queued, follow_standing
from rules.core.flow import declared, turns, waiting
from rules.core.play import Play
from rules.model.events import Paused, Reason
from rules.model.fight import Fighter
from rules.model.question import Suspended
from rules.model.table import Encounter, Table

UNATTENDED_ROUNDS = 20  # how long play goes on with no player standing


def carry_on(play: Play) -> None:
    """Plays up to the next human decision, or stops when a whole round has had none."""
    if (owed := play.table.unfinished) and not owed.suspended:
        play.change_table(unfinished=None)
        turns.advance(play, owed.skips_until)
        settle_overdue(play, owed.overdue)
        if owed.npcs_until is not None:
            play_npcs(play, owed.npcs_until)
    _play_what_is_due(play)
    drop_lapsed(play)


def _play_what_is_due(play: Play) -> None:
    while play.fight.phase == "fighting" and not (play.table.paused or play.table.rewound or play.fight.decided):
        if play.table.unfinished or play.table.settings.order == "declared":
            return
        due = [(fighter, reason) for fighter in play.fight.up if (reason := why_automatic(play.table, fighter))]
        if not any(reason == "order" for _, reason in due) and should_pause(play, bool(due)):
            pause(play)
        elif due and not play.breaks_off():
            take_turn(play, *due[0])
        else:
            return


def play_npcs(play: Play, last_round: int) -> None:
    """Until no NPC is up."""
    while play.fight.round <= last_round and not play.fight.decided and not play.breaks_off(npcs_until=last_round):
        npc = next((fighter for fighter in play.fight.up if not fighter.player), None)
        if npc is None:
            break
        take_turn(play, npc, "order" if npc.id in play.table.queued else "autopilot")
    play.change_table(attended_round=max(play.table.attended_round, play.fight.round - 1))


def settle_overdue(play: Play, overdue: tuple[int, ...]) -> list[Fighter]:
    """Plays the turns whose deadline has passed, and gives those that no order covered."""
    round_ = play.fight.round
    late: list[Fighter] = []
    for index, id_ in enumerate(overdue):
        if play.breaks_off(overdue=overdue[index:]):
            return late + [f for f in play.fight.up if f.id in overdue[index:] and f.id not in play.table.queued]
        for reason in ("order", "deadline"):
            fighter = play.fight.get(id_)
            moved_on = play.fight.round != round_ or play.fight.decided or play.table.suspended
            if not fighter or fighter.turn != "up" or moved_on:
                break
            if reason == "deadline":
                late.append(fighter)
                take_turn(play, fighter, "deadline")
            elif id_ in play.table.queued:
                take_turn(play, fighter, "order")
    return late


def should_pause(play: Play, due: bool) -> bool:
    """Play goes on to the turn of a player who is there, or failing that to a GM's."""
    fight, table = play.fight, play.table
    if not nobody_is_playing(play) or not (due or table.settings.deadline):
        return False
    standing = [fighter for fighter in fight.fighters if fighter.standing]
    asked = [fighter for fighter in standing if not _plays_itself(table, fighter)]
    if not due and (_has_a_player(fight.up) or not _has_a_player(asked)):
        return True
    if _has_a_player(standing) and not asked:
        return True  # or the absent would be fought to the death
    return fight.round > table.attended_round + UNATTENDED_ROUNDS


def _has_a_player(fighters: list[Fighter]) -> bool:
    return any(fighter.player for fighter in fighters)


def pause(play: Play) -> None:
    play.change_table(paused="idle")
    play.emit(Paused(why="idle"))
    up = {fighter.id for fighter in play.fight.up}
    absent = {fighter.id for fighter in play.fight.up if fighter.player and declared.is_away(play.table, fighter)}
    play.called = (play.called | up) - absent
    play.renewed |= absent
    call_the_gm_if_deserted(play)


def call_the_gm_if_deserted(play: Play) -> None:
    if is_deserted(play.before.but(fight=play.fight, table=play.table)):
        play.summoned += play.table.gms


def is_deserted(encounter: Encounter) -> bool:
    """Play has stopped where nobody who is up is there to take a turn, so it is for a GM to carry on."""
    fight, table = encounter.fight, encounter.table
    stopped = table.paused or (table.rewound and not table.settings.deadline)
    if not stopped or fight.phase != "fighting" or fight.decided:
        return False
    if declared.stunt(fight, table):
        return False
    return all(declared.is_away(table, fighter) for fighter in waiting.awaited(fight, table) or fight.up)


def nobody_is_playing(play: Play) -> bool:
    return play.fight.round > play.table.attended_round + 1


def why_automatic(table: Table, fighter: Fighter) -> Reason | None:
    """None if a person is to be asked for this fighter's turn."""
    if fighter.id in table.queued and fighter.standing:
        return "order"
    return _plays_itself(table, fighter)


def _plays_itself(table: Table, fighter: Fighter) -> Reason | None:
    if not fighter.player and table.settings.autopilot:
        return "autopilot"
    return "away" if declared.is_away(table, fighter) else None


def take_turn(play: Play, fighter: Fighter, reason: Reason) -> None:
    if waiting.attempt(play, lambda: play_turn(play, fighter, reason), (fighter, reason)):
        turns.advance(play)


def retake_turn(play: Play, fighter: Fighter, reason: Reason, suspended: Suspended) -> bool:
    """False if there is no longer such a turn to take."""
    ordered = reason != "order" or fighter.id in play.table.queued
    if not (ordered and fighter in play.fight.up and play.system.can_act(fighter)) or play.fight.decided:
        return False
    waiting.attempt(play, lambda: play_turn(play, fighter, reason), (fighter, reason), suspended)
    return True


def play_turn(play: Play, fighter: Fighter, reason: Reason) -> None:
    """Only a queued order may leave the fighter up, for their player to decide."""
    play.automatic = reason
    turns.note_fighting(play)
    if not fighter.standing:
        play.system.guard(play, fighter)
    elif reason == "order":
        play.change_table(attended_round=play.fight.round)
        follow_queued(play, fighter)
    elif standing := play.table.standing.get(fighter.id):
        play.automatic = "overdue" if reason == "deadline" else "standing"
        follow_standing(play, fighter, standing)
    elif fighter.player:
        play.system.guard(play, fighter)
    else:
        autopilot(play, fighter)
    play.automatic = None
