"""Runs of events as text: titles, headings, the recap and the log."""

import re

import pytest

from rules.core.view import view
from rules.embeds.story import log_section, recap, tell
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from tests.rules.embeds.happenings import ARIA, blow, damage, passes, wound
from tests.support.game import ANN, skirmish

QUINT, SEEN = SYSTEMS["quint"], view(skirmish().encounter)
AUTO = {"automatic": "autopilot"}
BACK, NEW_ROUND = ev.SeatChanged(user=ANN, change="back"), ev.RoundBegan(number=2)


def entry(*events, number=1, at=0):
    return ev.Entry(number=number, at=at, user=None, events=events)


def digest(*events):
    return tell(events, QUINT, digest=True)


@pytest.mark.parametrize(
    ("events", "title"),
    [
        ([ev.Revealed(who=ARIA), passes()], "Orc passes"),
        ([passes(**AUTO)], None),
        ([damage(), damage()], None),
        ([passes(), passes("Wolf", **AUTO)], "Orc passes"),
        ([damage(), damage("Poison")], "Aria takes 1"),
        ([BACK], "Back at the table"),
        ([BACK, passes()], "Orc passes"),
        ([BACK, passes(**AUTO), NEW_ROUND], "Back at the table"),
    ],
)
def test_the_title_is_the_one_thing_that_a_person_did(events, title):
    assert tell(events, QUINT, titled=True).title == title


@pytest.mark.parametrize(("size", "is_title"), [(256, True), (257, False)])
def test_a_line_that_is_too_long_for_a_title_stays_in_the_body(size, is_title):
    story = tell([passes("x" * (size - len(" passes")))], QUINT, titled=True)
    assert (bool(story.title), bool(story.blocks)) == (is_title, not is_title)


@pytest.mark.parametrize(("between", "headings"), [(NEW_ROUND, 1), (damage("Poison"), 1), (damage(), 2), (passes(), 2)])
def test_automatic_play_is_headed_again_only_after_a_person_has_done_something(between, headings):
    assert "".join(digest(passes(**AUTO), between, passes(**AUTO)).blocks).count("Autopilot") == headings


@pytest.mark.parametrize(("event", "abridged"), [(blow(**AUTO), True), (passes(**AUTO), False), (blow(), False)])
def test_a_digest_is_abridged_only_if_it_left_out_a_deeds_rolls(event, abridged):
    assert digest(event).abridged == abridged


def test_a_round_with_nobody_to_fight_goes_untold():
    assert [digest(NEW_ROUND.but(quiet=quiet)).blocks for quiet in (False, True)] == [["\n__Quint 2__"], []]


@pytest.mark.parametrize(
    ("outcome", "condition", "count"), [("hit", "hurt", 1), ("hit", "down", 2), ("countered", "hurt", 2)]
)
def test_blows_share_no_line_across_a_fall_or_if_they_were_countered(outcome, condition, count):
    _, *lines = digest(*[blow(outcome=outcome, **AUTO), wound(condition, **AUTO)] * 2).blocks
    assert len(lines) == count


def test_a_wound_that_follows_no_blow_has_a_line_of_its_own():
    assert digest(passes(**AUTO), wound(**AUTO)).blocks[1:] == ["Orc passes", "Aria is at 9/30 DP"]
    assert digest(wound(**AUTO), blow(**AUTO), wound(**AUTO)).blocks[1] == "Aria is at 9/30 DP"


def test_a_recap_gives_one_time_for_each_half_hour_of_play():
    entries = [entry(passes(), number=n, at=at) for n, at in enumerate((5_000, 6_799, 6_800, 6_900), 1)]
    assert re.findall(r"<t:(\d+)", "".join(recap(reversed(entries), SEEN, QUINT))) == ["5000", "6800"]


@pytest.mark.parametrize("undone", [False, True])
def test_a_round_heads_a_part_of_the_log_unless_it_was_undone(undone):
    assert ("## Quint 2" in log_section(entry(passes(), NEW_ROUND), SEEN, QUINT, undone)) != undone
