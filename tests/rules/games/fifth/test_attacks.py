"""Attack rolls, damage, conditions and dying, with scripted dice."""

import pytest

from rules.actions.deeds import Act, Attack, Engage, Pass
from rules.actions.gm import Afflict, Cure, Damage, Heal, Set
from rules.actions.history import Rewind
from rules.actions.table import Configure
from rules.games.fifth.actions import Escape, Manoeuvre, RollSave
from rules.games.fifth.model.events import Saved
from rules.model.events import Attacked, TurnLost
from tests.support.fifth import Fight, hero, monster
from tests.support.game import ANN, BEA, armed

BOW = {"weapon": "Longbow", "dex": 16}


@pytest.mark.parametrize(
    ("dice", "life"),
    [((5,), 59), ((6, 4), 52), ((20, 4, 5), 47)],
    ids=["10 misses AC 11", "11 hits", "a natural 20 doubles the dice and not the bonus"],
)
def test_an_attack_rolls_against_ac(dice, life):
    game = Fight(hero(), "Ogre")
    game.attack("Ogre", *dice)
    assert game["Ogre"].life == life and game.up == ["Ogre"]


def test_a_natural_1_misses_and_a_natural_20_hits_whatever_the_totals():
    game = Fight(hero(attack="+50"), hero("Odo", ac=99))
    game.strike("Brenna", "Odo", 1, modifier=99)
    game.strike("Odo", "Brenna", 20, 1, 1, modifier=-99)
    assert (game["Odo"].life, game["Brenna"].life) == (30, 25)


@pytest.mark.parametrize(
    ("options", "hit", "damage"),
    [
        ({"weapon": "Rapier", "dex": 18, "level": 5}, 7, "1d8+4 piercing"),
        ({"weapon": "crossbow, light", "dex": 8}, 1, "1d8-1 piercing"),
        ({"weapon": "Longsword +1"}, 6, "1d8+4 slashing"),
        ({"damage": "2d4", "damage_type": "cold"}, 5, "2d4 cold"),
        ({"weapon": "Claw", "attack": "+9", "damage": "1d6+1 slashing + 2d6[fire]"}, 9, "1d6+1 slashing + 2d6 fire"),
    ],
)
def test_a_weapons_figures_are_derived_unless_they_are_given(options, hit, damage):
    assert f"{hit:+} to hit, {damage}" in hero(**options).notes()["Attacks"][0]


def test_a_listed_weapon_follows_its_sheet():
    grown = hero().revised({"str": 20, "level": 9})
    assert grown.notes()["Attacks"] == ["Longsword: +9 to hit, 1d8+5 slashing"]
    assert {name: grown.numbers()[name] for name in ("str", "dex_save", "athletics")} == {
        "str": 5,
        "dex_save": 0,
        "athletics": 5,
    }


@pytest.mark.parametrize(
    ("mine", "theirs", "options", "ranged", "edge"),
    [
        *(
            (name, None, {}, False, -1)
            for name in ("Blinded", "Frightened", "Poisoned", "Prone", "Restrained", "Exhaustion 3")
        ),
        *((None, name, {}, True, 1) for name in ("Blinded", "Restrained", "Stunned", "Paralysed", "Faerie Fire")),
        *((name, None, {}, False, 0) for name in ("Charmed", "Deafened", "Grappled", "Exhaustion")),
        ("Invisible", None, {}, False, 1),
        (None, "invisible", {}, False, -1),
        (None, "Prone", {}, False, 1),
        (None, "Prone", {}, True, -1),
        (None, "Unconscious", {}, True, 0),
        ("Poisoned", "Prone", {"options": {"advantage": True}}, False, 0),
        (None, None, {"options": {"disadvantage": True}}, False, -1),
        (None, None, {"surprise": True}, False, 1),
        (None, None, {"distance": 150}, True, 0),
        (None, None, {"distance": 155}, True, -1),
        (None, None, {"distance": 5}, True, -1),
    ],
)
def test_advantage_and_disadvantage_from_every_source(mine, theirs, options, ranged, edge):
    game = Fight(hero(**BOW) if ranged else hero(), hero("Odo", ac=99))
    for target, name in (("Brenna", mine), ("Odo", theirs)):
        if name:
            game.give(target, name)
    game.strike("Brenna", "Odo", *((3, 9) if edge else (6,)), **options)
    assert game.event(Attacked).working[0].parts[0].value == 6 + 3 * edge


