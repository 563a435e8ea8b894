"""Random play leaves nothing out: a trail names every verb and form, and every trail leads where it says."""

from random import Random

import pytest

from tests.random_play.players import Players
from tests.random_play.trails import TRAILS

NO_BUTTON_HAS = {"narrated-spell"}  # it is read from a form that 1.1 opened


class Unadventurous(Random):
    """Takes the first of whatever is offered, and no long chance."""

    def random(self):
        return 0.5

    def choice(self, offered):
        return offered[0]


async def test_every_verb_and_form_is_on_a_trail(server):
    steps = [step for trail in TRAILS.values() for step in trail.steps(trail.game)]
    verbs = {step.wanted.split()[0] for step in steps if not step.wanted.startswith("/")}
    assert verbs == set(server.stage.bot.desk.taps) - NO_BUTTON_HAS
    assert {step.form for step in steps if step.form} == set(server.stage.bot.desk.forms)


@pytest.mark.parametrize("name", TRAILS)
async def test_a_trail_leads_all_the_way(server, quick_workers, caplog, refusals, name):
    players = Players(server, 0, TRAILS[name].game, caplog, refusals)
    players.random = Unadventurous()
    try:
        assert not await players.follow(TRAILS[name], interruptions=0)
    finally:
        print(*players.diary, sep="\n")
