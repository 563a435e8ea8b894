"""The columns and rows by which a saved encounter is found again."""

import pytest
from sqlalchemy import select

from db import saves
from db.keys import number_of
from db.saves import Save, Saver, slot
from db.tables import ENCOUNTERS, LOG, PARTICIPANTS
from rules.limits import UNDO_STEPS
from rules.model.events import Entry
from rules.model.party import Link, PartyDetails, PartyKey
from tests.support.game import ANN, BEA, GM, skirmish

FIGHT, PARENT = skirmish().begin().encounter, 77
PARTY = number_of(PartyKey(PARENT, "quint"))


def following(before, phase=None, **table):
    fight = before.fight.but(phase=phase) if phase else before.fight
    return before.but(version=before.version + 1, fight=fight, table=before.table.but(**table))


async def stored(database, *columns):
    return [tuple(row) for row in await database.rows(select(*columns).order_by(*columns))]


def test_the_ring_has_a_slot_for_each_step_that_can_be_undone_and_for_the_state_before_them():
    assert len({slot(step) for step in range(3 * UNDO_STEPS)}) == UNDO_STEPS + 1


async def test_a_fight_is_listed_in_its_parent_unless_private_and_holds_the_party_unless_a_guest(database):
    saver, before = Saver(database), None
    for link, found in [
        (None, (None, None)),
        (Link(home=PARENT), (PARENT, PARTY)),
        (Link(home=PARENT, private=True), (None, PARTY)),
        (Link(home=PARENT, claim="guest"), (PARENT, None)),
        (Link(home=FIGHT.channel, claim="guest"), (None, None)),
    ]:
        after = following(before or FIGHT, link=link)
        await saver.save(Save(before, after, 0))
        assert await stored(database, ENCOUNTERS.c.listed_in, ENCOUNTERS.c.party_key) == [found]
        before = after


async def test_a_fight_that_ends_lets_go_of_its_party_and_its_people_until_it_is_reopened(database):
    saver, before = Saver(database), following(FIGHT, link=Link(home=PARENT))
    await saver.save(Save(None, before, 0))
    for now, phase, found, people in [
        (10, "ended", (10, None), []),
        (20, "ended", (10, None), []),
        (30, "fighting", (None, PARTY), [(GM,), (ANN,), (BEA,)]),
    ]:
        await saver.save(Save(before, before := following(before, phase), now))
        assert await stored(database, ENCOUNTERS.c.closed_at, ENCOUNTERS.c.party_key) == [found]
        assert await stored(database, PARTICIPANTS.c.user_id) == people


async def test_the_fighters_are_written_only_when_they_have_changed_even_in_a_shared_commit(database):
    saver, one, other = Saver(database), FIGHT, FIGHT.but(id=9, channel=9)
    await saver.save(Save(None, one, 0), Save(None, other, 0))
    sizes = await saver.save(Save(one, following(one, "setup"), 0), Save(other, following(other), 0))
    assert [bool(size) for size in sizes] == [True, False]
    assert await stored(database, ENCOUNTERS.c.id, ENCOUNTERS.c.fight.contains('"setup"')) == [(1, True), (9, False)]


@pytest.mark.parametrize(("camp", "kept"), [(None, [1, 2, 3, 4, 5]), (PartyDetails(home=3, channel=3), [3, 4, 5])])
async def test_only_a_partys_log_loses_its_oldest_entries(database, monkeypatch, camp, kept):
    monkeypatch.setattr(saves, "PARTY_LOG", 2)
    saver, before = Saver(database), None
    for number in range(1, 6):
        after = following(FIGHT, camp=camp).but(version=number)
        await saver.save(Save(before, before := after, 0, Entry(number=number, at=0, user=None, events=())))
    await saver.save(Save(before, following(before), 0))
    assert await stored(database, LOG.c.number) == [(number,) for number in kept]