def test_a_hit_on_the_paralyzed_is_critical_only_from_within_5_ft():
    game = Fight(armed(hero(dex=16), "Longbow"), "Ogre").give("Ogre", "Paralyzed")
    game.strike("Brenna", "Ogre", 2, 10, 1, 1)
    game.strike("Brenna", "Ogre", 2, 10, 1, weapon="Longbow")
    assert game["Ogre"].life == 59 - 5 - 4


def test_a_weapon_out_of_its_range_is_refused():
    game = Fight(hero(), "Ogre")
    game.refuses(Attack(target="Ogre", distance=10), saying="Longsword reaches 5 ft")


def test_each_type_in_a_hit_meets_its_own_resistance():
    wards = {"resistances": "slashing", "immunities": "poison", "vulnerabilities": "fire"}
    game = Fight(hero(damage="1d8+3 slashing + 1d6 fire + 1d4 poison"), hero("Odo", **wards))
    game.attack("Odo", 15, 4, 3, 4)
    assert game["Odo"].life == 30 - 3 - 6
    assert all(words in game.told for words in ("resistance to slashing", "vulnerable to fire", "immune to poison"))


@pytest.mark.parametrize(("options", "lost"), [({}, 0), ({"magical": True}, 7), ({"weapon": "Silvered longsword"}, 7)])
def test_magic_or_silver_gets_past_a_werewolf(options, lost):
    game = Fight(hero(**options), "Werewolf")
    game.attack("Werewolf", 15, 4)
    assert game["Werewolf"].life == 58 - lost


def test_extra_dice_are_doubled_too_and_may_have_a_type():
    game = Fight(hero(), "Ogre")
    game.attack("Ogre", 20, 1, 1, 2, 2, 3, 3, options={"extra": "1d6 + 1d8 radiant"})
    assert game["Ogre"].life == 59 - 15


def test_temporary_hit_points_go_first_and_never_add_up():
    game = Fight(hero(), "Ogre")
    for amount in ("8", "5"):
        game.do(Heal(target="Brenna", amount=amount, temporary=True))
    game.do(Damage(target="Brenna", amount="10"))
    assert (game["Brenna"].life, game["Brenna"].kit.temporary) == (28, 0)


def test_a_save_follows_a_hit():
    game = Fight("Giant Spider", hero())
    game.attack("Brenna", 15, 2, 11, 3, 4)
    assert game["Brenna"].life == 30 - 5 - 3
    game = Fight("Wolf", hero())
    game.attack("Brenna", 15, 1, 1, 7)
    assert game.effects("Brenna") == ["Prone"]
    game.do(Engage(), ANN, dice=[2])
    assert game.effects("Brenna") == [] and "stands up" in game.told


def test_a_save_is_repeated_as_each_turn_ends():
    game = Fight("Ghoul", hero(), hero("Odo"))
    game.attack("Brenna", 15, 1, 1, 9, 9, weapon="Claws")
    assert game.effects("Brenna") == ["Paralyzed"] and game.event(TurnLost).cause == "Paralyzed"
    game.passes()
    game.do(Pass(), dice=[10])
    assert game.effects("Brenna") == [] and game.up == ["Odo"]


def test_entered_dice_do_not_serve_the_save_at_the_turns_end():
    game = Fight("Bone Devil", hero(hp=99))
    game.strike("Bone Devil", "Brenna", 15, *[1] * 7, 2, weapon="Sting")
    game.passes()
    game.do(Attack(target="Bone Devil", rolled="2 2 20"), dice=[3])
    assert game.effects("Brenna") == ["Poisoned"]


def test_a_second_failure_petrifies():
    game = Fight("Cockatrice", hero(), hero("Odo"))
    game.attack("Brenna", 15, 1, 2)
    game.do(Pass(), dice=[2])
    game.do(Damage(target="Brenna", amount="9", damage_type="fire"))
    assert (game.effects("Brenna"), game["Brenna"].life) == (["Petrified"], 24)


