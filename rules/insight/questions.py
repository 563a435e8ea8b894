"""Reading a question in a newcomer's words, and ranking the answers that it could be after."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rules.insight.matching import root
from rules.parsing.names import loose_key

_FILLER = re.compile(
    "a|an|the|i|im|ive|id|me|my|we|us|our|you|your|it|its|he|him|his|she|her|they|them|their|this|that|these|there|"
    "how|what|whats|where|when|why|which|who|is|are|am|was|be|been|do|does|did|can|could|should|would|will|to|of|in|on|"
    "at|for|with|and|or|if|so|as|about|by|from|please|want|wants|need|like|mean|means|work|works|happen|happens|"
    "explain|tell|rule|rules|use|get|have|has|just|some|any|way|stand|stands|bot|here"
)
_DYING = re.compile(r"\b(?:i|we|you|they) die\b", re.IGNORECASE)  # and not the die that is rolled
# Each line's words count as its first, in a question and in a cue alike.
_SAME = (
    "foe monster enemy npc baddie villain mob creature opponent boss minion adversary",
    "ally friend teammate buddy companion comrade mate",
    "character hero pc char fighter sheet toon guy dude",
    "fight battle combat encounter skirmish",
    "start begin launch initiate commence",
    "make create build generate design",
    "change edit alter modify adjust update tweak correct fix amend",
    "remove delete erase wipe kick drop",
    "see show view look display list",
    "life hp health hitpoints dp lp",
    "everyone everybody all whole",
    "someone somebody anyone player person",
    "weapon sword bow axe dagger spear mace crossbow",
    "picture image portrait avatar photo art pic",
    "map grid battlemap board",
    "gm dm gamemaster referee",
    "defense defence defend defensive defensively",
    "armour armor",
    "end finish stop close conclude",
    "hide hid hidden secret secretly invisible unseen conceal",
    "dead die died dying death dies",
)
_MOST_WORDS, _SHORTEST_MENDED = 30, 5
_HINT = 0.15  # what a word counts for where it is in an answer but completes none of its cues

Cue = tuple[frozenset[str], ...]  # met by a question that has one word from each set


def _words(text: str) -> list[str]:
    spelt = re.sub(r"\bhit points?\b", "life", re.sub("['’&]", "", text.lower()))
    return ["dice" if re.fullmatch(r"\d*d\d+", word) else loose_key(word) for word in re.findall(r"[^\W_]+", spelt)]


_FIRST = {root(word): root(line.split()[0]) for line in _SAME for word in line.split()}


def _term(word: str) -> str:
    return _FIRST.get(root(word), root(word))


def subject_of(question: str) -> str:
    """What is left without the asking: "what does DP mean" is about "DP"."""
    words = re.findall(r"[^\W_]+", _DYING.sub("dead", re.sub("['’]s?", "", question[:200])))
    return " ".join(word for word in words if not _FILLER.fullmatch(word.lower()))


@cache
def _cues(written: str) -> tuple[Cue, ...]:
    """Commas part the cues, and `start|open fight` is met by either verb with the noun, in any order."""
    return tuple(
        tuple(frozenset(map(_term, _words(either))) for either in cue.split()) for cue in written.split(",") if cue
    )


class Index:
    """Ranks entries, each given as its cues and its text. A word counts for less the more entries' cues have it."""

    def __init__(self, entries: Sequence[tuple[str, str]], kinds: Mapping[str, Iterable[str]]) -> None:
        """`kinds` has a game's own names under the word that cues use for them, as Troll is under "foe"."""
        self._cues = [_cues(cues) for cues, _ in entries]
        cued = [{term for cue in cues for either in cue for term in either} for cues in self._cues]
        self._spread = Counter(term for terms in cued for term in terms)
        self._hints = [terms | set(map(_term, _words(text))) for terms, (_, text) in zip(cued, entries, strict=True)]
        self._kinds = {_term(_words(name)[-1]): _term(kind) for kind, names in kinds.items() for name in names}
        self._spellings = sorted({*_words(" ".join([*_SAME, *(f"{cues} {text}" for cues, text in entries)]))})
        self._known = {*map(_term, self._spellings), *self._kinds}

    def rank(self, question: str) -> list[int]:
        """The places of the entries that have a cue which it meets, the best first."""
        asked = self._terms(question)
        telling = self._terms(subject_of(question))
        scores = {}
        for place, cues in enumerate(self._cues):
            met = [cue for cue in cues if all(either & asked for either in cue)]
            if used := {term for cue in met for either in cue for term in either & asked}:
                hinted = telling & self._hints[place] - used
                scores[place] = self._weight(used) + _HINT * self._weight(hinted)
        return sorted(scores, key=lambda place: -scores[place])

    def nearest(self, question: str) -> list[int]:
        """The places of those that have at least half of its subject's words, in their cues or their text."""
        telling = self._terms(subject_of(question))
        shared = {place: telling & hints for place, hints in enumerate(self._hints)}
        near = [place for place, terms in shared.items() if terms and 2 * len(terms) >= len(telling)]
        return sorted(near, key=lambda place: -self._weight(shared[place]))

    def _weight(self, terms: Iterable[str]) -> float:
        return sum(1 + 1 / max(1, self._spread[term]) for term in sorted(terms))

    def _terms(self, text: str) -> set[str]:
        terms = {_term(self._mended(word)) for word in _words(text[:200])[:_MOST_WORDS]}
        return {term if term in self._spread else self._kinds.get(term, term) for term in terms}

    def _mended(self, word: str) -> str:
        if len(word) < _SHORTEST_MENDED or _term(word) in self._known or _FILLER.fullmatch(word):
            return word
        alike = [known for known in self._spellings if known[0] == word[0]]
        return next(iter(difflib.get_close_matches(word, alike, n=1, cutoff=0.85)), word)
