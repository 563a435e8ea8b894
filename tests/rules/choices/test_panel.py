"""What the More panel offers a fighter, and the action that each offer stands for."""

import pytest

from rules.actions.casting import Cast
from rules.actions.checks import CallCheck
from rules.actions.deeds import Attack, Engage
from rules.actions.gm import Afflict, Set
from rules.actions.lifecycle import End
from rules.actions.reacting import Ready
from rules.choices.corrections import rulings
from rules.choices.panel import MENUS
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.core.attacks import weapons_at_hand
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.model.table import Button
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, Game, any_game, quad, skirmish, statblock
from tests.support.maps import field, on_map
from tests.support.panel import in_the_panel

SPELLS = (Spell(name="Zap", damage="4"), Spell(name="Mend", heal="4"), Spell(name="Parry", takes="reaction", defense=9))
BUTTON = Button(1, 2)


def menu(game, key, chosen="", name="Aria"):
    return {offer.label: offer.argument for offer in MENUS[key].offers(Choices(game.encounter, game[name]), chosen)}


def test_most_of_it_is_for_one_who_is_up_with_their_action_left():
    game = Game("quint").add(statblock("Aria", attacks=2), ANN).add(statblock("Borin"), BEA).add(statblock("Orc"))
    assert in_the_panel(game, "Aria") == ["Sheet"]
    game.begin()
    assert {"Ready", "Protect", "Hold", "Something else", "Flee", "Surrender"} <= set(in_the_panel(game, "Aria"))
    assert in_the_panel(game, "Borin") == ["Surrender", "Sheet"]
    game.do(Attack(target="Orc"), ANN, [99])
    assert not {"Ready", "Protect", "Hold", "Something else", "Flee"} & set(in_the_panel(game, "Aria"))
    game.passes(2)
    assert "Hold" not in in_the_panel(game, "Orc"), "nobody is left to wait for"
    game.do(Set(target="Borin", status="down"))
    assert in_the_panel(game, "Borin") == ["Sheet"]


def test_with_no_enemy_left_there_is_nothing_to_ready_for_or_protect_from():
    game = skirmish().begin()
    assert {"Ready", "Protect"} <= set(in_the_panel(game, "Aria"))
    game.do(Set(target="foes", status="dead"))
    assert game.up == ["Aria"] and not {"Ready", "Protect"} & set(in_the_panel(game, "Aria"))


def test_a_check_is_on_its_rollers_panel_and_a_gms_ruling_is_not():
    game = Game("any").add(any_game("Orc", attack="d20", damage="1")).add(any_game("Aria"), ANN).begin()
    game.do(Attack(target="Aria"))
    game.do(CallCheck(dice="d20", reason="Wits"))
    roll, *gms = (offer.label for offer in rulings(game.encounter))
    assert roll == "Roll: Wits" and roll in in_the_panel(game, "Aria") and roll not in in_the_panel(game, "Orc")
    assert gms and not set(gms) & {*in_the_panel(game, "Aria"), *in_the_panel(game, "Orc")}


@pytest.mark.parametrize(("when", "offered"), [("the bell rings", True), ("attacks", False)])
def test_now_is_only_for_a_moment_that_a_person_must_tell(when, offered):
    game = skirmish().begin()
    game.do(Ready(when=when), ANN)
    assert ("Now: Aria's attack" in in_the_panel(game, "Aria")) == offered


def test_readying_asks_when_then_what_and_perhaps_for_whom():
    game = Game("quint").add(statblock("Aria").but(spells=SPELLS), ANN).add(statblock("Orc")).add(statblock("Wolf"))
    game.begin()
    assert list(menu(game, "ready")) == ["When an enemy attacks", "When an enemy casts", "When I give the word"]
    assert list(menu(game, "ready", "1")) == ["Attack any enemy", "Zap on any enemy", "Mend", "Wait for one enemy…"]
    assert menu(game, "ready", "1 ?") == {"Orc": "ready 1 2", "Wolf": "ready 1 3"}
    assert menu(game, "ready", "1 3") == {"Attack Wolf": "1 3", "Zap on Wolf": "1 3 Zap", "Mend": "1 3 Mend"}
    game.do(Set(target="Wolf", status="dead"))
    assert "Wait for one enemy…" not in menu(game, "ready", "1")


