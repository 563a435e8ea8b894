"""Whom a step calls on, and the clock and buttons that go with the call."""

from rules.core.flow import declared, waiting
from rules.core.play import Play
from rules.core.view import in_sight
from rules.model.declaration import RoundCard
from rules.model.events import Rewound, SeatChanged
from rules.model.fight import Fighter
from rules.model.table import Clock


def those_with_news(play: Play) -> tuple[int, ...]:
    """The summoned, and players whose fighter has fallen, who are away or due back, or whose fight is decided."""
    was = play.before.fight
    won = play.fight.decided and was.phase == "fighting" and not was.decided
    stood = {fighter.id for fighter in was.fighters if fighter.standing}
    users = [
        fighter.player
        for fighter in play.fight.fighters
        if fighter.player
        and in_sight(fighter)
        and (won or (fighter.id in stood and fighter.status in ("down", "dead")))
    ]
    seats = (event for event in play.events if isinstance(event, SeatChanged) and not event.secret)
    users += [event.user for event in seats if event.change in ("away", "missing") or play.actor.user is None]
    return tuple(user for user in dict.fromkeys((*users, *play.summoned)) if user != play.actor.user)


def call_the_awaited(play: Play, everyone: bool) -> tuple[int, ...]:
    """Renews buttons and the clock for whoever has just come to be awaited, and says whom to ping."""
    is_open = declared.is_open(play.fight, play.table)
    if is_open and not play.table.unfinished:
        return _call_the_round(play, everyone)
    if play.table.round_card and not is_open:
        _replace_round_card(play, None)
    return _call_the_turn(play, everyone)


def _call_the_turn(play: Play, everyone: bool) -> tuple[int, ...]:
    fight, table, before = play.fight, play.table, play.before
    awaited = waiting.awaited(fight, table)
    decided = fight.decided and not table.unfinished
    resumed = before.table.unfinished is not None and table.unfinished is None
    _renew_buttons(play)
    called = _newly_called(play, awaited)
    if not _is_timed(play, awaited) or decided:
        play.change_table(clock=None)
    elif (anew := _needs_a_new_clock(play)) or called or resumed:
        called = awaited if anew else called
        play.change_table(clock=Clock(turn=play.version))
    if decided:
        return table.gms if resumed or not before.fight.decided else ()
    if everyone or resumed or before.fight.decided:
        called = [fighter for fighter in awaited if not _is_paused_for_absence(play, fighter)]
    return tuple(dict.fromkeys(user for fighter in called for user in table.users_for(fighter)))


def _call_the_round(play: Play, everyone: bool) -> tuple[int, ...]:
    """One call and one clock serve a whole declared round, and others each stop at a stunt."""
    fight, table, before = play.fight, play.table, play.before
    card, people = table.round_card, waiting.people_awaited(fight, table)
    opens = card is None or (card.round, card.stunt) != (fight.round, fight.stunt)
    if opens := opens or any(isinstance(event, Rewound) for event in play.events):
        _replace_round_card(play, RoundCard(entry=play.version, round=fight.round, stunt=fight.stunt))
    anew = opens or before.table.unfinished is not None
    if not table.settings.deadline or table.paused:
        play.change_table(clock=None)
    elif anew or _needs_a_new_clock(play):
        anew = True
        play.change_table(clock=Clock(turn=play.version, started=None if people else play.now))
    if anew or everyone:
        return people
    earlier = {fighter.id for fighter in waiting.awaited(before.fight, before.table)}
    new = [fighter for fighter in waiting.awaited(fight, table) if fighter.id not in earlier and in_sight(fighter)]
    return tuple(user for fighter in new for user in table.users_for(fighter) if user != play.actor.user)


def _replace_round_card(play: Play, card: RoundCard | None) -> None:
    old = play.table.round_card
    play.change_table(round_card=card, played_card=old if old and old.message else play.table.played_card)


def _renew_buttons(play: Play) -> None:
    """A turn's buttons are stale if they are older than its token. While play is broken off, all of them are."""
    table, fresh = play.table, play.called | play.renewed
    if table.unfinished:
        tokens = {fighter.id: play.version + 1 for fighter in play.fight.up}
        tokens |= {table.question.fighter: table.question.entry} if table.question else {}
    else:
        tokens = {f.id: play.version if f.id in fresh else table.tokens.get(f.id, 0) for f in play.fight.up}
    play.change_table(tokens=tokens)


def _newly_called(play: Play, awaited: list[Fighter]) -> list[Fighter]:
    called = [fighter for fighter in awaited if fighter.id in play.called]
    unannounced = len(called) < len(awaited) and not any(map(in_sight, called))  # a hidden fighter joins a block
    return [] if unannounced else called


def _is_timed(play: Play, awaited: list[Fighter]) -> bool:
    return bool(awaited and play.table.settings.deadline) and not play.table.paused


def _needs_a_new_clock(play: Play) -> bool:
    new, old = play.table.settings, play.before.table.settings
    return play.table.clock is None or (new.deadline, new.weekends) != (old.deadline, old.weekends)


def _is_paused_for_absence(play: Play, fighter: Fighter) -> bool:
    return play.table.paused == "idle" and fighter.player is not None and play.table.seat(fighter.player).away
