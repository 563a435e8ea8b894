"""Automatic play too long for one log entry goes on in further ones, and comes to just the same."""

import pytest

from rules import limits
from rules.actions.gm import Afflict, Damage, PlayNpcs
from rules.actions.history import Rewind
from rules.actions.table import Configure, Pause
from rules.actions.timers import CarryOn
from rules.core.flow.turns import MOST_EMPTY_ROUNDS
from rules.embeds.story import Undone
from tests.support.game import ANN, BEA, Game, statblock

ONE_TURN = 12  # no turn here makes more events
WAYS = {
    "the autopilot": lambda game: game.do(Configure(changes={"autopilot": True})),
    "/gm play": lambda game: game.do(PlayNpcs()),
    "/gm play while paused": lambda game: (game.do(Pause()), game.do(PlayNpcs())),
    "a deadline": lambda game: game.expire(),
}


def crowd(order="blocks"):
    game = Game("quint").set(order=order, deadline=60)
    for number in range(12):
        game.add(statblock(f"Orc {number}", dp=900, attacks=2))
    game.add(statblock("Aria", dp=900), ANN).add(statblock("Borin", dp=900), BEA)
    game.do(Afflict(target="party, foes", name="Burning", damage="1d4"))
    return game.begin()


def state(game):
    """An injury's chance is marked with its entry's number."""
    return game.fight.round, [f.but(injury_chances=len(f.injury_chances)) for f in game.fight.fighters]


def finish(game):
    while game.table.unfinished:
        assert game.encounter.next_alarm <= game.now and not game.log[-1].pings and not game.table.clock
        game.do(CarryOn(), None)


@pytest.mark.parametrize(
    ("way", "order"), [*((way, "blocks") for way in WAYS), ("the autopilot", "strict"), ("/gm play", "strict")]
)
def test_it_comes_to_the_same_as_in_one_entry(monkeypatch, way, order):
    whole, split = crowd(order), crowd(order)
    start = len(whole.log)
    WAYS[way](whole)
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 3)
    WAYS[way](split)
    assert split.table.unfinished
    finish(split)
    told = [[event for entry in game.log[start:] for event in entry.events] for game in (whole, split)]
    assert told[0] == told[1] and state(whole) == state(split)
    assert max(len(entry.events) for entry in split.log[start:]) < limits.ENTRY_EVENTS + ONE_TURN
    assert split.log[-1].pings == whole.log[-1].pings and bool(split.table.clock) == bool(whole.table.clock)
    assert split.table.history.current == whole.table.history.current


def test_rounds_in_which_every_turn_is_lost_are_split_too_and_still_come_to_a_stop(monkeypatch):
    game = crowd("strict")
    game.do(Afflict(target="party, foes", name="Sleep", skip=True, rounds=900))
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 50)
    game.passes()
    finish(game)
    assert game.fight.round == 1 + MOST_EMPTY_ROUNDS and game.up
    assert max(len(entry.events) for entry in game.log) < 50 + ONE_TURN


@pytest.mark.parametrize("finished", [False, True])
def test_one_undo_takes_back_every_part(monkeypatch, finished):
    game = crowd()
    before, start = game.fight, len(game.log)
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 10)
    game.do(PlayNpcs())
    game.do(CarryOn(), None)
    if finished:
        finish(game)
    game.do(Rewind())
    assert game.fight == before and not game.table.unfinished
    undone = Undone()
    assert [undone.check(entry) for entry in game.log[start:][::-1]] == [False] + [True] * (len(game.log) - start - 1)
    game.refuses(CarryOn(), None)


def test_a_command_between_two_parts_does_not_strand_the_rest(monkeypatch):
    game = crowd()
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 10)
    game.do(PlayNpcs())
    game.do(Damage(target="Aria", amount="1"))
    finish(game)
    assert game.up == ["Aria", "Borin"] and game.log[-1].pings == (ANN, BEA)
