"""An order that meets something other than was planned for."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, Damage, Set
from rules.actions.lifecycle import End
from rules.actions.orders import GiveOrder
from rules.actions.table import SetAway
from rules.games.quad.movement import Move
from rules.model.events import Attacked, OrderDropped, SpellCast
from rules.model.order_events import OrderCancelled, WordsKept, WordsReturned
from rules.model.spell import Spell
from rules.model.table import Order
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, Game, quad, skirmish, statblock

ZAP, MEND = Spell(name="Zap", damage="40"), Spell(name="Mend", heal="4")


def give(game, action, user=BEA, target=None, by=None, standing=False, **fields):
    return game.do(GiveOrder(order=Order(action=action, **fields), target=target, by=by, standing=standing), user)


def test_an_order_that_is_handed_back_returns_its_words_and_tells_none():
    game = skirmish().begin()
    give(game, "attack", target="Orc", say="Die, orc!")
    game.do(Set(target="Orc", status="dead"))
    game.do(Pass(), ANN)
    assert (game.event(OrderDropped).why, game.event(WordsReturned).words) == ("target", "Die, orc!")
    assert game.event(WordsKept).who.name == "Borin" and game.up == ["Borin"]


def test_a_thrown_weapon_stops_a_queued_order_but_not_a_standing_one():
    for standing in (False, True):
        game = Game("quad", distance=10).add(quad("Borin", weapon="Spear"), BEA).add(quad("Orc")).begin()
        game.do(Attack(target="Orc"), BEA)
        game.encounter = game.encounter.but(
            table=game.table.but(**{"standing" if standing else "queued": {1: Order(action="attack", weapon="Spear")}})
        )
        if standing:
            game.do(SetAway(away=True), BEA)
        game.passes()
        assert [event.why for event in game.events(OrderDropped)] == ([] if standing else ["weapon"])


def test_an_order_to_attack_is_handed_back_to_one_who_can_only_pass():
    game = skirmish().begin()
    game.do(Afflict(target="party, foes", name="Asleep", skip=True))
    give(game, "attack")
    game.do(Pass(), ANN)
    assert game.event(OrderDropped).why == "hindered"


def test_an_order_for_several_turns_ends_with_the_fight():
    game = Game("quint").add(statblock("Borin").but(spells=(ZAP,)), BEA).add(statblock("Orc")).begin()
    give(game, "cast", turns=3)
    assert game.fight.decided and not game.table.queued


def test_attacks_that_are_left_with_the_target_fallen_go_back_to_the_player():
    game = Game("quint").add(statblock("Borin", attacks=2), BEA).add(statblock("Orc", dp=1)).add(statblock("Wolf"))
    game.begin().do(GiveOrder(order=Order(action="attack"), target="Orc"), BEA, [10, 90, 8])
    assert (game.event(OrderDropped).why, game.up) == ("finished", ["Borin"])


def test_but_not_once_there_is_no_enemy():
    game = Game("quint").add(statblock("Borin", attacks=2), BEA).add(statblock("Orc", dp=1))
    game.begin().do(GiveOrder(order=Order(action="attack"), target="Orc"), BEA, [10, 90, 8])
    assert not game.events(OrderDropped)


@pytest.mark.parametrize(("standing", "cast_on"), [(True, ["Borin"]), (False, [])])
def test_only_a_standing_order_finds_another_target_for_a_spell_that_is_needless(standing, cast_on):
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Borin").but(spells=(MEND,)), BEA)
    game.add(statblock("Orc")).begin().do(Damage(target="Borin", amount="5"))
    give(game, "cast", target="Aria", standing=standing)
    game.do(SetAway(away=True), BEA)
    game.do(Pass(), ANN)
    assert [event.targets[0].name for event in game.events(SpellCast)] == cast_on
    assert bool(game.events(Attacked)) != standing


@pytest.mark.parametrize(("say", "told"), [(None, []), ("Farewell.", ["over"])])
def test_the_end_of_the_fight_tells_of_an_order_only_if_it_had_words(say, told):
    game = skirmish().begin()
    give(game, "pass", say=say)
    game.do(End())
    assert [event.why for event in game.events(OrderCancelled)] == told


@pytest.mark.parametrize(("user", "has_news"), [(ANN, False), (GM, True)])
def test_only_a_players_own_order_shows_that_they_have_seen_the_news(user, has_news):
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="3"))
    give(game, "pass", user, by="Aria")
    assert (game["Aria"].news is not None, game.table.seat(ANN).acted == 0) == (has_news, has_news)


@pytest.mark.parametrize(("square", "moves"), [("C1", False), ("AB1", True)])
def test_a_caster_walks_only_if_the_target_is_out_of_range(square, moves):
    game = Fight(hero(spells=["Fire Bolt"]), "Ogre", squares="A1 " + square)
    give(game, "cast", ANN)
    assert (game["Brenna"].square != "A1", game.event(SpellCast).spell) == (moves, "Fire Bolt")


def test_on_a_line_the_autopilot_heads_for_the_nearest_and_of_two_for_the_first():
    game = Game("quad").add(quad("Orc", weapon="Mace")).add(quad("Far"), ANN, position=90)
    game.add(quad("Left"), ANN, position=-60).add(quad("Right"), ANN, position=60).set(autopilot=True).begin()
    assert game["Orc"].position == -30


def test_an_order_to_cast_gives_way_to_an_attack_once_only_attacks_are_left():
    game = Game("quint").add(statblock("Borin", attacks=2).but(spells=(ZAP,)), BEA).add(statblock("Orc")).begin()
    game.do(Attack(target="Orc"), BEA, [99])
    give(game, "cast")
    assert game.events(Attacked) and not game.events(SpellCast)


def test_a_caster_who_can_only_pass_casts_nothing_by_order():
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Borin").but(spells=(ZAP,)), BEA)
    game.add(statblock("Orc")).begin().do(Afflict(target="party, foes", name="Asleep", skip=True))
    give(game, "cast")
    game.do(Pass(), ANN)
    assert not game.events(SpellCast)


def test_an_order_to_help_with_no_target_walks_toward_no_enemy():
    game = Fight(hero(spells=["Bless"]), "Ogre", squares="A1 AB1")
    give(game, "cast", ANN)
    assert game.event(SpellCast).targets[0].name == "Brenna" and game["Brenna"].square == "A1"


def test_an_order_that_moves_and_fells_its_target_hands_back_the_attack_that_is_left():
    game = Fight(hero(attacks=2), "Rat", "Ogre", squares="A1 D1 Z9")
    game.do(GiveOrder(order=Order(action="attack"), target="Rat"), ANN, [15, 4])
    assert (game.event(OrderDropped).why, game.up) == ("finished", ["Brenna"])


def test_a_missed_turn_that_wins_the_fight_leaves_the_rest_of_the_block_unplayed():
    game = Game("quint").add(statblock("Aria").but(spells=(ZAP,)), ANN).add(statblock("Borin"), BEA)
    game.add(statblock("Orc")).set(order="blocks", deadline=60).begin()
    give(game, "cast", ANN, standing=True)
    game.expire()
    assert (game.fight.decided, game.up, game.table.seat(BEA).missed) == (True, ["Borin"], 0)


@pytest.mark.parametrize(("turns", "stopped"), [(1, []), (2, ["bloodied"])])
def test_being_bloodied_before_its_first_turn_stops_only_an_order_of_several(turns, stopped):
    game = skirmish().begin()
    give(game, "attack", turns=turns)
    game.do(Damage(target="Borin", amount="20"))
    game.passes()
    assert [event.why for event in game.events(OrderDropped)] == stopped


def test_needless_healing_becomes_an_attack_on_an_enemy_and_not_on_its_patient():
    game = Game("quint").add(statblock("Aria").but(spells=(MEND,)), ANN).add(statblock("Borin"), BEA)
    give(game.add(statblock("Orc")).begin(), "cast", ANN, "Borin")
    assert game.event(Attacked).target.name == "Orc"


@pytest.mark.parametrize(("spell", "squares"), [("Cure Wounds", "A1 E1"), ("Fire Bolt", "A1 B1")])
def test_a_caster_does_not_move_for_a_spell_that_can_be_cast_from_here(spell, squares):
    game = Fight(hero(spells=[spell]), "Ogre", squares=squares)
    game.do(Damage(target="Brenna, Ogre", amount="5"))
    give(game, "cast", ANN)
    assert (game.event(SpellCast).spell, game["Brenna"].square) == (spell, "A1")


def test_an_area_with_nobody_named_catches_all_that_it_can():
    game = Fight(hero(spells=["Shatter"]), "Ogre", "Wolf", squares="A1 H1 H3")
    give(game, "cast", ANN)
    assert {target.name for target in game.event(SpellCast).targets} == {"Ogre", "Wolf"}


def test_a_dying_player_rolls_their_own_save_whatever_they_had_ordered():
    game = Fight(hero("Aria"), hero("Borin"), "Ogre")
    give(game, "attack")
    game.do(Set(target="Borin", status="down"))
    game.do(Pass(), ANN, [])
    assert game.up == ["Borin"]


@pytest.mark.parametrize("wound", [0, 5])
def test_a_feature_that_heals_goes_to_the_ally_who_is_named_and_is_never_a_blow_at_them(wound):
    game = Bout(pc("Paladin 1"), ally=hero("Borin"))
    game.do(Damage(target="Borin", amount=str(wound)))
    give(game, "cast", ANN, "Borin", spell="Lay on Hands")
    assert game["Borin"].life == 30
    assert [event.target.name for event in game.events(Attacked)] == ([] if wound else ["Foe"])


def test_a_parry_cannot_be_ordered():
    parry = Spell(name="Parry", takes="reaction", defense=9)
    game = Game("quint").add(statblock("Aria").but(spells=(parry,)), ANN).add(statblock("Orc"))
    game.refuses(GiveOrder(order=Order(action="cast")), ANN, "lasts for one attack")


def test_a_standing_order_protects_an_ally_for_one_who_is_away():
    game = skirmish().begin()
    give(game, "protect", target="Aria", standing=True)
    game.do(SetAway(away=True), BEA)
    game.do(Pass(), ANN)
    game.do(Attack(target="Aria"), dice=[10, 90, 8])
    assert game.event(Attacked).target.name == "Borin"


def test_an_order_to_protect_falls_back_on_whoever_is_still_there():
    game = skirmish().add(statblock("Cato"), ANN, initiative=-9).begin()
    game.do(GiveOrder(order=Order(action="protect", say="Behind me!"), target="Cato", fallback="Aria"), BEA)
    game.do(Set(target="Cato", status="fled"))
    game.do(Pass(), ANN)
    assert game["Borin"].protecting == game["Aria"].id and game.up == ["Orc"]


@pytest.mark.parametrize(("standing", "up"), [(False, "Borin"), (True, "Orc")])
def test_an_ally_who_is_too_far_off_is_not_protected_by_order(standing, up):
    game = Game("quad", distance=60).add(quad("Aria"), ANN).add(quad("Borin"), BEA).add(quad("Orc")).begin()
    give(game, "protect", target="Aria", standing=standing)
    if standing:
        game.do(SetAway(away=True), BEA)
    game.do(Move(toward="Orc"), ANN)
    assert game["Borin"].protecting is None and game.up == [up]
    assert [event.why for event in game.events(OrderDropped)] == ([] if standing else ["apart"])


def test_a_spell_is_readied_by_order_for_one_enemy():
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Borin").but(spells=(ZAP,)), BEA)
    game.add(statblock("Orc")).add(statblock("Wolf")).begin()
    give(game, "ready", target="Wolf", spell="Zap", when="attacks")
    game.do(Pass(), ANN)
    game.do(Attack(target="Aria"), dice=[99])
    assert not game.events(SpellCast)
    game.do(Attack(target="Aria"))
    assert game.event(SpellCast).who.name == "Borin" and not game["Wolf"].standing


def test_a_spell_that_has_been_used_up_is_not_readied_by_order():
    game = Game("quint").add(statblock("Borin").but(spells=(Spell(name="Zap", damage="1", uses=1),)), BEA)
    game.add(statblock("Orc")).begin()
    give(game, "ready", spell="Zap", when="attacks", turns=2)
    game.do(Attack(target="Borin"), dice=[99])
    assert game.event(OrderDropped).why == "spent" and game.up == ["Borin"]


def test_readying_by_order_ends_a_fifth_edition_turn():
    fight = Fight(hero("Aria"), hero("Borin"), "Goblin")
    fight.do(GiveOrder(order=Order(action="ready", when="attacks"), by="Aria"))
    assert fight["Aria"].readied.when == "attacks" and fight.up == ["Borin"]


@pytest.mark.parametrize(
    ("order", "target", "why"),
    [
        (Order(action="protect"), None, "Say whom to protect"),
        (Order(action="protect"), "Orc", "someone else on Borin's side"),
        (Order(action="protect"), "Borin", "someone else on Borin's side"),
        (Order(action="protect", stance="defend"), "Aria", "takes no stance"),
        (Order(action="ready"), None, "Say what to wait for"),
        (Order(action="ready", when="comes near"), None, "no distances"),
        (Order(action="attack", when="attacks"), None, "goes with action:ready"),
    ],
)
def test_an_order_to_wait_that_could_never_be_played_is_refused_now(order, target, why):
    skirmish().begin().refuses(GiveOrder(order=order, target=target), BEA, why)
