"""Finding the words that someone typed in a text, in whatever form either has them."""

import re
from typing import NamedTuple

from rules.parsing.names import loose_key

_ENDINGS = re.compile(r"(?<=...)(?:ements?|ments?|ing|ed|ies|es|e|y|(?<!s)s|al)$")
_DOUBLED = re.compile(r"(?<=..)([^aeiouls])\1$")
_ALIKE = (
    ("armour", "armor"),
    ("defense", "defence"),
    ("dead", "death", "die", "dying", "died", "kill"),
    ("flee", "fled", "leave", "escape", "retreat"),
    ("throw", "threw"),
    ("retrieve", "fetch"),
    ("edit", "rename"),
    ("life", "hp", "health"),
    ("shoot", "shot"),
    ("horse", "mount", "dismount", "ride"),
    ("hidden", "hide", "secret"),
    ("spell", "cast", "magic"),
    ("victory", "win", "won"),
    ("foe", "monster", "enemy"),
)
_SHORT = 3  # a word no longer than this must be found whole: HA is not in "hands"


def _stem(word: str) -> str:
    stem = _ENDINGS.sub("", word)
    return word if stem == word else _DOUBLED.sub(r"\1", stem)


def root(word: str) -> str:
    """The same for a word's forms. It cuts less than a search does, so that "ready" is not "read"."""
    word = re.sub(r"(?<=...)ie[sd]$", "y", word)
    return word if word.endswith(("al", "y")) else _stem(word)


def _form(word: str) -> str:
    stem = _stem(word)
    if len(word) < _SHORT:
        return rf"{re.escape(word)}\b"
    if len(word) == _SHORT:
        return rf"{re.escape(word)}(?:s|{re.escape(word[-1])}?(?:ing|ed))?\b"
    if len(stem) <= _SHORT:
        return rf"{re.escape(stem)}(?:e?s|e|y|ed|ing|ement|{re.escape(stem[-1])}(?:ing|ed))?\b|{re.escape(word)}"
    return re.escape(stem)


_OTHERS = {_stem(word): words for words in _ALIKE for word in words}


class Query(NamedTuple):
    as_typed: tuple[re.Pattern[str], ...]
    or_alike: tuple[re.Pattern[str], ...]

    def is_in(self, text: str, loosely: bool = False) -> bool:
        return bool(self.as_typed) and all(word.search(text) for word in (self.or_alike if loosely else self.as_typed))


def query(typed: str) -> Query:
    def pattern(*words: str) -> re.Pattern[str]:
        return re.compile(rf"\b(?:{'|'.join(map(_form, words))})", re.IGNORECASE)

    words = [loose_key(word) for word in re.findall(r"[^\W_]+", typed[:200])[:12]]
    words = [word for word in words if word]
    return Query(tuple(map(pattern, words)), tuple(pattern(word, *_OTHERS.get(_stem(word), ())) for word in words))
