"""What can only be a slip is refused with its likely meanings, and spends nothing."""

import pytest

from rules.actions.casting import Cast, CastAgain
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Afflict, Damage, Set
from rules.actions.mapping import LayMap
from rules.actions.moving import Walk
from rules.campaign import collection
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.embeds.casting import target_menu
from rules.games.registry import SYSTEMS
from rules.model.events import Passed, SpellCast
from rules.model.table import Button
from rules.refusal import Slip
from tests.support.fifth import Fight, hero, taught
from tests.support.game import ANN, BEA, Game, any_game, quad, statblock

MAKERS = {"quad": quad, "quint": statblock, "any": lambda name: any_game(name, attack="d20", damage="d6", defense=10)}
SPELLS = {
    "Fireball": {"damage": "9"},
    "Sleep": {"effect": "Asleep", "rounds": 2, "skip": True},
    "Slumber": {"effect": "Asleep", "rounds": 1, "skip": True},
    "Mend": {"heal": "5", "uses": 1},
    "Rot": {"turn_damage": "3", "rounds": 2},
}


@pytest.fixture(params=MAKERS)
def game(request):
    """Ann's Mira and Bea's Borin are up together, against an Orc and a Wolf."""
    make = MAKERS[request.param]
    mira = make("Mira")
    for name, figures in SPELLS.items():
        mira = taught(mira, name, **figures)
    game = Game(request.param).set(order="blocks").add(mira, ANN).add(make("Borin"), BEA)
    return game.add(make("Orc")).add(make("Wolf")).begin()


def slip(game, action, user=ANN):
    """Each meaning's action, by its label."""
    with pytest.raises(Slip) as refused:
        game.do(action, user)
    return {label: action.but(**changes) for label, changes in refused.value.meanings}


def card(game):
    return Button(game.encounter.id, game.encounter.version)


@pytest.mark.parametrize(
    ("typed", "likely"),
    [("Firball", ["Fireball"]), ("S", ["Sleep", "Slumber"]), ("ball", ["Fireball"]), ("mned", ["Mend"])],
)
def test_a_name_like_a_saved_spells_is_asked_about(game, typed, likely):
    meanings = slip(game, Cast(spell=typed, target="Orc"))
    assert list(meanings) == [*(f"Cast {name}" for name in likely), "Cast it as typed"]
    game.do(meanings["Cast it as typed"], ANN)
    assert game.event(SpellCast).spell == typed


def test_the_likely_spell_keeps_the_rest_of_what_was_typed(game):
    game.do(slip(game, Cast(spell="Firball", target="Wolf"))["Cast Fireball"], ANN)
    assert game["Wolf"].max_life - game["Wolf"].life == 9


@pytest.mark.parametrize("cast", [Cast(spell="Dancing Motes"), Cast(spell="Firebolt", target="Orc", damage="2")])
def test_a_spell_of_another_name_or_with_its_own_figures_is_cast_as_given(game, cast):
    game.do(cast, ANN)
    assert game.event(SpellCast).spell == cast.spell


def test_a_listed_spell_is_no_misspelling_of_another():
    fight = Fight(hero(spells=["Fireball"]), "Ogre")
    fight.cast("Fire Bolt", "Ogre", 2)
    assert fight.event(SpellCast).spell == "Fire Bolt"


def test_healing_the_unhurt_offers_whoever_needs_it(game):
    assert list(slip(game, Cast(spell="Mend"))) == ["Cast it anyway"]
    game.do(Damage(target="Borin", amount="6"))
    game.do(slip(game, Cast(spell="Mend", target="Mira"))["Cast it on Borin"], ANN)
    assert game["Borin"].max_life - game["Borin"].life == 1


@pytest.mark.parametrize("spell", ["Cure Wounds", "Revivify", "Spare the Dying", "Lesser Restoration"])
def test_fifth_editions_cures_are_not_spent_on_the_well(spell):
    fight = Fight(hero(spells=[spell]), hero("Corin"), "Ogre")
    assert list(slip(fight, Cast(spell=spell, target="Corin"))) == ["Cast it anyway"]


def test_a_menu_marks_whoever_is_on_the_wrong_side_for_the_spell(game):
    def labels(spell):
        _, menu = target_menu(game.encounter, game["Mira"], game["Mira"].sheet.spell(spell))
        return [label for label, _, _ in menu.options]

    assert labels("Fireball") == ["Orc", "Wolf", "Borin (ally)"]
    assert labels("Mend") == ["Mira", "Borin", "Orc (enemy)", "Wolf (enemy)"]


