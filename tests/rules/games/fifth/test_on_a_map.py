"""Speed, reach, cover, opportunity attacks and areas."""

from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import PlayNpcs
from rules.actions.mapping import Draw
from rules.actions.moving import Walk
from rules.core.view import view
from rules.embeds.turn_controls import controls
from rules.games.fifth.actions import Manoeuvre
from rules.model.events import Attacked, SpellCast
from tests.support.fifth import Fight, hero
from tests.support.game import ANN


def test_a_move_goes_round_the_action_and_the_turn_ends_when_both_are_spent():
    game = Fight(hero(speed=25), "Orc", squares="A1 E1")
    game.refuses(Attack(target="Orc"), saying="20 ft away")
    game.do(Walk(toward="Orc"))
    game.attack("Orc", 1)
    assert game.up == ["Brenna"]
    game.do(Walk(to="F2"), dice=[])
    assert (game["Brenna"].square, game.up) == ("F2", ["Orc"])


def test_dash_doubles_the_move_and_getting_up_costs_half():
    game = Fight(hero(), "Orc", squares="A1 Z9").give("Brenna", "Prone")
    game.do(Manoeuvre(tactic="dash"))
    game.do(Walk(to="T1"))
    assert (game["Brenna"].square, game.effects("Brenna")) == ("J1", [])


def test_the_grappled_cannot_move_and_the_frightened_come_no_nearer():
    game = Fight(hero(), "Orc", squares="A1 E1").give("Brenna", "Grappled")
    game.refuses(Walk(to="A2"), saying="cannot move now: Grappled")
    game = Fight("Quasit", hero(), squares="A1 D1")
    game.cast("Scare", "Brenna", 1)
    game.passes()
    game.refuses(Walk(toward="Quasit"), saying="Frightened")


def test_leaving_reach_draws_one_opportunity_attack_a_round_unless_disengaged():
    game = Fight(hero(), hero("Odo"), hero("Pia"), "Orc", "Wolf", squares="B2 B3 F2 C2 G2")
    game.do(Walk(to="A2"), dice=[15, 4])
    assert "pportunity attack" in game.told and game["Brenna"].life == 23
    game.passes()
    game.do(Walk(to="A4"), dice=[])
    game.passes()
    game.do(Manoeuvre(tactic="disengage"))
    game.do(Walk(to="F6"), dice=[])


def test_an_opportunity_attack_that_fells_them_stops_the_move():
    game = Fight(hero(hp=5), hero("Odo"), "Orc", squares="B2 Z9 C2")
    game.do(Walk(to="A2"), dice=[15, 4])
    assert (game["Brenna"].square, game["Brenna"].status, game.up) == ("B2", "down", ["Odo"])


def test_a_large_creature_reaches_from_its_edge():
    game = Fight("Young Red Dragon", hero(), squares="A1 D2")
    game.attack("Brenna", 1)
    game.refuses(Attack(target="Brenna", weapon="Claw"), saying="10 ft away")


def test_cover_long_range_and_a_near_enemy_bear_on_a_shot():
    game = Fight(hero(weapon="Sling"), "Orc", "Wolf", squares="A1 D1 Z1")
    game.do(Draw(terrain="cover", squares="D1"))
    game.strike("Brenna", "Orc", 12)
    assert game.event(Attacked).outcome == "miss" and "cover" in game.told
    game.refuses(Attack(target="Wolf"), saying="reaches 120 ft")
    game = Fight(hero(weapon="Sling"), "Orc", "Wolf", squares="A1 K1 A2")
    game.attack("Orc", 19, 2)
    assert "long range, an enemy within 5 ft" in game.told


def test_pack_tactics_needs_an_ally_beside_the_target():
    game = Fight("Kobold", "Wolf", hero(), squares="A1 C1 B1")
    game.attack("Brenna", 1, 2)
    assert "Pack Tactics" in game.told
    Fight("Kobold", "Wolf", hero()).attack("Brenna", 1)


def test_an_area_catches_friends_too_and_keeps_to_its_range():
    game = Fight(hero(), hero("Odo"), "Orc", "Wolf", squares="A1 K1 L2 Q1")
    game.refuses(Cast(spell="Shatter", options={"at": "Q1"}), saying="beyond the range")
    game.refuses(Cast(spell="Fire Bolt", options={"at": "L1"}), saying="has no area")
    game.do(Cast(spell="Fireball", options={"at": "l1"}), ANN)
    assert [target.name for target in game.event(SpellCast).targets] == ["Odo", "Orc"]
    Fight(hero(), "Orc").refuses(Cast(spell="Fireball", options={"at": "L1"}), saying="no map")


def test_the_autopilot_closes_and_attacks_or_else_dashes():
    game = Fight("Wolf", "Zombie", hero(hp=99), squares="A1 A20 I1")
    game.do(PlayNpcs())
    assert [blow.who.name for blow in game.events(Attacked)] == ["Wolf"]
    assert game["Zombie"].square[1:] == "12" and game.up == ["Brenna"]


def test_a_dragon_flies_in_to_breathe():
    game = Fight("Young Red Dragon", hero(hp=99), hero("Odo", hp=99), squares="A1 P1 P2")
    game.do(PlayNpcs())
    assert len(game.event(SpellCast).targets) == 2


def test_once_the_action_is_spent_the_first_button_closes_in_only_after_a_dash():
    def first_button(tactic):
        game = Fight(hero(), "Orc", squares="A1 T1")
        game.do(Manoeuvre(tactic=tactic))
        return controls(game.encounter, view(game.encounter))[0][0].label

    assert (first_button("dash"), first_button("dodge")) == ("Move toward Orc", "End turn")


def test_no_button_offers_a_move_that_fear_or_a_friend_in_the_way_would_refuse():
    def labels(game):
        return [row.label for row in controls(game.encounter, view(game.encounter))[0]]

    game = Fight("Quasit", hero(), squares="A1 D1")
    game.cast("Scare", "Brenna", 1)
    game.passes()
    assert "Move toward Quasit" not in labels(game) and "Dodge" in labels(game)
    game = Fight(hero(speed=5), hero("Odo"), "Orc", squares="A1 B1 F1")
    assert labels(game)[0] == "Move toward Orc"
    game.do(Draw(terrain="wall", squares="A2-F2"))
    assert "Move toward Orc" not in labels(game)


def test_the_menu_counts_later_moves_at_full_speed():
    game = Fight(hero(), "Orc", squares="A1 T1")
    game.do(Walk(to="F1"))
    [menu] = [c for row in controls(game.encounter, view(game.encounter)) for c in row if c.verb == "walk"]
    assert "T1 · 65 ft, 3 moves" in [option[2] for option in menu.options]
