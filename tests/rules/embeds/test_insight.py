"""The words of odds, forecasts and rolls."""

import pytest

from rules.core.system import Odds
from rules.dice import Part
from rules.dice.notation import parse
from rules.embeds import insight, rolls
from rules.games.registry import SYSTEMS
from rules.insight.chance import Chance
from rules.insight.forecast import Forecast, Risk
from rules.insight.lookup import search_in
from rules.wording.text import GREEN, RED
from tests.support.game import ScriptedDice, skirmish

ANY = SYSTEMS["any"]


def forecast_text(**changes):
    risks = (Risk(name="Aria", falls=5), Risk(name="Borin", falls=10))
    forecast = Forecast(side="party", runs=50, wins=25, stalemates=0, lengths={3: 50}, risks=risks)
    return insight.forecast_card(forecast.but(**changes), ANY).description


def rolled(typed, *faces, reason=None, **values):
    dice = parse(typed, values)
    return rolls.results_card(typed, dice, dice.results(ScriptedDice(*faces)), reason)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(1e-12, "0.0%"), (0.0004, "under 0.1%"), (0.0005, "0.1%"), (0.9995, "over 99.9%"), (1 - 1e-12, "100.0%")],
)
def test_no_possibility_is_rounded_to_nothing_and_no_doubt_to_certainty(chance, shown):
    assert insight.percent(chance) == shown


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({}, "for the party is **50%** (±14 points). Expect about **3 rounds**.\n"),
        ({}, "**Chance to fall:** Borin 20% and Aria 10%."),
        ({"runs": 49}, "the party won **25 of 49**: a rough guide."),
        ({"lengths": {2: 10, 3: 30, 6: 10}}, "**3 rounds**, and usually between 2 and 6."),
        ({"stalemates": 50, "lengths": {}}, "points). 100% were a stalemate, undecided after 100 rounds."),
        ({"unbound": ("Aria",)}, "It has Aria fighting normally"),
    ],
)
def test_a_forecast_claims_no_more_than_its_runs_showed(changes, saying):
    assert saying in forecast_text(**changes)


def test_a_forecast_for_a_side_that_has_all_fallen_lists_no_risks():
    assert forecast_text(risks=()).endswith("**3 rounds**.")


@pytest.mark.parametrize(
    ("odds", "lines"),
    [
        (Odds("way", None, hurt_back=None), ["No attack"]),
        (
            Odds("way", 0, 1.5, 0.1, 0),
            ["Hit **0.0%**", "Expected damage **1.5**", "Drop them **10.0%**", f"{ANY.hurt_back_words} **0.0%**"],
        ),
        (
            Odds("way", None, 0, 0, None, 0, 2, 0.5),
            ["No attack", "…with both attacks **50.0%**", "Injury chance **0.0%**"],
        ),
        (
            Odds("way", None, 0, 0, None, None, 3, 1, "if so"),
            ["No attack", "…with all 3 attacks **100.0%**", "*if so*"],
        ),
    ],
)
def test_odds_give_each_chance_that_applies_even_when_it_is_nil(odds, lines):
    aria, _, orc, _ = skirmish().fight.fighters
    assert insight.odds_card(aria, orc, [odds], ANY).fields[0].value.splitlines() == lines


def test_rules_shows_four_topics_and_names_the_rest():
    found = search_in("attack", "quint")[:5]
    assert "Also see" not in insight.rules_card(found[:4]).description
    assert insight.rules_card(found).description.endswith(f"Also see: {found[4].topic.title}.")


def test_the_first_releases_cards_are_still_made():
    card = insight.roll_card("d6  + 2", (Part("", 4), Part("", 2)), "luck")
    assert (card.title, card.description.splitlines()[0], card.footer.text) == ("🎲 6", "luck", "d6 + 2")
    assert insight.rules_index().title == "Rules"


@pytest.mark.parametrize(
    ("typed", "faces", "title", "colour"),
    [
        ("d20", [3], "🎲 3", GREEN),
        ("d20 vs 10", [3], "🎲 3 · fails by 7", RED),
        ("2x d20", [3, 12], "🎲 3, 12", GREEN),
        ("2x d20 vs 10", [3, 12], "🎲 3, 12 · 1 of 2 succeed", GREEN),
        ("2x d20 vs 10", [3, 4], "🎲 3, 4 · 0 of 2 succeed", RED),
    ],
)
def test_a_roll_is_red_only_if_all_of_it_fails(typed, faces, title, colour):
    card = rolled(typed, *faces)
    assert (card.title, card.colour.value) == (title, colour)


def test_each_of_several_rolls_shows_its_working_unless_it_is_one_bare_die():
    assert "against 10" in rolled("2x d20 vs 10", 3, 12).description.splitlines()[0]
    assert "+ 2" in rolled("2x d20+2", 3, 12).description.splitlines()[0]
    assert rolled("2x d20", 3, 12).description.startswith("**3** · d20\n**12** · d20\n")


@pytest.mark.parametrize(("typed", "hinted"), [("20+5", True), ("7+5", False), ("020+5", False), ("20+dx", False)])
def test_a_sum_that_starts_with_a_dies_sides_is_told_how_to_roll_it(typed, hinted):
    text = rolled(typed, dx=3).description
    assert "No die was rolled" in text and ("as in d20" in text) == hinted


@pytest.mark.parametrize(
    ("typed", "read", "warned"),
    [
        (3, False, False),
        ("7", False, False),
        ("2d6+1", False, False),
        ("4d6kh3", True, False),
        ("2d6>=6", True, True),
        ("5d10 t8", True, False),
    ],
)
def test_a_fighters_dice_are_read_back_only_if_they_are_more_than_a_sum(typed, read, warned):
    card = rolls.readings_card({"damage": typed})
    assert (card is not None, card is not None and "tested by itself" in card.description) == (read, warned)


@pytest.mark.parametrize(
    ("typed", "mean", "success", "lines", "footer"),
    [
        ("d6", -0.001, None, ["Range **1 to 6**", "Mean **0**"], "Exact."),
        (
            "2x d6 vs 7",
            3.5,
            0,
            ["Succeeds **0.0%**", "Range **1 to 6**", "Mean **3.5**"],
            "Exact, for each of the 2 rolls.",
        ),
        ("6d6>=4", -10, 0.5, ["One success or more **50.0%**", "Range **1 to 6**", "Mean **−10**"], "Exact."),
    ],
)
def test_a_chance_card_gives_success_range_and_mean(typed, mean, success, lines, footer):
    card = rolls.chance_card(typed, parse(typed), Chance(1, 6, mean, success, ()))
    assert (card.description.splitlines()[: len(lines)], card.footer.text) == (lines, footer)
