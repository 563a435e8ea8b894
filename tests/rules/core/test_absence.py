"""Where automatic play stops, what wakes it, and what undo gives back."""

from collections import Counter

import pytest

from rules.actions.deeds import Attack, Leave, Pass
from rules.actions.gm import Afflict, Damage, PlayNpcs, Set
from rules.actions.history import Rewind
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.table import AppointGm, Pause, Resume, SetAway
from rules.core.autoplay.scheduler import UNATTENDED_ROUNDS, is_deserted
from rules.core.view import view
from rules.embeds.by_post import turns_pages
from rules.embeds.cards import result_card
from rules.embeds.story import recap
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Order
from tests.support.game import ANN, BEA, GM, Game, duel, quad, skirmish, statblock
from tests.support.readings import card_text


def order(action="attack", **details):
    return GiveOrder(order=Order(action=action), **details)


def undone_autopilot():
    game = skirmish().begin()
    game.passes(2)
    game.set(autopilot=True).do(Rewind())
    return game


@pytest.mark.parametrize(
    ("action", "user"),
    [
        (Set(target="Aria", life=5), GM),
        (Afflict(target="Aria", name="Blessed"), GM),
        (order(standing=True), ANN),
        (order(), BEA),
        (SetAway(away=True), BEA),
    ],
)
def test_after_an_undo_no_correction_or_order_wakes_automatic_play(action, user):
    game = undone_autopilot()
    game.do(action, user)
    assert game.up == ["Orc"]


@pytest.mark.parametrize("action", [Pass(), Resume()])
def test_a_turn_or_a_resume_wakes_it_as_the_undos_card_says(action):
    game = undone_autopilot()
    assert "Automatic play waits" in card_text(game)
    assert result_card(game.encounter, game.log[-1], 0).controls[-1][-1].label == "Resume"
    game.do(action)
    assert game.up == ["Aria"]


def test_an_order_given_in_the_undone_step_goes_with_it():
    game = skirmish().begin()
    game.do(order(target="Wolf"), ANN)
    game.do(Rewind())
    assert (game.up, game.table.queued, game.events(ev.OrderReturned)) == (["Aria"], {}, [])


def test_a_player_is_told_of_an_order_that_is_given_back_and_can_clear_it():
    game = skirmish().begin()
    game.do(order(), BEA)
    game.do(Pass(), ANN)
    entry = game.do(Rewind())
    assert BEA in entry.pings and "Borin's order is waiting again" in card_text(game)
    assert "Clear Borin's order" in card_text(game)
    game.do(ClearOrders(by=game["Borin"].id, kind="next"), BEA)
    assert game.table.queued == {}


def test_undo_never_overwrites_a_newer_order():
    game = skirmish().begin()
    game.do(order(), BEA)
    game.do(Pass(), ANN)
    game.do(order("defend"), BEA)
    game.do(Rewind())
    assert game.table.queued[game["Borin"].id].action == "defend"


def missing_twice():
    game = duel(statblock("Aria", dp=999), statblock("Orc"), pace="post")
    game.expire()
    game.do(Pass())
    game.expire()
    return game


def test_a_player_who_is_marked_away_is_pinged_and_reminded_by_myturns():
    game = missing_twice()
    assert game.table.seat(ANN).away and ANN in game.log[-1].pings
    assert "marked away" in turns_pages([game.encounter], ANN)[0].description


def test_an_undone_deadline_is_no_miss_and_a_redone_one_is():
    game = missing_twice()
    game.do(Rewind())
    assert (game.table.seat(ANN).missed, game.table.seat(ANN).away) == (1, False)
    game.do(Rewind(redo=True))
    assert (game.table.seat(ANN).missed, game.table.seat(ANN).away) == (2, True)


def test_a_recap_says_why_a_turn_was_automatic():
    game = missing_twice()
    assert "Time ran out" in "".join(recap(reversed(game.log), view(game.encounter, ANN), SYSTEMS["quint"]))


@pytest.mark.parametrize("autopilot", [True, False])
def test_play_pauses_only_where_a_player_is_up_and_tells_them(autopilot):
    game = Game("quint", pace="post").add(statblock("Orc")).add(statblock("Aria", dp=999), ANN)
    game.set(autopilot=autopilot).begin()
    while not game.table.paused:
        game.expire()
    assert (game.up, game.log[-1].pings) == (["Aria"], (ANN,))


@pytest.mark.parametrize("order_", ["strict", "blocks"])
@pytest.mark.parametrize("autopilot", [True, False])
def test_play_never_pauses_on_a_player_who_is_away(order_, autopilot):
    game = Game("quint", pace="post").add(statblock("Orc")).add(statblock("Borin", dp=999), BEA)
    game.add(statblock("Wolf")).add(statblock("Aria", dp=999), ANN).set(autopilot=autopilot, order=order_)
    game.do(SetAway(away=True), BEA)
    game.begin()
    while not game.table.paused:
        game.expire()
    assert (game.up, game.log[-1].pings) == (["Aria"], (ANN,))


@pytest.mark.parametrize("autopilot", [True, False])
def test_with_every_player_away_the_gm_is_told_and_can_carry_on(autopilot):
    game = duel(statblock("Aria", dp=999), statblock("Orc"), pace="post").set(autopilot=autopilot)
    game.do(SetAway(away=True), ANN)
    while not game.table.paused:
        game.expire()
    assert game.log[-1].pings == (GM,) and game.fight.round == 2
    assert "Your move" in turns_pages([game.encounter], GM)[0].description
    game.do(Resume())
    assert game.fight.round > 2 or game.table.clock


