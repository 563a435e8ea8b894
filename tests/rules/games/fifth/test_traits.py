"""Each kind of monster's trait, by its figure."""

from typing import get_args, get_type_hints

import pytest

from rules.actions.deeds import Pass
from rules.actions.gm import Damage, Heal, Set
from rules.actions.moving import Walk
from rules.games.fifth.combat import economy, space
from rules.games.fifth.model import traits
from rules.games.fifth.model.monster import Trait
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block
from tests.library.share import automated_share
from tests.support.fifth import Fight, hero

STOUT = hero(hp=100, str=10, ac=10)  # +0 to every save but Wisdom, and a longsword at +2 for 1d8


def made(section, name, text):
    passages = (Passage(section, name, text),)
    return read_block(Block(name="Thing", ac=10, hp=30, passages=passages)).sheet


def test_four_in_five_of_the_traits_that_bear_on_a_fight_are_wholly_automated():
    assert automated_share() >= 0.8


def test_every_kind_of_trait_has_its_entry():
    assert set(get_args(get_type_hints(Trait)["does"])) == set(traits.ENTRIES)


@pytest.mark.parametrize(("start", "taken", "effects"), [("A1", 6, ["Prone"]), ("C1", 3, [])])
def test_a_charge_needs_its_run_up(start, taken, effects):
    game = Fight("Boar", STOUT, squares=f"{start} F1")
    game.do(Walk(toward="Brenna"))
    game.attack("Brenna", 15, 2, *([3, 1] if effects else []))
    assert (game["Brenna"].taken, game.effects("Brenna"), "Charge" in game.told) == (taken, effects, bool(effects))


def test_with_no_map_only_a_first_attack_that_nobody_has_forestalled_is_a_charge():
    game = Fight("Boar", STOUT)
    game.attack("Brenna", 15, 2, 3, 20)
    game.do(Pass())
    game.attack("Brenna", 15, 2)
    assert game["Brenna"].taken == 6 + 3
    game = Fight(STOUT, "Boar")
    game.attack("Boar", 1)
    game.attack("Brenna", 15, 2)
    assert game["Brenna"].taken == 3


@pytest.mark.parametrize(("dice", "taken"), [((1, 15, 15, 4), 5 + 7), ((20,), 5)])
def test_a_pounce_bites_whom_it_has_knocked_down(dice, taken):
    game = Fight("Lion", STOUT)
    game.attack("Brenna", 15, 2, *dice, weapon="Claw")
    assert (game["Brenna"].taken, game["Lion"].weapon_name, game.up) == (taken, "Claw", ["Brenna"])


def test_a_charge_may_drive_its_target_back():
    game = Fight("Minotaur", STOUT, squares="A1 F1")
    game.do(Walk(toward="Brenna"))
    game.attack("Brenna", 15, 1, 1, 1, 1, 1, weapon="Gore")
    assert (game["Brenna"].square, game["Brenna"].taken, game.effects("Brenna")) == ("H1", 8, ["Prone"])


def test_a_charge_in_the_2024_wording_is_part_of_its_attack():
    ram = made(
        "action",
        "Ram",
        "Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Bludgeoning damage. If the target is a Medium or smaller "
        "creature and the thing moved 20+ feet straight toward it immediately before the hit, the target takes an "
        "extra 2 (1d4) Bludgeoning damage and has the Prone condition.",
    )
    game = Fight(ram, "Orc", "Ogre")
    start = game.encounter
    game.attack("Orc", 15, 2, 3)
    assert (game["Orc"].taken, game.effects("Orc")) == (5, ["Prone"])
    game.encounter = start
    game.attack("Ogre", 15, 2)
    assert (game["Ogre"].taken, game.effects("Ogre")) == (2, [])


@pytest.mark.parametrize(("squares", "more"), [("A1 C1 B1", (3, 4)), ("A1 H1 B1", ())])
def test_martial_advantage_needs_an_ally_beside_the_target(squares, more):
    game = Fight("Hobgoblin", "Orc", STOUT, squares=squares)
    game.attack("Brenna", 15, 2, *more)
    assert game["Brenna"].taken == 3 + sum(more)


def test_a_sneak_attack_comes_once_a_turn():
    game = Fight("Spy", STOUT)
    game.attack("Brenna", 15, 15, 1, 3, 4, options={"advantage": True})
    game.attack("Brenna", 15, 15, 1, options={"advantage": True})
    assert game["Brenna"].taken == 3 + 7 + 3


def test_surprise_adds_a_bugbears_dice_and_makes_an_assassins_hit_critical():
    game = Fight("Bugbear", "Assassin", STOUT, begin=False)
    game.begin(surprise=game["Bugbear"].side)
    game.strike("Bugbear", "Brenna", 15, 1, 1, 3, 4)
    assert game["Brenna"].taken == 4 + 7
    game.strike("Assassin", "Brenna", 10, 10, *[1] * 10, 20, *[1] * 7)
    assert "critical hit: Assassinate" in game.told and "advantage: Assassinate" in game.told


