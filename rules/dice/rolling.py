"""Rolling a tree. Each term gives one `Part`, whose label shows every die and what became of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules import limits
from rules.dice import Dice, Part, Parts, total
from rules.dice.explaining import in_words, name
from rules.dice.tree import (
    COMPARE,
    Clamp,
    Comparison,
    Explode,
    Group,
    Keep,
    Node,
    Pool,
    Product,
    Reroll,
    Term,
    Twice,
    Value,
)

_REROLLS_IN_TURN = 10
_REROLLS_IN_A_HANDFUL = limits.DICE
_EXTRA_SHOWN = 10


class Result(NamedTuple):
    """One roll, as it is stored. With a `comparison`, it was made against a `mark`."""

    parts: Parts
    comparison: Comparison | None = None
    mark: Parts = ()
    counted: bool = False  # the total is a number of successes

    @property
    def total(self) -> int:
        return total(self.parts)

    @property
    def success(self) -> bool | None:
        return COMPARE[self.comparison](self.total, total(self.mark)) if self.comparison else None

    @property
    def margin(self) -> int:
        """How far it beat its mark: negative when it fell short."""
        return margin(self.comparison or ">=", self.total - total(self.mark))

    @property
    def headline(self) -> str:
        """The total first: "17", "3 successes", "17 · succeeds by 2"."""
        shown = _number(self.total)
        if self.counted:
            shown += " success" if self.total == 1 else " successes"
        if self.success is None:
            return shown
        if not self.margin:
            return f"{shown} · {'succeeds exactly' if self.success else 'fails on a tie'}"
        return f"{shown} · {'succeeds' if self.success else 'fails'} by {abs(self.margin)}"


def margin(comparison: Comparison, excess: int) -> int:
    if comparison == "=":
        return -abs(excess)
    return excess if comparison[0] == ">" else -excess


def roll(terms: Iterable[Node], dice: Dice) -> Parts:
    return tuple([term.roll(dice) if type(term) is Term else _part(term, dice) for term in terms])


def _part(node: Node, dice: Dice) -> Part:
    match node:
        case Term():
            return node.roll(dice)
        case Pool():
            shown, value = _Handful(node, dice).part()
        case Twice():
            shown, value = _twice(node, dice)
        case Value():
            assert node.number is not None, "only a parsed expression can be rolled"
            shown, value = node.name, node.number
        case Group() | Product():
            shown, value = _arithmetic(node, dice)
    return Part("; ".join(filter(None, (shown, node.label))), node.sign * value)


def _twice(node: Twice, dice: Dice) -> Part:
    rolls = sorted(roll((node.dice, node.dice), dice), key=lambda part: part.value, reverse=node.highest)
    edge = "advantage" if node.advantage else "disadvantage"
    kept, dropped = rolls
    if kept.label == name(node.dice):
        return Part(f"{kept.label} with {edge}; dropped {dropped.value}", kept.value)
    faces = dropped.label.partition(": ")[2]
    return Part(f"{kept.label}; with {edge}, over {_number(dropped.value)} from {faces}", kept.value)


def _arithmetic(node: Group | Product, dice: Dice) -> Part:
    if isinstance(node, Product):
        (left, a), (right, b) = _operand(node.left, dice), _operand(node.right, dice)
        return Part(f"{left} {'÷' if node.divide else '×'} {right}", a // b if node.divide else a * b)
    operands = [_operand(term, dice) for term in node.terms]
    return Part(" + ".join(label for label, _ in operands).replace(" + −", " − "), total(operands))


def _operand(node: Node, dice: Dice) -> Part:
    """Its label is the whole of its working, value included."""
    shown, value = _part(node, dice)
    if isinstance(node, Group | Product):
        bracketed = f"({shown})" if isinstance(node, Group) else shown
        return Part(bracketed if node.sign > 0 else f"−{bracketed}", value)
    if isinstance(node, Value) and node.sign > 0:
        return Part(f"{shown} {_number(value)}", value)
    return Part(f"{_number(value)} [{shown}]" if shown else _number(value), value)


def _number(value: int) -> str:
    return str(value).replace("-", "−")


class _Face(NamedTuple):
    value: int
    note: str = ""


class _Handful:
    """The dice of one pool, as its modifiers work on them from left to right."""

    def __init__(self, pool: Pool, dice: Dice) -> None:
        self.pool, self.dice, self.faces = pool, dice, pool.faces
        self.showing = [_Face(self.throw()) for _ in range(pool.number)]
        self.dropped: list[_Face] = []
        self.rerolled: list[_Face] = []
        for modifier in pool.modifiers:
            match modifier:
                case Keep():
                    self.keep(modifier)
                case Explode():
                    self.showing = [face for first in self.showing for face in self.exploded(first, modifier)]
                case Reroll():
                    self.showing = [self.settled(face, modifier) for face in self.showing]
                case Clamp():
                    self.showing = [self.clamped(face, modifier) for face in self.showing]

    def throw(self) -> int:
        return self.faces[self.dice.roll(self.pool.sides) - 1]

    def keep(self, rule: Keep) -> None:
        ranked = sorted(range(len(self.showing)), key=lambda index: self.showing[index].value)
        kept = {ranked[rank] for rank in rule.of(range(len(ranked)))}
        self.dropped += [face for index, face in enumerate(self.showing) if index not in kept]
        self.showing = [face for index, face in enumerate(self.showing) if index in kept]

    def exploded(self, first: _Face, rule: Explode) -> list[_Face]:
        chain = [first]
        while len(chain) <= limits.EXPLOSIONS and rule.meets(chain[-1].value):
            chain[-1:] = _Face(chain[-1].value, "!"), _Face(self.throw())
        if rule.compound and len(chain) > 1:
            return [_Face(sum(face.value for face in chain), "!")]
        return chain

    def settled(self, face: _Face, rule: Reroll) -> _Face:
        tries = _REROLLS_IN_TURN if len(self.rerolled) < _REROLLS_IN_A_HANDFUL else 0
        for _ in range(1 if rule.once else tries):
            if not rule.meets(face.value):
                return face
            self.rerolled.append(face)
            face = _Face(self.throw())
        if rule.once or not rule.meets(face.value):
            return face
        # A d1000 could take thousands of tries. One roll among the faces that it can stop on has the same odds.
        allowed = rule.spared(self.faces)
        self.rerolled.append(face)
        return _Face(allowed[self.dice.roll(len(allowed)) - 1])

    def clamped(self, face: _Face, rule: Clamp) -> _Face:
        value = rule.of(face.value)
        return face if value == face.value else _Face(value, f" from {_number(face.value)}")

    def part(self) -> Part:
        pool, showing = self.pool, self.showing
        value = sum(pool.score(face.value) for face in showing)
        if pool.success:
            showing = [_Face(face.value, face.note + ("", " ✓", " ✗")[pool.score(face.value)]) for face in showing]
        shown = f"{in_words(pool)}: {self.listed(showing)}"
        for what, faces in (("rerolled", self.rerolled), ("dropped", self.dropped)):
            if faces:
                shown += f"; {what} {self.listed(faces)}"
        return Part(shown, value)

    def listed(self, faces: Sequence[_Face]) -> str:
        most = self.pool.number + _EXTRA_SHOWN
        shown = ", ".join(f"{_number(value)}{note}" for value, note in faces[:most])
        return shown if len(faces) <= most else f"{shown} and {len(faces) - most} more"
