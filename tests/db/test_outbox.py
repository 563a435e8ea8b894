"""Who may send a log entry's card, and which deliveries have yet to be saved."""

import pytest

from db.outbox import Outbox
from rules.model.events import Entry
from tests.support.game import skirmish

BEGUN = skirmish().begin()


def owing(*entries):
    return BEGUN.encounter.but(table=BEGUN.table.but(outbox=entries))


FIGHT = owing(7, 8)


@pytest.mark.parametrize(("delivered_at", "free"), [(None, True), (0, False)])
def test_an_entry_has_one_sender_and_another_only_if_that_one_fails(delivered_at, free):
    outbox = Outbox()
    assert [outbox.claim(FIGHT, entry) for entry in (7, 7, 8)] == [True, False, True]
    outbox.report(FIGHT, 7, delivered_at)
    assert outbox.claim(FIGHT, 7) == free


def test_a_channel_is_settled_once_all_that_it_is_sending_has_been_reported():
    outbox = Outbox()
    for entry in (7, 8):
        outbox.claim(FIGHT, entry)
    outbox.report(FIGHT, 7, 0)
    assert (outbox.settled(FIGHT.key), outbox.settled_channels()) == (False, [])
    outbox.report(FIGHT, 8, None)
    assert (outbox.settled(FIGHT.key), outbox.settled_channels()) == (True, [FIGHT.key])
    assert outbox.applied_to(FIGHT).table.outbox == (8,)


@pytest.mark.parametrize(("saved", "remembered"), [(FIGHT, True), (owing(8), False), (FIGHT.but(id=99), False)])
def test_a_delivery_is_remembered_until_it_is_saved_or_its_fight_is_replaced(saved, remembered):
    outbox = Outbox()
    outbox.report(FIGHT, 7, 0)
    outbox.saved(saved, None)
    assert outbox.settled(FIGHT.key) == remembered


@pytest.mark.parametrize(("entry", "sending"), [(BEGUN.log[-1], 1), (Entry(number=9, at=0, user=None, events=()), 0)])
def test_only_a_public_entry_is_claimed_as_it_is_saved(entry, sending):
    outbox = Outbox()
    outbox.saved(FIGHT, entry)
    assert outbox.channels_sending == sending
