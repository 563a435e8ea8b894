"""What conditions do outside an attack."""

import pytest

from rules import limits
from rules.actions.checks import CallCheck
from rules.actions.deeds import Pass
from rules.actions.gm import Cure, Damage, Heal, Set
from rules.games.fifth.actions import RollSave
from rules.games.fifth.combat import active
from rules.games.fifth.model.kit import FifthKit
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Area, Infliction, Power
from rules.games.fifth.model.powers import Damage as Dice
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Checked
from rules.model.fight import Effect
from tests.rules.games.fifth.staging import play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight, hero, monster


@pytest.mark.parametrize("dice", ["d20+stealth", "d20+dex dc:10", "1d20 + Sleight_of_Hand"])
def test_a_condition_gives_a_called_check_disadvantage(dice):
    game = Fight(hero(), "Orc").give("Orc", "Poisoned")
    game.do(CallCheck(dice=dice, who="Orc"), dice=[18, 4])
    assert game.event(Checked).result.total == 5
    assert "disadvantage: Poisoned" in game.told


@pytest.mark.parametrize("dice", ["d20+dex_save", "d20+1", "d8+dex"])
def test_other_dice_are_no_ability_check(dice):
    game = Fight(hero(), "Orc").give("Orc", "Poisoned")
    game.do(CallCheck(dice=dice, who="Orc"), dice=[4])
    assert game.event(Checked).notes == ()


def test_the_petrified_resist_damage_of_no_type():
    game = Fight(hero(), "Ogre").give("Ogre", "Petrified")
    game.do(Damage(target="Ogre", amount="9"))
    assert game["Ogre"].life == 59 - 4 and "resistance to all damage" in game.told


def test_death_saves_are_forgotten_as_soon_as_they_are_healed():
    game = Fight("Orc", hero(), hero("Odo"))
    game.do(Damage(target="Brenna", amount="30"))
    game.do(RollSave(ability=None, by="Brenna"), dice=[1])
    game.do(Heal(target="Brenna", amount="1"))
    game.do(Set(target="Brenna", life=0))
    assert (game["Brenna"].status, game["Brenna"].kit.failures) == ("down", 0)


def test_a_presence_is_not_offered_against_one_who_is_proof_against_it():
    game = Fight("Adult Red Dragon", hero(), hero("Odo"))
    game.cast("Frightful Presence", "Brenna", 20)
    dragon = game["Adult Red Dragon"]
    presence = dragon.sheet.spell("Frightful Presence")
    assert [FIFTH.would_help(game.fight, dragon, presence, game[name]) for name in ("Brenna", "Odo")] == [False, True]


def test_exhaustion_that_was_stored_with_no_level_counts_as_the_first():
    game = Fight(hero(), "Orc").give("Orc", "Exhaustion")
    [old] = game["Orc"].effects
    staged(game, "Orc", effects=(old.but(own=old.own.but(degree=None)),)).give("Orc", "Exhaustion")
    assert game["Orc"].effects[0].own.degree == 2


def test_exhaustion_eases_by_a_level_with_each_long_rest():
    game = Bout(dummy("Kit")).give("Kit", "Exhaustion 2")
    assert game.rest("long")["Kit"].effects[0].own.degree == 1
    assert game.rest("long").effects("Kit") == []


@pytest.mark.parametrize(
    ("power", "square", "held"),
    [
        (Power(feet=10), "C1", True),
        (Power(feet=10), "D1", False),
        (Power(feet=10, area=Area("cube", 5)), "D1", True),
        (Power(feet=10, area=Area("cube", 5)), "E1", False),
        (Power(), "Z1", True),
    ],
)
def test_a_powers_grip_holds_as_far_as_its_range_and_its_area(power, square, held):
    grip = FifthSpell(name="Grip", own=power.but(inflicts=(Infliction(name="Grappled"),)))
    game = Bout(dummy("Kit").but(spells=(grip,)), squares="A1 B1")
    game.cast("Grip", "Foe")
    game.do(Set(target="Foe", square=square))
    assert bool(game.effects("Foe")) == held


def inflicted(game, target="Foe", **terms):
    """By Kit."""
    spell = FifthSpell(name="Hex", own=Power(time="free", inflicts=(Infliction(**{"name": "Poisoned"} | terms),)))
    staged(game, "Kit", {"repeated": ()}, sheet=game["Kit"].sheet.but(spells=(spell,))).cast("Hex", target, by="Kit")
    return game


@pytest.mark.parametrize(("largest", "held"), [("large", True), ("medium", False)])
def test_an_effect_may_hold_only_those_of_a_size(largest, held):
    assert bool(inflicted(Bout(dummy("Kit"), "Ogre"), "Ogre", largest=largest).effects("Ogre")) == held


def test_one_with_all_the_effects_that_they_can_have_gets_no_new_one_but_has_an_old_one_renewed():
    game = staged(Bout(dummy("Kit")), "Foe", effects=tuple(Effect(name=f"E{n}") for n in range(limits.EFFECTS)))
    assert "Poisoned" not in inflicted(game).effects("Foe")
    assert [e.rounds for e in inflicted(game, name="E0", rounds=3)["Foe"].effects if e.name == "E0"] == [3]


def test_an_effect_until_its_sources_next_turn_ends_goes_sooner_if_they_leave():
    game = inflicted(Bout(dummy("Kit"), ally=dummy("Pal")), until="caster's end")
    game.passes()
    staged(game, "Kit", status="fled").passes()
    assert game.effects("Foe") == []


