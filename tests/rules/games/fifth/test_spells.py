"""Slots, spells, concentration, monsters' powers and rests."""

import pytest

from rules.actions.casting import Cast, Dismiss
from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Damage, PlayNpcs
from rules.actions.orders import GiveOrder
from rules.actions.party import Rest
from rules.games.fifth import library
from rules.games.fifth.combat.areas import reach_of
from rules.games.fifth.model.describing import power_words
from rules.games.fifth.resting import SpendHitDie
from rules.model.events import Attacked, SpellCast
from rules.model.table import Order
from rules.refusal import Refusal, Slip
from tests.support.fifth import FIFTH, Fight, hero, monster, taught
from tests.support.game import ANN, BEA


def test_a_higher_slot_does_more_and_is_the_one_spent():
    game = Fight(hero(spells=["Burning Hands"], slots="1 1"), "Ogre")
    game.cast("Burning Hands", "Ogre", 2, 1, 1, 1)
    game.passes()
    game.refuses(Cast(spell="Burning Hands", target="Ogre"), ANN, "Cast it with level:2")
    game.refuses(Cast(spell="Burning Hands", target="Ogre", options={"level": 3}), ANN, "no 3rd-level slot")
    game.cast("Burning Hands", "Ogre", 20, 2, 2, 2, 3, level=2, user=ANN)
    assert (game["Ogre"].life, game["Brenna"].kit.slots) == (59 - 3 - 4, (1, 1))


def test_a_tap_takes_the_lowest_slot_that_is_left():
    game = Fight(hero(spells=["Magic Missile"], slots="0 1"), "Ogre")
    game.do(Cast(spell="Magic Missile", picked=(game["Ogre"].id,)), ANN, dice=[1, 2, 3, 4])
    assert game["Ogre"].life == 59 - 14


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_cantrips_grow_with_the_caster(level, dice):
    game = Fight(hero(level=level), "Ogre")
    game.cast("Fire Bolt", "Ogre", 15, *[2] * dice)
    game.passes()
    game.cast("Eldritch Blast", "Ogre", *[15, 1] * dice)
    assert (game["Ogre"].life, game["Brenna"].kit.slots) == (59 - 3 * dice, ())


def test_a_save_spell_rolls_each_save_in_turn_order_and_then_its_damage_once():
    game = Fight(hero(), "Ogre", "Troll")
    game.cast("Shatter", "Troll, Ogre", 10, 2, 3, 3, 3)
    assert (game["Ogre"].life, game["Troll"].life) == (55, 75)


def test_healing_adds_the_modifier_and_a_bonus_spell_leaves_the_action():
    game = Fight(hero(spells=["Healing Word"]), hero("Odo"), "Ogre")
    game.do(Damage(target="Odo", amount="30"))
    game.cast("Healing Word", "Odo", 2)
    game.refuses(Cast(spell="Healing Word", target="Odo"), saying="no bonus action left")
    game.attack("Ogre", 1)
    assert (game["Odo"].life, game.up) == (5, ["Odo"])


def test_a_turn_waits_for_a_bonus_action_only_while_there_is_one():
    game = Fight(hero(spells=["Healing Word"], slots="1"), "Ogre")
    game.attack("Ogre", 1)
    assert game.up == ["Brenna"] and FIFTH.passing(game["Brenna"]).label == "End turn"
    game.refuses(Attack(target="Ogre"), saying="no attack left")
    game.refuses(Cast(spell="Fire Bolt", target="Ogre"), saying="no action left")
    game.do(Cast(spell="Healing Word", deliberate=True), dice=[1])
    game.passes()
    game.attack("Ogre", 1)
    assert game.up == ["Ogre"]