def test_the_gm_is_told_when_the_player_who_is_up_after_an_undo_goes_away():
    game = skirmish().begin()
    game.do(Pass(), ANN)
    game.do(Rewind())
    assert game.do(SetAway(away=True), ANN).pings == (GM,)
    assert "nobody is there to play Aria" in turns_pages([game.encounter], GM)[0].description


def test_play_goes_on_when_the_only_gm_who_was_there_steps_down():
    game = duel(statblock("Aria", dp=999), statblock("Orc"))
    game.do(AppointGm(member=BEA))
    game.do(SetAway(away=True))
    game.do(Pass(), ANN)
    game.do(AppointGm(member=BEA, remove=True), BEA)
    assert game.up == ["Aria"]


def test_with_no_player_standing_play_goes_on_for_a_stated_number_of_rounds():
    game = Game("quint").add(statblock("Ox", dp=999), side="party").add(statblock("Orc", dp=999)).set(autopilot=True)
    game.begin()
    assert (game.table.paused, game.fight.round, game.log[-1].pings) == ("idle", UNATTENDED_ROUNDS + 1, (GM,))


def test_an_order_that_is_played_is_attendance():
    game = Game("quint", pace="post").add(statblock("Orc", dp=99)).add(statblock("Aria", dp=99), ANN)
    game.set(autopilot=True).begin()
    game.do(Pause())
    game.do(Pass(), ANN)
    game.do(order(), ANN)
    game.do(Resume())
    assert (game.table.paused, game.up, game.fight.round) == (None, ["Aria"], 3)


def test_a_gms_order_is_never_for_a_player_unless_they_are_named():
    game = skirmish().begin()
    game.refuses(order(), GM, "with by: Orc or Wolf")
    game.do(order(by="Borin"))
    game.do(ClearOrders())
    assert list(game.table.queued) == [game["Borin"].id]
    game = duel(statblock("Aria"), statblock("Orc"))
    game.do(order())
    assert (game.up, list(game.table.queued)) == (["Aria"], [game["Orc"].id])


def test_one_kind_of_order_can_be_cleared_alone():
    game = skirmish().begin()
    game.do(order(), BEA)
    game.do(order(standing=True), BEA)
    game.do(ClearOrders(kind="standing"), BEA)
    assert (len(game.table.queued), game.table.standing) == (1, {})


def test_a_dropped_order_says_why():
    game = skirmish().begin()
    game.do(order(target="Orc"), BEA)
    game.do(Damage(target="Orc", amount="99"))
    game.do(Pass(), ANN)
    assert "its target is gone" in card_text(game)
    game = duel(quad("Ada"), quad("Orc", weapon="Mace", weapon_value=9))
    game.do(order(), ANN)
    assert "could not win" in card_text(game)


def test_a_turn_pings_once():
    game = duel(statblock("Aria", attacks=2), statblock("Orc"))
    assert (game.do(Attack(target="Orc"), ANN, dice=[99]).pings, game.up) == ((), ["Aria"])


def test_the_turns_ping_does_not_pass_three_attackers_off_as_all():
    game = Game("quint", pace="post").add(statblock("Orc"), count=4).add(statblock("Aria", dp=99), ANN).begin()
    game.do(PlayNpcs())
    assert "attacked 4 times by Orc 2, Orc 3, Orc 4 and others" in card_text(game)


@pytest.mark.parametrize("foes", [2, 6, 92])
def test_the_autopilot_shares_its_attacks_out(foes):
    game = Game("quint").add(statblock("Orc", hit=99), count=foes)
    game.add(statblock("Aria", dp=9999), ANN).add(statblock("Borin", dp=9999), BEA).begin().do(PlayNpcs())
    assert Counter(blow.target.name for blow in game.events(ev.Attacked)) == {"Aria": foes / 2, "Borin": foes / 2}


def test_an_undo_says_nothing_of_automatic_play_where_a_person_is_up():
    game = skirmish().set(autopilot=True).begin()
    game.do(Pass(), ANN)
    game.do(Rewind())
    assert "Automatic play" not in card_text(game) and "Resume" not in card_text(game)


def after_an_undo(**settings):
    game = skirmish().set(**settings).begin()
    game.do(Damage(target="Orc", amount="1"))
    game.do(Rewind())
    return game


@pytest.mark.parametrize(("deadline", "deserted"), [(0, True), (60, False)])
def test_a_deadline_will_move_on_a_fight_that_an_undo_has_left_with_the_absent(deadline, deserted):
    game = after_an_undo(deadline=deadline)
    game.do(SetAway(away=True), ANN)
    assert is_deserted(game.encounter) == deserted


@pytest.mark.parametrize("cover", [order("pass"), SetAway(away=True)])
def test_no_deadline_is_missed_by_one_who_has_an_order_or_is_away(cover):
    game = after_an_undo(deadline=60)
    game.do(cover, ANN)
    game.expire([])
    assert (game.up, game.table.seat(ANN).missed) == (["Borin"], 0)


def test_playing_ends_an_absence_with_its_time():
    game = skirmish().begin()
    game.do(SetAway(away=True, seconds=600), BEA)
    game.do(Leave(surrender=True), BEA)
    assert game.encounter.next_return is None


def test_rounds_that_everyone_sleeps_through_pause_nothing_without_a_deadline():
    game = skirmish()
    game.do(Afflict(target="party, foes", name="Asleep", skip=True, rounds=3))
    assert (game.begin().fight.round, game.up, game.table.paused) == (4, ["Aria"], None)


def test_a_fight_that_is_won_is_not_deserted():
    game = after_an_undo()
    game.do(SetAway(away=True), ANN)
    game.do(Set(target="foes", status="dead"))
    assert not is_deserted(game.encounter)
