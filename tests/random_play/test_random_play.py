"""No traceback, broken limit, unanswered interaction, stuck fight or leak, whatever people do.

For a long run, name the seeds: RANDOM_PLAY=1-50 pytest tests/random_play. A failure prints the steps that led to it.
"""

import os

import pytest

from rules.games.registry import SYSTEMS
from tests.random_play.players import Players

LONG_RUN = os.environ.get("RANDOM_PLAY", "")
SEEDS = range(int(LONG_RUN.split("-")[0]), int(LONG_RUN.split("-")[-1]) + 1) if LONG_RUN else [0]
STEPS = 300 if LONG_RUN else 50


@pytest.mark.parametrize("game", SYSTEMS)
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(server, quick_workers, caplog, refusals, seed, game):
    """Between them, the games of one seed try every command that the bot has."""
    players = Players(server, seed, game, caplog, refusals)
    share = (list(SYSTEMS).index(game) + seed) % len(SYSTEMS)
    try:
        await players.play(STEPS, due=list(players.commands)[share :: len(SYSTEMS)])
    finally:
        print(*players.diary, sep="\n")
    refused = sum(count for (_, was_refused), count in players.tally.items() if was_refused)
    assert refused < 0.7 * players.tally.total(), "too little was really played"
