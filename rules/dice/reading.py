"""From typed text to a tree. It knows the grammar, and refuses dice that make no sense or could never stop."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from rules import limits
from rules.dice import dialects, spans
from rules.dice.dialects import EXAMPLE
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
    Value,
    Verdict,
    changed,
)
from rules.parsing.names import clean_text
from rules.refusal import Refusal, quote

LONGEST = 200
LARGEST_NUMBER = 99_999
_DEEPEST = 10
_MOST_MODIFIERS = 6


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{pattern})", re.IGNORECASE)


_END = r"(?![^\W\d]|['’])"  # of a word, so that "reflex" holds no reroll and "kick" no keep
_COMPARISON = r"(?P<comparison>[<>]=?|==?|[≤≥])"
_FACE = rf"(?: ?{_COMPARISON} ?)?(?P<number>[0-9]+)"
_REPEAT = _token(r"([0-9]+) ?x ?(?=[-+−–(0-9d])")
_SIGN = _token(r"[-+−–]")
_TIMES = _token(r"[*×]|(?P<divide>÷|/(?!/))")
_OPEN, _CLOSE = _token(r"\("), _token(r"\)")
_DICE = _token(r"(?P<count>[0-9]+)? ?d(?: ?(?P<sides>[0-9]+|%)|f)")
_NUMBER = _token(r"[0-9]+")
_NAME = _token(r"(?!(?:vs|d)\b)(?a:[a-z][a-z_]*)(?![\w(])")
_LABEL = _token(r"\[([^\[\]]*)\]")
_EDGE = _token(rf"(?:(?P<adv>adv)|dis){_END}")
_VERDICT = _token(rf"vs{_END}\.?|dc(?= ?[0-9]+$)|{_COMPARISON}")
_KEEP = _token(rf"(?P<rule>k[hl]?|d[hl]|d(?=[0-9]))(?: ?(?P<number>[0-9]+)|{_END})")
_BANG = re.compile(rf"(?:| (?!! |![^\W\d]{{3}}))(?P<rule>!!?)(?:{_FACE})?")  # a spaced ! before words is a comment
_ON_FACES = _token(rf"(?P<rule>e|r[ro]?|t|f){_FACE}")
_CLAMP = _token(r"m(?:(?P<floor>in?)|ax?)(?P<number>[0-9]+)")
_COUNT = _token(rf"{_COMPARISON} ?(?P<number>[0-9]+)(?![0-9]|d[0-9%f])")
_VALUE_AHEAD = re.compile(r"(?: ?[-+−–*×/÷] ?[0-9]+)* ?[-+−–*×/÷] ?(?!d[0-9%f])[a-z(]", re.IGNORECASE)
_MARKED_COMMENT = _token(r"(?:#|(?<= )!|//(?! ?[0-9]+$))(.*)")
_BARE_COMMENT = re.compile(
    r" (?![a-z]{1,3}[0-9<>=]|[dx]$)((?:[^-+−–*×/÷<>=≤≥()\[\]{},;.%^!\d]|\(\D|[0-9]+[snrt][tdh]\b).*)", re.I
)
_AFTER_COMMENT = re.compile(r"(?: (?:adv|dis|vs\.? ?[0-9]+))+$", re.IGNORECASE)
_STRANDED_DICE = re.compile(r"[-+−–*×] ?[0-9]*d[0-9%]", re.IGNORECASE)
_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "="}


class Reading(NamedTuple):
    terms: tuple[Node, ...]
    verdict: Verdict | None
    repeats: int
    comment: str
    edge: int  # 1 for advantage, −1 for disadvantage


class Sections(NamedTuple):
    """Joined, they are the text."""

    dice: str
    verdict: str
    rest: str  # unread


def require_short(typed: str) -> None:
    if len(typed) > LONGEST:
        raise Refusal(f"Dice can be written in at most {LONGEST} characters. {EXAMPLE}")


def read(typed: str) -> Reading:
    require_short(typed)
    return _Reader(" ".join(typed.split())).whole()


@lru_cache(maxsize=32)
def sections(text: str) -> Sections:
    reader = _Reader(text)
    reader.take(_REPEAT)
    reader.take_edges()
    reader.sum()
    end_of_dice = reader.at
    reader.verdict()
    return Sections(text[:end_of_dice], text[end_of_dice : reader.at], text[reader.at :])


def _comparison(found: re.Match[str], default: Comparison) -> Comparison:
    return cast(Comparison, _SPELLINGS.get(found["comparison"], found["comparison"] or default))


def _words(typed: str, most: int, what: str) -> str:
    return clean_text(typed, most, what) if typed.strip() else ""


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.depth = 0
        self.edges: set[int] = set()
        self.met_value = False

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.at):
            self.at = found.end()
        return found

    def fault(self, expected: str, hint: str = EXAMPLE) -> Refusal:
        return dialects.fault(self.text, self.at, expected, hint)

    def whole(self) -> Reading:
        repeats = int(found[1]) if (found := self.take(_REPEAT)) else 1
        if not 1 <= repeats <= limits.REPEATS:
            raise Refusal(f"A roll can be repeated from 1 to {limits.REPEATS} times. To multiply, write * for the x.")
        self.take_edges()
        terms = self.sum()
        verdict, comment = self.verdict(), self.comment()
        self.take_edges()
        verdict = verdict or self.verdict()
        if self.at < len(self.text):
            raise self.fault("+ or -", f"{EXAMPLE} A comment can follow a #.")
        return Reading(terms, verdict, repeats, comment, sum(self.edges))

    def take_edges(self) -> None:
        while found := self.take(_EDGE):
            self.edges.add(1 if found["adv"] else -1)

    def verdict(self) -> Verdict | None:
        found = self.take(_VERDICT)
        return Verdict(_comparison(found, ">="), self.sum()) if found else None

    def comment(self) -> str:
        if marked := self.take(_MARKED_COMMENT):
            return _words(marked[1], LONGEST, "A comment")
        bare = _BARE_COMMENT.match(self.text, self.at)
        if not bare or dialects.advice(self.text, bare.start(1)):
            return ""
        if _STRANDED_DICE.search(bare[1]):
            raise self.fault(
                "+ or -", "Put a label in square brackets, as in 2d6[fire]+d4[cold], or a comment after #."
            )
        # In "d20+5 stealth vs 15" the comment is in the middle, and what follows it is still meant.
        tail = _AFTER_COMMENT.search(self.text, bare.start(1))
        self.at = tail.start() if tail else bare.end()
        return _words(self.text[bare.start(1) : self.at], LONGEST, "A comment")

    def sum(self) -> tuple[Node, ...]:
        terms = [self.product()]
        while sign := self.take(_SIGN):
            term = self.product()
            terms.append(term if sign[0].endswith("+") else changed(term, -term.sign))
        return tuple(terms)

    def product(self) -> Node:
        node = self.factor()
        while found := self.take(_TIMES):
            node = Product(node, self.factor(), divide=bool(found["divide"]))
        return node

    def factor(self) -> Node:
        sign = 1
        while found := self.take(_SIGN):
            sign = sign if found[0].endswith("+") else -sign
        node = self.atom()
        label = _words(found[1], limits.NAME, "A label") if (found := self.take(_LABEL)) else ""
        self.take_edges()
        return changed(node, sign, label)

    def atom(self) -> Node:
        if found := self.take(_DICE):
            return self.dice(found)
        if found := self.take(_NUMBER):
            return Term(1, self.number(found[0]))
        if self.take(_OPEN):
            self.depth += 1
            if self.depth > _DEEPEST:
                raise Refusal(f"Brackets can go at most {_DEEPEST} deep. {EXAMPLE}")
            terms = self.sum()
            if not self.take(_CLOSE):
                raise self.fault("a closing bracket")
            self.depth -= 1
            return Group(terms)
        if not (self.at == 0 and dialects.advice(self.text, 0)) and (found := self.take(_NAME)):
            self.met_value = True
            return Value(found[0].strip())
        raise self.fault("dice or a number")

    def number(self, digits: str) -> int:
        if int(digits) > LARGEST_NUMBER:
            raise Refusal(f"{quote(digits)} is too large: a number can be at most {LARGEST_NUMBER:,}.")
        return int(digits)

    def dice(self, found: re.Match[str]) -> Term | Pool:
        count = int(found["count"] or 1)
        sides = 100 if found["sides"] == "%" else int(found["sides"] or 3)
        if count < 1:
            raise Refusal(f"{quote(found[0])} rolls no dice. {EXAMPLE}")
        if count > limits.DICE:
            raise too_many(self.text)
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"{quote(found[0])} is no die that I have: they go from 1 to {limits.SIDES:,} sides.")
        pool = Pool(count, sides, fate=not found["sides"])
        try:
            while modified := self.modified(pool):
                pool = modified
            if pool.failure and not pool.success:
                raise Refusal("takes failures off, but counts no successes. Say what one is, as in 5d10 t8 f1.")
        except Refusal as refusal:
            raise Refusal(f"{quote(self.text[found.start() : self.at])} {refusal}") from None
        return _simplest(pool)

    def condition(self, found: re.Match[str], default: Comparison) -> Condition:
        if int(found["number"]) > LARGEST_NUMBER:
            raise Refusal(f"has too large a number: one can be at most {LARGEST_NUMBER:,}.")
        return Condition(_comparison(found, default), int(found["number"]))

    def modified(self, pool: Pool) -> Pool | None:
        """With the next modifier, if there is one."""
        if found := self.take(_KEEP):
            rule = found["rule"].lower()
            return _adding(pool, Keep(int(found["number"] or 1), rule in ("k", "kh", "dh"), drop=rule[0] == "d"))
        if found := self.take(_BANG):
            on = self.condition(found, "=") if found["number"] else Condition("=", pool.faces[-1])
            return _adding(pool, Explode((on,), compound=found["rule"] == "!!"))
        if found := self.take(_CLAMP):
            return _adding(pool, Clamp(min(int(found["number"]), LARGEST_NUMBER), floor=bool(found["floor"])))
        if found := self.take(_ON_FACES):
            rule = found["rule"].lower()
            if (rule == "t" and pool.success) or (rule == "f" and pool.failure):
                raise Refusal("says twice what to count. Say it once, as in 5d10 t8 f1.")
            if rule == "t":
                return replace(pool, success=self.condition(found, ">="))
            if rule == "f":
                return replace(pool, failure=self.condition(found, "<="))
            faces = (self.condition(found, "="),)
            return _adding(pool, Explode(faces) if rule == "e" else Reroll(faces, once=rule == "ro"))
        found = _COUNT.match(self.text, self.at)
        if found and self.counts(pool, found):
            self.at = found.end()
            return replace(pool, success=self.condition(found, ">="))
        return None

    def counts(self, pool: Pool, found: re.Match[str]) -> bool:
        """Whether this comparison is made of each die. If not, it is a verdict on the total."""
        if pool.success or self.met_value or _VALUE_AHEAD.match(self.text, found.end()):
            return False
        condition = Condition(_comparison(found, ">="), int(found["number"]))
        return spans.dice_left(pool).least > 1 and _ways(pool, condition) == {True, False}


def _ways(pool: Pool, condition: Condition) -> set[bool]:
    """Whether one of its dice can meet the condition, fail it, or both."""
    least, most = spans.one_die(pool)
    return {condition.holds(value) for value in (least, most, max(least, min(most, condition.number)))}


def too_many(text: str) -> Refusal:
    return Refusal(f"{quote(text)} is too many dice: one roll can have at most {limits.DICE}.")


def _adding(pool: Pool, modifier: Modifier) -> Pool:
    """Its refusals finish a sentence that starts with the dice."""
    before = pool.modifiers
    if isinstance(modifier, Keep):
        left = spans.dice_left(pool).least
        if not 1 <= (left - modifier.number if modifier.drop else modifier.number) <= left:
            raise Refusal("must keep at least one of its dice, and no more than it rolls. To add dice, write a +.")
    elif not isinstance(modifier, Clamp):
        [condition] = modifier.on
        if not any(_ways(pool, condition)):
            raise Refusal("names a face that none of its dice can show. For a verdict write vs, as in d6! vs 8.")
        if before and isinstance(last := before[-1], Explode | Reroll) and replace(last, on=modifier.on) == modifier:
            faces = last.on if condition in last.on else (*last.on, condition)
            before, modifier = before[:-1], replace(last, on=faces)  # r1r2 is one rule, for two faces
        if isinstance(modifier, Explode) and any(isinstance(other, Explode) for other in before):
            raise Refusal("explodes twice. Name all the faces together, as in 3d6!>=5.")
        if not modifier.spared_span(pool.faces) and not (isinstance(modifier, Reroll) and modifier.once):
            raise Refusal("could never stop, since every face is rolled again. Leave it a face to stop on.")
    if len(before) >= _MOST_MODIFIERS:
        raise Refusal(f"has too many modifiers: dice can have at most {_MOST_MODIFIERS}.")
    return replace(pool, modifiers=(*before, modifier))


def _simplest(pool: Pool) -> Term | Pool:
    if pool.fate or pool.success:
        return pool
    match pool.modifiers:
        case ():
            return Term(1, pool.number, pool.sides, pool.number)
        case (Keep() as keep,):
            kept = pool.number - keep.number if keep.drop else keep.number
            return Term(1, pool.number, pool.sides, kept, highest=keep.highest != keep.drop)
    return pool
