"""A fighter's line in the tracker, the status and the party, and the list of past fights."""

import pytest

from rules.core.view import view
from rules.embeds import party, status
from rules.model.events import Vitals
from rules.model.fight import Effect
from rules.model.readied import Readied
from rules.model.table import Injury, Seat
from rules.wording.text import BLUE, GREY
from tests.rules.embeds.states import named, with_fight, with_fighter, with_table
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, Game, any_game, quad
from tests.support.maps import on_map

FIGHT = Game("any").add(any_game("Aria"), ANN).add(any_game("Borin"), BEA).add(any_game("Orc")).begin().encounter
WON = with_fighter(FIGHT, "Orc", status="dead")


def line(encounter, name="Aria", viewer=GM, detailed=False):
    seen = view(encounter, viewer)
    return status.fighter_line(encounter, seen, named(seen, name), detailed)


def notes(*arguments, **options):
    return line(*arguments, **options).partition("\u2003\u2003")[2].strip("*")


@pytest.mark.parametrize(
    ("condition", "life", "full"),
    [("unhurt", 60, 6), ("hurt", 59, 5), ("bloodied", 1, 1), ("down", 0, 0), ("hurt", None, 4), ("dead", None, 0)],
)
def test_a_life_bar_is_full_only_unhurt_and_empty_only_at_no_life(condition, life, full):
    assert status.life_bar(Vitals(condition=condition, life=life, max_life=60)) == "▰" * full + "▱" * (6 - full)


@pytest.mark.parametrize(
    ("encounter", "mark"),
    [
        (FIGHT, "🔸"),
        (WON, "▫️"),
        (with_fighter(FIGHT, "Aria", late=True), "⏳"),
        (with_fighter(FIGHT, "Aria", status="fled"), "🏳️"),
    ],
)
def test_a_line_is_marked_with_its_fate_or_else_its_turn_while_there_is_a_fight(encounter, mark):
    assert line(encounter).startswith(mark)


@pytest.mark.parametrize(
    ("changes", "noted"),
    [
        ({}, ""),
        ({"hidden": True}, "hidden"),
        ({"side": "wolves"}, "wolves"),
        ({"turn": "held", "held_place": (1,)}, "holding"),
        ({"turn": "held"}, ""),
        ({"late": True}, "acts from Round 2"),
        ({"late": True, "status": "down"}, ""),
        ({"protecting": 2}, "protects Borin"),
        ({"protecting": 99}, ""),
        ({"readied": Readied(when="attacks")}, "Ready"),
        ({"effects": (Effect(name="Dazed", rounds=2), Effect(name="Cursed"))}, "Dazed (2) · Cursed"),
    ],
)
def test_the_tracker_notes_only_what_is_unusual(changes, noted):
    assert notes(with_fighter(FIGHT, "Aria", **changes)) == noted


def test_a_late_arrival_is_promised_no_turn_once_the_fight_is_won():
    assert notes(with_fighter(WON, "Aria", late=True)) == ""


def test_only_the_fighter_of_someone_who_is_away_is_marked_so():
    away = with_table(FIGHT, seats={ANN: Seat(away=True), GM: Seat(away=True)})
    assert [notes(away, name) for name in ("Aria", "Borin", "Orc")] == ["away", "", ""]


@pytest.mark.parametrize(
    ("readied", "words"),
    [
        (Readied(when="attacks", target=3), "Ready: an attack, when Orc attacks"),
        (Readied(when="casts", spell="Zap"), "Ready: Zap, when an enemy casts"),
        (Readied(when="the door opens"), "Ready: an attack, when the door opens"),
    ],
)
def test_the_status_says_what_is_readied_and_for_what(readied, words):
    assert notes(with_fighter(FIGHT, "Aria", readied=readied), detailed=True).endswith(words)


def test_a_place_is_given_on_a_map_or_on_a_line_where_anyone_is_apart():
    mapped = on_map("o...").add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="C1").encounter
    assert [notes(mapped, name).split(" · ")[0] for name in ("Aria", "Orc")] == ["at A1, in cover", "at C1"]
    assert "at " not in notes(with_fighter(mapped, "Aria", status="fled", position=5))
    together = Game("quad").add(quad("Aria"), ANN).add(quad("Orc")).encounter
    assert "at " not in notes(together) and "at 0 ft" in notes(with_fighter(together, "Orc", position=5))
    assert notes(with_fighter(FIGHT, "Orc", position=5)) == ""