@pytest.mark.parametrize(
    ("terms", "words", "fleeting"),
    [
        ({}, [], False),
        ({"name": "Prone"}, [], True),
        ({"name": "Turned", "fragile": True}, ["damage ends it"], True),
        ({"escape": 12}, ["escape DC 12"], True),
        ({"damage": (Dice("1d6", "fire"),), "festers": True}, ["1d6 fire a turn", "no healing"], False),
    ],
)
def test_a_mark_says_its_terms_and_whether_it_ends_with_the_fight(terms, words, fleeting):
    mark = Mark(terms=Infliction(**{"name": "Poisoned"} | terms))
    assert (mark.words(), mark.fleeting, mark.but(anchor=True).fleeting) == (words, fleeting, True)


def test_a_spells_escape_dc_is_its_casters():
    game = Bout(dummy("Kit", ["Entangle"], wis=16))
    game.cast("Entangle", "Foe", 1)
    assert "escape DC 13" in game["Foe"].effects[0].own.words()


@pytest.mark.parametrize(("damage", "typed"), [("1d6 fire", True), ("1d6 fire + 2", False), ("1d6", False)])
def test_damage_each_turn_is_the_games_own_only_if_all_of_it_has_a_type(damage, typed):
    game = Bout(dummy("Kit"))
    effect = FIFTH.adapt_effect(play_of(game), game["Foe"], Effect(name="Embers", damage=damage))
    assert (effect.damage is None) == typed


def test_temporary_hit_points_that_only_equal_heroisms_do_not_become_its_own():
    game = Bout(dummy("Kit", ["Heroism"], wis=16), ally=dummy("Pal"))
    staged(game, "Pal", in_kit={"temporary": 3}).cast("Heroism", "Pal")
    assert (game.up, game["Pal"].kit.lent_by) == (["Pal"], None)


def test_only_lent_temporary_hit_points_are_left_behind_by_a_fight():
    kept = FifthKit(temporary=3, slots=(1,), lent_by="Heroism").carried_into(FifthKit())
    assert kept == FifthKit(slots=(1,))


def test_the_stable_who_are_healed_are_dying_when_they_next_fall():
    game = staged(Fight("Orc", hero(), hero("Odo")), "Brenna", in_kit={"stable": True}, life=0, status="down")
    game.do(Heal(target="Brenna", amount="1"))
    assert not game["Brenna"].kit.stable


def test_temporary_hit_points_that_take_a_whole_blow_spare_the_dying_a_failure():
    game = staged(Fight("Orc", hero(), hero("Odo")), "Brenna", in_kit={"temporary": 5}, life=0, status="down")
    game.do(Damage(target="Brenna", amount="5"))
    assert (game["Brenna"].kit.temporary, game["Brenna"].kit.failures) == (0, 0)


@pytest.mark.parametrize(("face", "made"), [(10, True), (9, False)])
def test_a_death_save_is_told_as_made_from_ten(face, made):
    game = staged(Fight("Orc", hero(), hero("Odo")), "Brenna", life=0, status="down")
    game.do(RollSave(ability=None, by="Brenna"), dice=[face])
    assert ("makes a death save" in game.told) == made


def test_one_who_falls_while_dodging_dodges_no_more():
    game = staged(Fight("Orc", hero(), hero("Odo")), "Brenna", {"dodging": True}, life=0, status="down")
    assert not active.is_dodging(game["Brenna"]) and active.forbidden_by(game["Brenna"], "action") == "Unconscious"


@pytest.mark.parametrize(("most", "status"), [(4, "down"), (3, "dead")])
def test_a_drain_kills_when_it_takes_the_whole_maximum(most, status):
    game = staged(Fight("Wight", hero(), hero("Odo")), "Brenna", life=3, max_life=most)
    game.strike("Wight", "Brenna", 19, 1, 1, weapon="Life Drain")
    assert game["Brenna"].status == status


def test_a_monster_that_a_bite_kills_rolls_no_save_against_its_venom():
    game = Bout(monster("Giant Spider"), "Goblin", "Orc")
    game.attack("Goblin", 19, 4)
    assert game["Goblin"].status == "dead"


def test_an_effect_until_its_sources_turn_ends_outlasts_anothers_turn_in_the_same_block():
    game = inflicted(Bout(dummy("Kit"), ally=dummy("Pal")).set(order="blocks"), until="caster's end")
    while "Foe" not in game.up:
        game.passes()
    game.passes()
    game.do(Pass(by="Pal"))
    assert game.effects("Foe") == ["Poisoned"]
    game.do(Pass(by="Kit"))
    assert game.effects("Foe") == []


def test_a_frenzy_that_ends_in_death_exhausts_nobody():
    game = Bout(pc("Barbarian 3"), ally=dummy("Pal")).use("Frenzy")
    game.do(Damage(target="Kit", amount="400", damage_type="fire"))
    assert (game["Kit"].status, game.effects("Kit")) == ("dead", [])


def test_curing_a_beasts_shape_takes_its_body_too():
    game = Bout(pc("Druid 2")).use("Wild Shape")
    game.do(Cure(target="Kit", name="Wild Shape"))
    assert (game["Kit"].sheet.own_body, game["Kit"].kit.borrowed) == (None, 0)


def test_fire_stops_a_trolls_own_regeneration_and_not_a_spells():
    game = Bout(dummy("Kit"), "Troll").give("Troll", "Regenerate")
    game.do(Damage(target="Troll", amount="20", damage_type="fire"))
    game.passes()
    assert game.lost("Troll") == 19


def test_a_hidden_monsters_aura_gives_nothing_away():
    game = staged(Fight("Orc", hero(), "Ghast"), "Ghast", hidden=True, last_target=2)
    game.do(Pass(by="Orc"), dice=[])
    assert game.effects("Brenna") == []
