"""The rulings that hold in both games, by their titles in the manual."""

import pytest

from rules.actions.arrivals import Join
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Hold, Leave, Pass
from rules.actions.gm import Afflict, Cure, Damage, Heal, Remove, Set, Skip
from rules.actions.lifecycle import End
from rules.model.events import Attacked, DiceEntered, EffectEnded, Ended, Passed
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, CY, GM, Game, duel, quad, skirmish, statblock
from tests.support.readings import labels

ROUND = ["Aria", "Borin", "Orc", "Wolf"]


def test_ending_a_turn_passing_gives_up_the_attacks_left():
    game = duel(statblock("Ada", attacks=3), statblock("Orc"))
    game.do(Attack(target="Orc"), ANN)
    game.do(Pass(), ANN)
    assert game.passes() == ["Orc"]
    assert game["Ada"].attacks_made == 0


def test_ending_a_turn_nobody_attacks_themselves():
    skirmish().begin().refuses(Attack(target="Aria"), ANN, "themselves")


@pytest.mark.parametrize("status", ["down", "dead", "fled", "surrendered"])
def test_ending_a_turn_whoever_is_not_standing_is_skipped(status):
    game = skirmish().begin()
    game.do(Set(target="Borin", status=status))
    assert game.passes(6) == ["Aria", "Orc", "Wolf"] * 2


def test_ending_a_turn_if_all_would_be_skipped_for_ever_they_can_only_pass():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Afflict(target="Ada, Orc", name="Asleep", skip=True))
    game.do(Pass(), ANN)
    game.refuses(Attack(target="Ada"), saying="Asleep")
    assert game.passes(2) == ["Orc", "Ada"]


def test_healing_works_by_spell_in_quad_too():
    game = Game("quad").add(quad("Ada"), ANN).add(quad("Bo"), BEA).add(quad("Orc")).begin()
    game.do(Set(target="Bo", life=-2))
    game.do(Cast(spell="Mend", target="Bo", heal="d6"), ANN, dice=[3])
    assert (game["Bo"].life, game.up) == (1, ["Bo"])


@pytest.mark.parametrize(
    ("initiative", "turns"),
    [(97, ["Borin", "Orc", "Wolf", "Aria", "Late", "Borin"]), (95, ["Borin", "Late", "Orc", "Wolf", "Aria", "Borin"])],
)
def test_joining_mid_fight_one_whose_place_has_passed_first_acts_next_round(initiative, turns):
    game = skirmish().begin()
    game.passes()
    game.add(statblock("Late"), CY, initiative=initiative)
    assert game.passes(6) == turns


@pytest.mark.parametrize(
    ("change", "turns"),
    [
        (Remove(target="Aria"), ["Borin", "Orc", "Wolf", "Borin"]),
        (Remove(target="Borin"), ["Orc", "Wolf", "Aria", "Orc"]),
        (Set(target="Aria", initiative=1), ["Borin", "Orc", "Wolf", "Borin"]),
        (Set(target="Borin", initiative=1), ["Borin", "Orc", "Wolf", "Aria"]),
        (Set(target="Wolf", initiative=200), ["Borin", "Wolf", "Orc", "Wolf"]),
        (Damage(target="Borin", amount="99"), ["Orc", "Wolf", "Aria", "Orc"]),
    ],
)
def test_joining_mid_fight_removing_and_reordering_cost_nobody_a_turn(change, turns):
    game = skirmish().begin()
    game.passes()
    game.do(change)
    assert game.passes(4) == turns


@pytest.mark.parametrize(("after", "rest"), [("Orc", ["Borin", "Orc", "Aria", "Wolf"]), (None, [*ROUND[1:], "Aria"])])
def test_holding_moves_a_fighter_for_this_round_only(after, rest):
    game = skirmish().begin()
    game.do(Hold(after=after), ANN)
    assert game.passes(8) == rest + ROUND


def test_holding_needs_someone_who_is_still_to_act():
    game = skirmish().begin()
    game.passes()
    game.refuses(Hold(after="Aria"), BEA, "no turn to come")
    game.passes(2)
    game.refuses(Hold(), saying="Nobody else")


def test_holding_does_not_tick_an_effect_twice():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Bleeding", damage="2", rounds=2))
    game.passes()
    game.do(Hold(after="Orc"), BEA)
    game.passes(2)
    assert (game["Borin"].life, game["Borin"].effects[0].rounds) == (28, 1)


def test_leaving_by_flight_takes_a_turn_and_surrender_does_not():
    game = skirmish().begin()
    game.refuses(Leave(), BEA, "not Borin's turn")
    game.do(Leave(surrender=True), BEA)
    game.do(Leave(), ANN)
    assert (game["Aria"].status, game["Borin"].status) == ("fled", "surrendered")


def test_leaving_one_who_joins_again_comes_back_as_they_were():
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="7"))
    game.do(Afflict(target="Aria", name="Limp"))
    game.do(Leave(), ANN)
    game.do(Join(sheet=statblock("Aria")), ANN)
    assert (game["Aria"].life, len(game["Aria"].effects)) == (23, 1)
    assert game.passes(4) == [*ROUND[1:], "Aria"]


