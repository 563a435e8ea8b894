"""What every game's attack says of how it came about."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.reacting import Ready
from rules.games.registry import SYSTEMS
from rules.model.does import rules_in
from rules.model.events import Attacked
from tests.support.game import ANN, any_game, duel, quad, statblock

MAKERS = [quad, statblock, lambda name: any_game(name, damage="1")]


@pytest.mark.parametrize("make", MAKERS)
def test_only_an_attack_that_the_gm_grants_is_called_free(make):
    game = duel(make("Ada"), make("Orc"))
    game.do(Attack(by="Orc", target="Ada", free=True))
    assert game.event(Attacked).free
    game.do(Ready(when="attacks"), ANN)
    game.do(Attack(target="Ada"))
    assert [(blow.who.name, blow.free) for blow in game.events(Attacked)] == [("Ada", False), ("Orc", False)]


@pytest.mark.parametrize(
    ("does", "games"),
    [
        ("+2 damage", "quad quint any"),
        ("+2 melee damage", "quad"),
        ("resists slashing", "quint any"),
        ("advantage on attacks", "any"),
        ("advantage on checks", ""),
    ],
)
def test_a_game_plays_only_the_phrases_that_it_can_tell(does, games):
    [rule] = rules_in(does)
    assert [game for game in ("quad", "quint", "any") if SYSTEMS[game].plays(rule)] == games.split()
