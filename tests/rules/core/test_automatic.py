"""Blocks, deadlines, orders, absence and the autopilot."""

import pytest

from rules import engine
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Damage, PlayNpcs, Set, Skip
from rules.actions.history import Rewind
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.table import Pause, Resume, SetAway
from rules.actions.timers import Alarm
from rules.core.play import Actor
from rules.core.view import view
from rules.embeds.cards import entry_pages, result_card
from rules.model import events as ev
from rules.model.table import Button, Order
from tests.support.game import ANN, BEA, DAY, GM, Game, armed, duel, quad, seeded, skirmish, statblock


def by_post():
    return skirmish(pace="post").begin()


def order(action="attack", target=None, fallback=None, standing=False, **details):
    return GiveOrder(order=Order(action=action, **details), target=target, fallback=fallback, standing=standing)


def blows(game):
    return [(event.who.name, event.target.name) for event in game.events(ev.Attacked)]


def test_a_block_is_up_together_and_acts_in_any_order():
    game = by_post()
    assert (game.up, game.log[-1].pings) == (["Aria", "Borin"], (ANN, BEA))
    assert game.do(Pass(), BEA).pings == ()
    assert (game.do(Pass(), ANN).pings, game.up) == ((GM,), ["Orc", "Wolf"])
    game.do(Skip())
    assert (game.fight.round, game.up) == (2, ["Aria", "Borin"])


def test_a_shared_button_acts_once_for_each_who_taps_it():
    game = by_post()
    tap = Engage(button=Button(game.encounter.id, game.encounter.version))
    game.do(tap, BEA)
    game.refuses(tap, BEA)
    game.do(tap, ANN)
    assert blows(game) == [("Aria", "Orc")]
    game.refuses(tap, GM, "out of date")


def test_a_deadline_counts_from_the_delivery_of_its_ping():
    game = skirmish(pace="post")
    game.begin().do(Pass(), ANN)
    called = engine.apply(game.encounter, Pass(), Actor(BEA), seeded(), 50)
    assert called.encounter.deadline is None
    assert engine.delivered(called.encounter, {called.entry.number: 700}).deadline == 700 + DAY


def test_one_reminder_at_three_quarters_goes_to_those_still_awaited():
    game = by_post()
    game.now = 100
    game.do(Pass(), ANN)
    game.now = 0.75 * DAY - 1
    game.refuses(Alarm(turn=game.table.clock.turn), None, "Nothing is due")
    assert game.ring(0.75 * DAY).pings == (BEA,)
    assert game.encounter.next_alarm == game.encounter.deadline == DAY


def test_an_alarm_for_a_turn_that_was_taken_just_in_time_does_nothing():
    game = by_post()
    alarm = Alarm(turn=game.table.clock.turn)
    game.passes(2)
    game.now = 5 * DAY
    game.refuses(alarm, None, "Nothing is due")


def test_on_expiry_a_player_defends_and_an_npc_is_played():
    game = by_post()
    game.expire(dice=[])
    assert ([game[name].kit.stance for name in ("Aria", "Borin")], game.up) == (["defend"] * 2, ["Orc", "Wolf"])
    game.expire()
    assert [attacker for attacker, _ in blows(game)] == ["Orc", "Wolf"]


def test_on_expiry_in_quad_a_player_passes():
    game = duel(quad("Ada"), quad("Orc"), pace="post")
    game.expire(dice=[])
    assert (game.event(ev.Passed).automatic, game.up) == ("deadline", ["Orc"])


def test_after_downtime_one_turn_is_settled_and_the_next_gets_its_full_time():
    game = by_post()
    game.ring(9 * DAY)
    assert (game.up, game.encounter.deadline) == (["Orc", "Wolf"], 10 * DAY)


@pytest.mark.parametrize(("life", "attacks"), [(10, [("Aria", "Wolf")]), (9, [])])
def test_on_expiry_a_standing_order_is_followed_unless_life_is_below_its_threshold(life, attacks):
    game = by_post()
    game.do(order(target="Wolf", standing=True, defend_below=10), ANN)
    game.do(Set(target="Aria", life=life))
    assert game.up == ["Aria", "Borin"]
    game.expire()
    assert (blows(game), game["Aria"].kit.stance) == (attacks, "normal" if attacks else "defend")


@pytest.mark.parametrize(("fallen", "target"), [(None, "Orc"), ("Orc", "Wolf")])
def test_a_queued_order_is_played_once_as_the_turn_comes_on_its_fallback_if_need_be(fallen, target):
    game = skirmish().begin()
    assert not game.do(order(target="Orc", fallback="Wolf", say="Have at you"), BEA).public
    if fallen:
        game.do(Damage(target=fallen, amount="99"))
    entry = game.do(Pass(), ANN)
    assert (blows(game), game.table.queued) == ([("Borin", target)], {})
    assert "Have at you" in result_card(game.encounter, entry, 0).embeds[1].description


def test_a_queued_order_whose_targets_are_gone_is_dropped_and_its_player_asked():
    game = skirmish().add(statblock("Rat")).begin()
    game.do(order(target="Orc", fallback="Wolf"), BEA)
    game.do(Damage(target="Orc, Wolf", amount="99"))
    assert game.do(Pass(), ANN).pings == (BEA,)
    assert (game.event(ev.OrderDropped).who.name, game.up, game.table.queued) == ("Borin", ["Borin"], {})


def test_a_queued_order_can_take_a_stance_and_draw_a_weapon():
    game = Game("quint").add(statblock("Orc")).add(armed(statblock("Ada"), "Axe", hit=70), ANN).begin()
    game.do(order(stance="attack", weapon="axe"), ANN)
    game.do(Pass(), dice=[91])
    assert (game.event(ev.Attacked).weapon, game.event(ev.Attacked).stance) == ("Axe", "attack")


