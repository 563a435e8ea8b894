"""Who is sent a DM of their turn, and who is named in a round's roll call."""

import pytest

from rules.embeds import roll_call
from rules.embeds.notices import closed_card, turn_notices
from rules.model.events import Entry, Reminded
from rules.model.table import Clock, Order, Seat
from tests.rules.embeds.states import with_fight, with_fighter, with_table
from tests.support.game import ANN, BEA, GM, STRANGER, skirmish

FIGHT = with_table(skirmish().set(deadline=100).begin().encounter, clock=Clock(turn=5, started=20))
DECLARING = with_table(skirmish(pace="declared").begin().encounter, clock=Clock(turn=5))
PASS = Order(action="pass")


def notices(encounter, number=5, pings=(ANN, BEA, GM), events=()):
    cards = turn_notices(encounter, Entry(number=number, at=0, user=None, events=events, pings=pings), 1_000)
    return {user: card.content.partition(", due")[0] for user, card in cards.items()}


@pytest.mark.parametrize(
    ("number", "reminds", "opening"),
    [(5, False, "▶️ Your turn:"), (6, False, None), (6, True, "⏰ Time is running out:"), (4, True, None)],
)
def test_a_dm_goes_at_the_start_of_the_present_turn_and_at_its_reminder(number, reminds, opening):
    sent = notices(FIGHT, number, events=(Reminded(),) * reminds)
    assert sent == ({ANN: f"{opening} **Aria** is up"} if opening else {})


def test_a_dm_gives_the_deadline_or_else_what_it_will_be():
    entry = Entry(number=5, at=0, user=None, events=(), pings=(ANN,))
    assert "<t:120:R>" in turn_notices(FIGHT, entry, 1_000)[ANN].content
    assert "<t:1100:R>" in turn_notices(with_table(FIGHT, clock=Clock(turn=5)), entry, 1_000)[ANN].content
    assert not notices(with_table(FIGHT, clock=None))


def test_a_dm_goes_only_where_the_card_called_and_for_a_hidden_fighter_to_their_player():
    assert notices(DECLARING, pings=(GM,)) == {GM: "▶️ Your turn: **Orc** and **Wolf** are to declare"}
    assert list(notices(with_fighter(FIGHT, "Aria", hidden=True), pings=(GM,))) == [ANN]


def test_a_round_that_stops_at_a_stunt_calls_only_a_gm():
    stopped = with_fight(DECLARING, stunt=1)
    assert notices(stopped) == {GM: "▶️ Your turn: **Aria**'s deed is to be ruled on"}
    assert not notices(stopped, pings=(ANN,))


@pytest.mark.parametrize(("user", "named"), [(GM, True), (BEA, True), (ANN, False), (STRANGER, False)])
def test_closed_dms_are_noted_in_the_channel_only_for_someone_it_knows_of(user, named):
    assert (closed_card(with_fighter(FIGHT, "Aria", hidden=True), user) is not None) == named


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        ({}, ["▫️ Waiting for **Aria**, **Borin** and **the GM**"]),
        ({"queued": {1: PASS, 3: PASS, 4: PASS}}, ["▫️ Waiting for **Borin**", "✔️ Declared: Aria and the GM"]),
        ({"seats": {GM: Seat(away=True), ANN: Seat(away=True)}}, ["▫️ Waiting for **Borin**", "🌙 Away: Aria"]),
        (
            {"seats": {ANN: Seat(away=True)}, "queued": {1: PASS}},
            ["▫️ Waiting for **Borin** and **the GM**", "✔️ Declared: Aria"],
        ),
    ],
)
def test_the_roll_call_puts_each_person_in_one_group(table, lines):
    assert roll_call.lines(with_table(DECLARING, **table))[1:] == lines


def test_the_roll_call_names_no_hidden_fighter():
    hidden = with_fighter(DECLARING, "Aria", hidden=True)
    assert "Aria" not in "".join(roll_call.lines(hidden) + roll_call.lines(with_fight(hidden, stunt=1)))
    assert roll_call.lines(with_fight(DECLARING, stunt=1))[0].endswith("on what **Aria** did, and then tap Carry on")
