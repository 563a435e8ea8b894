"""The features of the cleric, the druid, the paladin and the ranger."""

import pytest

from rules.actions.casting import Cast
from rules.actions.gm import Damage
from rules.actions.lifecycle import End
from rules.actions.moving import Walk
from rules.games.fifth.actions import ChangeBack, UseFeature
from rules.games.fifth.combat import pools
from rules.games.fifth.combat.economy import slots_left
from rules.model.events import LifeChanged
from tests.support.classes import Bout, dummy, pc, proves
from tests.support.game import ANN, GM


def wounded(sheet, **options):
    fight = Bout(sheet, ally=dummy("Pal", hp=100), **options)
    fight.do(Damage(target="Kit, Pal", amount="60"))
    return fight


def hunter(level, pick, option, **options):
    return pc(f"Ranger {level}", picks={pick: option}, **options)


@proves("Disciple of Life", "Blessed Healer", "Supreme Healing")
@pytest.mark.parametrize(
    ("level", "dice", "theirs", "own"), [(3, [1, 1], 9, 0), (6, [1, 1], 9, 4), (17, [1, 1], 23, 4)]
)
def test_a_life_clerics_healing(level, dice, theirs, own):
    fight = wounded(pc(f"Cleric {level}"))
    fight.cast("Cure Wounds", "Pal", *dice, level=2)
    assert (60 - fight.lost("Pal"), 60 - fight.lost("Kit")) == (theirs, own)


@proves("Channel Divinity", "Turn Undead", "Destroy Undead", "Turn the Unholy")
@pytest.mark.parametrize(
    ("classes", "name", "zombie", "imp", "left"),
    [
        ("Cleric 2", "Turn Undead", "up", [], 0),
        ("Cleric 6", "Turn Undead", "dead", [], 1),
        ("Paladin 6", "Turn the Unholy", "up", ["Turned"], 0),
    ],
)
def test_turning(classes, name, zombie, imp, left):
    fight = Bout(pc(classes), "Zombie", "Ghoul", "Dretch", "Ogre")
    fight.cast(name, "Zombie, Ghoul, Dretch", *[1] * (2 + len(imp)))
    assert (fight["Zombie"].status, fight.effects("Ghoul"), fight.effects("Dretch")) == (zombie, ["Turned"], imp)
    fight.do(Damage(target="Ghoul", amount="1"))
    assert (fight.effects("Ghoul"), fight.left("Channel Divinity")) == ([], left)


@proves("Preserve Life")
def test_preserve_life_lifts_nobody_above_half():
    fight = wounded(pc("Cleric 3"))
    fight.cast("Preserve Life", "Pal, Kit")
    assert (fight["Pal"].life, fight["Kit"].life) == (50, 45)


@proves("Divine Strike", "Improved Divine Smite", "Lifedrinker")
@pytest.mark.parametrize(
    ("sheet", "first", "second", "lost"),
    [
        (pc("Cleric 8"), [8], [], 16),
        (pc("Cleric 14"), [8, 8], [], 24),
        (pc("Paladin 11", slots="0"), [8], [8], 24),
        (pc("Warlock 12", picks={"Eldritch Invocations": "Lifedrinker"}), [], [], 14),
    ],
)
def test_damage_that_every_turn_or_every_hit_adds(sheet, first, second, lost):
    fight = Bout(sheet.but(slots=()))
    fight.strike("Kit", "Foe", 10, 1, *first)
    fight.strike("Kit", "Foe", 10, 1, *second)
    assert fight.lost() == lost


@proves("Wild Shape")
def test_a_beasts_hit_points_go_first_and_the_rest_carries_over():
    sheet = pc("Druid 2", spells=["Produce Flame"])
    fight = Bout(sheet)
    fight.refuses(UseFeature(name="Wild Shape", shape="Brown Bear"), ANN)
    fight.use("Wild Shape", shape="Wolf").passes()
    fight.refuses(Cast(spell="Produce Flame"), ANN, "cannot cast spells during Wild Shape")
    assert (fight["Kit"].weapon_name, fight["Kit"].sheet.ac, fight.left("Wild Shape")) == ("Bite", 13, 1)
    fight.do(Damage(target="Kit", amount="10"))
    assert (fight.lost("Kit"), fight.effects("Kit")) == (0, ["Wild Shape"])
    fight.do(Damage(target="Kit", amount="5"))
    assert (fight.lost("Kit"), fight.effects("Kit"), fight["Kit"].sheet) == (4, [], sheet)