def test_a_shark_has_advantage_only_against_the_wounded():
    game = Fight("Hunter Shark", STOUT)
    game.strike("Hunter Shark", "Brenna", 15, 1, 1)
    game.strike("Hunter Shark", "Brenna", 1, 1)
    assert "advantage: Blood Frenzy" in game.told


def test_sunlight_hinders_only_while_the_gm_says_that_it_shines():
    game = Fight("Kobold", STOUT)
    game.strike("Kobold", "Brenna", 1)
    game.give("Kobold", "sunlight").strike("Kobold", "Brenna", 20, 1)
    assert "disadvantage: Sunlight Sensitivity" in game.told and not game["Brenna"].taken


def test_reckless_is_chosen_and_cuts_both_ways_until_its_next_turn():
    game = Fight("Berserker", STOUT)
    game.cast("Reckless")
    game.attack("Brenna", 1, 1)
    assert "advantage: Reckless" in game.told
    game.attack("Berserker", 1, 1)
    assert "advantage: Reckless" in game.told and game.effects("Berserker") == []


def test_a_death_burst_catches_all_who_are_near_once_and_can_set_off_another():
    game = Fight(STOUT, hero("Odo"), "Steam Mephit", "Ice Mephit", "Ogre", squares="B1 H1 C1 C2 Z9")
    game.do(Set(target="Ice Mephit", life=1))
    game.do(Damage(target="Steam Mephit", amount="50"), dice=[1, 1, 4, 1, 6])
    assert (game["Brenna"].taken, game["Odo"].taken, game["Ice Mephit"].status) == (4 + 6, 0, "dead")
    game.do(Pass())
    assert game["Brenna"].taken == 10


@pytest.mark.parametrize(("weapon", "burst"), [("Longsword", (1, 3, 4)), ("Longbow", ())])
def test_with_no_map_a_small_burst_catches_only_those_in_melee(weapon, burst):
    game = Fight(hero(weapon=weapon, dex=16), hero("Odo"), "Magmin", "Ogre")
    game.do(Set(target="Magmin", life=1))
    game.attack("Magmin", 19, 8, *burst)
    assert (game["Brenna"].taken, game["Odo"].taken) == (sum(burst[1:]), 0)


def test_an_aura_burns_as_its_turn_starts_and_a_hot_body_burns_whoever_strikes_it():
    game = Fight(STOUT, "Balor", hero("Odo"), squares="A1 B1 K1")
    game.attack("Balor", 19, 1, 1, 1, 1)
    game.do(Pass(), dice=[2, 2, 2])
    assert (game["Brenna"].taken, game["Odo"].taken) == (3 + 6, 0)


def test_an_aura_may_burn_only_enemies_as_its_turn_ends():
    text = (
        "At the end of each of the thing's turns, each creature of the thing's choice in a 5-foot Emanation "
        "originating from the thing takes 3 (1d6) Cold damage unless the thing has the Incapacitated condition."
    )
    game = Fight(made("trait", "Chill", text), STOUT, "Orc", squares="B1 A1 C1")
    game.do(Pass(), dice=[4])
    assert (game["Brenna"].taken, game["Orc"].taken) == (0, 4)


def test_a_stench_is_saved_against_as_a_turn_starts_near_it_until_one_is_proof():
    game = Fight("Ghast", STOUT, squares="A1 B1")
    game.do(Pass(), dice=[1])
    assert game.effects("Brenna") == ["Poisoned"]
    game.do(Pass())
    game.do(Pass(), dice=[20])
    game.do(Pass())
    game.do(Pass(), dice=[])
    assert game.effects("Brenna") == [] and "Stench" not in game.told


def test_an_aura_does_not_give_away_a_hidden_fighter_as_their_turn_starts():
    game = Fight("Ghast", STOUT, squares="A1 B1")
    game.do(Set(target="Brenna", hidden=True))
    game.do(Pass(), dice=[])
    assert game.up == ["Brenna"] and "Stench" not in game.told


def test_barbs_hurt_whoever_holds_it():
    grab = "Melee Attack Roll: +5, reach 5 ft. Hit: The target has the Grappled condition (escape DC 12)."
    game = Fight(made("action", "Grab", grab), "Barbed Devil")
    game.attack("Barbed Devil", 19, 7)
    assert game["Thing"].taken == 7


def felled_troll():
    game = Fight(STOUT, "Troll")
    game.do(Damage(target="Troll", amount="90"))
    return game