def test_a_home_made_spell_has_an_attack_roll_or_a_save():
    sheet = taught(hero(), "Nova", roll="con half", damage="2d6+wis", damage_type="cold", level=1)
    sheet = taught(sheet, "Snare", roll="attack", effect="restrained", rounds=2, uses=1)
    game = Fight(sheet, "Ogre")
    game.cast("Nova", "Ogre", 10, 3, 3)
    game.passes()
    game.cast("Snare", "Ogre", 6)
    assert (game["Ogre"].life, game.effects("Ogre"), game["Brenna"].kit.slots) == (55, ["Restrained"], (1, 0, 0))
    with pytest.raises(Refusal, match="dex half"):
        taught(sheet, "Nova", roll="luck")


def test_bless_and_bane_add_their_d4_and_only_one_is_kept_up():
    game = Fight(hero(), hero("Odo"), "Ogre")
    game.cast("Bless", "party")
    game.attack("Ogre", 5, 1, 1)
    assert game["Ogre"].life == 55
    game.passes()
    game.cast("Bane", "Ogre", 2)
    assert (game.effects("Odo"), game.effects("Ogre")) == ([], ["Bane"])
    game.strike("Ogre", "Odo", 9, 1)
    assert game.event(Attacked).outcome == "miss"


@pytest.mark.parametrize(("amount", "roll", "held"), [(4, 10, True), (4, 9, False), (25, 11, False), (25, 12, True)])
def test_concentration_is_saved_for(amount, roll, held):
    game = Fight(hero(), "Ogre")
    game.cast("Shield of Faith", None)
    game.strike("Ogre", "Brenna", 10)
    game.do(Damage(target="Brenna", amount=str(amount)), dice=[roll])
    assert bool(game.effects("Brenna")) == held


@pytest.mark.parametrize("how", ["stunned", "dismissed"])
def test_concentration_ends_without_a_save(how):
    game = Fight(hero(), hero("Odo"), "Ogre")
    game.cast("Faerie Fire", "Ogre", 2)
    game.give("Brenna", "Stunned") if how == "stunned" else game.do(Dismiss(), ANN)
    assert game.effects("Ogre") == []


def test_a_spell_keeps_to_its_number_and_kind_of_targets():
    game = Fight(hero(), hero("Odo"), "Orc", "Ogre")
    game.refuses(Cast(spell="Hold Person", target="foes"), saying="at most 1 target")
    game.cast("Hold Person", "foes", 2, level=3)
    assert (game.effects("Orc"), game.effects("Ogre")) == (["Paralyzed"], [])


def test_sleep_takes_the_weakest_first_and_damage_wakes_them():
    game = Fight(hero(), hero("Odo"), "Orc", "Goblin", "Kobold", "Skeleton")
    game.cast("Sleep", "foes", 5, 5, 5, 5, 6)
    assert [fighter.name for fighter in game.fight.fighters if fighter.effects] == ["Goblin", "Kobold"]
    game.do(Damage(target="Goblin", amount="1"))
    assert game.effects("Goblin") == []


def test_hunters_mark_adds_to_the_hunters_hits_and_moves_for_no_slot():
    game = Fight(hero(spells=["Hunter's Mark"]), hero("Odo"), "Ogre", "Troll")
    game.cast("Hunter's Mark", "Ogre")
    game.attack("Ogre", 15, 1, 6)
    game.attack("Ogre", 15, 1)
    assert game["Ogre"].life == 59 - 10 - 4
    game.passes(2)
    game.cast("Hunter's Mark", "Troll")
    assert (game.effects("Ogre"), game.effects("Troll"), sum(game["Brenna"].kit.slots)) == ([], ["Hunter's Mark"], 1)


def test_guiding_bolt_serves_one_attack_or_lapses_as_the_casters_next_turn_ends():
    game = Fight(hero(), "Ogre")
    game.cast("Guiding Bolt", "Ogre", 15, 1, 1, 1, 1)
    game.passes()
    assert game.effects("Ogre") == ["Guiding Bolt"]
    waiting = game.encounter
    game.strike("Brenna", "Ogre", 1, 2)
    assert game.effects("Ogre") == []
    game.encounter = waiting
    game.passes()
    assert game.effects("Ogre") == []


