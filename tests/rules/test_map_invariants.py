"""Random play on random maps, beside the same play with a hidden fighter on the map."""

from random import Random

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Damage, Heal, PlayNpcs, Set
from rules.actions.mapping import Draw, LayMap
from rules.actions.moving import Walk
from rules.core.movement import ground
from rules.core.view import view
from rules.embeds.pictures.compose import scene_of
from rules.embeds.turn_controls import controls
from rules.files.fights import read_fight, write_fight
from rules.games.registry import SYSTEMS
from rules.grid.board import board_of
from rules.parsing.squares import square_at
from rules.refusal import Refusal
from tests.support.exports import without_origins
from tests.support.game import ANN, GM, seeded
from tests.support.maps import on_map

WIDTH, HEIGHT = 9, 7


def any_action(random, game):
    square = square_at(random.randrange(WIDTH), random.randrange(HEIGHT))
    name = random.choice([fighter.name for fighter in view(game.encounter).fighters])
    return random.choice(
        [
            *[Walk(to=square), Engage()] * 3,
            Walk(toward=name),
            Walk(away_from=name),
            Attack(target=name),
            Pass(),
            Damage(target=name, amount="4"),
            Heal(target=name, amount="9"),
            Set(target=name, square=square),
            Draw(terrain=random.choice(["wall", "clear", "rough", "cover"]), squares=square),
            AddFoes(foe=random.choice(SYSTEMS[game.fight.system].foes).name, initiative=50),
            random.choice([PlayNpcs(), PlayNpcs(), LayMap(width=WIDTH, height=HEIGHT)]),
        ]
    )


def begun(seed, system, hidden):
    random, stock = Random(seed), SYSTEMS[system]
    rows = ("".join(random.choices("......#:o", k=WIDTH)) for _ in range(HEIGHT))
    game = on_map(" ".join(rows), system)
    game.add(random.choice(stock.ready_made), ANN).add(random.choice(stock.foes), name="Ally", side="party")
    small = next(foe for foe in stock.foes if foe.span == 1)  # on a full map, the hidden have to share squares
    game.add(random.choice(stock.foes), name="Foe", count=2).add(small, name="Lurker", hidden=True, count=6)
    if not hidden:
        game.encounter = game.encounter.but(fight=game.fight.but(fighters=tuple(view(game.encounter).fighters)))
    return game.begin()


def outcome(game, action, dice):
    """All that the channel can tell of it. The hidden let their turns go by."""
    game.dice = seeded(dice)
    try:
        game.do(action, GM)
    except Refusal as refusal:
        return str(refusal)
    while game.fight.up and not view(game.encounter).up:
        game.passes()
    seen = view(game.encounter)
    return scene_of(game.encounter, seen), controls(game.encounter, seen)


def check_the_map(fight):
    standing = [fighter.square for fighter in fight.fighters if fighter.standing]
    assert len(set(standing)) == len(standing)
    assert all(board_of(fight.grid).fits(ground.footprint(fighter)) for fighter in fight.fighters)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_the_map_stays_in_order_and_the_hidden_change_nothing_that_is_seen(system, seed):
    random, open_, haunted = Random(seed), begun(seed, system, False), begun(seed, system, True)
    for step in range(40):
        action = any_action(random, open_)
        if isinstance(action, PlayNpcs):  # the hidden would attack
            outcome(open_, action, step)
            check_the_map(open_.fight)
            open_.encounter = haunted.encounter.but(
                fight=haunted.fight.but(fighters=tuple(view(haunted.encounter).fighters))
            )
            continue
        expected = outcome(open_, action, step)
        if open_.fight.decided:
            break
        assert outcome(haunted, action, step) == expected
        check_the_map(haunted.fight)
    assert read_fight(write_fight(haunted.encounter)).fight == without_origins(haunted.fight)
