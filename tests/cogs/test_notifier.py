"""The notifier by itself, with a stand-in for Discord and for each store."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.jobs import notifier
from cogs.ui.messages import UNKNOWN_CHANNEL
from db.errors import Unavailable
from rules.model.events import Entry
from rules.model.table import Clock
from tests.rules.embeds.states import with_table
from tests.support.game import ANN, BEA, skirmish

TURN = 5
FIGHT = with_table(skirmish(pace="post").begin().encounter, clock=Clock(turn=TURN))


def failure(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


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
async def test_only_the_dm_that_failed_is_tried_again_and_only_so_often(failures, again):
    assert await Office(*[failure(503)] * failures).shown() == [ANN, BEA, *[ANN] * again]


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
