"""What a plan's card says of its fighters and its house rules."""

import pytest

from rules.campaign.plans import made_of
from rules.embeds.plans import list_page, plan_pages
from rules.model.table import Injury, Settings
from tests.rules.embeds.states import with_fighter
from tests.support.game import Game, quad
from tests.support.maps import field, on_map


def text(encounter, settings=None, injuries=()):
    return plan_pages(made_of("Raid", encounter.fight, settings or Settings(), injuries))[0].description


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        (Settings(autopilot=True, foe_life="numbers"), "Autopilot on · foe life numbers"),
        (Settings(weekends="America/New_York"), r"Weekends America/New\_York"),
        (Settings(game={"foe_hp": "rolled"}), "Foe hp rolled"),
    ],
)
def test_a_plan_lists_the_settings_that_are_not_the_usual_ones(settings, saying):
    assert text(Game("5e").encounter, settings).splitlines() == [
        "Nobody is in it. Add foes with `/plan add`.",
        "",
        saying,
    ]


def test_a_plan_names_its_distance_map_and_injury_table():
    assert text(Game("quad", distance=60).encounter).endswith("\nFoes start 60 ft away")
    table = (Injury(low=1, high=100, result="Rib"),)
    assert text(on_map(field(6, 4)).encounter, injuries=table).endswith("\nA map of 6 by 4 · an injury table")


@pytest.mark.parametrize(
    ("changes", "notes"),
    [
        ({}, "20 LP"),
        ({"life": 7}, "7/20 LP"),
        ({"side": "wolves", "hidden": True}, "20 LP · with wolves · hidden"),
        ({"initiative": 0, "pack": 0, "fixed": True}, "20 LP · initiative 0 · together · fixed"),
        ({"position": 15}, "20 LP · at 15 ft"),
    ],
)
def test_a_planned_foe_is_noted_only_for_what_is_unusual(changes, notes):
    encounter = with_fighter(Game("quad").add(quad("Orc"), initiative=None).encounter, "Orc", **changes)
    assert text(encounter) == f"**Orc**\n\u2003\u2003*Orc · {notes}*"


def test_on_a_map_a_planned_foe_has_a_square_in_place_of_a_position():
    encounter = with_fighter(on_map(field()).add(quad("Orc"), square="C2").encounter, "Orc", position=15)
    assert "**Orc at C2**" in text(encounter) and " ft" not in text(encounter)


def test_an_empty_list_of_plans_says_how_to_make_one():
    assert "/plan add" in list_page([], 0).description
    assert list_page([("Raid", "quad", 1)], 1).description == "**Raid** · quad · 1 fighter"
