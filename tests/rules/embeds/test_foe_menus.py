"""The setup card's buttons, and the menus behind Add foes and Ambush."""

import pytest

from rules.campaign.bestiary import Bestiary
from rules.core.view import view
from rules.embeds.foe_menus import FoeMenuState, ambush_card, foe_card
from rules.games.registry import SYSTEMS
from rules.refusal import Refusal
from tests.rules.embeds.states import labels, options_of, with_fighter
from tests.support.game import ANN, GM, Game, skirmish, statblock

WAYS = ["Search", "Type a list", "Make one up"]


def menu(encounter, names=("Troll",), **state):
    bestiary = Bestiary(SYSTEMS["quint"], (), {})
    return foe_card(encounter, view(encounter, GM), bestiary, names, FoeMenuState(**state))


def test_the_menu_offers_to_begin_only_before_the_fight_has():
    game = skirmish()
    assert labels(menu(game.encounter).controls) == ["Pick a foe", *WAYS, "Add them hidden", "Begin", "Ambush"]
    card = menu(game.begin().encounter, (), in_secret=True, search="x")
    assert labels(card.controls) == [*WAYS, "Add them in sight", "The likeliest"]
    assert FoeMenuState.read(card.controls[-1][0].argument) == (False, "x")


@pytest.mark.parametrize(("count", "ending"), [(0, "nothing for"), (25, "25 for"), (26, "are the first 25.")])
def test_a_search_says_how_many_it_found(count, ending):
    text = menu(skirmish().encounter, ["Troll"] * count, search="t").content
    assert ending in text and ("the first" in text) == (count > 25)


def test_the_menu_counts_the_foes_who_are_standing():
    encounter = with_fighter(skirmish().add(statblock("Wolf"), hidden=True).encounter, "Orc", status="dead")
    assert menu(encounter).content.endswith("So far: 1 × Wolf and 1 × Wolf (hidden).")


def test_an_ambush_needs_two_sides():
    with pytest.raises(Refusal, match="two sides"):
        ambush_card(view(Game("quint").add(statblock("Aria"), ANN).encounter, GM))


def test_an_ambush_lists_sides_as_they_were_typed_then_players_then_the_rest():
    game = Game("quint").add(statblock("Orc"), side="red_hand").add(statblock("Aria"), ANN)
    game.add(statblock("wolf"), side="wolf").add(statblock("Corpse"), side="wolf")
    card = ambush_card(view(with_fighter(game.encounter, "Corpse", status="dead"), GM))
    assert options_of(card.controls, "Pick") == ["Red_hand", "The party", "Wolf", "Aria", "Orc"]


def test_the_menus_state_is_read_back_from_its_text():
    for state in (FoeMenuState(), FoeMenuState(True, "cave troll")):
        assert FoeMenuState.read(str(state)) == state
