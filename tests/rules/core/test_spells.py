"""Saved spells: by hand, by order, and on the autopilot."""

import pytest

from rules.actions.casting import Cast, CastAgain
from rules.actions.deeds import Pass
from rules.actions.gm import Afflict, Damage, PlayNpcs
from rules.actions.history import Rewind
from rules.actions.orders import GiveOrder
from rules.actions.table import SetAway
from rules.core.magic import spell_choice, spell_odds
from rules.core.view import view
from rules.files.fights import read_fight, write_fight
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from rules.model import events as ev
from rules.model.spell import Spell
from rules.model.table import Order
from tests.support.game import ANN, BEA, CY, Game, duel, quad, seeded, statblock
from tests.support.readings import labels

EMBER = Spell(name="Ember", chance=70, damage="2d6+2", uses=2)
MEND = Spell(name="Mend", heal="5")
SLUMBER = Spell(name="Slumber", effect="Asleep", rounds=2, skip=True, helpless=True)


def knowing(*spells, sheet=None, **options):
    return (sheet or statblock("Mira", **options)).but(spells=spells)


def party(*spells):
    """Borin is up, then Mira who casts, then Cade and an Orc."""
    game = Game("quint").add(statblock("Borin"), BEA).add(knowing(*spells), ANN).add(statblock("Cade"), CY)
    return game.add(statblock("Orc", dp=99)).begin()


def cast_on(game):
    return [(cast.spell, *(target.name for target in cast.targets)) for cast in game.events(ev.SpellCast)]


def test_a_saved_spell_fills_in_the_rest_even_at_a_strict_table():
    game = duel(knowing(EMBER), statblock("Orc")).set(trust="strict")
    game.refuses(Cast(spell="Ember", chance=100), ANN, "only a GM may give chance")
    game.do(Cast(spell="emb"), ANN, dice=[70, 3, 4])
    assert (cast_on(game), game["Orc"].life) == ([("Ember", "Orc")], 21)


def test_options_override_it_for_that_casting_alone():
    game = duel(knowing(EMBER), statblock("Orc"))
    game.do(Cast(spell="Ember", target="Orc", options={"damage": "1"}), ANN, dice=[1])
    assert (game["Orc"].life, game["Mira"].sheet.spells) == (29, (EMBER,))


def test_a_failed_cast_spends_a_use_and_with_none_left_it_is_refused():
    game = duel(knowing(EMBER), statblock("Orc"))
    for _ in range(2):
        game.do(Cast(spell="Ember"), ANN, dice=[71])
        game.do(Pass())
    game.refuses(Cast(spell="Ember"), ANN, "no uses of Ember left")
    assert not any(label.startswith("Cast") for label in labels(game))


def test_uses_and_effects_survive_undo_and_export():
    game = duel(knowing(SLUMBER.but(uses=1)), statblock("Orc"))
    game.do(Cast(spell="Slumber"), ANN)
    imported = Game("quint", opening=read_fight(write_fight(game.encounter)))
    assert (imported["Mira"].spent, imported["Orc"].effects) == ({"slumber": 1}, game["Orc"].effects)
    game.do(Rewind())
    assert (game["Mira"].spent, game["Orc"].effects) == ({}, ())


@pytest.mark.parametrize("option", ["damage", "heal", "turn_damage", "damage_type"])
def test_a_refusal_names_the_option(option):
    game = duel(knowing(), statblock("Orc"))
    game.refuses(Cast(spell="Zap", target="Orc", options={"damage": "1", option: "lots of it"}), ANN, f"^{option}:")


def test_the_last_spell_is_repeated_on_the_same_enemies_and_healing_goes_where_it_is_needed():
    game = Game("quint").add(knowing(EMBER, MEND), ANN).add(statblock("Orc"), count=3).begin()
    game.do(Cast(spell="Ember", target="Orc 2, Orc 3"), ANN)
    game.passes(3)
    assert "Cast Ember on Orc 2 and Orc 3" in labels(game)
    game.do(CastAgain(), ANN)
    assert cast_on(game) == [("Ember", "Orc 2", "Orc 3")]
    game.passes(3)
    game.do(Cast(spell="Mend", deliberate=True), ANN)
    game.passes(3)
    assert "Cast Mend on Mira" not in labels(game)
    game.do(Damage(target="Mira", amount="1"))
    assert "Cast Mend on Mira" in labels(game)


