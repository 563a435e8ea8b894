"""Finding a topic in any rulebook."""

import re
from typing import NamedTuple

from rules.core.system import Rulebook, Topic
from rules.games.registry import SYSTEMS
from rules.insight.matching import query
from rules.insight.questions import subject_of
from rules.insight.rulebook import BOTH_GAMES
from rules.parsing.names import key

BOOKS = {name: system.rulebook for name, system in SYSTEMS.items()} | {"both": BOTH_GAMES}
_FORMER_TITLE = re.compile("both games", re.IGNORECASE)


class Found(NamedTuple):
    book: Rulebook
    topic: Topic

    @property
    def label(self) -> str:
        return f"{self.topic.title} ({self.book.title})"


def search(typed: str, prefer: str | None = None) -> list[Found]:
    """Best first: an exact title or code, then words of the title, then of the text. Ties go to the game in play."""
    typed = _FORMER_TITLE.sub(BOTH_GAMES.title, typed)
    wanted, whole, ranked = query(typed), key(typed), []
    for name, book in BOOKS.items():
        listed = book.listed(typed) if prefer in (None, name) or book.title in typed else ()
        for topic in (*book.topics, *listed):
            found = Found(book, topic)
            ways = (
                whole in (key(topic.title), key(found.label), key(topic.code) if topic.source == "ruling" else None),
                wanted.is_in(topic.title),
                wanted.is_in(topic.title, loosely=True),
                wanted.is_in(f"{found.label} {topic.section} {topic.text}", loosely=True),
                key(topic.title).startswith(whole),  # still being typed
            )
            if any(ways):
                rank = ways.index(True)
                tier = 1 if rank == 2 else rank  # the game in play wins even with another word for the same thing
                ranked.append(((tier, name != prefer, rank), found))
    return [found for _, found in sorted(ranked, key=lambda entry: entry[0])]


def books_of(playing: str | None) -> list[Rulebook]:
    return [BOOKS[playing], BOTH_GAMES] if playing in BOOKS else list(BOOKS.values())


def search_own(typed: str, playing: str | None) -> list[Found]:
    """Only what holds in the game in play."""
    return _own(search(typed, playing), playing)


def rules_about(question: str, playing: str | None) -> list[Found]:
    """The same, for a question: topics with all of its subject, or else those whose titles have a word of it."""
    subject = subject_of(question)
    if not subject:
        return []
    if found := search_own(subject, playing):
        return sorted(found, key=lambda hit: key(question) not in (key(hit.label), key(hit.topic.title)))
    words = [query(word) for word in subject.split()]
    topics = [Found(book, topic) for book in books_of(playing) for topic in book.topics]
    titled = [hit for hit in topics if any(word.is_in(hit.topic.title, loosely=True) for word in words)]
    return sorted(titled, key=lambda hit: -sum(word.is_in(f"{hit.label} {hit.topic.text}", True) for word in words))


def search_in(typed: str, playing: str | None) -> list[Found]:
    """The same, but another game's topic goes to whoever names its book, or its very title if this game has none."""
    found = search(typed, playing)
    named = [hit for hit in found if key(typed) in (key(hit.label), key(hit.book.title))]
    titled = [hit for hit in found if key(typed) == key(hit.topic.title)]
    return named or _own(found, playing) or titled or rules_about(typed, playing)


def _own(found: list[Found], playing: str | None) -> list[Found]:
    books = books_of(playing)
    return [hit for hit in found if any(hit.book is book for book in books)]
