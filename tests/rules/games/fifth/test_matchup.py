"""An attack's figures and facts, where a rule only just applies."""

import pytest

from rules.core.system import Blow
from rules.dice import Part, total
from rules.games.fifth.actions import Hide, UseFeature
from rules.games.fifth.combat import d20, damage, matchup, saves
from rules.games.fifth.model.powers import Arm, Damage, Power
from rules.model.events import Attacked
from rules.refusal import Refusal
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight, hero, monster
from tests.support.game import ANN, ScriptedDice


def known(game, attacker="Kit", target="Foe", weapon=0, **blow):
    return matchup.of_weapon(game.fight, game[attacker], game[target], game[attacker].sheet.arm(weapon), Blow(**blow))


@pytest.mark.parametrize(("foe", "asked"), [("Animated Armor", False), ("Zombie", True)])
def test_cutting_words_are_not_offered_against_one_who_cannot_be_charmed_whoever_it_attacks(foe, asked):
    game = Bout(pc("Bard 3"), foe, ally=dummy("Pal", ac=15))
    game.strike(foe, "Pal", *([12] if asked else [12, 1]))
    assert bool(game.answers) == asked


def test_a_hidden_helper_does_not_stand_in_the_way_of_one_in_the_open():
    game = Fight(hero(), hero("Odo"), hero("Una"), "Orc")
    for name in ("Odo", "Una"):
        staged(game, name, {"helping": game["Orc"].id}, hidden=name == "Odo")
    assert matchup.helper_of(game.fight, game["Brenna"], game["Orc"]) == game["Una"]


@pytest.mark.parametrize(("effect", "ac"), [("Mage Armor", 13), ("Barkskin", 16)])
def test_a_floor_that_only_equals_their_ac_is_not_named(effect, ac):
    assert matchup.armour_class(Bout(dummy("Kit", ac=ac)).give("Kit", effect)["Kit"]) == (Part("AC", ac),)


@pytest.mark.parametrize(("feet", "edge"), [(10, 0), (15, -1)])
def test_blindsight_goes_as_far_as_it_says(feet, edge):
    game = Fight("Giant Spider", hero()).give("Brenna", "Blur")
    assert known(game, "Giant Spider", "Brenna", 1, distance=feet).test.edge == edge


@pytest.mark.parametrize(("feet", "melee"), [(5, True), (10, False)])
def test_a_javelin_is_thrown_beyond_its_reach(feet, melee):
    assert known(Fight("Orc", hero()), "Orc", "Brenna", 1, distance=feet).melee == melee


@pytest.mark.parametrize(("condition", "edge"), [("Deafened", -1), ("Incapacitated", 0)])
def test_a_shot_from_beside_its_target_is_hindered_only_if_they_can_act(condition, edge):
    assert known(Bout(hero("Kit", weapon="Longbow")).give("Foe", condition), distance=5).test.edge == edge


@pytest.mark.parametrize(("adds_modifier", "halved"), [(True, True), (False, False)])
def test_a_missile_uses_strength_only_if_its_damage_adds_that(adds_modifier, halved):
    rock = Arm(name="Rock", reach=None, near=30, far=60, damage=(Damage("1d6"),), adds_modifier=adds_modifier)
    game = Bout(dummy("Kit").but(weapons=(rock,))).give("Kit", "Ray of Enfeeblement")
    assert bool(known(game).on_hit.halved) == halved


def test_an_improvised_weapon_adds_strength_and_counts_as_no_weapon_of_theirs():
    game = Bout(hero("Kit", attacks=2))
    game.attack("Foe", 7, 2, improvised="stool")
    assert (game.lost(), game["Kit"].kit.turn.made) == (5, ("unarmed",))


def test_extra_dice_with_no_type_have_the_weapons():
    game = Bout(hero("Kit"), dummy(resistances="slashing"))
    game.attack("Foe", 19, 1, 6, options={"extra": "1d6"})
    assert game.lost() == 5


@pytest.mark.parametrize(("face", "noted"), [(19, True), (1, False)])
def test_only_a_hit_says_that_it_does_more(face, noted):
    game = Fight("Giant Spider", hero())
    game.attack("Brenna", face, weapon="Web")
    assert ("it does more, for the GM to rule" in game.event(Attacked).notes) == noted