def test_a_reaction_is_cast_out_of_turn_once_a_round():
    game = Fight("Ogre", hero(spells=["Shield", "Hellish Rebuke"]))
    game.cast("Shield", user=ANN)
    game.refuses(Cast(spell="Hellish Rebuke", target="Ogre"), ANN, "no reaction left")
    game.attack("Brenna", 13)
    assert (game["Brenna"].life, game.effects("Brenna")) == (30, [])
    game.refuses(Cast(spell="Bless", options={"free": True}), ANN, "Only a GM")


def test_chill_touch_stops_healing_and_a_wight_lowers_the_maximum():
    game = Fight(hero(), "Wight", "Troll")
    game.cast("Chill Touch", "Troll", 15, 5)
    game.attack("Brenna", 15, 3, 2, weapon="Life Drain")
    game.passes()
    assert (game["Troll"].life, game["Brenna"].max_life) == (79, 25)


def test_a_breath_recharges_on_its_die_and_shares_that_with_its_twin():
    game = Fight("Brass Dragon Wyrmling", hero())
    game.cast("Fire Breath", "Brenna", 2, 1, 1, 1, 1)
    game.do(Pass(), dice=[4])
    game.refuses(Cast(spell="Sleep Breath", target="Brenna"), saying="has not recharged")
    game.passes()
    game.do(Pass(), dice=[5])
    game.cast("Sleep Breath", "Brenna", 20)


def test_frightful_presence_is_part_of_multiattack_and_a_save_is_proof():
    game = Fight("Adult White Dragon", hero(hp=99))
    game.cast("Frightful Presence", "Brenna", 20)
    game.refuses(Cast(spell="Cold Breath", target="Brenna"), saying="no action left")
    for _ in range(3):
        game.attack("Brenna", 1)
    game.passes()
    game.cast("Frightful Presence", "Brenna")
    assert "already proof" in game.told


def test_legendary_actions_and_resistances_are_counted():
    game = Fight(hero(hp=99, slots="0 0 0 0 9"), "Adult White Dragon")
    game.cast("Wing Attack", "Brenna", 20, by="Adult White Dragon")
    game.cast("Tail Attack", "Brenna", 1, by="Adult White Dragon")
    game.refuses(Cast(spell="Detect", by="Adult White Dragon"), saying="0 legendary actions left")
    for _ in range(3):
        game.cast("Hold Monster", "Adult White Dragon", 1, free=True, by="Brenna")
    assert game.effects("Adult White Dragon") == []
    game.cast("Hold Monster", "Adult White Dragon", 1, free=True, by="Brenna")
    assert game.effects("Adult White Dragon") == ["Paralyzed"]


def test_magic_resistance_is_advantage_against_spells():
    game = Fight(hero(), "Imp")
    game.cast("Sacred Flame", "Imp", 2, 10)
    assert "Magic Resistance" in game.told


def test_the_autopilot_breathes_then_uses_multiattack_and_a_mage_casts():
    game = Fight("Young White Dragon", "Mage", hero(hp=999), hero("Odo", hp=999), seed=3)
    game.do(PlayNpcs())
    assert [(cast.spell, len(cast.targets)) for cast in game.events(SpellCast)] == [
        ("Cold Breath", 2),
        ("Cone of Cold", 2),
    ]
    while not game.events(Attacked):
        game.passes(2)
        game.do(PlayNpcs())
    assert [blow.weapon for blow in game.events(Attacked)][:3] == ["Bite", "Claw", "Claw"]


def test_the_autopilot_takes_a_legendary_action_as_an_enemys_turn_ends():
    game = Fight(hero(hp=999), hero("Odo"), "Adult White Dragon").set(autopilot=True)
    game.do(Pass(), ANN)
    assert game["Adult White Dragon"].kit.turn.legendary and game.up == ["Odo"]


