"""The notifier by itself, with a stand-in for Discord and for each store."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from cogs.jobs import notifier
from cogs.ui.messages import DMS_CLOSED, UNKNOWN_CHANNEL
from db.errors import Unavailable
from rules.model.events import Entry
from rules.model.table import Clock
from tests.cogs.stand_ins import failure
from tests.rules.embeds.states import with_fighter, with_table
from tests.support.game import ANN, BEA, GM, skirmish

TURN = 5
FIGHT = with_table(skirmish(pace="post").begin().encounter, clock=Clock(turn=TURN))


class Office:
    """Ann and Bea are up, and each has a DM channel with their own id."""

    def __init__(self, *failures):
        self.tried, self._failures = [], list(failures)
        self.encounters, self.notices = AsyncMock(now=lambda: 0), AsyncMock()
        self.encounters.find.return_value = FIGHT
        self.encounters.records.entry.return_value = Entry(number=TURN, at=0, user=None, events=(), pings=(ANN, BEA))
        self.notices.wanted.return_value = {ANN: ANN, BEA: BEA}
        client = Mock(get_partial_messageable=lambda id_, **_: SimpleNamespace(send=lambda **_: self._send(id_)))
        self.notifier = notifier.Notifier(client, self.encounters, self.notices, AsyncMock())

    async def _send(self, channel):
        self.tried.append(channel)
        if channel == ANN and self._failures:
            raise self._failures.pop()

    async def shown(self):
        self.encounters.on_shown(FIGHT, TURN)
        for _ in range(20):
            await asyncio.sleep(0)
        return self.tried


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    monkeypatch.setattr(notifier, "RETRY_SECONDS", (0, 0))


@pytest.mark.parametrize(("now", "told"), [(FIGHT, [ANN, BEA]), (None, []), (FIGHT.but(id=FIGHT.id + 1), [])])
async def test_no_dm_goes_for_a_fight_that_has_since_gone_or_been_replaced(now, told, caplog):
    office = Office()
    office.encounters.find.return_value = now
    assert await office.shown() == told and not caplog.records


@pytest.mark.parametrize(("failures", "again"), [(1, 1), (9, 2)])
async def test_only_the_dm_that_failed_is_tried_again_and_only_so_often(failures, again, caplog):
    assert await Office(*[failure(503)] * failures).shown() == [ANN, BEA, *[ANN] * again]
    assert {record.levelname for record in caplog.records} == {"WARNING"}


async def test_a_dm_channel_that_has_gone_is_forgotten():
    office = Office(failure(404, UNKNOWN_CHANNEL))
    assert await office.shown() == [ANN, BEA, ANN]
    office.notices.note_channel.assert_awaited_once_with(ANN, None)


@pytest.mark.parametrize("fault", [Unavailable("down"), ValueError()])
async def test_a_fault_loses_only_its_own_notice(fault):
    office = Office()
    office.encounters.find.side_effect = [fault, FIGHT]
    office.encounters.on_shown(FIGHT, TURN)
    assert await office.shown() == [ANN, BEA]


async def test_nothing_is_sent_once_it_is_closed():
    office = Office()
    office.encounters.on_shown(FIGHT, TURN)
    office.notifier.close()
    assert await office.shown() == []


@pytest.mark.parametrize(
    ("clock", "looked"), [(Clock(turn=TURN), True), (Clock(turn=1, reminded=True), True), (Clock(turn=1), False)]
)
async def test_only_a_card_that_could_start_a_turn_or_be_its_reminder_is_looked_into(clock, looked, wait):
    office = Office()
    office.encounters.on_shown(with_table(FIGHT, clock=clock), TURN)
    await wait()
    assert office.encounters.find.called == looked


async def test_no_dm_goes_for_an_entry_that_cannot_be_read(caplog):
    office = Office()
    office.encounters.records.entry.return_value = None
    assert await office.shown() == [] and not caplog.records


@pytest.mark.parametrize(("hidden", "tried"), [(False, [ANN, FIGHT.channel, BEA]), (True, [ANN, BEA])])
async def test_the_channel_hears_of_closed_dms_unless_that_would_give_a_fighter_away(hidden, tried, caplog):
    office = Office(failure(403, DMS_CLOSED[0]))
    office.encounters.find.return_value = with_fighter(FIGHT, "Aria", hidden=hidden)
    office.encounters.records.entry.return_value = Entry(number=TURN, at=0, user=None, events=(), pings=(GM, ANN, BEA))
    assert await office.shown() == tried and [record.levelname for record in caplog.records] == ["WARNING"]