@pytest.mark.parametrize("how", ["escape", "cure", "the grappler falls"])
def test_restraint_ends_with_its_grapple(how):
    game = Fight("Crocodile", hero(), "Ogre")
    game.attack("Brenna", 15, 1)
    assert game.effects("Brenna") == ["Grappled", "Restrained"]
    if how == "escape":
        game.do(Escape(), ANN, dice=[9])
    else:
        game.do(Cure(target="Brenna", name="Grappled") if how == "cure" else Damage(target="Crocodile", amount="99"))
    assert game.effects("Brenna") == []


def test_immunity_to_a_condition_says_so():
    game = Fight(hero(), "Skeleton").give("Skeleton", "poisoned")
    assert game.effects("Skeleton") == [] and "immune to being Poisoned" in game.told


def test_exhaustion_deepens_until_it_kills():
    game = Fight(hero(), "Ogre")
    lives = [game.give("Brenna", "Exhaustion")["Brenna"].life for _ in range(6)]
    assert lives == [30, 30, 30, 15, 15, 0] and game["Brenna"].status == "dead"


def test_a_hidden_condition_changes_the_roll_without_being_named():
    game = Fight(hero(), "Ogre")
    game.do(Afflict(target="Brenna", name="Poisoned", hidden=True))
    game.attack("Ogre", 2, 19)
    assert "Poisoned" not in game.told and "disadvantage" in game.told


def fallen(**options):
    game = Fight(hero("Odo"), hero(**options), "Ogre")
    game.do(Damage(target="Brenna", amount="35"))
    game.passes()
    return game


@pytest.mark.parametrize(
    ("rolls", "status", "life", "up"),
    [((10, 9, 10, 10), "down", 0, "Ogre"), ((9, 1), "dead", 0, "Ogre"), ((1, 20), "up", 1, "Brenna")],
    ids=["three successes are stable", "a 1 is two failures", "a 20 rises, with the turn"],
)
def test_death_saves(rolls, status, life, up):
    game = fallen()
    for number, roll in enumerate(rolls):
        game.passes(2 if number else 0)
        game.do(RollSave(ability=None), BEA, dice=[roll])
    assert (game["Brenna"].status, game["Brenna"].life, game.up) == (status, life, [up])
    assert status == "up" or game.passes(3) == ["Ogre", "Odo", "Ogre"]


def test_the_dying_can_do_nothing_else_and_a_deadline_rolls_for_them():
    game = fallen().set(deadline=60)
    game.refuses(Pass(), BEA, "cannot act")
    game.expire(dice=[4])
    assert (game["Brenna"].kit.failures, game.up) == (1, ["Ogre"])
    game.refuses(RollSave(ability=None), BEA, "on their own turn")
    game.do(Rewind())
    assert game["Brenna"].kit.failures == 0


def test_damage_at_0_is_a_failure_and_a_blow_from_beside_them_two():
    game = fallen()
    game.do(Damage(target="Brenna", amount="1"))
    game.strike("Ogre", "Brenna", 15, 15, 1, 1, 1, 1)
    assert game["Brenna"].status == "dead"


def test_healing_clears_the_failures():
    game = fallen()
    game.do(Damage(target="Brenna", amount="1"))
    game.do(Heal(target="Brenna", amount="2"))
    game.do(Damage(target="Brenna", amount="31"))
    assert (game["Brenna"].status, game["Brenna"].kit.failures) == ("down", 0)


def test_a_monster_that_a_player_runs_falls_like_a_character():
    game = Fight(monster("Goblin").but(name="Snik"), "Goblin", "Ogre")
    game.do(Damage(target="Snik, Goblin", amount="8"))
    assert (game["Snik"].status, game["Goblin"].status) == ("down", "dead")
    game.do(Set(target="Goblin", life=3))
    assert game["Goblin"].status == "up"


@pytest.mark.parametrize(("damage_type", "dice", "life"), [("cold", [7], 1), ("cold", [6], 0), ("radiant", [], 0)])
def test_undead_fortitude(damage_type, dice, life):
    game = Fight(hero(), "Zombie")
    game.do(Set(target="Zombie", life=4))
    game.do(Damage(target="Zombie", amount="5", damage_type=damage_type), dice=dice)
    assert game["Zombie"].life == life


