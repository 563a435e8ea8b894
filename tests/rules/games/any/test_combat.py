"""Each way that a table's dice can say how its game works."""

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, Damage, Heal, PlayNpcs, Set
from rules.actions.history import Rewind
from rules.actions.table import Configure
from rules.core.view import view
from rules.games.any.rulings import BlowLeftOpen, BlowRuled, RuleOnBlow
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, Passed
from rules.model.table import Button
from rules.wording import word
from tests.support.game import ANN, BEA, GM, Game, any_game, armed, duel, quad


def fight(defense=None, armour=0, **weapon):
    """Ann's Zed is up, against an Ogre with 30 life."""
    return duel(any_game("Zed", **weapon), any_game("Ogre", defense=defense, armour=armour))


def strike(game, *dice, user=ANN, modifier=None, **options):
    game.do(Attack(target="Ogre", modifier=modifier, options=options), user, dice)
    return game.event(Attacked).outcome, 30 - game["Ogre"].life


def card(game, viewer=None):
    lines = [word(event, SYSTEMS["any"]) for event in view(game.encounter, viewer).events(game.log[-1].events)]
    return "\n".join(text for line in lines for text in (line.text, *line.rolls))


@pytest.mark.parametrize(
    ("attack", "defense", "dice", "outcome", "margin"),
    [
        (None, None, [], "hit", 0),
        (None, "99", [], "hit", 0),
        (None, "d6>=5", [5], "defended", None),
        ("d20+5", "15", [9], "miss", None),
        ("d20+5", "15", [10], "hit", 0),
        ("d20+5", "d20+2", [12, 11], "hit", 4),
        ("d20+5", "d20+2", [7, 11], "miss", None),
        ("d20", "d6>=5", [1, 4], "hit", 0),
        ("d100<=45", None, [46], "miss", None),
        ("d100<=45", "99", [40], "hit", 5),
        ("d100<=45", "d100<=30", [46], "miss", None),
        ("d100<=45", "d100<=30", [45, 30], "defended", None),
        ("d100<=45", "d100<=30", [45, 31], "hit", 0),
        ("3d10>=7", None, [1, 2, 6], "miss", None),
        ("3d10>=7", None, [7, 2, 9], "hit", 2),
        ("3d10>=7 vs 2", None, [7, 2, 3], "miss", None),
        ("3d10>=7 vs 2", None, [7, 8, 9], "hit", 1),
        ("3d10>=7", "2d10>=7 vs 2", [7, 2, 3, 8, 9], "defended", None),
    ],
)
def test_the_dice_say_how_an_attack_is_decided(attack, defense, dice, outcome, margin):
    game = fight(defense, attack=attack, damage="10+margin")
    assert strike(game, *dice) == (outcome, 0 if margin is None else 10 + margin)


def test_armour_comes_off_attacks_and_typed_damage_but_never_heals():
    assert strike(fight(armour=3, damage="d6"), 2) == ("hit", 0)
    game = fight(armour=3, damage="d6")
    assert strike(game, 5) == ("hit", 2)
    game.do(Damage(target="Ogre", amount="5", damage_type="fire"))
    game.do(Damage(target="Ogre", amount="5"))
    assert game["Ogre"].life == 21


@pytest.mark.parametrize(
    ("attack", "edges", "dice", "outcome"),
    [
        ("d20", {"advantage": True}, [2, 15], "hit"),
        ("d20", {"disadvantage": True}, [2, 15], "miss"),
        ("d20", {"advantage": True, "disadvantage": True}, [15], "hit"),
        ("d20 dis", {"advantage": True}, [15], "hit"),
        ("d100<=45", {"advantage": True}, [90, 10], "hit"),
    ],
)
def test_advantage_keeps_the_better_roll(attack, edges, dice, outcome):
    assert strike(fight("15", attack=attack, damage="1"), *dice, **edges)[0] == outcome


def test_a_bonus_helps_whichever_way_the_dice_are_read():
    assert strike(fight("15", attack="d20", damage="1"), 12, modifier=3)[0] == "hit"
    assert strike(fight(attack="d100<=45", damage="1"), 55, modifier=10)[0] == "hit"


