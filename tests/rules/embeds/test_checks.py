"""A check's card, as it fills in."""

import pytest

from rules.actions.checks import CallCheck, RollCheck
from rules.actions.gm import Remove
from rules.core.view import view
from rules.embeds.checks import check_pages, own_card
from rules.model.check import CheckRow, RollCall
from rules.model.events import Reminded
from tests.rules.embeds.states import labels
from tests.support.game import ANN, BEA, GM, skirmish


def checked(*faces, **options):
    """Ann rolls the first, and Bea the second."""
    game = skirmish()
    number = game.do(CallCheck(dice="d20 vs 10", **options)).number
    for user, face in zip((ANN, BEA), faces, strict=False):
        game.do(RollCheck(number=number), user, [face])
    return game


def card(game):
    return own_card(game.encounter, game.log[-1].number, view(game.encounter).events(game.log[-1].events))


@pytest.mark.parametrize(
    ("faces", "secret", "buttons"),
    [
        ([], False, ["Roll"]),
        ([3], False, ["Roll"]),
        ([12, 12], False, []),
        ([12, 3], False, ["Those who failed"]),
        ([], True, ["Roll", "See the results"]),
        ([12, 12], True, ["See the results", "Those who failed"]),
    ],
)
def test_a_check_offers_its_roll_until_all_have_and_then_those_who_may_have_failed(faces, secret, buttons):
    assert labels(card(checked(*faces, secret=secret))[1]) == buttons


def test_a_tally_is_so_far_only_while_someone_who_is_there_has_yet_to_roll():
    game = checked(12)
    assert "**1 of 1 succeeded** so far" in card(game)[0].description
    game.do(Remove(target="Borin"))
    text = check_pages(game.encounter, game.fight.checks[0], view(game.encounter))[0].description
    assert "**1 of 1 succeeded**\n" in text and "**Borin** · gone" in text


def test_one_fighters_check_has_no_tally():
    assert "succeeded" not in card(checked(12, who="Aria"))[0].description


def test_only_the_gm_is_shown_a_secret_checks_dice():
    game = checked(secret=True)
    texts = [
        check_pages(game.encounter, game.fight.checks[0], view(game.encounter, v))[0].description for v in (GM, ANN)
    ]
    assert ["d20 vs 10" in text for text in texts] == [True, False]


@pytest.mark.parametrize(("count", "viewer", "working"), [(2, None, True), (40, None, False), (40, GM, True)])
def test_a_crowds_public_card_drops_the_working_to_fit_one_page(count, viewer, working):
    encounter = skirmish().encounter
    rows = (CheckRow(fighter=1, name="Aria", headline="7", working="w" * 99),) * count
    pages = check_pages(encounter, RollCall(number=1, dice="d20", rows=rows), view(encounter, viewer))
    assert ("www" in pages[0].description) == working


def test_a_check_that_came_with_anything_else_or_has_closed_gets_the_usual_card():
    game = checked()
    entry = game.log[-1]
    assert own_card(game.encounter, entry.number, [*entry.events, Reminded()]) is None
    assert own_card(skirmish().encounter, entry.number, entry.events) is None


def test_an_open_check_shows_everyone_its_dice_and_no_tally_before_a_roll():
    text = card(checked())[0].description
    assert "d20 vs 10" in text and "succeeded" not in text
    assert "**" not in card(checked(12, secret=True))[0].description.replace("**Aria**", "").replace("**Borin**", "")
