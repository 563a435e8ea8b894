"""The features of the barbarian, the fighter, the monk and the rogue."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Damage
from rules.actions.lifecycle import End
from rules.games.fifth.actions import Hide, Manoeuvre, UseFeature, Wrestle
from rules.games.fifth.combat import active, saves
from rules.games.fifth.combat.state import turn_of
from rules.refusal import Refusal
from tests.support.classes import Bout, dummy, pc, proves
from tests.support.fifth import FIFTH, Fight
from tests.support.game import ANN, BEA, ScriptedDice


def styled(style, **options):
    return pc("Fighter 1", picks={"Fighting Style": style}, **options)


def initiative(sheet, *dice):
    fight = Fight(begin=False).add(sheet, ANN, initiative=None).add(dummy())
    fight.dice = ScriptedDice(*dice)
    return fight.begin()["Kit"].initiative


@proves("Rage")
@pytest.mark.parametrize(("level", "bonus", "uses"), [(1, 2, 2), (9, 3, 4), (17, 4, 6)])
def test_rage_adds_damage_and_halves_weapons(level, bonus, uses):
    fight = Bout(pc(f"Barbarian {level}")).use("Rage")
    fight.attack("Foe", 10, 5)
    fight.strike("Foe", "Kit", 15, 8)
    if fight.answers:
        fight.answer("Decline")
    assert (fight.lost(), fight.lost("Kit"), fight.left("Rage")) == (8 + bonus, 5, uses - 1)
    assert "Rage, resistance to slashing" in fight.told


def test_rage_gives_advantage_with_strength_and_forbids_spells():
    fight = Bout(pc("Barbarian 1, Cleric 1", spells=["Sacred Flame"], weapons=["Longbow"])).use("Rage")
    fight.save("str", 1, 20)
    assert "advantage: Rage" in fight.told
    assert [FIFTH.check_edge(fight["Kit"], [name])[0] for name in ("athletics", "stealth")] == [1, 0]
    with pytest.raises(Refusal, match="cannot cast spells during Rage"):
        fight.cast("Sacred Flame", "Foe")
    fight.refuses(UseFeature(name="Rage"), ANN, "adds nothing")
    fight.attack("Foe", 10, 5, weapon="Longbow")
    assert fight.lost() == 8


@proves("Persistent Rage")
@pytest.mark.parametrize(("level", "hurt", "lasts"), [(5, False, False), (5, True, True), (15, False, True)])
def test_rage_ends_for_want_of_fighting(level, hurt, lasts):
    fight = Bout(pc(f"Barbarian {level}")).use("Rage")
    fight.attack("Foe", 1)
    fight.passes()
    if hurt:
        fight.do(Damage(target="Kit", amount="1"))
    fight.passes(2)
    assert fight.effects("Kit") == ["Rage"] * lasts


@proves("Reckless Attack")
def test_reckless_attack_cuts_both_ways_until_their_next_turn():
    fight = Bout(pc("Barbarian 5")).use("Reckless Attack")
    fight.attack("Foe", 1, 10, 5)
    fight.strike("Foe", "Kit", 1, 15, 5)
    assert (fight.lost(), fight.lost("Kit"), fight.round().effects("Kit")) == (8, 8, [])
    fight.attack("Foe", 1)
    fight.refuses(UseFeature(name="Reckless Attack"), ANN, "before the turn's first attack")


@proves("Danger Sense")
def test_danger_sense_needs_eyes():
    fight = Bout(pc("Barbarian 2"))
    fight.save("dex", 1, 12)
    assert "makes a Dexterity save" in fight.told
    fight.give("Kit", "Blinded").save("dex", 1)


@proves("Frenzy")
def test_frenzy_gives_a_bonus_attack_and_ends_in_exhaustion():
    fight = Bout(pc("Barbarian 3")).use("Frenzy")
    fight.attack("Foe", 10, 5)
    fight.passes()
    fight.attack("Foe", 10, 5)
    fight.attack("Foe", 10, 5)
    assert (fight.lost(), fight.up, fight.left("Rage")) == (30, ["Foe"], 2)
    fight.do(End())
    assert "Exhaustion" in fight.effects("Kit")


@proves("Mindless Rage")
def test_mindless_rage():
    assert Bout(pc("Barbarian 6")).use("Rage").give("Kit", "Frightened").give("Kit", "Charmed").effects("Kit") == [
        "Rage"
    ]


@proves("Feral Instinct", "Remarkable Athlete", "Jack of All Trades")
@pytest.mark.parametrize(
    ("classes", "dice", "total"), [("Barbarian 7", (2, 10), 13), ("Fighter 7", (10,), 15), ("Bard 2", (10,), 14)]
)
def test_initiative(classes, dice, total):
    assert initiative(pc(classes), *dice) == total


@proves("Brutal Critical", "Savage Attacks")
@pytest.mark.parametrize(("classes", "species", "dice"), [("Barbarian 9", None, 3), ("Barbarian 17", "Half-Orc", 6)])
def test_a_critical_hit_rolls_more_of_the_weapons_dice(classes, species, dice):
    fight = Bout(pc(classes, species))
    fight.attack("Foe", 20, *[8] * dice)
    assert fight.lost() == 8 * dice + 3


@proves("Intimidating Presence")
def test_intimidating_presence():
    fight = Bout(pc("Barbarian 10"))
    fight.cast("Intimidating Presence", "Foe", 14)
    assert "DC 15" in fight.told and fight.effects("Foe") == ["Frightened"]


@proves("Relentless Rage")
def test_relentless_rage_grows_harder():
    fight = Bout(pc("Barbarian 11")).use("Rage")
    fight.do(Damage(target="Kit", amount="100"), dice=[3])
    assert fight["Kit"].life == 1
    fight.do(Damage(target="Kit", amount="5"), dice=[7])
    assert "DC 15" in fight.told and (fight["Kit"].status, fight.effects("Kit")) == ("down", [])


@proves("Retaliation")
def test_retaliation():
    fight = Bout(pc("Barbarian 14"))
    fight.strike("Foe", "Kit", 15, 1)
    assert fight.answer("Retaliation", 10, 5).lost() == 8 and turn_of(fight["Kit"]).reacted


@proves("Indomitable Might", "Reliable Talent")
@pytest.mark.parametrize(("classes", "total"), [("Barbarian 18", 16), ("Rogue 11", 17)])
def test_a_check_with_a_floor(classes, total):
    fight = Bout(pc(classes, skills="athletics"))
    fight.do(Wrestle(hold="grapple"), dice=[1, 15])
    assert f"{total} vs 15" in fight.told


@proves("Archery", "Dueling", "Fighting Style")
def test_a_style_adds_only_to_figures_that_are_worked_out():
    archer, duellist = styled("Archery", weapon="Longbow"), styled("Dueling", weapons=["Greatsword"])
    assert archer.notes()["Attacks"][0].startswith("Longbow: +7 to hit")
    assert duellist.notes()["Attacks"] == [
        "Longsword: +5 to hit, 1d8+5 slashing",
        "Greatsword: +5 to hit, 2d6+3 slashing",
    ]
    assert styled("Archery", weapon="Longbow", attack="+7").notes()["Attacks"][0].startswith("Longbow: +7 to hit")
    fight = Bout(duellist)
    fight.attack("Foe", 10, 5)
    assert fight.lost() == 10 and "Dueling" in fight.told


@proves("Great Weapon Fighting")
def test_great_weapon_fighting_rolls_low_dice_again_once():
    fight = Bout(styled("Great Weapon Fighting", weapon="Greataxe"))
    fight.attack("Foe", 10, 2, 1)
    fight.strike("Kit", "Foe", 10, 3)
    assert fight.lost() == 4 + 6


@proves("Protection")
def test_protection_gives_a_second_d20():
    fight = Bout(styled("Protection"), ally=dummy("Pal"))
    fight.strike("Foe", "Pal", 15)
    assert fight.answer("Protection", 2).lost("Pal") == 0


@proves("Two-Weapon Fighting")
@pytest.mark.parametrize(("style", "second"), [("Defense", 4), ("Two-Weapon Fighting", 7)])
def test_the_other_hand(style, second):
    fight = Bout(styled(style, weapon="Shortsword", weapons=["Dagger"]))
    fight.attack("Foe", 10, 1)
    assert fight["Kit"].weapon_name == "Dagger"
    fight.attack("Foe", 10, 4)
    assert (fight.lost(), fight.up, fight["Kit"].weapon_name) == (4 + second, ["Foe"], "Shortsword")


@proves("Second Wind", "Wholeness of Body")
@pytest.mark.parametrize(
    ("classes", "name", "dice", "healed"),
    [("Fighter 4", "Second Wind", [6], 10), ("Monk 6", "Wholeness of Body", [], 18)],
)
def test_healing_oneself(classes, name, dice, healed):
    fight = Bout(pc(classes))
    fight.do(Damage(target="Kit", amount="50"))
    assert fight.use(name, *dice).lost("Kit") == 50 - healed


@proves("Action Surge")
@pytest.mark.parametrize("before", [0, 1, 2])
def test_action_surge_is_a_whole_further_action_whenever_it_is_tapped(before):
    fight = Bout(pc("Fighter 5"))
    for attack in range(4):
        if attack == before:
            fight.use("Action Surge")
        fight.attack("Foe", 10, 1)
    assert (fight.lost(), fight.up, fight.left("Action Surge")) == (16, ["Foe"], 0)
    assert fight.rest("short").left("Action Surge") == 1


@proves("Improved Critical", "Superior Critical")
@pytest.mark.parametrize(("level", "lowest"), [(3, 19), (15, 18)])
def test_a_champions_critical_hits_whatever_the_ac(level, lowest):
    fight = Bout(pc(f"Fighter {level}"), dummy(ac=40))
    fight.strike("Kit", "Foe", lowest - 1)
    fight.strike("Kit", "Foe", lowest, 1, 1)
    assert fight.lost() == 5


@proves("Indomitable", "Diamond Soul", "Dark One's Own Luck")
@pytest.mark.parametrize(
    ("classes", "name", "die", "total"),
    [
        ("Fighter 9", "Indomitable", 12, 15),
        ("Monk 14", "Diamond Soul", 7, 15),
        ("Warlock 6", "Dark One's Own Luck", 10, 15),
    ],
)
def test_a_failed_save_gets_a_second_chance(classes, name, die, total):
    fight = Bout(pc(classes))
    fight.save("int", 2)
    assert f"{total} vs DC 15 ✓" in fight.answer(name, die).told


@proves("Survivor")
def test_survivor_heals_only_the_bloodied():
    fight = Bout(pc("Fighter 18"))
    fight.do(Damage(target="Kit", amount="50"))
    assert (fight.round().lost("Kit"), fight.round().lost("Kit")) == (42, 42)


@proves("Martial Arts")
@pytest.mark.parametrize(("level", "die"), [(1, "1d4"), (5, "1d6"), (11, "1d8"), (17, "1d10")])
def test_the_martial_arts_die(level, die):
    assert f"{die}+5 bludgeoning" in pc(f"Monk {level}", dex=20).notes()["Attacks"][-1]


@pytest.mark.parametrize(("weapon", "up"), [("Quarterstaff", "Kit"), ("Longsword", "Foe")])
def test_an_unarmed_strike_follows_only_a_monk_weapon(weapon, up):
    fight = Bout(pc("Monk 1", weapon=weapon))
    fight.attack("Foe", 1)
    assert fight.up == [up]


@proves("Ki", "Flurry of Blows")
def test_flurry_of_blows():
    fight = Bout(pc("Monk 2", weapon="Spear"))
    fight.refuses(UseFeature(name="Flurry of Blows"), ANN, "after an attack")
    fight.attack("Foe", 1)
    fight.use("Flurry of Blows")
    fight.attack("Foe", 10, 4)
    fight.attack("Foe", 10, 4)
    assert (fight.lost(), fight.up, fight.left("Ki"), fight["Kit"].weapon_name) == (14, ["Foe"], 1, "Spear")


@proves("Patient Defense", "Step of the Wind")
def test_ki_buys_a_dodge_or_a_dash_and_leaves_the_action():
    fight = Bout(pc("Monk 2"), squares="A1 M1").use("Patient Defense")
    assert active.is_dodging(fight["Kit"]) and not turn_of(fight["Kit"]).acted
    assert (turn_of(fight.round().use("Step of the Wind (Dash)")["Kit"]).dashes, fight.left("Ki")) == (1, 0)
    fight.round().refuses(UseFeature(name="Patient Defense"), ANN, "no Ki left")


@proves("Deflect Missiles")
def test_deflect_missiles():
    fight = Bout(pc("Monk 3"), dummy(weapon="Longbow", damage="20"))
    fight.strike("Foe", "Kit", 15)
    assert fight.answer("Deflect Missiles", 4).lost("Kit") == 10


@proves("Open Hand Technique")
@pytest.mark.parametrize(
    ("way", "dice", "effects", "square"),
    [
        ("knock", [12], ["Prone"], "B1"),
        ("no re", [], ["Staggered"], "B1"),
        ("push", [12], [], "E1"),
        ("push", [13], [], "B1"),
    ],
)
def test_open_hand_technique(way, dice, effects, square):
    fight = Bout(pc("Monk 3", weapon="Spear"), squares="A1 B1")
    fight.attack("Foe", 1)
    fight.use("Flurry of Blows").attack("Foe", 10)
    fight.answer(f"Open Hand Technique ({way}", 1, *dice)
    assert (fight.effects("Foe"), fight["Foe"].square) == (effects, square)


@proves("Stunning Strike")
def test_stunning_strike_lasts_to_the_end_of_the_monks_next_turn():
    fight = Bout(pc("Monk 5"))
    fight.attack("Foe", 10)
    assert fight.answers == ["Stunning Strike (1 of 5 Ki)", "Decline"]
    assert "DC 14" in fight.answer("Stunning", 1, 13).told
    fight.attack("Foe", 10, 10, 1)  # nobody is asked about one who is already stunned
    fight.do(Pass())
    assert (fight.up, fight.effects("Foe")) == (["Kit"], ["Stunned"])
    fight.do(Pass())
    assert (fight.up, fight.effects("Foe")) == (["Foe"], [])


@proves("Ki Empowered Strikes")
@pytest.mark.parametrize(("level", "lost"), [(5, 4), (6, 8)])
def test_ki_empowered_strikes(level, lost):
    fight = Bout(pc(f"Monk {level}"), dummy(resistances="nonmagical bludgeoning"))
    fight.attack("Foe", 10, weapon="Unarmed Strike")
    assert fight.answer("Decline", 5).lost() == lost


@proves("Evasion")
@pytest.mark.parametrize(("save", "dice", "lost"), [(20, [], 0), (1, [6, 6, 6], 9)])
def test_evasion(save, dice, lost):
    fight = Bout(pc("Rogue 7"), dummy(spells=["Burning Hands"]))
    fight.cast("Burning Hands", "Kit", save, *dice, by="Foe", free=True)
    assert fight.lost("Kit") == lost


@proves("Stillness of Mind")
def test_stillness_of_mind():
    assert Bout(pc("Monk 7")).give("Kit", "Frightened").use("Stillness of Mind").effects("Kit") == []


@proves("Purity of Body", "Nature's Ward")
@pytest.mark.parametrize("classes", ["Monk 10", "Druid 10"])
def test_immunity_to_poison(classes):
    fight = Bout(pc(classes)).give("Kit", "Poisoned")
    fight.do(Damage(target="Kit", amount="10", damage_type="poison"))
    assert (fight.lost("Kit"), fight.effects("Kit")) == (0, [])


@proves("Quivering Palm")
@pytest.mark.parametrize(("save", "life"), [(1, 0), (20, 486)])
def test_quivering_palm(save, life):
    fight = Bout(pc("Monk 17"))
    fight.attack("Foe", 10, weapon="Unarmed Strike")
    fight.answer("Decline").answer("Quivering Palm", 1).round().cast("Quivering Palm", "Foe", save, *[1] * 10)
    assert (fight["Foe"].life, fight.left("Ki")) == (life, 14)


@proves("Empty Body")
def test_empty_body():
    fight = Bout(pc("Monk 18")).use("Empty Body")
    for kind in ("fire", "force"):
        fight.do(Damage(target="Kit", amount="10", damage_type=kind))
    assert (fight.lost("Kit"), fight.left("Ki"), fight.effects("Kit")) == (15, 14, ["Invisible", "Empty Body"])


@proves("Sneak Attack")
@pytest.mark.parametrize(("level", "dice"), [(1, 1), (5, 3), (20, 10)])
def test_sneak_attack_comes_once_a_turn(level, dice):
    fight = Bout(pc(f"Rogue {level}", weapon="Rapier", attacks=2)).give("Foe", "Restrained")
    fight.attack("Foe", 10, 10, 1, *[6] * dice)
    assert "Sneak Attack" in fight.told
    fight.attack("Foe", 10, 10, 1)
    assert fight.lost() == 8 + 6 * dice


def test_sneak_attack_needs_its_weapon_and_an_opening():
    fight = Bout(pc("Rogue 1", weapon="Rapier", weapons=["Longsword"]), ally=dummy("Pal"))
    fight.attack("Foe", 10, 1)  # the ally has yet to close with it
    fight.do(Attack(target="Foe"), BEA, [1])
    fight.passes()
    fight.attack("Foe", 10, 1, free=True, weapon="Longsword")
    fight.attack("Foe", 10, 10, 1, free=True, weapon="Rapier", options={"disadvantage": True})
    fight.attack("Foe", 10, 1, 6, weapon="Rapier")
    assert fight.lost() == 4 * 4 + 6


@pytest.mark.parametrize(("ally", "dice"), [("C1", [6]), ("D1", [])])
def test_on_a_map_the_ally_must_be_within_five_feet(ally, dice):
    fight = Bout(pc("Rogue 1", weapon="Rapier"), ally=dummy("Pal"), squares=f"A1 {ally} B1")
    fight.attack("Foe", 10, 1, *dice)
    assert fight.lost() == 4 + sum(dice)


@proves("Cunning Action", "Vanish")
@pytest.mark.parametrize("classes", ["Rogue 2", "Ranger 14"])
def test_hiding_as_a_bonus_action_leaves_the_turn(classes):
    fight = Bout(pc(classes))
    fight.do(Hide(), ANN, [7])
    assert (fight.effects("Kit"), fight.up, turn_of(fight["Kit"]).acted) == (["Hiding"], ["Kit"], False)


def test_cunning_action_dashes():
    fight = Bout(pc("Rogue 2"), squares="A1 M1")
    fight.do(Manoeuvre(tactic="dash"), ANN)
    assert turn_of(fight["Kit"]).bonus and not turn_of(fight["Kit"]).acted


@proves("Uncanny Dodge")
def test_uncanny_dodge_halves_one_hit():
    fight = Bout(pc("Rogue 5"))
    fight.strike("Foe", "Kit", 15)
    assert "Damage" not in fight.told
    fight.answer("Uncanny Dodge", 8).strike("Foe", "Kit", 15, 8)
    assert fight.lost("Kit") == 5 + 11


@proves("Supreme Sneak")
def test_supreme_sneak():
    fight = Bout(pc("Rogue 9"))
    fight.do(Hide(), ANN, [1, 7])
    assert fight.effects("Kit") == ["Hiding"]


@proves("Slippery Mind")
def test_slippery_mind():
    assert [part.value for part in saves.Demand("wis", 10).test(Bout(pc("Rogue 15"))["Kit"]).bonus] == [3, 5]


@proves("Elusive")
def test_elusive():
    fight = Bout(pc("Rogue 18")).give("Kit", "Prone")
    fight.strike("Foe", "Kit", 2)
    assert "advantage" not in fight.told


@proves("Stroke of Luck")
def test_stroke_of_luck():
    fight = Bout(pc("Rogue 20"))
    fight.attack("Foe", 1)
    assert (fight.answer("Stroke of Luck", 5).lost(), fight.left("Stroke of Luck")) == (8, 0)


@proves("Expertise")
@pytest.mark.parametrize(("classes", "most"), [("Rogue 5", 2), ("Rogue 6", 4), ("Bard 9", 2), ("Bard 10", 4)])
def test_expertise_doubles_proficiency_but_not_in_a_bonus_that_was_given_whole(classes, most):
    sheet = pc(classes, picks={"Expertise": "Stealth, Perception"}, skills="stealth, acrobatics, perception +4")
    numbers, proficiency = sheet.numbers(), sheet.proficiency.value
    assert (numbers["stealth"], numbers["acrobatics"], numbers["perception"]) == (
        3 + 2 * proficiency,
        3 + proficiency,
        4,
    )
    assert next(pick.most for pick in sheet.picks() if pick.name == "Expertise") == most


def test_a_skill_that_only_expertise_trains_is_on_the_sheet():
    assert "Skills: Stealth +7" in pc("Rogue 1", picks={"Expertise": "Stealth"}).notes()["Abilities"]
