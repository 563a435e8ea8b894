"""What a fight, a fighter and their table can tell of themselves."""

import pytest

from rules.games.fifth.model.kit import FifthKit
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.model.fight import Effect, Fight, Origin
from rules.model.party import Link, PartyDetails
from rules.model.plan import Plan
from rules.model.question import Question, Suspended
from rules.model.table import Clock, Order, Seat, Unfinished
from tests.support.game import ANN, BEA, GM, skirmish

GAME = skirmish().begin()
ARIA, BORIN, ORC, WOLF = GAME.fight.fighters
ASKING = Suspended(question=Question(entry=1, fighter=1, answers=()), release="", doer=None)


def encounter(phase="fighting", **table):
    return GAME.encounter.but(fight=GAME.fight.but(phase=phase), table=GAME.table.but(**table))


@pytest.mark.parametrize(
    ("origin", "follows", "may_take"),
    [(None, [], [ANN]), (Origin(joined_by=ANN), [], []), (Origin(follows=(BEA,)), [BEA], [BEA])],
)
def test_being_named_the_player_gives_a_say_only_where_no_origin_is_known(origin, follows, may_take):
    aria = ARIA.but(origin=origin)
    assert [user for user in (ANN, BEA) if aria.follows_sheet_of(user)] == follows
    assert [user for user in (ANN, BEA) if aria.may_take_from(user)] == may_take


@pytest.mark.parametrize(
    ("effect", "plainly"), [({"skip": True}, True), ({"skip": True, "hidden": True}, False), ({}, False)]
)
def test_a_turn_is_plainly_lost_only_to_an_effect_that_all_know_of(effect, plainly):
    assert ARIA.but(effects=(Effect(name="Dazed", **effect),)).plainly_loses_a_turn == plainly


@pytest.mark.parametrize(
    ("status", "phase", "sides", "decided"),
    [
        ("up", "fighting", {"party", "foes"}, False),
        ("down", "fighting", {"party"}, True),
        ("fled", "fighting", {"party"}, True),
        ("down", "setup", {"party"}, False),
    ],
)
def test_a_fight_under_way_is_decided_when_one_side_stands(status, phase, sides, decided):
    fight = GAME.fight.but(phase=phase, fighters=(ARIA, BORIN, ORC.but(status=status)))
    assert (fight.standing_sides, fight.decided) == (sides, decided)


@pytest.mark.parametrize(("round_", "surprised", "ambushed"), [(0, ["Aria", "Wolf"], ["Aria"]), (1, [], [])])
def test_the_alert_are_not_surprised_whatever_their_side(round_, surprised, ambushed):
    fighters = ARIA, BORIN.but(alert=True), ORC, WOLF.but(alert=False)
    fight = GAME.fight.but(round=round_, ambushers="foes", fighters=fighters)
    assert [f.name for f in fighters if fight.is_surprised(f)] == surprised
    assert [f.name for f in fighters[:2] if fight.ambushes(ORC, f)] == ambushed
    assert not fight.ambushes(ARIA, ORC)


def test_an_order_keeps_those_of_its_targets_who_are_there():
    order = Order(action="attack", target=3, fallback=4)
    assert order.renumbered({3: 7, 4: 8}) == order.but(target=7, fallback=8)
    assert order.renumbered({4: 8}) == order.but(target=8, fallback=None)


@pytest.mark.parametrize(("link", "opener"), [(None, GM), (Link(home=1), GM), (Link(home=1, opened_by=(BEA,)), BEA)])
def test_the_opener_is_the_first_gm_unless_another_is_recorded(link, opener):
    assert GAME.table.but(gms=(GM, BEA), link=link).opener == opener


def test_the_gms_are_awaited_for_an_npc_and_for_a_hidden_character():
    assert [GAME.table.users_for(f) for f in (ARIA, ARIA.but(hidden=True), ORC)] == [(ANN,), (GM,), (GM,)]


@pytest.mark.parametrize(
    ("changes", "closed", "participants"),
    [
        ({}, False, {GM, ANN, BEA}),
        ({"paused": "gone"}, True, set()),
        ({"phase": "ended"}, True, set()),
        ({"phase": "setup"}, False, set()),
    ],
)
def test_nobody_takes_part_in_a_fight_that_is_not_being_played(changes, closed, participants):
    assert (encounter(**changes).closed, encounter(**changes).participants) == (closed, participants)


AWAY = {"seats": {ANN: Seat(away=True, until=50.0)}}


@pytest.mark.parametrize(
    ("changes", "alarm"),
    [
        ({"clock": Clock(turn=1)}, None),
        (AWAY, 50),
        (AWAY | {"phase": "ended"}, None),
        (AWAY | {"camp": PartyDetails(home=1, channel=1)}, None),
        (AWAY | {"unfinished": Unfinished()}, 0),
        (AWAY | {"unfinished": Unfinished(suspended=ASKING)}, 50),
        (AWAY | {"unfinished": Unfinished(), "phase": "setup"}, 50),
        ({"unfinished": Unfinished(), "outbox": (1,)}, None),
        ({"unfinished": Unfinished(), "paused": "unreachable"}, None),
        ({"unfinished": Unfinished(), "paused": "gm"}, 0),
    ],
)
def test_when_the_clock_must_next_look(changes, alarm):
    assert encounter(**changes).next_alarm == alarm


def test_a_staged_plan_numbers_new_fighters_after_its_own():
    assert Plan(name="Lair", fight=Fight(system="quint", fighters=(ORC.but(id=7),))).staged(GM).table.next_id == 8


@pytest.mark.parametrize(
    ("figures", "lasting"),
    [
        ({}, True),
        ({"rounds": 9}, False),
        ({"sustained": True}, False),
        ({"own": Mark(terms=Infliction(name="Web"))}, True),
        ({"own": Mark(terms=Infliction(name="Web", escape=12))}, False),
    ],
)
def test_an_effect_outlives_the_fight_unless_something_in_it_would_end_it(figures, lasting):
    assert Effect(name="Web", **figures).lasting == lasting


@pytest.mark.parametrize(
    ("status", "rising", "stands"), [("down", True, True), ("down", False, False), ("dead", True, False)]
)
def test_a_side_stands_while_one_who_is_down_will_rise(status, rising, stands):
    fight = GAME.fight.but(fighters=(ARIA, ORC.but(status=status, kit=FifthKit(rising=rising))))
    assert (ORC.side in fight.standing_sides) == stands