def test_the_likeliest_targets_come_first():
    game = party(EMBER, MEND)
    game.do(Damage(target="Borin", amount="20"))
    game.do(Damage(target="Cade", amount="30"))

    def targets(spell):
        found = spell_choice.candidates(game.fight, view(game.encounter), SYSTEMS["quint"], game["Mira"], spell)
        return [fighter.name for fighter in found]

    assert (targets(MEND)[:2], targets(EMBER)[0]) == (["Cade", "Borin"], "Orc")


@pytest.mark.parametrize("standing", [False, True])
def test_an_order_to_heal_goes_to_the_fallen_first(standing):
    game = party(EMBER, MEND)
    game.do(Damage(target="Borin", amount="29"))
    game.do(Damage(target="Cade", amount="30"))
    game.do(GiveOrder(order=Order(action="cast", spell="mend"), standing=standing), ANN)
    game.do(SetAway(away=True), ANN)
    game.do(Pass(), BEA)
    assert (cast_on(game), game.up) == ([("Mend", "Cade")], ["Cade"])


@pytest.mark.parametrize("standing", [False, True])
@pytest.mark.parametrize("spell", [MEND, EMBER.but(uses=1)])
def test_an_order_to_cast_what_is_needless_or_spent_attacks_instead(spell, standing):
    game = party(spell)
    game.passes()
    game.do(Cast(spell=spell.name, deliberate=True), ANN)
    game.passes(2)
    game.do(GiveOrder(order=Order(action="cast"), standing=standing), ANN)
    game.do(SetAway(away=True), ANN)
    game.do(Pass(), BEA)
    assert (cast_on(game), game.event(ev.Attacked).target.name) == ([], "Orc")


def test_an_order_names_a_spell_that_the_fighter_has():
    game = party(EMBER, MEND)
    game.refuses(GiveOrder(order=Order(action="cast")), ANN, "with spell: Ember or Mend")
    game.refuses(GiveOrder(order=Order(action="cast", spell="Zap")), ANN, "no saved spell")
    game.refuses(GiveOrder(order=Order(action="attack", spell="Ember")), ANN, "action:cast")


@pytest.mark.parametrize(("dm", "casts"), [(0, True), (20, False)])
def test_the_autopilot_casts_when_that_promises_more_than_an_attack(dm, casts):
    game = Game("quint").add(knowing(EMBER, dm=dm)).add(statblock("Aria"), ANN).begin()
    game.do(PlayNpcs())
    assert (bool(cast_on(game)), bool(game.events(ev.Attacked))) == (casts, not casts)


@pytest.mark.parametrize(("wound", "cast"), [(14, ("Ember", "Aria")), (15, ("Mend", "Orc"))])
def test_the_autopilot_heals_an_ally_from_exactly_half_life(wound, cast):
    game = Game("quint").add(knowing(EMBER, MEND)).add(statblock("Aria"), ANN).add(statblock("Orc")).begin()
    game.do(Damage(target="Orc", amount=str(wound)))
    game.do(PlayNpcs())
    assert cast_on(game) == [cast]


def test_the_forecast_casts_for_players_too():
    weakling = knowing(Spell(name="Doom", damage="99"), sheet=quad("Mira"))
    game = duel(weakling, quad("Ogre", weapon="Mace", weapon_value=20))
    assert forecast(game.encounter, seeded(), lambda: False, 5).chance == 1


def test_a_spells_odds_are_exact():
    game = duel(knowing(EMBER.but(damage_type="S"), MEND), statblock("Orc", dp=10, armour="2"))
    [odds] = spell_odds.listed(game.fight, SYSTEMS["quint"], game["Mira"], game["Orc"])
    assert (odds.way, odds.hit, odds.damage, odds.drop) == pytest.approx(("Cast Ember", 0.71, 0.71 * 7, 0.71 / 6))


def test_a_spell_that_would_be_refused_never_stops_automatic_play():
    game = Game("quint").add(statblock("Aria"), ANN).add(knowing(EMBER.but(chance=None, damage="25", effect="Singed")))
    for number in range(20):
        game.do(Afflict(target="Aria", name=f"Mark {number}"))
    game.set(autopilot=True).begin().do(Pass(), ANN, dice=[99])
    assert (cast_on(game), game["Aria"].life, game["Mira"].spent, game.up) == ([], 30, {}, ["Aria"])