def test_healing_goes_to_the_beast_and_stops_at_its_own_hit_points():
    fight = Bout(pc("Druid 2"), ally=pc("Paladin 5", name="Pal"))
    fight.do(Damage(target="Kit", amount="20"))
    fight.use("Wild Shape", shape="Wolf").passes()
    fight.do(Damage(target="Kit", amount="8"))
    fight.cast("Lay on Hands", "Kit", by="Pal", free=True)
    assert (fight["Kit"].kit.borrowed, fight.lost("Kit"), pools.left(fight["Pal"], "Lay on Hands")) == (11, 20, 17)
    assert fight.event(LifeChanged).amount == 8 and not fight["Kit"].healable


@pytest.mark.parametrize("action", [ChangeBack(by="Kit"), End()])
def test_a_druid_changes_back_by_choice_or_as_the_fight_ends(action):
    sheet = pc("Druid 8")
    fight = Bout(sheet).use("Wild Shape")
    assert fight["Kit"].sheet.size == "large"
    fight.passes()
    fight.do(action)
    assert fight["Kit"].sheet == sheet


@proves("Beast Spells", "Archdruid")
def test_an_archdruid_casts_in_any_shape_and_never_runs_out():
    fight = Bout(pc("Druid 20", spells=["Cure Wounds"]))
    for _ in range(3):
        fight.use("Wild Shape", shape="Wolf").passes()
        fight.do(ChangeBack(), ANN)
    fight.use("Wild Shape", shape="Wolf").passes()
    fight.do(Damage(target="Foe", amount="50"))
    fight.cast("Cure Wounds", "Foe", 1)
    assert fight.lost() == 46


@proves("Natural Recovery", "Arcane Recovery")
@pytest.mark.parametrize("name", ["Druid", "Wizard"])
def test_recovery_is_half_their_level_a_day(name):
    fight = Bout(pc(f"{name} 5", spells=["Longstrider"]))
    for level in (1, 1, 2, 2):
        fight.cast("Longstrider", "Kit", by="Kit", level=level, free=True)
    assert slots_left(fight.rest("short")["Kit"]) == slots_left(fight.rest("short")["Kit"]) == [3, 2, 2]


@proves("Lay on Hands")
def test_lay_on_hands_spends_only_what_it_heals():
    fight = wounded(pc("Paladin 5")).give("Pal", "Poisoned")
    fight.do(Cast(spell="Lay on Hands", target="Pal", heal="10"), ANN)
    assert (fight.lost("Pal"), fight.left("Lay on Hands")) == (50, 15) and "15 left" in fight.told
    fight.round().refuses(Cast(spell="Lay on Hands", target="Pal", heal="16"), ANN, "from 1 to 15")
    fight.cast("Lay on Hands (cure)", "Pal")
    fight.round().cast("Lay on Hands", "Pal")
    assert (fight.lost("Pal"), fight.effects("Pal"), fight.rest("short").left("Lay on Hands")) == (40, [], 0)
    assert fight.rest("long").left("Lay on Hands") == 25


@proves("Divine Smite")
@pytest.mark.parametrize(("foe", "slot", "dice"), [("Ogre", "1st", 2), ("Ogre", "5th", 5), ("Mummy Lord", "2nd", 4)])
def test_divine_smite(foe, slot, dice):
    fight = Bout(pc("Paladin 5", slots="1 1 0 0 1", weapon="Longsword +1"), foe)
    fight.attack(foe, 19)
    assert fight.answers == [*(f"Divine Smite ({n}-level slot)" for n in ("1st", "2nd", "5th")), "Decline"]
    fight.answer(f"Divine Smite ({slot}", 1, *[2] * dice)
    assert (fight.lost(foe), sum(slots_left(fight["Kit"]))) == (5 + 2 * dice, 2)


@proves("Divine Health")
def test_divine_health():
    fight = Bout(pc("Paladin 3"), "Giant Rat (Diseased)")
    fight.strike("Giant Rat (Diseased)", "Kit", 19, 1)
    assert fight.effects("Kit") == []


@proves("Sacred Weapon")
def test_sacred_weapon():
    fight = Bout(pc("Paladin 3"), dummy(resistances="nonmagical slashing")).use("Sacred Weapon")
    fight.strike("Kit", "Foe", 2)
    assert fight.answer("Decline", 5).lost() == 8


@proves("Aura of Protection")
@pytest.mark.parametrize(("level", "square", "total"), [(6, "C1", 13), (6, "D1", 10), (18, "G1", 13)])
def test_aura_of_protection(level, square, total):
    fight = Bout(pc(f"Paladin {level}"), ally=dummy("Pal"), squares=f"A1 {square} Z9")
    fight.save("con", 10, by="Pal")
    assert f"{total} vs DC" in fight.told
    fight.give("Kit", "Unconscious").save("con", 10, by="Pal")
    assert "10 vs DC" in fight.told


def test_a_paladins_own_aura_is_not_added_to_a_save_that_was_given_whole():
    fight = Bout(pc("Paladin 6", saves="wis +9"))
    for ability, total in (("wis", 19), ("con", 16)):
        fight.save(ability, 10)
        assert f"{total} vs DC" in fight.told


