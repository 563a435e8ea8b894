"""Turns that nobody is there to take: when each is played, by what, and when play must stop."""

from rules.core import turns
from rules.core.autopilot import autopilot
from rules.core.orders import follow_queued, follow_standing
from rules.core.play import Play
from rules.model.events import Paused, Reason
from rules.model.fight import Fighter

UNATTENDED_ROUNDS = 20  # how long play goes on with no player standing


def carry_on(play: Play) -> None:
    """Plays up to the next human decision, or stops when a whole round has had none."""
    if owed := play.table.unfinished:
        play.change_table(unfinished=None)
        turns.advance(play, owed.skips_until)
        settle_overdue(play, owed.overdue)
        if owed.npcs_until is not None:
            play_npcs(play, owed.npcs_until)
    while play.fight.phase == "fighting" and not (play.table.paused or play.table.rewound or play.fight.decided):
        if play.table.unfinished:
            return
        due = [(fighter, reason) for fighter in play.fight.up if (reason := _reason(play, fighter))]
        if not any(reason == "order" for _, reason in due) and _should_pause(play, bool(due)):
            play.change_table(paused="idle")
            play.emit(Paused(why="idle"))
            play.called.update(fighter.id for fighter in play.fight.up)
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
            if not fighter or fighter.turn != "up" or play.fight.round != round_ or play.fight.decided:
                break
            if reason == "deadline":
                late.append(fighter)
                take_turn(play, fighter, "deadline")
            elif id_ in play.table.queued:
                take_turn(play, fighter, "order")
    return late


def _should_pause(play: Play, due: bool) -> bool:
    """Only where a person is up to carry on. With no player left standing, that is a GM, sooner or later."""
    fight, table = play.fight, play.table
    if not nobody_is_playing(play) or not (due or table.settings.deadline):
        return False
    if any(fighter.player and fighter.standing for fighter in fight.fighters):
        if any(fighter.player for fighter in fight.up):
            return True
    elif not due:
        return True
    return fight.round > table.attended_round + UNATTENDED_ROUNDS


def nobody_is_playing(play: Play) -> bool:
    return play.fight.round > play.table.attended_round + 1


def _reason(play: Play, fighter: Fighter) -> Reason | None:
    table = play.table
    if fighter.id in table.queued and fighter.standing:
        return "order"
    if not fighter.player and table.settings.autopilot:
        return "autopilot"
    users = (fighter.player,) if fighter.player else table.gms
    return "away" if all(user in table.seats and table.seats[user].away for user in users) else None


def take_turn(play: Play, fighter: Fighter, reason: Reason) -> None:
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
    turns.advance(play)
