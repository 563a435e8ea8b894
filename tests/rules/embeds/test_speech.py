import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.deeds import Attack
from rules.actions.orders import GiveOrder
from rules.embeds.cards import result_card
from rules.model.table import Order
from rules.wording.prose import quoted
from tests.support.game import ANN, Game, skirmish, statblock
from tests.support.limits import assert_fits

MARKUP = [
    "*",
    "**",
    "_",
    "||",
    "|",
    "\\",
    "\n",
    " ",
    "a",
    "# ",
    "-# ",
    ">",
    "`",
    "~~",
    "<@1>",
    "@here",
    "[a](http://b)",
]


@given(st.lists(st.sampled_from(MARKUP), max_size=25).map("".join))
def test_every_line_is_quoted_and_only_its_three_styles_are_live(words):
    for line in quoted(words):
        live = re.sub(r"\\.", "x", line.removeprefix("> "))
        assert line.startswith("> ") and not re.search(r"[\n_`~<@\[\]\\]|://|^\s*[#>-]", live)
        assert live.count("*") % 2 == 0 and live.count("|") % 4 == 0


@pytest.mark.parametrize(
    "words",
    ["<" * 2_000, "🎲" * 2_000, "||***" + "~~~ " * 7 + "~\n~~~~~~~ ~~~~~~~~~~~~~~~~ ~~~~" * 59 + "***||"],
    ids=list("abc"),
)
def test_the_longest_prose_fits_a_card_with_its_arithmetic(words):
    game = skirmish().begin()
    entry = game.do(Attack(target="Orc", say=("[[6x16d1000!]]" * 5 + words)[:2_000]), ANN)
    card = result_card(game.encounter, entry, 0)
    assert_fits(card, game.encounter)
    assert len(card.prose[0].fields) == 5 and "To hit" in card.embed.description


def test_a_crowd_of_speakers_fits_and_none_is_lost():
    game = Game("quint").add(statblock("Aria"), ANN)
    for number in range(6):
        game.add(statblock(f"Orc {number}"))
        game.do(GiveOrder(order=Order(action="pass", say=f"Cry {number}" + "!" * 490), by=f"Orc {number}"))
    card = result_card(game.begin().encounter, game.do(Attack(target="Orc 0"), ANN), 0)
    assert_fits(card, game.encounter)
    assert re.findall(r"Cry (\d)", "".join(embed.description for embed in card.embeds)) == list("012345")
