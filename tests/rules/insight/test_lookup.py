import pytest

from rules.embeds.insight import rules_card, rules_pages
from rules.games.registry import SYSTEMS
from rules.insight.lookup import BOOKS, Found, rules_about, search, search_in
from tests.support.limits import assert_fits


def test_every_topic_is_found_by_its_label_and_fits_a_card():
    for book in BOOKS.values():
        for topic in book.topics:
            found = search(Found(book, topic).label)
            assert found[0].topic == topic
            assert_fits(rules_card(found))


@pytest.mark.parametrize(
    ("typed", "title", "source"),
    [
        ("spear", "Spear", "Printed in the game"),
        ("TROLL", "Troll", "Printed in the game"),
        ("defence", "Defense", "Printed in the game"),
        ("q7", "Positions and moving", "Our ruling"),
        ("goblin", "Goblin", "Ours, not printed"),
    ],
)
def test_a_topic_says_whether_it_is_printed_or_ours(typed, title, source):
    heading, origin = rules_card(search(typed)).description.split("\n")[:2]
    assert heading.startswith(f"**{title}**")
    assert source in origin


@pytest.mark.parametrize("game", ["quad", "quint"])
def test_the_game_in_play_comes_first(game):
    assert search("surprise", game)[0].book is BOOKS[game]


def test_the_index_credits_the_games_says_what_we_lack_and_lists_every_topic():
    pages = rules_pages()
    text = "".join(page.description for page in pages)
    assert all(words in text for words in ("QUick And Dirty", "We lack its spell sheet"))
    assert all(topic.title in text for book in BOOKS.values() for topic in book.topics)
    for page in pages:
        assert_fits(page)


@pytest.mark.parametrize(
    ("typed", "game", "title"),
    [
        ("bloodied", "quint", "Unhurt, hurt and bloodied"),
        ("DP", "quad", "DP"),
        ("ha", "quint", "HA"),
        ("dm", "quint", "DB and DM"),
        ("CRM", "quad", "CRM and CRV"),
        ("quints", "quint", "Quint"),
        ("death", "quad", "Life, down and dead"),
        ("dying", "quint", "Unconscious and dead"),
        ("movement", "quad", "Positions and moving"),
        ("throwing", "quad", "Thrown weapons"),
        ("retrieve", "quad", "Wield, throw and retrieve"),
        ("flee", "quad", "Leaving"),
        ("edit", "quad", "Editing a sheet"),
        ("armor", "quint", "Armour and damage types"),
        ("tr", "quint", "Troll"),
    ],
)
def test_the_cards_own_words_lead_to_their_topic(typed, game, title):
    assert search(typed, game)[0].topic.title == title


@pytest.mark.parametrize("game", ["quad", "quint"])
def test_each_game_has_casters_on_both_sides_whose_spells_are_shown_as_ours(game):
    for stock in (SYSTEMS[game].foes, SYSTEMS[game].ready_made):
        casters = [sheet for sheet in stock if sheet.spells]
        assert len(casters) >= 2
        for sheet in casters:
            topic = search(sheet.name, game)[0].topic
            assert topic.source == "ours" and all(spell.name in topic.text for spell in sheet.spells)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Troll", "Cave Troll (Quad)"),
        ("Troll (The quint game)", "Troll (The quint game)"),
        ("Sereg Warrior", "Sereg Warrior (The quint game)"),
        ("what is a halberd", "Halberd (Quad)"),
    ],
)
def test_another_games_topic_is_given_only_by_its_label_or_where_this_has_none(typed, label):
    assert search_in(typed, "quad")[0].label == label


def test_a_question_with_no_subject_has_no_rules():
    assert rules_about("what is it", "quad") == []


def test_another_games_monsters_are_found_only_by_naming_that_game():
    def found(typed, playing):
        return "Aboleth" in [found.topic.title for found in search(typed, playing)]

    assert found("Aboleth", "5e") and not found("Aboleth", "quad")
    assert found(f"Aboleth ({BOOKS['5e'].title})", "quad")
