"""A tree in words, since dice tools' dialects conflict, and back in notation."""

from collections.abc import Iterable, Iterator, Sequence

from rules import limits
from rules.dice.tree import (
    Clamp,
    Comparison,
    Condition,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Pool,
    Product,
    Reroll,
    Term,
    Twice,
    Value,
    Verdict,
    as_pool,
    leaves,
)

_CONDITIONS: dict[Comparison, str] = {
    ">=": "{} or more",
    ">": "over {}",
    "<=": "{} or less",
    "<": "under {}",
    "=": "{}",
}
MARKS: dict[Comparison, str] = {">=": "at least", ">": "over", "<=": "at most", "<": "under", "=": "exactly"}


def name(pool: Term | Pool) -> str:
    return f"{pool.number if pool.number > 1 else ''}d{'F' if isinstance(pool, Pool) and pool.fate else pool.sides}"


def _faces(*conditions: Condition) -> str:
    return " or ".join(_CONDITIONS[comparison].format(number) for comparison, number in conditions)


def _phrase(modifier: Modifier) -> str:
    match modifier:
        case Keep():
            end = "highest" if modifier.highest else "lowest"
            how_many = f" {modifier.number}" if modifier.number > 1 else ""
            return f"{'dropping' if modifier.drop else 'keeping'} the {end}{how_many}"
        case Explode():
            return f"exploding on {_faces(*modifier.on)}{' into the same die' if modifier.compound else ''}"
        case Reroll():
            return f"rerolling {_faces(*modifier.on)} {'once' if modifier.once else 'until it is not'}"
        case Clamp():
            return f"each {'at least' if modifier.floor else 'at most'} {modifier.number}"


def in_words(pool: Pool) -> str:
    """8d10, exploding on 10, counting 7 or more"""
    phrases = [name(pool), *map(_phrase, pool.modifiers)]
    if pool.success:
        phrases.append(f"counting {_faces(pool.success)}")
    if pool.failure:
        phrases.append(f"with one off for {_faces(pool.failure)}")
    return ", ".join(phrases)


def sentences(terms: Sequence[Node], verdict: Verdict | None) -> Iterator[str]:
    """Nothing, for a plain sum."""
    everything = (*terms, *(verdict.mark if verdict else ()))
    for leaf in leaves(everything):
        dice = leaf.dice if isinstance(leaf, Twice) else leaf
        if isinstance(dice, Value):
            yield f"{dice.name} is {'from the sheet' if dice.number is None else dice.number}.".replace("-", "−")
        elif dice.sides:
            yield from _about(as_pool(dice) if isinstance(dice, Term) else dice)
        if isinstance(leaf, Twice):
            edge, kept = "advantage" if leaf.advantage else "disadvantage", "higher" if leaf.highest else "lower"
            yield f"With {edge}: {name(leaf.dice)} is rolled twice, and the {kept} counts."
    if any(isinstance(node, Group | Product) for node in everything):
        arithmetic = written(terms, spaced=True)
        rounding = ", rounding down" if any(map(_divides, everything)) else ""
        yield f"The total is {arithmetic}{rounding}."
    if verdict:
        yield f"It succeeds if the total is {MARKS[verdict.comparison]} {written(verdict.mark, spaced=True)}."


def _divides(node: Node) -> bool:
    if isinstance(node, Product):
        return node.divide or _divides(node.left) or _divides(node.right)
    return isinstance(node, Group) and any(map(_divides, node.terms))


def _about(pool: Pool) -> Iterator[str]:
    if pool.modifiers or pool.success:
        yield f"Roll {in_words(pool)}."
    if pool.fate:
        yield "A Fate die shows −1, 0 or 1."
    if any(isinstance(modifier, Explode) for modifier in pool.modifiers):
        yield f"A die that explodes is rolled again and added, up to {limits.EXPLOSIONS} times."


def written(terms: Iterable[Node], spaced: bool = False) -> str:
    """Notation that reads back to the same roll, but for advantage. A sheet's value that is known goes as a number."""
    gap, minus = (" ", "−") if spaced else ("", "-")
    text = ""
    for node in terms:
        if text:
            text += f"{gap}{'+' if node.sign > 0 else minus}{gap}{_unsigned(node, spaced)}"
        elif node.sign < 0 and isinstance(node, Product):
            text = f"{minus}({_unsigned(node, spaced)})"
        else:
            text = f"{'' if node.sign > 0 else minus}{_unsigned(node, spaced)}"
    return text


def _unsigned(node: Node, spaced: bool) -> str:
    label = "" if spaced else node.label
    match node:
        case Term():
            text = _notation(as_pool(node), spaced) if node.sides else str(node.number)
        case Pool():
            text = _notation(node, spaced)
        case Twice():
            text = _unsigned(node.dice, spaced)
        case Value():
            text = node.name
            if node.number is not None and not spaced:
                text, label = str(node.number), label or node.name
        case Group():
            text = f"({written(node.terms, spaced)})"
        case Product():
            symbol = (" ÷ " if node.divide else " × ") if spaced else ("/" if node.divide else "*")
            text = symbol.join(written([side], spaced) for side in (node.left, node.right))
    return f"{text}[{label}]" if label else text


def _notation(pool: Pool, name_only: bool) -> str:
    def faces(rule: str, *conditions: Condition | None) -> str:
        return "".join(f"{rule}{each.comparison}{each.number}" for each in conditions if each)

    text = name(pool)
    if name_only:
        return text
    for modifier in pool.modifiers:
        match modifier:
            case Keep():
                text += f"{'d' if modifier.drop else 'k'}{'h' if modifier.highest else 'l'}{modifier.number}"
            case Explode():
                text += faces("!!" if modifier.compound else "!", *modifier.on).replace("!=", "!")
            case Reroll():
                text += faces("ro" if modifier.once else "r", *modifier.on).replace("r=", "r").replace("o=", "o")
            case Clamp():
                text += f"{'min' if modifier.floor else 'max'}{modifier.number}"
    return text + faces("t", pool.success).replace("t>=", "t") + faces("f", pool.failure).replace("f<=", "f")
