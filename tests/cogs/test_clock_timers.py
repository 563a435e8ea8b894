"""The clock by itself, with a stand-in for Discord and for the store."""

import asyncio
from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.jobs.clock import HORIZON_SECONDS, SWEEP_SECONDS, Clock
from db.errors import Unavailable
from db.outbox import Outbox
from db.records import Due
from rules.actions.timers import Alarm, CutOff
from rules.refusal import Refusal
from tests.cogs.stand_ins import Channel, failure, now
from tests.rules.embeds.states import with_table
from tests.support.game import skirmish

GAME = skirmish(pace="post").begin()
FIGHT, ENTRY = GAME.encounter, GAME.log[-1]


class Tower:
    """Aria's reminder is 100 seconds off. The store refuses every action, so that each is only noted."""

    def __init__(self):
        self.channel, self.fight, self.ahead = Channel(), FIGHT, FIGHT.next_alarm - 100 - now()
        self.store = AsyncMock(now=lambda: now() + self.ahead, outbox=Outbox(), report=self._report)
        self.store.get.side_effect = lambda _: self.fight
        self.store.act.side_effect = Refusal("Nothing is due.")
        self.store.records.entry.return_value = ENTRY
        self.due = self.store.records.due
        self.due.return_value = []
        trackers = Mock(go_first=AsyncMock())
        self.clock = Clock(self.channel, Mock(encounters=self.store), trackers, AsyncMock(), 1, asyncio.sleep)

    def _report(self, encounter, entry, delivered):
        self.store.outbox.report(encounter, entry, 0 if delivered else None)
        if delivered:
            self.fight = with_table(self.fight, outbox=())
        else:
            self.store.on_doubt(encounter.key)

    def owe_a_card(self, *faults):
        self.fight = with_table(FIGHT, outbox=(ENTRY.number,))
        self.due.return_value = [Due(FIGHT.guild, FIGHT.key, 0)]
        self.channel.faults["send"] += faults
        self.store.on_doubt(FIGHT.key)

    @property
    def actions(self):
        return [call.args[1] for call in self.store.act.await_args_list]


@pytest.fixture
async def tower(wait):
    tower = Tower()
    await tower.clock._came_online(0)
    await wait()
    yield tower
    await tower.clock.close(0)


async def test_an_alarm_rings_at_its_time_even_if_the_clock_was_woken_before(tower, wait):
    tower.store.on_saved(FIGHT)
    tower.store.on_doubt(FIGHT.key)
    await wait(1, 98)
    assert tower.actions == []
    await wait(1)
    assert tower.actions == [Alarm(turn=FIGHT.table.clock.turn)]


async def test_the_database_is_read_each_half_hour_and_when_the_system_clock_steps(tower, wait):
    tower.due.assert_awaited_once_with(tower.store.now() + HORIZON_SECONDS)
    await wait(1, SWEEP_SECONDS - 2)
    assert tower.due.await_count == 1
    await wait(1)
    assert tower.due.await_count == 2
    for step, reads in ((0.5, 2), (60, 3)):
        tower.ahead += step
        await wait(1, 1, 1)
        assert tower.due.await_count == reads


async def test_a_reading_that_fails_is_made_again(tower, wait):
    tower.due.side_effect = [Unavailable("away"), [Due(FIGHT.guild, FIGHT.key, FIGHT.next_alarm)]]
    tower.store.on_stale()
    await wait(1, 10, 89)
    assert len(tower.actions) == 1


async def test_nothing_is_done_for_a_shard_that_is_down_until_it_is_back(tower, wait):
    await tower.clock.on_shard_disconnect(0)
    tower.owe_a_card()
    await wait(1, SWEEP_SECONDS, 1)
    assert (tower.channel.asked(), tower.actions) == ([], [])
    await tower.clock._came_online(0)
    await wait(1)
    assert tower.channel.asked() == ["send"]


async def test_a_card_that_another_is_sending_is_left_to_them(tower, wait):
    tower.store.outbox.claim(FIGHT, ENTRY.number)
    tower.owe_a_card()
    await wait(1)
    assert tower.channel.asked() == []


@pytest.mark.parametrize(
    "fault",
    [failure(503), failure(404), OSError(), ValueError()],
)
async def test_a_card_that_fails_is_tried_ever_more_slowly_whatever_else_wakes_the_clock(tower, wait, fault):
    tower.owe_a_card(fault, fault)
    await wait(1)
    for gap in (3, 6):
        assert tower.channel.asked() == ["send"]
        tower.ahead += 0.75  # a step, which sets the timers again and reads the database
        await wait(*[1] * (gap - 1))
        assert tower.channel.asked() == []
        await wait(1)
    await wait(30)
    assert (tower.channel.asked(), tower.fight.table.outbox) == (["send"], ())


@pytest.mark.parametrize("seconds", [50, 2 * HORIZON_SECONDS])
async def test_a_wait_that_discord_asks_for_is_kept_in_full(tower, wait, seconds):
    tower.owe_a_card(discord.RateLimited(seconds))
    await wait(1, 3)
    tower.store.on_doubt(FIGHT.key)
    await wait(10, seconds - 14)
    assert tower.channel.asked() == ["send"]
    await wait(1)
    assert tower.channel.asked() == ["send"]


@pytest.mark.parametrize("fault", [failure(400), failure(403, 200000)])
async def test_a_card_that_discord_objects_to_gives_way_to_its_ping(tower, wait, fault):
    tower.owe_a_card(fault)
    await wait(1)
    assert ["view" in options for options in tower.channel.options] == [True, False]
    assert "<@102>" in tower.channel.options[-1]["content"]
    assert (tower.actions, tower.fight.table.outbox) == ([], ())


@pytest.mark.parametrize(
    ("fault", "why"),
    [(failure(403), "unreachable"), (failure(400, 50083), "unreachable"), (failure(404, 10003), "gone")],
)
async def test_a_channel_that_is_closed_to_the_bot_is_cut_off(tower, wait, fault, why):
    tower.owe_a_card(fault)
    await wait(1)
    assert (tower.channel.asked(), tower.actions) == (["send"], [CutOff(why=why)])


async def test_a_channel_that_is_woken_while_it_is_being_tended_is_looked_at_afterwards(tower, wait):
    tower.owe_a_card(sending := asyncio.Future())
    await wait(1)
    tower.store.on_doubt(FIGHT.key)
    looks = tower.store.get.await_count
    await wait(3)
    assert tower.store.get.await_count == looks
    sending.set_result(None)
    await wait()
    looks = tower.store.get.await_count
    await wait(0.1)
    assert tower.store.get.await_count == looks
    await wait(0.2)
    assert tower.store.get.await_count > looks


async def test_closing_gives_a_card_a_moment_to_go_and_then_starts_nothing_more(tower, wait):
    tower.owe_a_card(sending := asyncio.Future())
    await wait(1)
    closing = asyncio.create_task(tower.clock.close(5))
    await wait(4)
    assert not closing.done() and not sending.cancelled()
    await wait(1, 10, 200)
    assert closing.done() and sending.cancelled()
    assert (tower.channel.asked(), tower.actions) == (["send"], [])