@pytest.mark.parametrize(("spell", "through"), [(True, 4), (False, 8)])
def test_resistance_to_spells_is_to_nothing_else(spell, through):
    roll = damage.DamageRoll((), damage.Nature(spell=spell))
    assert damage.through(Fight("Archmage", hero())["Archmage"], "fire", 8, roll) == through


def test_no_damage_needs_no_working():
    assert damage.adjustments(Fight(hero(), "Orc")["Orc"], "fire", 0, damage.Nature(), "saved for half") == ()


@pytest.mark.parametrize(
    ("floors", "face", "parts"),
    [
        ({"least_face": ("Talent", 10)}, 10, [("d20", 10)]),
        ({"least_face": ("Talent", 10)}, 9, [("d20: 9, raised by Talent", 10)]),
        ({"least": ("Might", 10)}, 10, [("d20", 10)]),
        ({"least": ("Might", 10)}, 9, [("d20", 9), ("Might", 1)]),
    ],
)
def test_a_floor_is_named_only_where_it_raised_the_roll(floors, face, parts):
    assert list(d20.Test((), **floors).roll(ScriptedDice(face))) == parts


def test_a_save_that_is_failed_without_a_roll_is_sure_to_fail():
    assert saves.chance_to_fail(Bout(dummy("Kit")).give("Foe", "Stunned")["Foe"], saves.Demand("dex", 2)) == 1


@pytest.mark.parametrize(("dc", "asked"), [(23, True), (24, False)])
def test_a_save_is_rolled_again_only_if_a_twenty_would_do(dc, asked):
    game = Bout(pc("Fighter 9"))
    game.save("wis", 1, dc=dc)
    assert bool(game.answers) == asked


def test_a_hidden_paladins_aura_gives_nothing_away():
    game = Bout(pc("Paladin 6"), ally=dummy("Pal"))
    assert total(saves.auras(game.fight, game["Pal"])) == 3
    assert saves.auras(staged(game, "Kit", hidden=True).fight, game["Pal"]) == ()


def test_a_hidden_friend_is_not_offered_a_reaction():
    game = staged(Bout(pc("Bard 3"), ally=dummy("Pal", ac=15)), "Kit", hidden=True)
    game.strike("Foe", "Pal", 10, 1)
    assert game.lost("Pal") == 4


def test_a_stunning_strike_is_not_offered_against_one_who_cannot_be_stunned():
    game = Bout(pc("Monk 5"), dummy(immunities="stunned"))
    game.attack("Foe", 19, 1)
    assert game.answers == []


def test_a_hit_that_can_do_no_damage_is_not_worth_dodging():
    game = Bout(pc("Rogue 5", immunities="slashing"))
    game.strike("Foe", "Kit", 19, 1)
    assert game.answers == []


def test_a_friends_blow_is_not_struck_back_at():
    game = Bout(pc("Barbarian 14"), ally=dummy("Pal"))
    game.strike("Pal", "Kit", 19, 1)
    assert game.answers == []


@pytest.mark.parametrize(("squares", "attacks"), [("A1 B1 B2", 2), ("A1 B1 C1", 1)])
def test_a_horde_breaker_must_reach_the_second_enemy_too(squares, attacks):
    game = Bout(pc("Ranger 3", picks={"Hunter's Prey": "Horde Breaker"}), dummy(), dummy("Other"), squares=squares)
    game.attack("Foe", *[1] * attacks)
    assert len(game.events(Attacked)) == attacks


@pytest.mark.parametrize(("weapons", "saying"), [([], "a ranged weapon"), (["Dart"], "No enemy is within reach")])
def test_a_volley_needs_a_missile_that_reaches(weapons, saying):
    game = Bout(pc("Ranger 11", picks={"Multiattack": "Volley"}, weapons=weapons), squares="A1 Z1")
    game.refuses(UseFeature(name="Volley"), ANN, saying)