def test_a_troll_rises_and_until_then_the_fight_is_not_won():
    game = felled_troll()
    assert (game["Troll"].status, game.fight.decided) == ("down", False) and "fire" in game.told
    game.do(Damage(target="Troll", amount="90", damage_type="cold"))
    game.do(Pass())
    assert (game["Troll"].life, game.up) == (10, ["Troll"])


def test_a_troll_that_falls_on_its_own_turn_loses_the_rest_of_it():
    game = Fight("Troll", STOUT)
    game.do(Damage(target="Troll", amount="90"))
    assert game.up == ["Brenna"]


def test_a_fallen_troll_is_the_obvious_target_once_no_other_stands():
    game = Fight(hero(spells=["Fire Bolt"]), "Troll")
    game.do(Damage(target="Troll", amount="90"))
    game.cast("Fire Bolt", None, 19, 1)
    assert game["Troll"].status == "dead"


@pytest.mark.parametrize("burnt", ["before", "after"])
def test_a_troll_that_was_burnt_since_its_turn_stays_dead(burnt):
    game = felled_troll() if burnt == "after" else Fight(STOUT, "Troll")
    game.do(Damage(target="Troll", amount="1", damage_type="fire"))
    if burnt == "before":
        game.do(Damage(target="Troll", amount="90"))
    assert (game["Troll"].status, game.fight.decided) == ("dead", True)


def test_a_golem_is_healed_by_what_it_absorbs_however_that_comes():
    game = Fight(hero(spells=["Fire Bolt", "Burning Hands"]), "Iron Golem")
    game.do(Set(target="Iron Golem", life=100))
    game.do(Damage(target="Iron Golem", amount="5", damage_type="fire"))
    game.cast("Fire Bolt", "Iron Golem", 19, 7, free=True)
    game.cast("Burning Hands", "Iron Golem", 20, 20, 2, 2, 2, free=True)
    assert game["Iron Golem"].life == 100 + 5 + 7 + 3


def test_cold_slows_a_water_elemental_until_its_next_turn_ends():
    game = Fight(STOUT, "Water Elemental")
    game.do(Damage(target="Water Elemental", amount="2", damage_type="cold"))
    game.do(Pass())
    assert space.speed(game["Water Elemental"]) == 10
    game.do(Pass())
    assert space.speed(game["Water Elemental"]) == 30


@pytest.mark.parametrize(("blows", "life"), [(["7"], 1), (["8"], 0), (["7", "1"], 0)])
def test_a_boar_survives_one_small_blow(blows, life):
    game = Fight(STOUT, "Boar")
    game.do(Set(target="Boar", life=3))
    for amount in blows:
        game.do(Damage(target="Boar", amount=amount))
    assert game["Boar"].life == life


def test_a_swarm_is_neither_healed_nor_given_temporary_hit_points():
    game = Fight(hero(spells=["Heroism"]), "Swarm of Rats")
    game.do(Set(target="Swarm of Rats", life=5))
    game.do(Heal(target="Swarm of Rats", amount="5"))
    game.cast("Heroism", "Swarm of Rats")
    assert (game["Swarm of Rats"].life, game["Swarm of Rats"].kit.temporary) == (5, 0)


def test_the_devoted_have_advantage_against_fear_and_nothing_else():
    game = Fight(hero(spells=["Fear", "Hold Person"]), "Cultist")
    game.cast("Fear", "Cultist", 1, 20, free=True)
    assert "advantage: Dark Devotion" in game.told
    game.cast("Hold Person", "Cultist", 1, free=True)
    assert game.effects("Cultist") == ["Paralyzed"]


def test_a_goat_has_advantage_against_the_fall_that_follows_a_bite():
    game = Fight("Wolf", "Giant Goat")
    game.strike("Wolf", "Giant Goat", 15, 1, 1, 1, 20)
    assert "advantage: Sure-Footed" in game.told and game.effects("Giant Goat") == []


def test_sleep_passes_a_drow_by_and_an_assassin_evades():
    game = Fight(hero(spells=["Sleep", "Burning Hands"]), "Drow", "Assassin")
    game.cast("Sleep", "Drow", free=True)
    game.cast("Burning Hands", "Assassin", 1, 2, 2, 2, free=True)
    assert (game.effects("Drow"), game["Assassin"].taken) == ([], 3)


def test_an_owl_draws_no_attack_a_stalker_is_hard_to_hit_and_a_goblin_slips_away():
    game = Fight("Owl", STOUT, "Invisible Stalker", "Goblin", squares="A1 B1 C1 Z9")
    game.do(Walk(to="A6"), dice=[])
    assert "opportunity" not in game.told
    game.strike("Brenna", "Invisible Stalker", 20, 1)
    assert "disadvantage: Invisibility" in game.told
    assert set(economy.quick_ways(game["Goblin"])) == {"disengage", "hide"}
