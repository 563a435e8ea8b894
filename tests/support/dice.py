"""Dice as people might type them, and every way that some can fall."""

from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

from rules.dice import notation, reading, tree

TOKENS = (
    *("d", "D", "d6", "2d6", "d20", "100d1000", "50d2", "d%", "dF", "0", "1", "2", "3", "7", "20", "99999", "999"),
    *("k", "kh", "kl", "dh", "dl", "!", "!!", "e", "r", "rr", "ro", "min", "ma", "t", "f", "x", "adv", "dis", "vs"),
    *("<", "<=", ">", ">=", "=", "+", "-", "−", "*", "×", "/", "(", ")", "[", "]", "[fire]", "#", "//", " ", " "),
    *(" dc ", " advantage", " drop lowest", " and ", ",", " save", " plus ", " reroll 1s", " exploding", "—"),
    *("DX", "word", "ſ", "K", "٢", "\u202e", "@everyone", "*_"),
)


def _joined(*pieces):
    return st.tuples(*pieces).map(lambda texts: "".join(map(str, texts)))


def expressions(most_dice=3, sides=(2, 3, 4, "F"), exploding=True):
    """Well formed, though some make no sense and are refused."""
    face = _joined(st.sampled_from(["", "<", "<=", ">", ">="]), st.integers(1, 4))
    rules = ["ro", "r", "t", "t2f"] + (["!", "!!", "e"] if exploding else [])
    modifier = _joined(st.sampled_from(["kh", "kl", "dh", "dl", "min", "max"]), st.integers(1, 3))
    modifiers = st.lists(modifier | _joined(st.sampled_from(rules), face), max_size=3).map("".join)
    dice = _joined(st.integers(1, most_dice), st.just("d"), st.sampled_from(sides), modifiers)
    atom = dice | dice | st.integers(0, 9).map(str) | st.just("DX")
    operator = st.sampled_from(["+", "-", "*", "/", "+-"])
    body = atom | _joined(atom, operator, atom) | _joined(st.just("-("), atom, operator, atom, st.just(")/2"))
    return _joined(body, st.sampled_from(["", "", " adv", " dis"]), st.sampled_from(["", " vs 4", "<=(d4)"]))


def forget():
    """So that dice are read afresh, and not from a cache."""
    for cached in (notation._read, notation._bound, notation._sampled, reading.sections, tree._spared):
        cached.cache_clear()


def repetitive(random):
    """A few tokens again and again, up to the longest that is read. Each # in them is a number that changes."""
    start = random.choice(["d1000", "100d1000", "100d1000!>1", "20xd1000", "d20+5", "DX", "(" * 9, ""])
    rules = ("!#", "r#", "ro#", "r<#", "e>#", "min#", "+d#", "+d#r1", "+d#!>1r>1", " #", " d#", "*d#k1", "+DX")
    piece = "".join(random.choice(random.choice([rules, rules, TOKENS])) for _ in range(random.randint(1, 3)))
    text, number, step = start, random.choice([1, 900]), random.choice([0, 1])
    while len(longer := text + piece.replace("#", str(number))) <= notation.LONGEST:
        text, number = longer, number + step
    return text


class TooManyWays(Exception):
    pass


def every_way(play, most=3_000):
    """The exact chance of each thing that `play(dice)` can return, by playing every way that its dice can fall."""
    chances, waiting = Counter(), [()]

    class Branching:
        def __init__(self, faces):
            self.faces, self.used, self.ways = list(faces), 0, 1

        def roll(self, sides):
            if self.used == len(self.faces):
                waiting.extend((*self.faces, face) for face in range(2, sides + 1))
                self.faces.append(1)
            self.used, self.ways = self.used + 1, self.ways * sides
            return self.faces[self.used - 1]

    for _ in range(most):
        dice = Branching(waiting.pop())
        outcome = play(dice)
        chances[outcome] += Fraction(1, dice.ways)
        if not waiting:
            return chances
        if dice.ways > 4 * most:  # where one way is this rare, there are seldom few enough
            break
    raise TooManyWays