def test_effects_hurt_as_each_turn_starts_and_end_as_the_last_one_ends():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Afflict(target="Orc", name="Bleeding", rounds=2, damage="3"))
    seen = []
    for _ in range(5):
        game.passes()
        seen.append((game["Orc"].life, len(game["Orc"].effects), len(game.events(EffectEnded))))
    assert seen == [(27, 1, 0), (27, 1, 0), (24, 1, 0), (24, 0, 1), (24, 0, 0)]


def test_effects_do_not_count_a_turn_already_under_way():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Afflict(target="Ada", name="Blessed", rounds=1))
    game.passes(2)
    assert game["Ada"].effects
    game.passes()
    assert not game["Ada"].effects


@pytest.mark.parametrize("how", ["stunned", "down", "skipped"])
def test_effects_count_the_turns_that_are_skipped(how):
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Dazed", rounds=1, skip=how == "stunned"))
    if how == "down":
        game.do(Set(target="Borin", life=0))
    game.passes()
    if how == "skipped":
        game.do(Skip())
    assert (game.up, game["Borin"].effects) == (["Orc"], ())


def test_effects_replace_their_namesake_and_with_no_rounds_last_until_cured():
    game = skirmish().begin()
    game.do(Afflict(target="Orc", name="Cursed", rounds=1, modifier=-5))
    game.do(Afflict(target="Orc", name="CURSED", modifier=-9))
    game.passes(20)
    assert [effect.modifier for effect in game["Orc"].effects] == [-9]
    game.do(Cure(target="Orc", name="cur"))
    assert not game["Orc"].effects


def test_effects_that_drop_their_bearer_end_the_turn():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Burning", damage="30"))
    game.passes()
    assert (game["Borin"].status, game.up) == ("down", ["Orc"])


def test_hidden_fighters_cannot_be_named_until_they_are_revealed():
    game = Game("quint").add(statblock("Ada"), ANN).add(statblock("Imp"), hidden=True).begin()
    game.refuses(Attack(target="Imp"), ANN, "no fighter called")
    game.refuses(Attack(target="Imp"), GM, "is hidden")
    game.passes()
    game.do(Cast(spell="Hex", target="Ada", damage="2"))
    assert not game["Imp"].hidden


def test_victory_is_announced_and_the_fight_stays_open_with_no_clock():
    game = skirmish(pace="post").add(statblock("Imp"), hidden=True).begin()
    game.do(Damage(target="Orc, Wolf", amount="99"))
    assert not game.fight.decided
    entry = game.do(Damage(target="Imp", amount="30"))
    assert (game.fight.phase, game.table.clock, entry.pings) == ("fighting", None, (GM, ANN, BEA))
    assert labels(game)[0] == "End the fight"
    game.do(Heal(target="Imp", amount="1"))
    assert game.encounter.deadline is not None
    game.do(Remove(target="Imp"))
    game.do(End())
    assert game.event(Ended).victor == "party"


@pytest.mark.parametrize(
    ("rolled", "bots", "used", "damage"),
    [
        ("34 71 8", [], (34, 71, 8), 8),
        ("34,71, 8 5 5", [], (34, 71, 8), 8),
        ("34", [71, 2], (34,), 2),
        ("00 6", [], (100, 6), 6),
        ("51 99 99", [], (51,), 0),
    ],
)
def test_dice_by_hand_are_used_in_order_and_the_bot_rolls_the_rest(rolled, bots, used, damage):
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Attack(target="Orc", rolled=rolled), dice=bots)
    assert (game.event(DiceEntered).numbers, game.event(Attacked).damage) == (used, damage)


@pytest.mark.parametrize("rolled", ["7 1", "1 7", "0 1", "00", "-1", "three", "1.5", "", "٣"])
def test_dice_by_hand_that_the_die_cannot_show_are_refused(rolled):
    duel(quad("Ada"), quad("Orc")).refuses(Attack(target="Orc", rolled=rolled), saying="dice")


def test_dice_by_hand_for_a_spell_are_its_chance_then_its_damage():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Bleeding", damage="d4"))
    game.do(Cast(spell="Bolt", target="Orc", chance=50, damage="2d6", rolled="50 3 4 4"), dice=[1])
    assert (game["Orc"].life, game["Borin"].life) == (23, 29)


def test_one_who_surrenders_out_of_turn_and_is_brought_back_still_has_their_turn():
    game = skirmish().begin()
    game.do(Leave(surrender=True), BEA)
    game.do(Set(target="Borin", status="up"))
    assert game.passes(4) == ROUND


def test_ending_a_turn_by_hand_after_its_action_is_told():
    game = Fight(hero(), "Ogre", squares="A1 B1")
    game.attack("Ogre", 2)
    game.do(Pass(), ANN)
    assert game.event(Passed).spent
