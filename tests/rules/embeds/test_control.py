import pytest

from rules.core.system import Offer
from rules.embeds.cards import Card
from rules.embeds.control import Control, in_rows, menu_of, unfolded, with_extras
from tests.support.limits import as_sent

MENU = Control("Move…", "walk", options=(("a", "a", "a"),))
EXTRAS = [Control("Undo", "undo"), Control("Next page", "page")]


@pytest.mark.parametrize(
    ("buttons", "kept", "widths"), [(7, 7, [5, 2, 1, 1, 2]), (11, 11, [5, 5, 3, 1, 1]), (15, 13, [5, 5, 5, 1, 1])]
)
def test_extra_buttons_always_find_room_within_five_rows(buttons, kept, widths):
    own = [Control(str(number), "engage") for number in range(buttons)]
    rows = with_extras([*in_rows(own), [MENU], [MENU]], EXTRAS)
    assert list(map(len, rows)) == widths
    assert [control for row in rows for control in row if not control.options] == own[:kept] + EXTRAS


def test_long_words_are_cut_to_what_discord_takes_as_they_are_sent():
    long = "x" * 200
    rows = [[Control(long, "pass")], [Control(long, "walk", options=((long, "a", long),))]]
    [button], [menu] = (row["components"] for row in as_sent(Card(content="?", controls=rows))["components"])
    [option] = menu["options"]
    words = button["label"], menu["placeholder"], option["label"], option["description"]
    assert list(map(len, words)) == [80, 150, 100, 100]


def test_a_button_that_is_folded_into_a_menu_keeps_its_verb_and_no_other_menus_value_is_read_so():
    menu = menu_of("Move…", "walk", [Offer("Dash", "", "dash"), Offer("To B2", "", "walk", "B2")])
    assert [unfolded("walk", value) for _, value, _ in menu.options] == [("dash", ""), ("walk", "B2")]
    assert unfolded("spell", "!Zap it") == ("spell", "!Zap it")
