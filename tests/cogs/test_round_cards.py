"""A declared round's card, with a stand-in for Discord and for the store."""

from unittest.mock import AsyncMock

import pytest

from cogs.ui.round_cards import RoundCards
from db.errors import Unavailable
from rules.actions.deeds import Pass
from rules.actions.timers import NoteRoundCard
from rules.model.table import RoundCard, Unfinished
from rules.refusal import Refusal
from tests.cogs.stand_ins import Channel, failure
from tests.rules.embeds.states import with_table
from tests.support.game import ANN, skirmish


class Round:
    def __init__(self):
        self.game, self.channel, self.store = skirmish(pace="declared").begin(), Channel(), AsyncMock(now=lambda: 0)
        self.cards, self.entry = RoundCards(self.channel, self.store, AsyncMock()), self.game.table.round_card.entry
        self.game.do(NoteRoundCard(encounter=self.game.encounter.id, entry=self.entry, message=7), None)

    async def update(self, **table):
        fight = self.store.get.return_value = with_table(self.game.encounter, **table)
        await self.cards.update(fight)
        return self.channel.asked()


@pytest.mark.parametrize("faults", [[], [failure(500)]])
async def test_it_is_edited_only_when_it_changes_and_its_pings_are_left_alone(faults):
    round_ = Round()
    round_.channel.faults["edit"] += faults
    assert [await round_.update() for _ in range(2)] == [["edit 7"], []]
    round_.game.do(Pass(), ANN)
    assert await round_.update() == ["edit 7"]
    edit = round_.channel.options[-1]
    assert "Declared: Aria" in edit["embeds"][0].description and "content" not in edit


@pytest.mark.parametrize(
    ("table", "requests"),
    [
        ({"unfinished": Unfinished()}, []),
        ({"round_card": RoundCard(entry=9, round=2), "played_card": RoundCard(entry=6, round=1)}, []),
        ({"round_card": None, "played_card": RoundCard(entry=6, round=1, message=5)}, ["edit 5"]),
    ],
)
async def test_only_a_card_that_was_posted_is_edited_and_not_in_the_middle_of_play(table, requests):
    assert await Round().update(**table) == requests


@pytest.mark.parametrize(("fault", "requests"), [(Refusal("Played."), ["edit 8"]), (Unavailable("away"), [])])
async def test_a_card_whose_round_was_played_before_it_could_be_noted_loses_its_buttons(fault, requests):
    round_ = Round()
    round_.store.act.side_effect = fault
    round_.cards.posted(round_.game.encounter, round_.entry, 8)
    assert await round_.update(round_card=None) == requests
    assert [options["view"] for options in round_.channel.options] == [None] * len(requests)


async def test_a_card_that_was_posted_while_the_database_was_away_is_noted_once_it_is_back():
    round_ = Round()
    round_.store.act.side_effect = [Unavailable("away"), None]
    round_.cards.posted(round_.game.encounter, round_.entry, 8)
    for _ in range(3):
        await round_.update()
    assert [call.args[1].message for call in round_.store.act.await_args_list] == [8, 8]
