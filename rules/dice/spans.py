"""Bounds that no roll can pass, found without rolling. They are what makes reading safe; `exact` has the true range."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.dice.tree import Clamp, Explode, Group, Keep, Node, Pool, Product, Reroll, Term, Twice, Value
from rules.refusal import Refusal


class Span(NamedTuple):
    least: int
    most: int


def one_die(pool: Pool) -> Span:
    """What a die of the pool can show, after its modifiers."""
    faces = pool.faces
    least, most = faces[0], faces[-1]
    for modifier in pool.modifiers:
        if isinstance(modifier, Clamp):
            least, most = modifier.of(least), modifier.of(most)
        elif isinstance(modifier, Explode) and modifier.compound:
            least, most = least + limits.EXPLOSIONS * min(0, faces[0]), most + limits.EXPLOSIONS * faces[-1]
        elif isinstance(modifier, Explode | Reroll):
            least, most = min(least, faces[0]), max(most, faces[-1])
        if isinstance(modifier, Reroll) and not modifier.once:
            allowed = modifier.spared_span(faces)
            if allowed and (least, most) == (faces[0], faces[-1]):
                least, most = allowed[0], allowed[-1]
    return Span(least, most)


def dice_left(pool: Pool) -> Span:
    least = most = pool.number
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            least, most = len(modifier.of(range(least))), len(modifier.of(range(most)))
        elif isinstance(modifier, Explode) and not modifier.compound:
            most *= limits.EXPLOSIONS + 1
    return Span(least, most)


def span(nodes: Iterable[Node]) -> Span:
    """Refuses a sum that could divide by zero, or grow too large."""
    spans = [_span(node) for node in nodes]
    return _within_limits(sum(each.least for each in spans), sum(each.most for each in spans))


def _span(node: Node) -> Span:
    least, most = _unsigned(node)
    return _within_limits(least, most) if node.sign > 0 else _within_limits(-most, -least)


def _unsigned(node: Node) -> Span:
    match node:
        case Term():
            return Span(node.keep, node.keep * node.sides) if node.sides else Span(node.number, node.number)
        case Pool():
            return _times(dice_left(node), Span(-1 if node.failure else 0, 1) if node.success else one_die(node))
        case Twice():
            return _span(node.dice)
        case Value():
            return Span(-limits.LIFE, limits.LIFE) if node.number is None else Span(node.number, node.number)
        case Group():
            return span(node.terms)
        case Product():
            left, right = _span(node.left), _span(node.right)
            if not node.divide:
                return _times(left, right)
            if right.least <= 0 <= right.most:
                raise Refusal("That could divide by zero. Divide by something that is always above it, as in 4d6/2.")
            corners = [a // b for a in left for b in right]
            return Span(min(corners), max(corners))


def _times(left: Span, right: Span) -> Span:
    corners = [a * b for a in left for b in right]
    return Span(min(corners), max(corners))


def _within_limits(least: int, most: int) -> Span:
    if max(-least, most) > limits.ROLL_TOTAL:
        raise Refusal(f"That could come to more than {limits.ROLL_TOTAL:,}, the most for a roll. Use smaller numbers.")
    return Span(least, most)
