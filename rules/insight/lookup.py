"""The rulings that all games share, and finding a topic in any rulebook."""

import re
from typing import NamedTuple

from rules.core.system import Rulebook, Topic
from rules.games.registry import SYSTEMS
from rules.insight.glossary import GLOSSARY
from rules.insight.matching import query
from rules.insight.questions import subject_of
from rules.parsing.names import key

_SHARED = {
    "Ending a turn": "A turn ends by itself when its action, or its last attack, is spent, unless the game leaves "
    "more to do in it. Passing gives up whatever is left. Nobody attacks themselves. Fighters who are dead, fled or "
    "surrendered are skipped, and so are those who are down, unless the game has them roll for their lives. If "
    "everyone standing would be skipped for ever, they come up anyway, able only to pass.",
    "Healing": "Healing stops at full life and does nothing for the dead. A fighter healed above 0 wakes in their old "
    "place in the order.",
    "Joining mid-fight": "A newcomer takes their place by initiative, and first acts next round if it is ahead of "
    "whoever is up and of everyone still waiting. Moved to a place still to come, they act this round after all. "
    "Adding, removing or re-ordering never makes anyone lose or repeat a turn, and whoever is up stays up.",
    "Holding": "Holding moves a fighter later in the order, for this round only.",
    "Leaving": "Fleeing takes a fighter's turn. They may surrender at any time. One who left and joins again comes "
    "back as they were, effects and all.",
    "Effects": "An effect of N rounds lasts through its bearer's next N turns, skipped ones included, and ends as the "
    "last of them ends. A turn already under way does not count. Its damage and healing apply as each of those "
    "turns starts. Its armour comes off every blow that lands on its bearer. Each game says what its modifier "
    "and defense add to. An effect replaces one of the same name, and with no rounds it lasts until cured.",
    "Saved and sustained spells": "A cast that fails its chance still spends a use. A sustained spell ends when its "
    "caster falls, leaves, ends it or sustains another. One that counts its caster's turns ends as the last of them "
    "starts, or would have, and with no rounds given that is their next.",
    "Hidden fighters": "A hidden fighter is revealed by attacking, or by casting a spell on anyone in sight. Until "
    "then, no visible fighter's action can name them.",
    "Ready": "Readying spends the action on one attack or saved spell, which lapses as its owner's next turn starts, "
    "or when they cannot act. It comes just before the attack, spell or move that sets it off, and a fighter whom it "
    "drops or puts out of action loses that deed. Comes near is the first step of an approach at which it can reach. "
    "What cannot reach stays held. One who is hidden sets nothing off, and entered dice never feed it. A spell's use "
    "is spent only when it is released.",
    "Protect": "Protecting spends the action. Until the protector's next turn starts, or they cannot act, attacks "
    "aimed at the ally are aimed at them, from no further off than the ally was. Where there are distances it ends "
    "when the two part. An attack is turned aside once, and never onto a hidden fighter or the attacker. A spell is "
    "turned aside only if it makes an attack roll.",
    "Reactions": "A fighter has one between the starts of their turns, for a saved spell that takes a reaction. One "
    "that gives defense or armour, and does no damage, is offered when an attack is about to hurt its owner, if it "
    "would change the result on the same dice. With no rounds it lasts for that attack. Any other is cast out of "
    "turn. One who is helpless, or is losing their turns, has none.",
    "Victory": "When one side alone is left standing, hidden fighters included, the bot says so and offers the GM an "
    "End button. The fight stays open, with no deadline or autopilot, until the GM ends it or brings in more.",
    "Dice by hand": "Dice given in rolled, with spaces or commas between, are used in the order that the rules roll "
    "them, which each game gives for its attacks. A spell: any chance, then damage or healing. The bot rolls any "
    "that are missing and ignores any left over. A number that the die cannot show is refused, and 00 is 100.",
}
_ON_A_MAP = {
    "Distance on a map": "A square is 5 ft. Distance is 5 ft times the larger of the differences in columns and in "
    "rows, so neighbours, diagonals included, are in melee. A square holds one standing fighter: one who rises under "
    "another gives way to the nearest free square.",
    "Paths": "A move follows the cheapest path. Walls and standing enemies block it, allies can be passed but not "
    "stopped on, no diagonal cuts a wall's corner, and entering rough ground costs double. If the goal is too far, "
    "the fighter goes as far as they can. Moving toward someone stops on the first free square beside them, and so "
    "does moving to any named place whose own square is taken or a wall.",
    "Walls and sight": "A wall on the straight line between two squares' centres stops a shot or a spell. A line may "
    "graze one wall's corner, but not pass between two that meet there. Fighters stop no shot, and nothing comes "
    "between neighbours. An attack that gives its own distance ignores walls too.",
    "A map with no ranges": "In a game with no ranges the map is a shared picture. A fighter moves any distance on "
    "their own turn without spending it. Walls and enemies still block the way, but no attack or spell is refused.",
    "Hidden fighters on a map": "They block nobody, and change nothing that a player sees. If a move ends on one, "
    "they give way to the nearest free square, and the GM is told with the answer to their next command.",
}
BOTH_GAMES = Rulebook(
    title="All games",
    credit="These are our rulings. They hold in every game, unless its own rules say otherwise.",
    lacking="",
    topics=[Topic("Our rulings", title, "ruling", text) for title, text in _SHARED.items()]
    + [Topic("Our rulings on a map", title, "ruling", text) for title, text in _ON_A_MAP.items()]
    + GLOSSARY,
)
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
    wanted, ranked = query(typed), []
    for name, book in BOOKS.items():
        listed = book.listed(typed) if prefer in (None, name) or book.title in typed else ()
        for topic in (*book.topics, *listed):
            found = Found(book, topic)
            ways = (
                key(typed)
                in (key(topic.title), key(found.label), key(topic.code) if topic.source == "ruling" else None),
                wanted.is_in(topic.title),
                wanted.is_in(topic.title, loosely=True),
                wanted.is_in(f"{found.label} {topic.section} {topic.text}", loosely=True),
                key(topic.title).startswith(key(typed)),  # still being typed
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