def test_a_charge_is_made_only_with_its_own_weapon():
    game = Fight(monster("Lion"), hero())
    assert [known(game, "Lion", "Brenna", weapon).facts["charged"] for weapon in (0, 1)] == [False, True]


@pytest.mark.parametrize(("spell", "attacks", "drop"), [("Scorching Ray", 3, 0), ("Power Word Kill", 1, 1)])
def test_a_spells_odds_count_its_rays_and_its_killing_outright(spell, attacks, drop):
    game = Bout(dummy("Kit", [spell], slots="1 1 1 1 1 1 1 1 1"), dummy(hp=100))
    odds = FIFTH.spell_odds(game.fight, game["Kit"], game["Kit"].sheet.spells[0], game["Foe"])
    assert (odds.attacks, odds.drop_in_turn) == (attacks, pytest.approx(drop))


@pytest.mark.parametrize(("blesser", "hit"), [("Kit", 0.8), ("Pal", 0.9125)])
def test_a_spells_odds_leave_out_only_what_its_own_concentration_would_end(blesser, hit):
    """+5 hits AC 10 on a 5. With a d4 it takes a 4, a 3, a 2 or a 2."""
    game = Bout(dummy("Kit", ["Vampiric Touch"], wis=16), ally=dummy("Pal"))
    game.cast("Bless", "Kit", by=blesser, free=True)
    assert FIFTH.spell_odds(game.fight, game["Kit"], game["Kit"].sheet.spells[0], game["Foe"]).hit == pytest.approx(hit)


@pytest.mark.parametrize(("tries", "fails"), [(0, 0.2), (1, 0.45)])
def test_the_odds_count_a_relentless_rage_growing_harder(tries, fails):
    """The save is at +5, against DC 10 and then 15."""
    game = Bout(pc("Barbarian 11", con=12), dummy(attack="+20")).use("Rage")
    staged(game, "Kit", life=1, spent={"relentlessrage": tries})
    [odds] = FIFTH.attack_odds(game.table.settings, game.fight, game["Foe"], game["Kit"], True)
    assert odds.drop == pytest.approx(0.95 * fails)


@pytest.mark.parametrize(("moved", "dice"), [(15, [1, 1]), (20, [1])])
def test_a_supreme_sneak_may_have_moved_half_their_speed(moved, dice):
    staged(Bout(pc("Rogue 9")), "Kit", moved=moved).do(Hide(), ANN, dice)


@pytest.mark.parametrize(("largest", "spared"), [("large", False), ("medium", True)])
def test_a_power_may_spare_the_large(largest, spared):
    assert matchup.is_spared(Fight("Ogre", hero())["Ogre"], Power(largest=largest)) == spared


def test_the_odds_of_one_who_has_no_attack_left_are_of_their_next_turn():
    game = staged(Bout(dummy("Kit", attacks=2)), "Kit", {"acted": True})
    [odds] = FIFTH.attack_odds(game.table.settings, game.fight, game["Kit"], game["Foe"], True)
    assert odds.attacks == 2


def test_the_odds_follow_multiattack_and_give_help_to_its_first_attack_alone():
    """The bite hits AC 15 on a 9, with advantage, and the claws on a 9."""
    game = Fight("Brown Bear", "Wolf", hero(hp=1))
    staged(game, "Wolf", {"helping": game["Brenna"].id})
    [odds] = FIFTH.attack_odds(game.table.settings, game.fight, game["Brown Bear"], game["Brenna"], True)
    assert (odds.assumes, odds.drop_in_turn) == ("advantage: Help · then Claws", pytest.approx(1 - 0.4**3))


def test_the_fallen_cannot_be_dropped():
    game = staged(Bout(dummy("Kit")), "Foe", life=0, status="down")
    assert FIFTH.attack_odds(game.table.settings, game.fight, game["Kit"], game["Foe"], True)[0].drop == 0


@pytest.mark.parametrize("spell", ["Sleep", "Hunter's Mark"])
def test_some_spells_have_no_odds(spell):
    game = Bout(dummy("Kit", [spell]))
    with pytest.raises(Refusal, match="no odds of its own"):
        FIFTH.spell_odds(game.fight, game["Kit"], game["Kit"].sheet.spells[0], game["Foe"])