def test_one_with_no_attack_to_hold_can_ready_only_a_spell():
    for spells, offered in (((), []), (SPELLS[:1], ["Zap on any enemy"])):
        game = Game("any").add(any_game("Aria").but(spells=spells), ANN).add(any_game("Orc")).begin()
        assert (bool(menu(game, "ready")), list(menu(game, "ready", "0"))) == (bool(spells), offered)


def test_where_there_are_distances_one_can_wait_for_an_approach_and_protect_only_a_neighbour():
    game = Game("quad").add(quad("Aria"), ANN).add(quad("Borin"), BEA, position=5)
    game.add(quad("Mule"), side="party", position=10).add(quad("Orc")).begin()
    assert next(iter(menu(game, "ready"))) == "When an enemy comes near"
    assert list(menu(game, "protect")) == ["Borin"]


def test_a_reaction_is_offered_its_other_two_uses_until_the_fight_ends():
    game = Game("quint").add(statblock("Aria").but(spells=SPELLS), ANN)
    assert list(menu(game, "reactions")) == ["Parry: always", "Parry: never"]
    game.do(End())
    assert not menu(game, "reactions")


@pytest.mark.parametrize(("width", "by_column"), [(13, False), (14, True)])
def test_more_than_25_squares_are_offered_by_column(width, by_column):
    game = on_map(field(width, 2)).set(move=100).add(quad("Aria"), ANN, square="A1").begin()
    assert ("Column B" in menu(game, "square")) == by_column
    assert list(menu(game, "square", "B")) == ["B1", "B2"]


def test_the_hindered_are_offered_no_square_and_no_weapon():
    game = on_map(field()).add(quad("Aria", weapon="Mace"), ANN, square="A1").begin()
    assert menu(game, "square") and menu(game, "weapon")
    game.do(Afflict(target="Aria", name="Asleep", skip=True))
    game.passes()
    assert game.up == ["Aria"] and not menu(game, "square") and not menu(game, "weapon")


@pytest.mark.parametrize(
    ("verb", "argument", "action"),
    [
        ("engage", "", Engage()),
        ("engage", "4", Engage(target=4)),
        ("aim", "@ Fire Ball", Cast(spell="Fire Ball")),
        ("aim", "@D7 Fire Ball", Cast(spell="Fire Ball", options={"at": "D7"})),
        ("aim", "3 Zap\n4 Zap", Cast(spell="Zap", picked=(3, 4))),
        ("narrated-spell", ":Zap", Cast(spell="Zap")),
        ("narrated-spell", "3:Zap", Cast(spell="Zap", picked=(3,))),
        ("ready", "0 0", Ready(when="attacks")),
        ("ready", "1 3 Fire Ball", Ready(when="casts", target=3, spell="Fire Ball")),
    ],
)
def test_the_action_of_an_offer(verb, argument, action):
    assert action_for(SYSTEMS["quint"], verb, argument, BUTTON) == action.but(button=BUTTON)


def test_another_games_verb_has_no_action():
    assert action_for(SYSTEMS["any"], "stance", "defend", BUTTON) is None


def test_another_weapon_is_any_but_the_one_in_hand_and_none_for_the_dying():
    game = Fight(hero("Aria").with_weapon({"weapon": "Dagger"}), hero("Borin"), "Ogre")
    assert list(menu(game, "weapon")) == ["Dagger", "unarmed"]
    game.passes()
    game.do(Set(target="Aria", status="down"))
    game.passes(2)
    assert game.up == ["Aria"] and not menu(game, "weapon")


@pytest.mark.parametrize(("in_hand", "meant"), [(0, 0), (1, 1), (None, 0)])
def test_of_two_weapons_alike_the_one_in_hand_is_meant(in_hand, meant):
    aria = Game("quad").add(quad("Aria", weapon="Spear"), ANN)["Aria"]
    aria = aria.but(sheet=aria.sheet.but(weapons=aria.sheet.weapons * 2), weapon=in_hand)
    assert weapons_at_hand(aria)["Spear"] == meant


def test_a_stance_that_allows_only_attacks_leaves_no_other_action():
    game = skirmish().begin()
    game.do(TakeStance(stance="attack"), ANN)
    assert not {"Ready", "Something else", "Flee"} & set(in_the_panel(game, "Aria"))