@pytest.mark.parametrize(
    ("defense", "effect", "dice", "result"),
    [
        ("10", {"defense": 3}, [12], ("miss", 0)),
        ("d100<=30", {"defense": 10}, [12, 40], ("defended", 0)),
        ("10", {"armour": 2}, [12], ("hit", 3)),
        ("19", {"helpless": True}, [1], ("hit", 5)),
        (None, {"helpless": True}, [1], ("hit", 5)),
    ],
)
def test_effects_show_by_name_in_what_they_change(defense, effect, dice, result):
    game = fight(defense, attack="d20", damage="5")
    game.do(Afflict(target="Ogre", name="Charm", **effect))
    assert strike(game, *dice) == result and "Charm" in card(game)


def test_a_hidden_effect_is_named_only_to_the_gm():
    game = fight("10", attack="d20", damage="5")
    game.do(Afflict(target="Zed, Ogre", name="Hex", modifier=2, defense=1, armour=1, hidden=True))
    assert strike(game, 9) == ("hit", 4)
    assert "Hex" not in card(game) and card(game, GM).count("Hex") == 3


def test_one_off_dice_change_no_weapon_and_need_the_tables_trust():
    game = fight("10", attack="d20", damage="d4").set(trust="strict")
    game.refuses(Attack(target="Ogre", options={"damage": "99"}), ANN, "only a GM may give damage")
    game.refuses(Attack(target="Ogre", options={"damage": "d6 vs 3"}), saying="Damage: .* no amount")
    assert strike(game, 10, 6, user=GM, damage="d6+1") == ("hit", 7)
    assert game["Zed"].sheet.weapons[0].damage == "d4"
    fight().refuses(Attack(target="Ogre"), ANN, "no dice")


def test_another_games_options_are_refused():
    game = duel(quad("Wren"), quad("Ogre"))
    game.refuses(Attack(target="Ogre", options={"advantage": True}), saying="another game")
    game.refuses(Configure(changes={}, options={"critical": "on"}), saying="another game")
    game.refuses(AddFoes(foe="Imp", options={"defense": "3"}), saying="belongs on a sheet")


def test_a_natural_20_is_critical_only_if_the_table_says_so():
    assert strike(fight("30", attack="d20+1", damage="d6+2"), 20) == ("miss", 0)
    for defense in ("30", "d2>=1", None):
        game = fight(defense, attack="d20+1", damage="d6+2")
        game.do(Configure(changes={}, options={"critical": "on"}))
        assert strike(game, 20, 3, 4) == ("hit", 9)


def test_life_stops_at_0_unless_the_table_sets_a_death():
    game = fight()
    game.do(Damage(target="Ogre", amount="99"))
    assert (game["Ogre"].life, game["Ogre"].status) == (0, "down")
    game.do(Configure(changes={}, options={"dead_at": "-10"}))
    game.do(Damage(target="Ogre", amount="9"))
    assert (game["Ogre"].life, game["Ogre"].status) == (-9, "down")
    game.do(Damage(target="Ogre", amount="9"))
    game.do(Heal(target="Ogre", amount="20"))
    assert (game["Ogre"].life, game["Ogre"].status) == (-10, "dead")
    game.refuses(Configure(changes={}, options={"dead_at": "10"}), saying="0 or less")


def test_initiative_is_the_tables_dice_and_the_fighters_bonus():
    game = fight()
    game.refuses(Configure(changes={}, options={"initiative_dice": "99d99"}), saying="smaller dice")
    game.do(Configure(changes={}, options={"initiative_dice": "2d6"}))
    game.do(AddFoes(foe="Imp", options={"life": 3, "initiative_bonus": 2}), dice=[3, 4])
    assert game["Imp"].initiative == 9


def test_typed_values_change_a_known_foe_but_a_life_makes_a_new_one():
    game = Game("any")
    game.do(AddFoes(foe="Footpad", options={"armour": 2}))
    game.do(AddFoes(foe="Barrow Giant", options={"life": 5}))
    assert (game["Footpad"].sheet.armour, game["Footpad"].sheet.defense) == (2, "12")
    assert game["Barrow Giant"].sheet.defense is None
    game.refuses(AddFoes(foe="Imp", options={"armour": 2}), saying="still needs Life")
    game.refuses(AddFoes(foe="Imp"), saying="give life too")


