"""Fights on a map that is drawn in the test."""

from random import Random

from rules.actions.mapping import Draw, LayMap
from rules.model.grid import TERRAINS
from rules.parsing.squares import square_at
from tests.support.game import Game


def squares_marked(rows, mark):
    return [square_at(x, y) for y, row in enumerate(rows) for x, here in enumerate(row) if here == mark]


def on_map(plan, system="quad", **options):
    """`plan` has a word for each row: # is a wall, o is cover and : is rough."""
    rows, game = plan.split(), Game(system, **options)
    game.do(LayMap(width=len(rows[0]), height=len(rows)))
    for mark in "#o:":
        squares = squares_marked(rows, mark)
        for start in range(0, len(squares), 500):
            game.do(Draw(terrain=TERRAINS[mark], squares=",".join(squares[start : start + 500])))
    return game


def field(width=14, height=5):
    return " ".join(["." * width] * height)


def maze(size=52, seed=0):
    """Corridors one square wide, with one way between any two places."""
    random, rows = Random(seed), [["#"] * size for _ in range(size)]
    rows[0][0], trail = ".", [(0, 0)]
    while trail:
        x, y = trail[-1]
        onward = [(x + a, y + b) for a, b in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        if onward := [(a, b) for a, b in onward if 0 <= a < size and 0 <= b < size and rows[b][a] == "#"]:
            a, b = random.choice(onward)
            rows[b][a] = rows[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    return " ".join(map("".join, rows))


def serpent(size=52):
    """One corridor that winds over the whole map: the longest path that there can be."""
    gaps = ("#" * (size - 1) + ".", "." + "#" * (size - 1))
    return " ".join(gaps[row // 2 % 2] if row % 2 else "." * size for row in range(size))
