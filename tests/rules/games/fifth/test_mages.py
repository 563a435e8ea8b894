"""The features of the bard, the sorcerer, the warlock and the wizard."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Damage
from rules.actions.lifecycle import Begin
from rules.games.fifth.combat import areas
from rules.games.fifth.combat.economy import slots_left, uses_left
from rules.games.fifth.combat.state import kit_of
from rules.games.fifth.resting import SpendHitDie
from tests.support.classes import Bout, dummy, pc, proves
from tests.support.fifth import Fight
from tests.support.game import ANN, BEA

POINTS = "Sorcery Points"


def shaping(name, *spells, **options):
    return Bout(pc("Sorcerer 5", picks={"Metamagic": name}, spells=spells), dummy(), dummy("Other"), **options).use(
        name
    )


def warlock(level, invocations, **options):
    return pc(f"Warlock {level}", picks={"Eldritch Invocations": invocations}, spells=["Eldritch Blast"], **options)


def power_of(fight, spell):
    return areas.power_now(fight["Kit"], fight["Kit"].sheet.spell(spell))[0]


@proves("Bardic Inspiration", "Font of Inspiration")
@pytest.mark.parametrize(("level", "die", "after_a_short_rest"), [(1, 6, 2), (5, 8, 3), (15, 12, 3)])
def test_an_inspired_ally_is_offered_the_die_when_it_could_help(level, die, after_a_short_rest):
    fight = Bout(pc(f"Bard {level}"), dummy(ac=20), ally=dummy("Pal"))
    fight.refuses(Cast(spell="Bardic Inspiration", target="Kit"), ANN, "someone else")
    fight.cast("Bardic Inspiration")
    fight.strike("Pal", "Foe", 14 - die)
    assert not fight.answers
    fight.strike("Pal", "Foe", 15 - die)
    assert (fight.answer("Bardic", die, 1, user=BEA).lost(), fight.effects("Pal")) == (4, [])
    assert fight.rest("short").left("Bardic Inspiration") == after_a_short_rest


@proves("Cutting Words")
@pytest.mark.parametrize("target", ["Kit", "Pal"])
def test_cutting_words(target):
    fight = Bout(pc("Bard 3"), ally=dummy("Pal", ac=15))
    fight.strike("Foe", target, 16, 1)  # no d6 could turn it
    fight.strike("Foe", target, 15)
    assert (fight.answer("Cutting Words", 6).lost(target), fight.left("Bardic Inspiration")) == (4, 2)


@proves("Song of Rest")
def test_song_of_rest_adds_to_the_first_hit_die():
    fight = Fight(begin=False).add(pc("Bard 9"), ANN)
    fight.do(Damage(target="Kit", amount="50"))
    Bout.rest(fight, "short")
    fight.do(SpendHitDie(), ANN, [1, 8])
    fight.do(SpendHitDie(), ANN, [1])
    assert fight["Kit"].life == 66


@proves("Superior Inspiration", "Perfect Self")
@pytest.mark.parametrize(("name", "pool", "had", "back"), [("Bard", "bardicinspiration", 3, 1), ("Monk", "ki", 20, 4)])
def test_an_empty_pool_refills_a_little_with_initiative(name, pool, had, back):
    fight = Fight(begin=False).add(pc(f"{name} 20"), ANN, initiative=None).add(dummy())
    drained = tuple(f.but(spent={pool: had}) if f.player else f for f in fight.fight.fighters)
    fight.encounter = fight.encounter.but(fight=fight.fight.but(fighters=drained))
    fight.do(Begin())
    assert fight["Kit"].spent == {pool: had - back}


@proves("Font of Magic")
def test_slots_and_points_are_traded():
    fight = Bout(pc("Sorcerer 5", spells=["Blur"]))
    fight.refuses(Cast(spell="Create a Slot"), ANN, "no slot")
    fight.cast("Blur")
    fight.passes()
    fight.cast("Create a Slot")
    assert (slots_left(fight["Kit"]), fight.left(POINTS)) == ([4, 3, 2], 2)
    fight.round().cast("Convert a Slot", level=3)
    assert (slots_left(fight["Kit"]), fight.left(POINTS)) == ([4, 3, 1], 5)


@proves("Metamagic", "Quickened Spell")
def test_a_quickened_spell_leaves_the_action():
    fight = shaping("Quickened Spell", "Fire Bolt")
    fight.cast("Fire Bolt", "Foe", 10, 1, 1)
    fight.cast("Fire Bolt", "Foe", 10, 1, 1)
    assert (fight.lost(), fight.left(POINTS), fight.up) == (4, 3, ["Foe"])


@proves("Twinned Spell")
def test_a_twinned_spell_costs_its_level():
    fight = shaping("Twinned Spell", "Hold Person")
    fight.cast("Hold Person", "Foe, Other", 1, 1, 1, 1)  # each fails again as its lost turn ends
    assert (fight.effects("Foe"), fight.effects("Other"), fight.left(POINTS)) == (["Paralyzed"], ["Paralyzed"], 3)


@proves("Heightened Spell")
def test_a_heightened_spell_hinders_the_first_save():
    fight = shaping("Heightened Spell", "Burning Hands")
    fight.cast("Burning Hands", "Foe, Other", 20, 1, 20, 2, 2, 2)
    assert (fight.lost(), fight.lost("Other"), fight.left(POINTS)) == (6, 3, 2)


@proves("Careful Spell")
def test_a_careful_spell_lets_friends_save():
    fight = shaping("Careful Spell", "Burning Hands", ally=dummy("Pal"))
    fight.cast("Burning Hands", "Pal, Foe", 1, 2, 2, 2)
    assert (fight.lost("Pal"), fight.lost()) == (3, 6)


@proves("Empowered Spell")
def test_an_empowered_spell_rolls_low_dice_again():
    fight = shaping("Empowered Spell", "Shatter")
    fight.cast("Shatter", "Foe", 1, 4, 8, 5, 1, 2)
    assert fight.lost() == 15


@proves("Distant Spell", "Extended Spell", "Eldritch Spear")
def test_range_and_duration():
    distant = shaping("Distant Spell", "Fire Bolt", "Shocking Grasp")
    assert [power_of(distant, spell).feet for spell in ("Fire Bolt", "Shocking Grasp")] == [240, 30]
    assert power_of(shaping("Extended Spell", "Haste"), "Haste").inflicts[0].rounds == 20
    assert power_of(Bout(warlock(2, "Eldritch Spear")), "Eldritch Blast").feet == 300


@proves("Elemental Affinity", "Dragon Ancestor", "Empowered Evocation")
@pytest.mark.parametrize("sheet", [pc("Sorcerer 6", picks={"Dragon Ancestor": "Red"}), pc("Wizard 10")])
def test_a_modifier_is_added_to_one_ray(sheet):
    fight = Bout(sheet)
    fight.cast("Scorching Ray", "Foe", 1, *[10, 1, 1] * 2)
    assert fight.lost() == 7


@proves("Draconic Presence", "Sorcerous Restoration")
def test_draconic_presence_and_restoration():
    fight = Bout(pc("Sorcerer 20"))
    fight.cast("Draconic Presence", "Foe", 16)
    assert (fight.effects("Foe"), fight.left(POINTS), fight.rest("short").left(POINTS)) == (["Frightened"], 15, 19)


@proves("Pact Magic")
def test_pact_slots_are_all_of_one_level_and_come_back_with_a_short_rest():
    fight = Bout(pc("Warlock 5", spells=["Burning Hands"]))
    fight.cast("Burning Hands", "Foe", 1, *[1] * 5)
    assert (slots_left(fight["Kit"]), slots_left(fight.rest("short")["Kit"])) == ([0, 0, 1], [0, 0, 2])


@proves("Dark One's Blessing")
def test_dark_ones_blessing():
    fight = Bout(pc("Warlock 4"), "Rat", "Ogre")
    fight.attack("Rat", 15, 8)
    assert kit_of(fight["Kit"]).temporary == 7


@proves("Agonizing Blast", "Repelling Blast", "Eldritch Invocations")
def test_each_beam_agonizes_and_repels_as_far_as_there_is_room():
    fight = Bout(warlock(5, "Agonizing Blast, Repelling Blast"), dummy(), dummy("Other"), squares="A1 C1 G1")
    fight.cast("Eldritch Blast", "Foe", 10, 1, 10, 1)
    assert (fight.lost(), fight["Foe"].square) == (8, "F1")


@proves("Armor of Shadows", "Fiendish Vigor", "Thief of Five Fates", "Mire the Mind", "Sign of Ill Omen")
@pytest.mark.parametrize(
    ("invocation", "spell", "uses"),
    [
        ("Armor of Shadows", "Mage Armor", None),
        ("Fiendish Vigor", "False Life", None),
        ("Thief of Five Fates", "Bane", 2),
        ("Mire the Mind", "Slow", 2),
        ("Sign of Ill Omen", "Bestow Curse", 2),
    ],
)
def test_an_invocation_gives_a_spell(invocation, spell, uses):
    kit = Bout(warlock(5, invocation))["Kit"]
    assert uses_left(kit, kit.sheet.spell(spell)) == uses


@proves("Thirsting Blade", "Pact of the Blade", "Pact Boon")
def test_a_blade_warlock():
    sheet = warlock(5, "Thirsting Blade").choosing("Pact Boon", ["Pact of the Blade"])
    fight = Bout(sheet, dummy(resistances="nonmagical slashing"))
    for _ in range(2):
        fight.do(Attack(target="Foe"), ANN, [10, 5])
    assert fight.lost() == 16


@proves("Hurl Through Hell")
def test_hurl_through_hell():
    fight = Bout(pc("Warlock 14", attacks=2))
    fight.attack("Foe", 10)
    assert (fight.answer("Hurl", 1, *[2] * 10).lost(), fight.effects("Foe")) == (24, ["Incapacitated"])


@proves("Sculpt Spells")
@pytest.mark.parametrize(("level", "dice", "lost"), [(1, [1, 1], 6), (2, [1], 0)])
def test_sculpt_spells(level, dice, lost):
    fight = Bout(pc(f"Wizard {level}"), ally=dummy("Pal"))
    fight.cast("Burning Hands", "Pal, Foe", *dice, 2, 2, 2)
    assert (fight.lost("Pal"), fight.lost()) == (lost, 6)


@proves("Potent Cantrip")
def test_potent_cantrip():
    fight = Bout(pc("Wizard 6"))
    fight.cast("Poison Spray", "Foe", 20, 6, 6)
    assert fight.lost() == 6


@proves("Overchannel")
def test_overchannel():
    fight = Bout(pc("Wizard 14")).use("Overchannel")
    fight.cast("Fireball", "Foe", 1)
    assert (fight.lost(), fight.left("Overchannel"), fight.effects("Kit")) == (51, 0, [])