@pytest.mark.parametrize(("ruling", "life"), [("apply", 23), ("half", 27), ("miss", 30)])
def test_with_nothing_to_roll_against_the_gm_rules_while_play_goes_on(ruling, life):
    game = fight(armour=1, attack="d20", damage="8")
    entry = game.do(Attack(target="Ogre"), ANN, [12])
    assert game.event(BlowLeftOpen).damage == 7 and game.up == ["Ogre"] and game["Ogre"].life == 30
    game.passes(3)
    rule = RuleOnBlow(ruling=ruling, target=game["Ogre"].id, entry=entry.number)
    game.refuses(rule, ANN, "GM")
    game.do(rule)
    assert (game["Ogre"].life, game["Zed"].dealt) == (life, 30 - life)
    game.refuses(rule, saying="settled")
    game.do(Rewind())
    game.do(rule.but(ruling="apply"))
    assert game["Ogre"].life == 23


def test_a_ruling_does_not_name_an_attacker_who_has_since_hidden():
    game = fight(attack="d20", damage="8")
    entry = game.do(Attack(target="Ogre"), ANN, [12])
    game.do(Set(target="Zed", hidden=True))
    game.do(RuleOnBlow(ruling="apply", target=game["Ogre"].id, entry=entry.number))
    assert game.event(BlowRuled).attacker is None and game["Ogre"].life == 22


def test_automatic_play_leaves_alone_a_target_that_would_need_the_gm():
    ogre = any_game("Ogre", attack="d20", damage="1")
    game = Game("any").add(ogre).add(any_game("Bare"), ANN).begin()
    game.do(PlayNpcs(), dice=[])
    assert game.event(Passed).who.name == "Ogre"
    game = Game("any").add(ogre).add(any_game("Bare"), ANN).add(any_game("Clad", defense="9"), ANN).begin()
    game.do(PlayNpcs())
    assert game.event(Attacked).target.name == "Clad"


def test_the_autopilot_takes_its_most_promising_weapon_for_every_attack():
    ogre = armed(any_game("Ogre", attack="d20-9", damage="d12", attacks=2), "Fist", attack="d20+9", damage="d6")
    game = Game("any").add(ogre).add(any_game("Zed", defense="10"), ANN).begin()
    game.do(PlayNpcs())
    assert [event.weapon for event in game.events(Attacked)] == ["Fist", "Fist"]


def test_a_missed_deadline_is_a_pass():
    game = fight(damage="1").set(deadline=60)
    game.expire(dice=[])
    assert game.event(Passed).who.name == "Zed"


def test_each_attack_of_a_declared_round_gets_its_own_ruling():
    game = Game("any", pace="declared").set(autopilot=True).add(any_game("Zed", attack="d20", damage="d8"), ANN)
    game.add(any_game("Kit", attack="d20", damage="d8"), BEA).add(any_game("Ogre")).begin()
    game.do(Attack(target="Ogre"), ANN)
    game.do(Attack(target="Ogre"), BEA, dice=[12, 7, 12, 4])
    zeds, kits = (question.answers[0] for question in SYSTEMS["any"].rulings(game.fight))
    assert (zeds.label, kits.label) == ("Apply 7 (Zed on Ogre)", "Apply 4 (Kit on Ogre)")
    tap = SYSTEMS["any"].answer(kits.verb, kits.argument, Button(1, game.encounter.version))
    game.do(tap)
    game.refuses(tap, saying="settled")
    assert (game["Ogre"].life, game["Kit"].dealt) == (26, 4)
    assert [question.answers[0] for question in SYSTEMS["any"].rulings(game.fight)] == [zeds._replace(label="Apply 7")]


def test_two_blows_that_are_alike_share_their_buttons_and_take_a_tap_each():
    game = Game("any", pace="declared").set(autopilot=True)
    game.add(any_game("Zed", attack="d20", damage="5", attacks=2), ANN)
    game.add(any_game("Kit"), BEA).add(any_game("Ogre")).begin()
    for _ in range(2):
        game.do(Attack(target="Ogre"), ANN)
    game.do(Pass(), BEA)
    for life, label in ((25, "Apply 5 (Zed on Ogre, 1 of 2)"), (20, "Apply 5")):
        [question] = SYSTEMS["any"].rulings(game.fight)
        assert question.answers[0].label == label
        game.do(SYSTEMS["any"].answer("ruling", question.answers[0].argument, Button(1, game.encounter.version)))
        assert game["Ogre"].life == life


def test_a_rulings_button_that_names_only_its_entry_still_works():
    game = fight(attack="d20", damage="8")
    entry = game.do(Attack(target="Ogre"), ANN, [12]).number
    game.do(SYSTEMS["any"].answer("ruling", f"half {game['Ogre'].id} {entry}", Button(1, entry)))
    assert game["Ogre"].life == 26