def test_an_order_for_a_bonus_spell_attacks_as_well():
    game = Fight("Ogre", hero(spells=["Healing Word"]), hero("Odo"))
    game.do(Damage(target="Odo", amount="30"))
    game.do(GiveOrder(order=Order(action="cast", spell="Healing Word")), ANN)
    game.do(Pass(), dice=[1, 2])
    assert (game["Odo"].life, game.up) == (4, ["Odo"])


def test_a_short_rest_spends_hit_dice_and_a_long_one_brings_half_back():
    game = Fight(hero(level=2, con=14, hit_die="d10"), hero("Odo"), begin=False)
    game.do(Damage(target="party", amount="25"))
    game.refuses(SpendHitDie(), ANN, "no wounded character")
    game.do(Rest(kind="short"))
    for _ in range(2):
        game.do(SpendHitDie(), ANN, dice=[5])
    game.refuses(SpendHitDie(), ANN, "no wounded character")
    assert (game["Brenna"].life, game["Odo"].life) == (19, 5)
    game.do(Rest())
    game.refuses(SpendHitDie(), BEA)
    assert (game["Brenna"].life, game["Brenna"].kit.hit_dice) == (30, 1)


def test_difficulty_goes_by_xp_against_the_partys_levels():
    party = Fight(*(hero(name) for name in ("A", "B", "C", "D")), begin=False).fight.fighters
    rated = [FIFTH.rate(party, [party[0].but(sheet=monster("Goblin"))] * count) for count in (4, 5, 8, 9)]
    assert [text.split(" difficulty")[0] for text in rated] == ["low", "moderate", "high", "beyond high"]
    assert "200 XP" in rated[0]


def test_damage_that_is_a_mishap_goes_only_where_it_is_sent():
    game = Fight(hero(slots="0 0 0 1"), "Ogre")
    game.cast("Dimension Door")
    assert game["Ogre"].life == 59


def test_a_strict_table_allows_only_the_listed_spells_that_are_on_the_sheet():
    game = Fight(hero(spells=["Bless"]), "Ogre").set(trust="strict")
    game.refuses(Cast(spell="Fireball", target="Ogre"), ANN, "only a GM")
    game.cast("Bless", user=ANN)


def test_nobody_concentrates_on_the_dead():
    game = Fight(hero(), "Orc", "Ogre")
    game.cast("Bane", "Orc", 2)
    game.do(Damage(target="Orc", amount="99"))
    game.do(Damage(target="Brenna", amount="5"), dice=[])


def test_raising_the_living_is_refused_with_the_dead_as_its_likely_meaning():
    game = Fight(hero(spells=["Revivify"]), hero("Odo"), "Orc")
    game.do(Damage(target="Odo", amount="99"))
    with pytest.raises(Slip) as slip:
        game.cast("Revivify", "Brenna")
    assert "Odo" in slip.value.meanings[0].label


@pytest.mark.parametrize(
    ("spell", "words"),
    [("Vampiric Touch", "heals the caster by half"), ("Harm", "lowers maximum HP"), ("Revivify", "revives")],
)
def test_what_else_a_spell_does_is_put_in_words(spell, words):
    assert words in power_words(library.spells()[spell], None, None)


def test_a_spell_with_uses_of_its_own_needs_no_slot_and_gets_no_higher_level_for_nothing():
    game = Fight(taught(hero(slots="none"), "Magic Missile", uses=2), "Ogre").set(trust="strict")
    game.refuses(Cast(spell="Magic Missile", target="Ogre", options={"level": 3}), ANN, "higher level with no slot")
    game.do(Cast(spell="Magic Missile", target="Ogre"), ANN)
    assert game["Ogre"].life < game["Ogre"].max_life


@pytest.mark.parametrize(("automated", "feet", "reach"), [("no", 0, None), ("no", 30, 30), ("wholly", 0, 5)])
def test_a_spell_that_is_left_to_the_gm_keeps_any_range_that_it_states(automated, feet, reach):
    assert reach_of(library.spells()["Fire Bolt"].but(automated=automated, feet=feet)) == reach
