"""Several declared values in one answer of a form, since a form has room for only five."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from rules.parsing.values import Columns, Whole, by_title, yes_or_no
from rules.refusal import Refusal, listing, quote

_MOST_WORDS = 120
_MOST_NAMED_WORDS = 45  # the rest is read once for each place where the name might end
_NAME_WORDS = 10
_LONGEST_PHRASE = 300
NUMBER = r"[-+−]?[0-9]+%?"
AFTER_WORDS = "(?:(?P<rest>[^,]+) )?"  # begins a phrase that may follow a name with no comma
_NUMBER = re.compile(NUMBER)
_PLUS = re.compile(r"\+[0-9]")  # as in "Sword +1"
_PLUS_FIRST = re.compile(r"\+[0-9] [A-Z][a-z]")  # as in "+1 Sword"
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"  # two deep, for the dice in an effect's figures
_PIECE = re.compile(rf"(?:{_BRACKETS}|[^,;·\n])+")
_WITH_BRACKETS = re.compile(rf"(?:(.*) )?({_BRACKETS})")
_CONNECTIVES = ("and", "&", "+", "with", "a", "an")

Typed = dict[str, str]


class Phrase:
    """Words in which a card gives values, such as "3 uses". The pattern names a group after each value's option.

    `means` gives the values that the words do not spell out, and may quote groups, as in "{count}d6". A group called
    `rest` holds words that are still to be read.
    """

    adds = False  # its value is a list, to which each such phrase adds

    def __init__(self, pattern: str, **means: str) -> None:
        self._pattern, self._means = pattern, means

    def read(self, columns: Columns, words: str) -> tuple[Typed, str] | None:
        found = len(words) <= _LONGEST_PHRASE and re.fullmatch(self._pattern, words, re.IGNORECASE)
        if not found:
            return None
        groups = {name: text for name, text in found.groupdict().items() if text}
        typed = {option: text for option, text in groups.items() if option in columns}
        typed |= {option: text.format_map(groups) for option, text in self._means.items()}
        if all(_reads(columns, option, text) for option, text in typed.items()):
            return typed, groups.get("rest", "")
        return None


class Question(NamedTuple):
    """One field of a form. Any of its values may follow its title, as in "rank 3"."""

    id: str
    label: str
    in_order: tuple[str, ...]  # the columns that need no title
    titled: tuple[str, ...] = ()
    example: str = ""
    named: bool = False  # the first column is a name, in any words
    phrases: tuple[Phrase, ...] = ()  # beside those that every question has: a value just before or after its title
    choices: tuple[str, ...] = ()  # a list that the answer must draw on
    readings: Callable[[str], Mapping[str, str]] | None = None  # for a line that could mean several things, by label

    @property
    def options(self) -> tuple[str, ...]:
        return self.in_order + self.titled


def write_answer(question: Question, columns: Columns, cells: Mapping[str, str]) -> str:
    """`read_answer` gives the same cells back."""
    pieces = []
    for option in filter(cells.get, question.options):
        title, text = _title(columns, option), cells[option]
        if len(question.options) == 1 or (question.named and option == question.in_order[0]):
            pieces.append(text)
        else:
            pieces.append(title if columns[option].read is yes_or_no and text == "yes" else f"{title} {text}")
    return ", ".join(pieces)


def _title(columns: Columns, option: str) -> str:
    title = columns[option].title
    return title if title.replace(" ", "").isalpha() else option.replace("_", " ").capitalize()


def read_answer(question: Question, columns: Columns, text: str) -> Typed:
    """The text of each value that it gives. "Mace C", "Mace, type C" and "Mace, crushing" are all alike."""
    if not text.strip():
        return {}
    if len(question.options) == 1:
        with suppress(Refusal):
            phrased, rest = _in_phrases(question, columns, text)
            if not rest:
                return phrased
        return {question.options[0]: text.strip()}
    if len(text.split()) <= (_MOST_NAMED_WORDS if question.named else _MOST_WORDS):
        unphrased = text
        with suppress(Refusal):
            phrased, rest = _in_phrases(question, columns, text)
            if phrased:
                return _read(question, columns, phrased, rest)
            unphrased = rest
        with suppress(Refusal):
            return _read(question, columns, {}, unphrased)
    titles = [_title(columns, option) for option in question.options]
    example = f" Give them like this: {question.example}." if question.example else ""
    choices = f" Choose from {listing(question.choices, 'or', 25)}." if question.choices else ""
    raise Refusal(f"I can't read {quote(text)} as {listing(titles, most=8)}.{example}{choices}")


def _titles(question: Question, columns: Columns) -> dict[str, str]:
    """A name has none."""
    return by_title(columns, question.options[question.named :])


def _titled_phrases(question: Question, columns: Columns) -> Iterator[Phrase]:
    """Such as "30 DP", "good Strength" and "no shield"."""
    for title, option in _titles(question, columns).items():
        if columns[option].read is yes_or_no:
            yield Phrase(re.escape(title), **{option: "yes"})
            yield Phrase(f"no {re.escape(title)}", **{option: "no"})
        elif question.named:  # a name can hold any words, so only a number is surely this column's
            yield Phrase(f"{AFTER_WORDS}(?P<{option}>{NUMBER}) {re.escape(title)}")
        else:
            yield Phrase(f"(?P<{option}>[^,]+) {re.escape(title)}")
        if len(question.options) == 1:
            yield Phrase(f"{re.escape(title)}:? (?P<{option}>.+)")


def _in_phrases(question: Question, columns: Columns, text: str) -> tuple[Typed, str]:
    """The values that are put as a card puts them, and the text that is left."""
    phrases = [*question.phrases, *_titled_phrases(question, columns)]
    found: Typed = {}
    lists: set[str] = set()

    def phrased(words: str) -> tuple[Typed, str] | None:
        for phrase in phrases:
            if reading := phrase.read(columns, words):
                if phrase.adds:
                    lists.update(reading[0])
                return reading
        return None

    def left_of(words: str) -> list[str]:
        if reading := phrased(words):
            typed, rest = reading
            for option, text in typed.items():
                if found.setdefault(option, text) != text:
                    if option not in lists:
                        raise Refusal
                    found[option] += f", {text}"
            return left_of(rest) if rest else []
        pieces = _pieces(words)
        if len(pieces) == 1 and (bracketed := _WITH_BRACKETS.fullmatch(words)):
            inside = _pieces(bracketed[2][1:-1])
            if any(map(phrased, inside)):  # or else the brackets belong to a name, or to dice
                pieces = [*_pieces(bracketed[1] or ""), *inside]
        return pieces if pieces == [words] else [left for piece in pieces for left in left_of(piece)]

    left = ", ".join(left_of(", ".join(_pieces(text.strip().removesuffix(".")))))
    return found, f"{left}," if left and found else left  # a phrase ends a name as a comma does


def _pieces(text: str) -> list[str]:
    return [" ".join(piece.split()) for piece in _PIECE.findall(text) if piece.strip()]


def _read(question: Question, columns: Columns, found: Typed, text: str) -> Typed:
    for name, rest in _beginnings(question, columns, text):
        if name.keys().isdisjoint(found):
            with suppress(Refusal):
                return _Reading(question, columns, found | name).of(rest)
    raise Refusal


def _beginnings(question: Question, columns: Columns, text: str) -> Iterator[tuple[Typed, str]]:
    """Each place where the name might end, shortest first. It never ends just short of a plus."""
    if not (question.named and _PLUS_FIRST.match(text)):
        yield {}, text
    if question.named:
        head, comma, tail = text.partition(",")
        words, option = head.split(), question.in_order[0]
        for count in range(1, min(len(words), _NAME_WORDS) + 1):
            name, rest = words[:count], words[count:]
            figures = [word for word in name[1:] if _NUMBER.fullmatch(word) and not _PLUS.fullmatch(word)]
            if rest and _PLUS.fullmatch(rest[0]) and not _PLUS.fullmatch(name[-1]):
                continue
            if ((comma and not rest) or not figures) and _reads(columns, option, " ".join(name)):
                yield {option: " ".join(name)}, " ".join(rest) + comma + tail


def _reads(columns: Columns, option: str, text: str) -> bool:
    try:
        columns[option].read(text)
    except Refusal:
        return False
    return True


class _Reading:
    def __init__(self, question: Question, columns: Columns, found: Typed) -> None:
        self._columns, self._found = columns, found
        self._in_order = question.in_order[1:] if question.named else question.in_order
        self._titles = _titles(question, columns)
        longest_first = "|".join(map(re.escape, sorted(self._titles, key=len, reverse=True)))
        self._title = re.compile(rf"(?<![^\s/])({longest_first})(?![a-z_'’]) ?[:=]?", re.IGNORECASE | re.ASCII)

    def of(self, text: str) -> Typed:
        for piece in filter(str.strip, re.split(r"[,;\n]", text)):
            self._piece(" ".join(piece.split()))
        return self._found

    def _piece(self, piece: str) -> None:
        before = dict(self._found)
        for way in (self._split_at_titles, self._under_one_title, self._untitled, self._more_of_the_last):
            with suppress(Refusal):
                way(piece)
                return
            self._found = dict(before)
        raise Refusal

    def _split_at_titles(self, piece: str) -> None:
        bare, *rest = self._title.split(piece)
        self._untitled(bare)
        for title, text in zip(rest[::2], rest[1::2], strict=True):
            option = self._titles[title.lower()]
            words = text.strip(" /").split()
            while words and words[-1].lower() in _CONNECTIVES:
                words.pop()
            if not words and option in self._found and option in self._in_order:  # as in "leather armour"
                continue
            if self._columns[option].read is yes_or_no and not (words and _reads(self._columns, option, words[0])):
                words.insert(0, "yes")
            self._untitled(" ".join(self._take([option], words)))

    def _under_one_title(self, piece: str) -> None:
        """For a value that holds another's title."""
        found = self._title.match(piece)
        if not found or self._take([self._titles[found[1].lower()]], piece[found.end() :].split()):
            raise Refusal

    def _untitled(self, text: str) -> None:
        if all(isinstance(self._columns[option].read, Whole) for option in self._in_order):
            text = text.replace("/", " ")
        words = text.split()
        while words:
            words = words[1:] if words[0].lower() in _CONNECTIVES else self._take(list(self._in_order), words)

    def _more_of_the_last(self, piece: str) -> None:
        """For a value that is itself a list."""
        last = next(reversed(self._found), "")
        if last not in self._titles.values() or _NUMBER.fullmatch(self._found[last]):
            raise Refusal
        self._take([last], f"{self._found.pop(last)}, {piece}".split(), whole=True)

    def _take(self, options: list[str], words: list[str], whole: bool = False) -> list[str]:
        """Gives the first of these columns that is free as many words as it can read, and returns the others."""
        free = [option for option in options if option not in self._found]
        for index, option in enumerate(free):
            # Dice can end in a comment, which must not swallow the next value: "d20+5 d8", "2d6 slashing".
            starts = (n for n in range(1, len(words)) if words[n][0].isalnum())
            cuts = (n for n in starts if any(_reads(self._columns, later, words[n]) for later in free[index + 1 :]))
            for count in [len(words)] if whole else chain(cuts, range(len(words), 0, -1)):
                if _reads(self._columns, option, text := " ".join(words[:count])):
                    self._found[option] = text
                    return words[count:]
            if words and _NUMBER.fullmatch(words[0]) and isinstance(self._columns[option].read, Whole):
                break  # a number that is out of range must not slide into the next column
        raise Refusal
