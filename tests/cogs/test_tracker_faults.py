"""The tracker by itself, beside a Discord that is slow or refuses."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from cogs.ui.messages import TOO_MANY_EDITS, TOO_MANY_PINS, UNKNOWN_MESSAGE
from cogs.ui.tracker import HEAD_START_SECONDS, Trackers
from rules.embeds.cards import Picture
from rules.model.table import Tracker
from tests.cogs.stand_ins import Channel, failure, now
from tests.rules.embeds.states import with_fight, with_table
from tests.support.game import ANN, quad, skirmish
from tests.support.maps import field, on_map

GAME = skirmish().begin()
FIGHT, BEGINNING = GAME.encounter, GAME.log[-1]
POSTED = with_table(FIGHT, tracker=Tracker(message=7, pinned=True))
ENDED = with_fight(POSTED, phase="ended")


def in_round(number, fight=POSTED):
    return with_fight(fight, round=number).but(version=100 + number)


class Board:
    def __init__(self, wait):
        self.channel, self.store, self.pacer = Channel(), AsyncMock(now=now), AsyncMock(backlog=0)
        self.trackers = Trackers(self.channel, Mock(encounters=self.store), self.pacer, gap=0)
        self.trackers.painter = AsyncMock(**{"paint.return_value": Picture(b"png", "A map")})
        self.faults, self.told, self._wait = self.channel.faults, [], wait

    async def tell(self, trouble):
        self.told.append(trouble)
        return True

    async def refresh(self, fight, by_gm=False):
        self.trackers.refresh(fight, self.tell if by_gm else None)
        return await self.after()

    async def after(self, *spans):
        await self._wait(*spans)
        return self.channel.asked()

    @property
    def noted(self):
        return [call.args[1].tracker for call in self.store.act.await_args_list]


@pytest.fixture
async def board(wait):
    board = Board(wait)
    yield board
    board.trackers.close()
    await wait()


async def test_it_goes_up_once_the_fight_has_begun_and_where_it_is_is_saved_once(board):
    assert await board.refresh(with_fight(FIGHT, phase="setup")) == []
    assert await board.refresh(FIGHT) == ["send", "pin 1"]
    assert await board.refresh(in_round(2, FIGHT)) == ["edit 1"]
    assert board.noted == [Tracker(message=1, pinned=True)]
    assert await board.refresh(in_round(3, with_table(ENDED, tracker=board.noted[0]))) == ["edit 1", "unpin 1"]


async def test_changes_that_come_together_cost_one_edit_which_shows_the_newest(board):
    for number in (2, 9):
        board.trackers.refresh(in_round(number))
    assert await board.refresh(in_round(3)) == ["edit 7"]
    assert await board.refresh(in_round(9)) == []


async def test_only_the_card_that_begins_a_fight_waits_for_it_and_not_behind_a_backlog(board):
    for fight, entry, backlog in [(FIGHT, GAME.log[-2], 0), (POSTED, BEGINNING, 0), (FIGHT, BEGINNING, 2.1)]:
        board.pacer.backlog = backlog
        await board.trackers.go_first(fight, entry)
        assert board.channel.asked() == []
    board.pacer.backlog = HEAD_START_SECONDS
    await board.trackers.go_first(FIGHT, BEGINNING)
    assert board.channel.asked() == ["send", "pin 1"]
    assert await board.refresh(FIGHT) == []


async def test_a_first_card_waits_only_so_long_and_the_second_try_has_the_same_nonce(board):
    board.faults["send"].append(asyncio.Future())
    going = asyncio.create_task(board.trackers.go_first(FIGHT, BEGINNING))
    assert await board.after(HEAD_START_SECONDS) == ["send"] and going.done()
    assert await board.refresh(FIGHT) == ["send", "pin 1"]
    assert board.channel.options[0]["nonce"] == board.channel.options[1]["nonce"]


@pytest.mark.parametrize("slow", ["send", "pin"])
async def test_a_change_that_comes_while_it_is_first_going_up_edits_that_same_message(board, slow):
    board.faults[slow].append(answer := asyncio.Future())
    going = asyncio.create_task(board.trackers.go_first(FIGHT, BEGINNING))
    asked = await board.after() + await board.refresh(in_round(2, FIGHT))
    answer.set_result(None)
    assert asked + await board.after() == ["send", "pin 1", "edit 1"] and going.done()
    assert await board.refresh(in_round(3, FIGHT)) == ["edit 1"]
    assert board.noted == [Tracker(message=1, pinned=True)]


async def test_a_first_card_that_comes_late_or_twice_puts_up_no_second_one(board):
    await asyncio.gather(*[board.trackers.go_first(FIGHT, BEGINNING) for _ in range(2)])
    assert await board.refresh(in_round(2, FIGHT)) == ["send", "pin 1", "edit 1"]
    await board.trackers.go_first(FIGHT, BEGINNING)
    assert await board.refresh(in_round(3, FIGHT)) == ["edit 1"]


async def test_a_card_that_was_slow_to_post_does_not_turn_it_back(board):
    assert await board.refresh(in_round(3)) == ["edit 7"]
    assert await board.refresh(in_round(2)) == []


async def test_an_earlier_try_that_had_landed_is_brought_up_to_date(board, monkeypatch):
    earlier = Mock(id=5, embeds=[Mock(description="As it was")], edit=AsyncMock())
    monkeypatch.setattr(board.channel, "send", AsyncMock(return_value=earlier))
    assert await board.refresh(FIGHT) == ["pin 5"]
    assert "Aria" in earlier.edit.await_args.kwargs["embeds"][0].description


async def test_a_fault_of_our_own_is_logged_and_never_raised_into_play(board, caplog):
    board.faults["send"] += [ValueError(), ValueError()]
    await board.trackers.go_first(FIGHT, BEGINNING)
    await board.refresh(FIGHT)
    assert [record.exc_info[0] for record in caplog.records] == [ValueError] * 2
    assert await board.refresh(FIGHT) == ["send", "pin 1"]


@pytest.mark.parametrize(("status", "gaps"), [(500, (5, 10, 20, 40)), (429, (5, 10, 20, 40)), (400, ())])
async def test_only_a_passing_fault_is_tried_again_ever_more_slowly_and_four_times(board, status, gaps):
    board.faults["edit"] += [failure(status)] * 9
    assert await board.refresh(POSTED) == ["edit 7"]
    for gap in gaps:
        assert (await board.after(gap - 1), await board.after(1)) == ([], ["edit 7"])
    assert await board.after(9_999) == []


@pytest.mark.parametrize(
    ("fight", "code", "requests", "noted"),
    [
        (POSTED, UNKNOWN_MESSAGE, ["send", "pin 1"], Tracker(message=1, pinned=True)),
        (POSTED, TOO_MANY_EDITS, ["send", "delete 7", "pin 1"], Tracker(message=1, pinned=True)),
        (ENDED, UNKNOWN_MESSAGE, [], Tracker()),
        (ENDED, TOO_MANY_EDITS, ["unpin 7"], Tracker(message=7)),
    ],
)
async def test_one_that_cannot_be_edited_is_replaced_only_while_the_fight_goes_on(board, fight, code, requests, noted):
    board.faults["edit"].append(failure(400, code))
    assert (await board.refresh(fight), board.noted) == (["edit 7", *requests], [noted])


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (failure(403), ["pin"]),
        (failure(400, TOO_MANY_PINS), ["full"]),
        (failure(404, UNKNOWN_MESSAGE), []),
        (failure(500), []),
    ],
)
async def test_a_pin_that_fails_is_put_off_and_the_gm_hears_only_of_what_they_can_mend(board, fault, told):
    board.faults["pin"].append(fault)
    board.trackers.refresh(FIGHT, board.tell)
    assert (await board.refresh(FIGHT), board.told) == (["send", "pin 1"], told)
    await board.after(4)
    assert await board.refresh(FIGHT, by_gm=True) == []
    await board.after(1)
    assert (await board.refresh(FIGHT, by_gm=True), board.told) == (["pin 1"], told)


async def test_a_gm_who_could_not_be_reached_is_told_the_next_time(board):
    board.faults["pin"].append(failure(403))
    board.trackers.refresh(FIGHT, AsyncMock(return_value=False))
    await board.after()
    await board.refresh(FIGHT, by_gm=True)
    assert (board.told, [tracker.warned for tracker in board.noted]) == (["pin"], [False, True])


@pytest.mark.parametrize(("verb", "fight"), [("edit", POSTED), ("pin", FIGHT)])
async def test_the_gm_is_not_told_of_a_permission_that_has_since_been_given(board, verb, fight):
    board.faults[verb].append(failure(403))
    await board.refresh(fight)
    await board.after(5)
    assert await board.refresh(fight, by_gm=True) and board.told == []


async def test_a_map_that_may_not_be_attached_is_left_off_for_a_while_and_then_tried_again(board):
    mapped = on_map(field()).add(quad("Ada"), ANN).add(quad("Orc")).begin().encounter
    board.faults["send"].append(failure(403))
    assert await board.refresh(mapped) == ["send", "send", "pin 1"]
    assert ["files" in options for options in board.channel.options[:2]] == [True, False]
    await board.after(4)
    assert await board.refresh(mapped) == []
    await board.after(1)
    assert await board.refresh(mapped, by_gm=True) == ["edit 1"]
    assert board.channel.options[-1]["attachments"] and board.told == []


async def test_the_gm_hears_of_a_map_that_may_not_be_attached_though_the_pin_went_well(board):
    board.faults["send"].append(failure(403))
    await board.refresh(on_map(field()).add(quad("Ada"), ANN).add(quad("Orc")).begin().encounter, by_gm=True)
    assert board.told == ["attach"]