def test_a_gm_rolls_saves_for_several_in_turn_order():
    game = Fight(hero(saves="dex"), "Archmage")
    game.do(RollSave(ability="dex", dc=12, by="Archmage, Brenna", magical=True), dice=[10, 3, 9])
    assert [(e.who.name, e.save.success) for e in game.events(Saved)] == [("Brenna", True), ("Archmage", False)]
    game.refuses(RollSave(ability="dex", by="Archmage"), ANN, "not yours")


def test_extra_attack_and_multiattack_use_the_right_weapons():
    game = Fight(hero(attacks=2), "Owlbear")
    game.attack("Owlbear", 1)
    game.refuses(Act(what="sings"), saying="is to attack")
    game.attack("Owlbear", 1)
    game.attack("Brenna", 1, weapon="Claws")
    game.refuses(Attack(target="Brenna", weapon="Claws"), saying="is with Beak")
    game.attack("Brenna", 1)
    assert game.event(Attacked).weapon == "Beak" and game.up == ["Brenna"]


def test_an_attack_outside_multiattack_is_the_whole_action():
    game = Fight("Hill Giant", hero())
    game.attack("Brenna", 1, weapon="Rock")
    assert game.up == ["Brenna"]


def test_dodge_is_the_deadlines_default_and_lasts_until_the_next_turn():
    game = Fight(hero(), "Ogre").set(deadline=60)
    game.expire()
    game.attack("Brenna", 19, 2)
    game.strike("Ogre", "Brenna", 2)


def test_help_serves_one_attack():
    game = Fight(hero("Odo"), hero(attacks=2), "Ogre")
    game.do(Act(what="Help against Ogre"), ANN)
    game.attack("Ogre", 1, 2)
    game.attack("Ogre", 2)
    game.refuses(Manoeuvre(tactic="stand"), saying="is not Prone")


def test_a_surprise_round_gives_every_attack_and_no_advantage():
    game = Fight(hero(attacks=2), "Ogre", begin=False).begin(surprise="party")
    game.attack("Ogre", 2)
    game.attack("Ogre", 2)
    assert (game.fight.round, game.up) == (1, ["Brenna"])


def test_a_setting_rolls_monsters_hit_points_in_secret():
    game = Fight(hero(), begin=False)
    game.do(Configure(changes={}, options={"foe_hp": "rolled"}))
    game.add(monster("Ogre"), count=5)
    assert len({fighter.max_life for fighter in game.fight.fighters[1:]}) > 1
    assert all(event.secret for event in game.log[-1].events if event.kind == "5e_remark")


def test_a_gm_can_knock_a_monster_out_and_any_damage_then_kills_it():
    game = Fight(hero(), "Goblin", "Ogre")
    game.do(Set(target="Goblin", status="down"))
    assert game.passes(2) == ["Brenna", "Ogre"]
    game.do(Damage(target="Goblin", amount="1"))
    assert game["Goblin"].status == "dead"


def test_an_effects_damage_meets_resistances_if_it_names_a_type():
    game = Fight(hero(), hero("Odo", resistances="fire"), "Ogre").give("Odo", "Burning", damage="8 fire")
    game.passes()
    assert game["Odo"].life == 26


def test_a_condition_that_incapacitates_takes_the_turn_under_way():
    Fight(hero(), "Ogre").give("Brenna", "Stunned").refuses(Attack(target="Ogre"), saying="Stunned")


def test_a_monster_that_loses_a_weapon_of_its_multiattack_attacks_with_what_is_left():
    game = Fight(monster("Owlbear").without_weapon(0), "Ogre")
    for _ in range(2):
        game.attack("Ogre", 1)
    assert game.up == ["Ogre"]


@pytest.mark.parametrize(("amount", "status"), [(29, "up"), (30, "down"), (59, "down"), (60, "dead")])
def test_damage_kills_outright_from_exactly_a_whole_life_past_0(amount, status):
    game = Fight(hero(), hero("Odo"), "Ogre")
    game.do(Damage(target="Brenna", amount=str(amount)))
    assert game["Brenna"].status == status


@pytest.mark.parametrize(("magical", "dice", "success"), [(False, [2], False), (True, [2, 19], True)])
def test_magic_resistance_counts_only_against_magic(magical, dice, success):
    game = Fight(hero(), "Quasit")
    game.do(RollSave(by="Quasit", ability="wis", dc=12, magical=magical), dice=dice)
    assert game.event(Saved).save.success is success