@pytest.mark.parametrize(
    "tap",
    [
        lambda button, foe: Engage(button=button, target=foe),
        lambda button, foe: Attack(button=button, target=foe),
        lambda button, foe: Cast(button=button, spell="Fireball", picked=(foe,)),
    ],
)
def test_a_tap_on_a_foe_who_has_since_fallen_is_asked_again(game, tap):
    action = tap(card(game), game["Orc"].id)
    game.do(Set(target="Orc", life=0))
    meanings = slip(game, action)
    assert list(meanings) == ["Wolf instead", "Orc anyway"]
    before = game.encounter
    for label, target in zip(meanings, ("Wolf", "Orc"), strict=True):
        game.encounter = before
        game.do(meanings[label], ANN)
        assert game["Mira"].last_target == game[target].id


def test_so_is_a_repeated_spell_and_a_move(game):
    game.do(LayMap(width=20, height=10))
    game.do(Cast(spell="Fireball", target="Orc"), ANN)
    game.passes(3)
    button, orc = card(game), game["Orc"].id
    game.do(Set(target="Orc", status="surrendered"))
    game.refuses(CastAgain(button=button, picked=(orc,)), ANN, "surrendered")
    game.do(Set(target="Orc", status="up"))
    game.do(Set(target="Orc", life=0))
    assert "Wolf instead" in slip(game, CastAgain(button=button, picked=(orc,)))
    assert "Wolf instead" in slip(game, Walk(button=button, toward=orc))


def test_the_first_button_leaves_a_sleeper_for_last(game):
    game.do(Cast(spell="Sleep", target="Orc"), ANN)
    assert [Choices(game.encounter, game[name]).target.name for name in ("Mira", "Borin")] == ["Wolf", "Wolf"]
    game.do(Set(target="Wolf", life=0))
    assert Choices(game.encounter, game["Borin"]).target.name == "Orc"


def test_but_not_one_who_is_being_attacked_or_whose_sleep_is_a_secret(game):
    game.do(Afflict(target="Orc", name="Drugged", skip=True, hidden=True))
    assert Choices(game.encounter, game["Borin"]).target.name == "Orc"
    game.do(Attack(target="Wolf"), BEA)
    game.do(Afflict(target="Wolf", name="Stunned", skip=True))
    assert Choices(game.encounter, game["Borin"]).target.name == "Wolf"


def test_fifth_editions_sleep_counts_too():
    fight = Fight(hero(spells=["Sleep"]), "Goblin", "Ogre")
    fight.cast("Sleep", "Goblin", 8, 8, 8, 8, 8)
    assert Choices(fight.encounter, fight["Brenna"]).target.name == "Ogre"


def test_damage_over_time_is_credited_to_its_caster(game):
    game.do(Cast(spell="Rot", target="Orc"), ANN)
    game.passes()
    assert (game["Mira"].dealt, game["Orc"].taken) == (3, 3)


def test_after_a_full_move_the_bow_leads_the_card_and_the_turn_is_ended_not_passed():
    archer = collection.arm({"Brenna": hero()}, "Brenna", {"weapon": "Longbow"})
    fight = Fight(archer, "Ogre", squares="A3 K3")
    fight.do(Engage(), ANN)
    lead, _ = Choices(fight.encounter, fight["Brenna"]).ranked()
    assert lead.label == "Use Longbow"
    before = fight.encounter
    fight.do(action_for(SYSTEMS["5e"], lead.verb, lead.argument, card(fight)), ANN, dice=[15, 4])
    assert fight["Ogre"].taken == 4
    fight.encounter = before
    fight.do(Pass(), ANN)
    assert fight.event(Passed).spent


def test_an_effect_that_is_lost_on_the_fallen_is_asked_about(game):
    game.do(Set(target="Orc", life=0, status="down"))
    game.refuses(Cast(spell="Sleep", target="Orc"), ANN, "would do nothing for Orc")
    game.do(Cast(spell="Rot", target="Orc"), ANN)


@pytest.mark.parametrize(
    ("borne", "wasted"),
    [({}, True), ({"rounds": 1}, False), ({"hidden": True}, False), ({"modifier": -1}, False)],
)
def test_an_effect_that_is_already_borne_in_full_is_asked_about(borne, wasted):
    game = Game("quint").add(taught(statblock("Mira"), "Hex", modifier=-5), ANN).add(statblock("Orc")).begin()
    game.do(Afflict(target="Orc", name="Hex", **{"modifier": -5} | borne))
    assert SYSTEMS["quint"].is_wasted(game["Mira"].sheet.spell("Hex"), game["Orc"]) == wasted


def test_a_fifth_edition_heal_with_no_target_goes_to_whoever_needs_it():
    fight = Fight(hero("Aria", ["Healing Word"]), hero("Borin"), "Goblin")
    fight.do(Set(target="Borin", life=0))
    fight.cast("Healing Word", None, 3)
    assert fight["Borin"].standing


def test_a_fifth_edition_hold_on_the_dying_is_asked_about():
    fight = Fight(hero("Aria", ["Hold Person"]), hero("Borin"), "Goblin")
    fight.do(Set(target="Borin", life=0))
    fight.refuses(Cast(spell="Hold Person", target="Borin"), ANN, "would do nothing")
