"""Putting a fight straight into the state that a test is about."""

from rules.core.play import Actor, Play
from rules.games.fifth.combat.state import with_turn
from tests.support.fifth import FIFTH
from tests.support.game import seeded


def staged(game, name, spent_of_turn=None, in_kit=None, **changes):
    old = game[name]
    new = with_turn(old, old.kit.turn.but(**spent_of_turn or {}))
    new = new.but(kit=new.kit.but(**in_kit or {}), **changes)
    fighters = tuple(new if fighter is old else fighter for fighter in game.fight.fighters)
    game.encounter = game.encounter.but(fight=game.fight.but(fighters=fighters))
    return game


def caused(game, name, effect, by):
    """With a condition that has a source."""
    *others, given = game.give(name, effect)[name].effects
    return staged(game, name, effects=(*others, given.but(caster=game[by].id)))


def walled(game, terrain, *squares):
    game.encounter = game.encounter.but(fight=game.fight.but(grid=game.fight.grid.drawn(terrain, squares)))
    return game


def play_of(game):
    return Play(game.encounter, FIFTH, Actor(), seeded(), now=0)
