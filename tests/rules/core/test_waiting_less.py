"""Orders of several turns, absences that end by themselves, and weekends."""

from datetime import UTC, datetime

from rules.actions.deeds import Pass
from rules.actions.gm import Damage
from rules.actions.history import Rewind
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.table import SetAway
from rules.actions.timers import ComeBack
from rules.model.events import Attacked, OrderDropped, Reminded, Said
from rules.model.table import Order
from tests.support.game import ANN, BEA, DAY, duel, skirmish, statblock


def siege(**options):
    return duel(statblock("Aria", dp=900), statblock("Gate", hit=1, dp=900), **options)


def order(game, turns, target="Gate", **options):
    return game.do(GiveOrder(order=Order(action="attack", turns=turns, **options), target=target), ANN)


def turns_to_go(game):
    queued = game.table.queued.get(game["Aria"].id)
    return queued.turns - queued.played if queued else 0


def test_an_order_is_repeated_speaks_once_and_counts_as_attended():
    game = siege(pace="post").set(autopilot=True)
    entry = order(game, 5, say="Ho!")
    assert [attack.who.name for attack in game.events(Attacked)].count("Aria") == 5 and len(game.events(Said)) == 1
    assert (game.fight.round, game.up, game.table.paused, entry.pings) == (6, ["Aria"], None, (ANN,))
    game.refuses(GiveOrder(order=Order(action="pass", turns=6)), ANN, "1 to 5 turns")


def test_it_stops_when_she_becomes_bloodied_but_not_if_she_already_was():
    game = siege()
    order(game, 2)
    game.do(Damage(target="Aria", amount="500"))
    assert game.do(Pass()).pings == (ANN,)
    assert (game.event(OrderDropped).why, game.up, turns_to_go(game)) == ("bloodied", ["Aria"], 0)
    order(game, 3)
    game.do(Pass())
    assert (game.up, turns_to_go(game)) == (["Gate"], 1)


def test_it_stops_when_its_targets_are_gone():
    game = siege().add(statblock("Wall"))
    order(game, 4)
    game.do(Damage(target="Gate", amount="999"))
    game.do(Pass())
    assert (game.event(OrderDropped).why, game.up, turns_to_go(game)) == ("target", ["Aria"], 0)


def test_undo_and_redo_give_back_and_take_just_the_turns_that_were_played():
    game = siege()
    order(game, 3)
    game.passes()
    counts = [turns_to_go(game)]
    for redo in (False, False, True, True):
        game.do(Rewind(redo=redo))
        counts.append(turns_to_go(game))
    assert counts == [1, 2, 0, 2, 1]
    game.do(ClearOrders(), ANN)
    game.do(Rewind())
    assert turns_to_go(game) == 0


def test_an_absence_ends_by_itself_and_wakes_a_fight_that_paused_for_it():
    game = siege(pace="post").set(autopilot=True)
    game.do(SetAway(away=True, seconds=3 * DAY), ANN)
    assert (game.table.paused, game.encounter.next_alarm) == ("idle", 3 * DAY)
    game.refuses(ComeBack(), None, "Nothing is due")
    game.now = 3 * DAY
    assert game.do(ComeBack(), None).pings == (ANN,)
    assert (game.table.seat(ANN).away, game.up, game.encounter.deadline) == (False, ["Aria"], 4 * DAY)


def test_coming_back_early_or_a_new_length_replaces_the_time():
    game = skirmish().begin()
    game.do(SetAway(away=True, seconds=DAY), BEA)
    game.do(SetAway(away=True, seconds=2 * DAY), BEA)
    assert game.encounter.next_alarm == 2 * DAY
    game.do(SetAway(away=False), BEA)
    assert game.encounter.next_alarm is None


def test_the_reminder_and_the_deadline_both_wait_for_monday():
    def march(day, hour):
        return datetime(2026, 3, day, hour, tzinfo=UTC).timestamp()

    game = skirmish(pace="post").set(weekends="Europe/London")
    game.now = march(6, 20)  # a Friday
    game.begin()
    assert (game.encounter.next_alarm, game.encounter.deadline) == (march(9, 14), march(9, 20))
    game.ring(march(9, 14))
    assert game.events(Reminded)
    game.set(weekends="off")  # which must not make the turn overdue at a stroke
    assert game.encounter.deadline == march(10, 14)
