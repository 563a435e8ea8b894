"""What each action refuses to do, and the reason that it gives."""

import pytest

from rules.actions.casting import Cast
from rules.actions.checks import CallCheck, RollCheck
from rules.actions.deeds import Attack, Hold, Leave, Wield
from rules.actions.gm import Afflict, Set, Skip
from rules.actions.mapping import Draw, LayMap, RemoveMap
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.party import Rest
from rules.actions.reacting import Protect, Ready
from rules.actions.speaking import Speak
from rules.actions.table import AppointGm, SetAway
from rules.actions.timers import CarryOn, ComeBack, CutOff
from rules.model.table import Order
from tests.support.fifth import taught
from tests.support.game import ANN, BEA, GM, STRANGER, Game, quad, quint, skirmish, statblock


def order(action, by=None, target=None, fallback=None, **fields):
    return GiveOrder(order=Order(action=action, **fields), by=by, target=target, fallback=fallback)


@pytest.fixture
def game():
    """Aria is up, and has two spells. The Wolf has fled."""
    aria = taught(taught(quint("Aria"), "Zap", damage="3"), "Parry", takes="reaction", defense=30)
    game = Game("quint").add(aria, ANN).add(statblock("Borin"), BEA).add(statblock("Orc")).add(statblock("Wolf"))
    game.begin().do(Set(target="Wolf", status="fled"))
    return game


REFUSED = [
    (Attack(target="Orc", weapon="unarmed", improvised="Stool"), "weapon or improvised, not both"),
    (Attack(target="Orc", weapon="Zap"), "Zap is used with /cast"),
    (Attack(target="Wolf"), "Wolf has fled"),
    (Attack(target="Orc", by="Wolf"), "Wolf has fled. They can come back"),
    (Wield(weapon=None), "Say what to wield"),
    (Hold(after="Aria"), "Aria has no turn to come"),
    (Hold(after="Wolf"), "Wolf has no turn to come"),
    (Cast(spell="Zap", target="Wolf"), "Wolf has fled"),
    (Ready(when="attacks", spell="Zap", weapon="unarmed"), "spell or weapon, not both"),
    (Ready(when="attacks", spell="Parry"), "is a reaction"),
    (Ready(when="attacks", spell="Zap", target="Aria"), "cannot attack themselves"),
    (Protect(ally="Aria"), "in front of themselves"),
    (Protect(ally="Orc"), "not on Aria's side"),
    (order("pass", by="Wolf"), "out of this fight"),
    (order("pass", target="Orc", by="Aria"), "takes no target or weapon"),
    (order("defend", weapon="unarmed", by="Aria"), "takes no target or weapon"),
    (order("attack", fallback="Orc", by="Aria"), "Give a target too"),
    (order("cast", spell="Zap", stance="attack", by="Aria"), "allows no spell"),
    (order("cast", spell="Zap", target="Aria", by="Aria"), "cannot attack themselves"),
    (order("cast", by="Borin"), "no saved spell"),
    (Set(target="Orc"), "Say what to change about Orc"),
    (Set(target="Orc", hidden=False), "Orc is not hidden"),
    (Set(target="party", hidden=False), "Aria and Borin are not hidden"),
    (Set(target="Orc", position=5), "no positions"),
    (Set(target="Orc", player=BEA, npc=True), "not both"),
    (Set(target="Orc", life=21, max_life=20), "at most 20"),
    (Set(target="Orc", life=5, status="dead"), "with 5 life cannot be dead"),
    (Set(target="Orc", name="borin"), "already called Borin"),
    (Skip(target="Orc"), "not Orc's turn: Aria is up"),
    (CallCheck(dice="2x d20"), "several rolls"),
    (RollCheck(number=1), "has been undone"),
    (Rest(), "mid-fight"),
    (AppointGm(member=GM), "already a GM"),
    (AppointGm(member=ANN, remove=True), "not a GM"),
    (SetAway(away=True, member=STRANGER), "They have no fighter"),
    (SetAway(away=False), "You are not marked away"),
    (LayMap(width=5), "Give width and height"),
    (LayMap(height=5), "Give width and height"),
    (LayMap(width=5, height=53), "each from 1 to 52"),
    (LayMap(width=0, height=5), "each from 1 to 52"),
    (LayMap(preset="bridge", height=1), "That preset is"),
    (Draw(terrain="wall", squares="A1"), "no map"),
    (RemoveMap(), "no map"),
    (CarryOn(), "Nothing is due"),
    (ComeBack(), "Nothing is due"),
]


def test_each_says_why(game):
    for action, why in REFUSED:
        game.refuses(action, saying=why)


def test_one_who_has_begun_to_act_cannot_hold():
    game = Game("quint").add(statblock("Aria", attacks=2), ANN).add(statblock("Orc")).begin()
    game.do(Attack(target="Orc"), ANN, [99])
    game.refuses(Hold(), ANN, "already started")


def test_nobody_holds_for_a_block_mate():
    skirmish().set(order="blocks").begin().refuses(Hold(after="Borin"), ANN, "up together")


def test_the_helpless_protect_nobody(game):
    game.do(Afflict(target="Aria", name="Bound", helpless=True))
    game.refuses(Protect(ally="Borin"), ANN, "no state to protect")


def test_with_nobody_standing_there_is_no_turn_to_skip(game):
    game.do(Set(target="party, Orc", status="dead"))
    game.refuses(Skip(), saying="Nobody is standing")


def test_quad_has_no_stance_and_no_wielding_of_what_is_in_hand():
    game = Game("quad").add(quad("Aria", weapon="Dagger"), ANN).add(quad("Orc")).begin()
    game.refuses(order("attack", stance="attack"), ANN, "for another game")
    game.refuses(Wield(weapon="Dagger"), ANN, "already how")
    game.refuses(Ready(when="attacks", spell="Zap"), ANN, "no saved spell")


def test_the_fallen_cannot_leave_and_a_stranger_has_no_orders(game):
    game.do(Set(target="Orc", status="dead"))
    game.refuses(Leave(by="Orc"), saying="Orc is dead")
    game.refuses(ClearOrders(), STRANGER, "no fighter here")


def test_a_player_with_two_fighters_and_neither_up_must_say_who_speaks(game):
    game.add(statblock("Hound"), BEA).refuses(Speak(words="Woof."), BEA, "with as: Borin or Hound")


def test_between_fights_nobody_has_a_place_to_take_or_to_leave_and_nothing_pauses():
    game = Game("quad").add(quad("Aria"), ANN)
    game.encounter = game.encounter.but(fight=game.fight.but(phase="between"))
    game.refuses(Set(target="Aria", initiative=3), saying="nobody has an initiative")
    game.refuses(Set(target="Aria", position=3), saying="nobody has an initiative")
    game.refuses(Set(target="Aria", status="fled"), saying="nothing to leave")
    game.do(CutOff(why="gone"), None)
    assert game.table.paused is None
