"""What the approved cards do not reach: arithmetic, colours, and events that differ in two things at once."""

import pytest

from rules.dice import Part
from rules.dice.rolling import Result
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.map_events import Walked
from rules.model.party_events import Brought, Health
from rules.model.reaction_events import MadeReady
from rules.wording import word
from rules.wording.prose import quoted
from rules.wording.rounds import intention
from rules.wording.terms import arithmetic
from rules.wording.text import BLUE, working
from tests.support.game import skirmish

QUINT = SYSTEMS["quint"]
FIGHTER = skirmish()["Aria"]
ARIA, ORC = ev.Who(FIGHTER.id, "Aria"), ev.Who(9, "Orc")
HURT = ev.Vitals(condition="hurt", life=20, max_life=30)


def test_working_shows_each_terms_sign():
    assert working([Part("", -1), Part("a", 0), Part("b", -2)]) == "−1 + 0 (a) − 2 (b)"
    assert working([]) == "0"


@pytest.mark.parametrize(
    ("values", "value", "told"),
    [([4], 4, "4"), ([-1], 0, "−1 = −1, so **0**"), ([4, 0], 4, "4 + 0 = **4**"), ([1, -3], 0, "1 − 3 = −2, so **0**")],
)
def test_a_sum_gives_its_total_unless_that_is_its_only_term(values, value, told):
    parts = tuple(Part("", number) for number in values)
    assert arithmetic(ev.Sum(label="Damage", parts=parts, value=value)) == f"**Damage** {told}"


@pytest.mark.parametrize(
    ("how", "cause", "text", "colour"),
    [
        ("set", None, "Aria is at 20/30 DP", BLUE),
        ("set", "Aid", "Aria is at 20/30 DP, from Aid", None),
        ("attack", None, "Aria is at 20/30 DP", None),
        ("attack", "Aid", "Aria is at 20/30 DP", None),
    ],
)
def test_only_life_that_was_set_by_hand_may_head_a_card(how, cause, text, colour):
    line = word(ev.LifeChanged(who=ARIA, how=how, vitals=HURT, cause=cause), QUINT)
    assert (line.text, line.colour) == (text, colour)


@pytest.mark.parametrize(("labels", "shown"), [([""], False), (["d6"], True), (["", "DB"], True)])
def test_a_bare_amount_has_no_arithmetic(labels, shown):
    work = ev.Sum(label="Damage", parts=tuple(Part(label, 1) for label in labels), value=len(labels))
    assert bool(word(ev.LifeChanged(who=ARIA, how="damage", vitals=HURT, working=work), QUINT).rolls) == shown


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (
            ev.Attacked(who=ARIA, target=ORC, weapon="Axe", outcome="hit", working=()),
            "Aria hits Orc, but does no damage",
        ),
        (ev.Attacked(who=ARIA, target=ORC, weapon="Axe", outcome="miss", working=()), "Aria misses Orc"),
        (ev.SettingChanged(setting="weekends", value="off"), "The clock now runs through weekends"),
        (ev.SettingChanged(setting="weekends", value="UTC"), "The clock now rests at weekends, in UTC"),
        (
            MadeReady(who=ARIA, deed=None, spell=False, when="casts", target=None),
            "Aria readies an attack, for when an enemy casts",
        ),
    ],
)
def test_an_events_words(event, text):
    assert word(event, QUINT).text == text


@pytest.mark.parametrize(
    ("player", "after", "mention"), [(0, ("Aria is now an NPC",), ""), (7, (), "<@7> now plays Aria.")]
)
def test_a_new_player_is_mentioned_outside_the_card(player, after, mention):
    line = word(ev.Corrected(who=ARIA, what="player", value=player), QUINT)
    assert (line.after, line.mention) == (after, mention)


@pytest.mark.parametrize(("how", "state"), [("brought", "20/30 DP · with a newer sheet"), ("refreshed", "20/30 DP")])
def test_a_new_sheet_is_told_of_once(how, state):
    health = Health(name="Aria", player=None, vitals=HURT)
    assert word(Brought(who=ARIA, how=how, side="party", health=health, new_sheet=True), QUINT).after == (state,)


def test_a_gap_between_paragraphs_stays_inside_the_quotation():
    assert quoted("One\n\nTwo") == ["> One", "> \u200b", "> Two"]


STEP = Walked(who=ARIA, start="A1", end="B1", feet=5)
PASS = ev.Passed(who=ARIA)


@pytest.mark.parametrize(
    ("events", "rolled", "told"),
    [
        ([ev.Passed(who=ORC)], False, "Aria tries their deed"),
        ([ev.Revealed(who=ARIA)], False, "Aria tries their deed"),
        ([PASS], False, "Aria passes"),
        ([PASS], True, "Aria tries their deed"),
        ([PASS, STEP], True, "Aria moves to B1"),
        (
            [STEP, ev.Attacked(who=ARIA, target=ORC, weapon="unarmed", outcome="hit", damage=9, working=())],
            True,
            "Aria attacks Orc unarmed",
        ),
        (
            [ev.Said(who=ARIA, words="Leaps"), ev.Acted(who=ARIA, what="")],
            True,
            "Aria acts, and the GM rules on it: Leaps",
        ),
    ],
)
def test_a_declaration_is_read_back_without_what_its_rehearsals_dice_decided(events, rolled, told):
    assert intention(QUINT, FIGHTER, "deed", [], events, rolled) == told


@pytest.mark.parametrize(
    ("mark", "how"),
    [
        ((Part("", 10),), "12 (d20)"),
        ((Part("d20", 10),), "12 (d20) against 10 (d20)"),
        ((Part("", 8), Part("", 2)), "12 (d20) against 8 + 2"),
    ],
)
def test_a_mark_shows_its_working_unless_it_is_a_bare_number(mark, how):
    tested = ev.Tested(label="Attack", result=Result((Part("d20", 12),), ">=", mark))
    assert arithmetic(tested).endswith(f"*{how}*")