@proves("Aura of Devotion", "Aura of Courage")
@pytest.mark.parametrize(("level", "effects"), [(7, ["Frightened"]), (10, [])])
def test_auras_keep_off_charm_and_fear(level, effects):
    fight = Bout(pc(f"Paladin {level}"), ally=dummy("Pal"))
    assert fight.give("Pal", "Charmed").give("Pal", "Frightened").effects("Pal") == effects


@proves("Purity of Spirit")
def test_purity_of_spirit():
    fight = Bout(pc("Paladin 15"), "Zombie")
    fight.strike("Zombie", "Kit", 19, 1)
    assert fight.lost("Kit") == 0


@proves("Holy Nimbus")
def test_holy_nimbus_burns_each_turn_for_one_use():
    fight = Bout(pc("Paladin 20"))
    fight.cast("Holy Nimbus", "Foe")
    fight.round().cast("Holy Nimbus", "Foe")
    assert fight.lost() == 20


@proves("Colossus Slayer", "Hunter's Prey")
def test_colossus_slayer_needs_a_wound():
    fight = Bout(hunter(5, "Hunter's Prey", "Colossus Slayer"))
    for dice in ([], [8], []):
        fight.strike("Kit", "Foe", 10, 1, *dice)
    assert fight.lost() == 20


@proves("Giant Killer")
def test_giant_killer_answers_even_a_miss():
    fight = Bout(hunter(3, "Hunter's Prey", "Giant Killer"), "Ogre", "Orc")
    fight.strike("Orc", "Kit", 1)
    assert not fight.answers
    fight.strike("Ogre", "Kit", 1)
    assert fight.answer("Giant Killer", 10, 5).lost("Ogre") == 8


@proves("Horde Breaker")
def test_horde_breaker():
    fight = Bout(hunter(5, "Hunter's Prey", "Horde Breaker"), dummy(), dummy("Other"), squares="A1 B1 B2")
    fight.attack("Foe", 1, 10, 5)
    fight.attack("Foe", 1)
    assert fight.lost("Other") == 8


@proves("Escape the Horde", "Defensive Tactics")
def test_escape_the_horde():
    fight = Bout(hunter(7, "Defensive Tactics", "Escape the Horde"), squares="B1 C1")
    fight.do(Walk(to="A1"), GM, [19, 1])
    assert "disadvantage: Escape the Horde" in fight.told


@proves("Steel Will", "Brave", "Fey Ancestry", "Gnome Cunning", "Countercharm")
@pytest.mark.parametrize(
    ("sheet", "spell", "name"),
    [
        (hunter(7, "Defensive Tactics", "Steel Will"), "Fear", "Steel Will"),
        (pc("Fighter 1", "Halfling"), "Fear", "Brave"),
        (pc("Fighter 1", "Elf"), "Charm Person", "Fey Ancestry"),
        (pc("Fighter 1", "Gnome"), "Hold Person", "Gnome Cunning"),
        (pc("Bard 6"), "Fear", "Countercharm"),
    ],
)
def test_advantage_on_a_kind_of_save(sheet, spell, name):
    fight = Bout(sheet, dummy(spells=[spell]))
    if name == "Countercharm":
        fight.cast(name)
    fight.cast(spell, "Kit", 2, 19, by="Foe", free=True)
    assert f"advantage: {name}" in fight.told


@proves("Volley", "Whirlwind Attack", "Multiattack")
@pytest.mark.parametrize(
    ("name", "weapon", "squares"),
    [("Volley", "Longbow", "A1 F1 H1 K1"), ("Whirlwind Attack", "Longsword", "B1 A1 C1 D1")],
)
def test_a_hunters_multiattack(name, weapon, squares):
    foes = [dummy(f"Foe {letter}") for letter in "ABC"]
    fight = Bout(hunter(11, "Multiattack", name, weapon=weapon), *foes, squares=squares).use(name, 10, 5, 10, 5)
    assert [fight.lost(foe.name) for foe in foes] == [8, 8, 0]


@proves("Superior Hunter's Defense")
def test_a_hunter_can_borrow_a_rogues_defense():
    fight = Bout(hunter(15, "Superior Hunter's Defense", "Uncanny Dodge"))
    fight.strike("Foe", "Kit", 15)
    assert fight.answer("Uncanny Dodge", 7).lost("Kit") == 5


@proves("Feral Senses", "Foe Slayer")
def test_feral_senses_and_foe_slayer():
    fight = Bout(hunter(20, "Foe Slayer", "Humanoid")).give("Foe", "Invisible")
    fight.attack("Foe", 10, 1)
    fight.attack("Foe", 10, 1)
    assert fight.lost() == 11