def test_in_quad_an_order_to_attack_first_closes_the_distance():
    game = duel(quad("Ada", weapon="Mace"), quad("Orc"), distance=30)
    game.do(order(target="Orc"), ANN)
    assert (game["Ada"].position, blows(game)) == (30, [("Ada", "Orc")])


def test_cleared_orders_are_not_played():
    game = skirmish().begin()
    game.do(order(), BEA)
    game.do(order(standing=True), BEA)
    game.do(ClearOrders(), BEA)
    game.do(Pass(), ANN)
    assert (game.up, game.table.standing) == (["Borin"], {})


def test_someone_away_is_not_waited_for_until_they_are_back():
    game = skirmish().begin()
    game.do(SetAway(away=True), BEA)
    assert game.passes(3) == ["Aria", "Orc", "Wolf"]
    game.do(SetAway(away=False), BEA)
    assert game.passes(2) == ["Aria", "Borin"]


@pytest.mark.parametrize("acts_between", [False, True])
def test_two_missed_deadlines_running_mark_a_player_away(acts_between):
    game = by_post()
    for round_ in range(2 + acts_between):
        game.do(Pass(), ANN)
        if acts_between and round_ == 1:
            game.do(Pass(), BEA)
        else:
            game.expire()
        game.do(Skip())
    assert game.table.seat(BEA).away != acts_between
    assert game.up == (["Aria", "Borin"] if acts_between else ["Aria"])


def test_pausing_stops_the_clock_and_automatic_play_and_resuming_gives_full_time():
    game = by_post().set(autopilot=True)
    game.do(Pause())
    game.passes(2)
    assert (game.up, game.encounter.deadline) == (["Orc", "Wolf"], None)
    game.now = 3 * DAY
    game.do(Resume())
    assert (game.up, game.encounter.deadline) == (["Aria", "Borin"], 4 * DAY)


def test_automatic_play_pauses_when_nobody_is_playing_and_any_action_carries_on():
    game = by_post().set(autopilot=True)
    for _ in range(5):
        if game.table.clock:
            game.expire()
    assert (game.event(ev.Paused).why, game.table.clock, game.fight.round) == ("idle", None, 2)
    game.do(Pass(), ANN)
    assert (game.table.paused, game.encounter.deadline) == (None, game.now + DAY)


def test_a_run_of_automatic_turns_is_one_digest_and_one_undo_step():
    game = skirmish().set(autopilot=True).begin()
    game.do(order(target="Orc"), BEA)
    before = game.fight
    entry = game.do(Pass(), ANN)
    assert [attacker for attacker, _ in blows(game)] == ["Borin", "Orc", "Wolf"]
    assert "To hit" not in result_card(game.encounter, entry, 0).embed.description
    assert entry_pages(game.encounter, entry, view(game.encounter))[0].description.count("To hit") == 3
    game.do(Rewind())
    assert (game.fight, list(game.table.queued)) == (before, [game["Borin"].id])


def test_after_an_undo_automatic_play_waits_and_the_clock_restarts_in_full():
    game = by_post()
    game.passes(2)
    game.set(autopilot=True)
    game.now = 500
    game.do(Rewind())
    assert (game.up, game.encounter.deadline) == (["Orc", "Wolf"], 500 + DAY)
    game.do(Resume())
    assert game.up == ["Aria", "Borin"]


def test_the_autopilot_uses_all_its_attacks_and_moves_on_from_the_fallen():
    game = Game("quint").add(statblock("Troll", attacks=2)).add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)
    game.begin().do(Set(target="Borin", life=1))
    game.do(PlayNpcs(), dice=[1, 99, 2, 99])
    assert (blows(game), game.up) == ([("Troll", "Borin"), ("Troll", "Aria")], ["Aria"])


def test_the_autopilot_does_not_attack_what_it_cannot_see():
    game = Game("quint").add(statblock("Orc")).add(statblock("Aria"), ANN).begin()
    game.do(Set(target="Aria", hidden=True))
    game.do(PlayNpcs(), dice=[])
    assert game.event(ev.Passed).who.name == "Orc"


@pytest.mark.parametrize(("weapon", "position", "manners"), [("Bow", 45, ["shot"]), ("Mace", 15, [])])
def test_the_autopilot_shoots_or_closes_in(weapon, position, manners):
    game = Game("quad", distance=45).add(quad("Orc", weapon=weapon)).add(quad("Ada"), ANN).begin()
    game.do(PlayNpcs())
    assert (game["Orc"].position, [event.manner for event in game.events(ev.Attacked)]) == (position, manners)


@pytest.mark.parametrize(("advantage", "attacks"), [(4, 1), (5, 0)])
def test_automatic_play_never_starts_a_quad_exchange_that_it_cannot_win(advantage, attacks):
    game = Game("quad").add(quad("Orc")).add(quad("Ada", weapon="Mace", weapon_value=advantage), ANN).begin()
    game.do(PlayNpcs())
    assert (len(blows(game)), game.up) == (attacks, ["Ada"])


def test_the_turn_ping_says_what_has_befallen_the_fighter_since_they_acted():
    game = by_post()
    game.passes(2)
    game.do(Attack(target="Aria"), dice=[1, 99, 4])
    entry = game.do(Attack(target="Aria"), dice=[99])
    assert result_card(game.encounter, entry, 0).content == (
        f"<@{ANN}> Aria since you last acted: attacked twice by Orc and Wolf, lost 4 DP.\n<@{BEA}>"
    )