def test_spell_slots_are_shown_only_to_their_player_and_the_gm():
    fight = Fight(hero(spells=["Bless"]), "Goblin").encounter
    assert ["lots" in notes(fight, "Brenna", viewer, True) for viewer in (ANN, GM, BEA)] == [True, True, False]


def test_the_marks_of_turns_are_explained_only_while_someone_is_up():
    footers = [status.tracker(e, 0)[0].footer.text for e in (FIGHT, WON, Game("any").encounter)]
    assert list(map(bool, footers)) == [True, False, False]
    assert status.tracker(Game("any").encounter, 0)[0].description == "Not begun yet.\n\nNobody has joined."


def test_a_fight_with_no_gm_left_says_so():
    assert status.people(with_table(FIGHT, gms=()), view(FIGHT)) == f"-# GM: nobody · Aria: <@{ANN}> · Borin: <@{BEA}>"


def test_an_injury_table_is_listed_with_its_types_in_words():
    rows = (Injury(low=1, high=20, result="Rib", damage_type="C"), Injury(low=21, high=100, result="Scar"))
    blank = Game("quint").encounter
    assert (
        status.injury_pages(with_table(blank, injuries=rows))[0].description == "`01–20` Rib (crushing)\n`21–100` Scar"
    )
    assert status.injury_pages(blank)[0].description.startswith("No table")


@pytest.mark.parametrize(
    ("encounter", "outcome"),
    [
        (FIGHT, "still open"),
        (with_fight(FIGHT, phase="ended", round=0), "ended before it began"),
        (with_fight(FIGHT, phase="ended", round=0, ambushers="foes", fought=None), "ended after 0 rounds"),
        (with_fight(FIGHT, phase="ended", round=3, fought=None), "ended after 3 rounds"),
        (with_fight(WON, phase="ended", round=3, fought=2), "victory for the party, in 2 rounds"),
    ],
)
def test_a_past_fight_says_how_it_ended(encounter, outcome):
    [[menu]] = party.history_menu([(encounter, 0)], [])
    assert menu.options[0][2] == f"01 Jan 00:00 UTC · {outcome}"


def test_history_links_only_to_a_fight_that_was_held_elsewhere():
    pages = [party.history_page([(FIGHT, 0)], channel, GM, "").description for channel in (FIGHT.channel, 77)]
    assert ["https" in page for page in pages] == [False, True] and pages[0].endswith("*Aria and Borin against Orc*")
    assert party.history_page([], 77, GM, "").description == "No fight has been held here yet."
    assert party.history_menu([], []) == []


def test_the_party_shows_an_npcs_uses_only_to_the_gm():
    kept = with_fighter(
        Fight(hero(spells=["Bless"]), hero("Mule", ["Bless"]), begin=False).encounter, "Mule", player=None, side="mules"
    )
    texts = [party.party_pages(kept, view(kept, viewer), None)[0].description for viewer in (GM, BEA)]
    assert [text.count("Uses left: Bless 9") for text in texts] == [2, 1]
    assert (
        texts[0].count("NPC") == texts[0].count("with ") == 1
        and "NPC · with mules" in texts[0]
        and "hidden" not in texts[0]
    )
    empty = Game("any").encounter
    assert party.party_pages(empty, view(empty), None)[0].description == "Nobody is in it."


def test_a_small_fights_tracker_is_one_page_and_goes_grey_at_the_end():
    page, more = status.tracker(FIGHT, 0)
    assert (page.colour.value, more) == (BLUE, False)
    assert status.tracker(with_fight(FIGHT, phase="ended"), 0)[0].colour.value == GREY


def test_a_member_is_shown_as_they_are_in_this_fight_and_a_namesake_who_was_not_brought_is_not():
    fighting = with_fighter(with_fighter(FIGHT, "Aria", member=1, life=7), "Borin", life=8)
    text = party.party_pages(FIGHT, view(FIGHT, GM), fighting)[0].description
    assert "7/30" in text and "8/30" not in text and text.count("In this fight") == 1
