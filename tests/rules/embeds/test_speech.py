import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.deeds import Attack
from rules.actions.orders import GiveOrder
from rules.actions.speaking import Speak
from rules.core.view import view
from rules.embeds.cards import result_card
from rules.embeds.posts import is_speech
from rules.embeds.speech import in_order, in_parts
from rules.embeds.story import log_section, recap
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Order
from rules.wording.prose import quoted
from tests.rules.embeds.happenings import ARIA, blow, damage, passes, says, wound
from tests.support.game import ANN, BEA, Game, skirmish, statblock
from tests.support.limits import assert_fits

FIGHT = skirmish(name="The Ford").encounter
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


@given(st.lists(st.sampled_from(MARKUP), max_size=25).map("".join).filter(str.strip))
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


def test_prose_and_results_run_in_the_order_that_they_happened():
    game = skirmish().begin()
    game.do(GiveOrder(order=Order(action="pass", say="I wait.")), BEA)
    game.do(GiveOrder(order=Order(action="pass", say="So do I."), by="Orc"))
    embeds = result_card(game.encounter, game.do(Attack(target="Orc", say="Die!"), ANN, dice=[99]), 0).embeds
    told = ["Die!", "Aria misses Orc", "I wait.", "Borin passes", "So do I.", "Orc passes"]
    assert all(text in f"{embed.title} {embed.description}" for text, embed in zip(told, embeds, strict=True))
    assert "**Aria** is up" in embeds[-1].description


def test_long_results_between_long_speeches_fit_and_lose_no_prose():
    game = Game("quint").add(statblock("Aria", dp=900), ANN)
    for number in range(80):
        game.add(statblock(f"Orc of the far northern hills {number}"))
        if number % 20 == 10:
            order = Order(action="pass", say=f"Cry {number}" + "!" * 490)
            game.do(GiveOrder(order=order, by=f"Orc of the far northern hills {number}"))
    game.set(autopilot=True).begin()
    card = result_card(game.encounter, game.do(Attack(target="Orc of the far northern hills 79"), ANN), 0)
    assert_fits(card, game.encounter)
    assert [embed.description[2:8] for embed in card.embeds[1::2]] == ["Cry 10", "Cry 30", "Cry 50", "Cry 70"]
    assert "Read it all" in [control.label for row in card.controls for control in row]


def test_dice_in_a_spoiler_stay_in_one_on_the_card_in_the_recap_and_in_the_log():
    game = skirmish().begin()
    entry = game.do(Speak(words="[[d100]] ||a\n*[[d100]] [[d100 theft]]*||"), ANN, dice=[41, 52, 63])
    [embed], seen, system = result_card(game.encounter, entry, 0).embeds, view(game.encounter), SYSTEMS["quint"]
    card = "\n".join([embed.description, *(f"{field.name}\n{field.value}" for field in embed.fields)])
    for text in (card, *recap([entry], seen, system), log_section(entry, seen, system, False)):
        in_the_open = re.sub(r"\|\|.+?\|\|", "", text)
        assert "41" in in_the_open
        assert all(secret in text and secret not in in_the_open for secret in ("52", "63", "theft"))


def test_a_servers_emoji_is_drawn_on_a_card_and_named_in_the_log():
    game, emoji = skirmish().begin(), "<a:_big_grin_:216154654256398347>"
    entry = game.do(Speak(words=f"{emoji} _ha {emoji}_"), ANN)
    assert result_card(game.encounter, entry, 0).embed.description == f"> {emoji} *ha {emoji}*"
    assert "> :_big_grin_: *ha" in log_section(entry, view(game.encounter), SYSTEMS["quint"], False)


def prose(size):
    """In short lines, so that it can be cut almost anywhere."""
    return says("\n".join(["x" * 97] * (size // 100)))


def results(size):
    return [passes("x" * 92, automatic="declared")] * (size // 100)


@pytest.mark.parametrize(
    ("events", "foot"),
    [
        (results(6_000), 1_000),
        ([prose(2_000), *results(6_000)], 1_000),
        ([prose(4_000), *results(6_000)], 2_000),
        ([prose(2_000), prose(2_000), prose(2_000), *results(1_000)], 0),
        ([ev.Left(who=ev.Who(3, "x" * 240), how="fled"), *results(2_000), says()] * 4, 0),
        ([*results(1_000), says()] * 3 + results(9_000), 0),
    ],
)
def test_prose_results_titles_and_the_foot_share_the_room_of_one_message(events, foot):
    telling = in_order(FIGHT, events, "f" * foot)
    assert sum(map(len, telling.embeds)) <= 5_700 and all(len(e.description) <= 4_096 for e in telling.embeds)
    assert telling.cut_short and telling.embeds[-1].description.endswith("f" * foot)


def test_a_speech_that_is_cut_short_says_so_and_leaves_room_for_the_results():
    telling = in_order(FIGHT, [prose(4_000), *results(600)], "f" * 2_000)
    speech, rest = telling.embeds
    assert telling.cut_short and speech.description.endswith("tap Read it all.*")
    assert rest.description.count("passes") == 6


@pytest.mark.parametrize(("size", "count", "embeds"), [(100, 4, 4), (100, 5, 4), (2_000, 3, 2), (1_300, 4, 3)])
def test_up_to_four_speeches_have_an_embed_each_while_they_fit_whole(size, count, embeds):
    assert sum(map(is_speech, in_order(FIGHT, [prose(size)] * count).embeds)) == embeds


@pytest.mark.parametrize(("event", "author"), [(ev.Began(), "The Ford"), (passes(), None)])
def test_a_fights_name_is_on_its_first_and_last_cards_and_not_on_each_turns(event, author):
    assert in_order(FIGHT, [event]).embeds[0].author.name == author


@pytest.mark.parametrize(
    ("events", "sizes"),
    [
        ([says(), passes()] * 4, [8]),
        ([says(), passes()] * 9, [8, 8, 2]),
        ([prose(2_000), passes()] * 3, [4, 2]),
        (results(6_000), [29, 29, 2]),
        ([prose(2_000), *results(2_500)], [23, 3]),
        ([prose(2_000), *results(1_500), prose(1_000), passes()], [16, 2]),
    ],
    ids=["four speakers", "nine", "long prose", "long results", "results after prose", "prose after results"],
)
def test_a_rounds_story_is_parted_into_messages_that_each_fit_whole(events, sizes):
    parts = in_parts(FIGHT, events)
    assert list(map(len, parts)) == sizes and not any(in_order(FIGHT, part).cut_short for part in parts)


@pytest.mark.parametrize(
    "turn",
    [
        [blow(), wound()],
        [blow(), damage()],
        [says(), blow(), wound()],
        [says(), ev.Revealed(who=ARIA), blow(), wound()],
    ],
)
def test_no_deed_is_parted_from_its_prose_or_from_what_came_of_it(turn):
    """Wherever in the turn the message fills up."""
    for spare in range(1, 150, 8):
        earlier = [*results(2_700), passes("x" * (192 - spare))]
        assert in_parts(FIGHT, [*earlier, *turn])[-1][-len(turn) :] == turn


def test_a_speechs_rolls_take_their_room_from_its_words():
    rolled = skirmish().begin().do(Speak(words="[[20d6]]" * 5), ANN).events[0]
    speech = in_order(FIGHT, [prose(4_000).but(rolls=rolled.rolls)], "f" * 2_000).embeds[0]
    assert len(speech.fields) == 5 and 2_600 < len(speech) <= 5_500 - 2_000 - 700
