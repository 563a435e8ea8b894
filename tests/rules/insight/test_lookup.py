import pytest

from rules.embeds.insight import rules_card, rules_index
from rules.insight.lookup import BOOKS, Found, search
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


def test_the_index_credits_the_games_and_says_what_we_lack():
    assert all(words in rules_index().description for words in ("QUick And Dirty", "We lack its spell sheet"))
