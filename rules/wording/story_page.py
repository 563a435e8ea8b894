"""The fight as one HTML page that needs nothing else: prose first, rounds as chapters, and rolls folded away."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib import resources
from itertools import chain

from rules.core.system import System
from rules.core.view import View
from rules.model import events as ev
from rules.model import map_events, order_events, party_events, round_events
from rules.model.question_events import Asked, Withdrawn
from rules.model.table import Encounter
from rules.parsing.prose import Piece, Pieces, Rolled, Span, Style, emoji_by_name, lines_of
from rules.wording import Line, word
from rules.wording.backwards import Backwards
from rules.wording.prose import roll_lines, rolls_of
from rules.wording.terms import round_name
from rules.wording.text import plain

_TAGS: dict[Style, tuple[str, str]] = {
    "bold": ("<strong>", "</strong>"),
    "italic": ("<em>", "</em>"),
    "spoiler": ('<span class="spoiler" tabindex="0">', "</span>"),  # shown by a tap, with no script
}
# The table's business, which is no part of the tale. The Markdown log has it.
_UNTOLD = (
    *(ev.Opened, ev.InitiativeSet, ev.Seated, ev.SettingChanged, ev.SeatChanged, ev.Reminded, ev.Paused),
    *(Asked, Withdrawn, round_events.TurnDeclared, round_events.DeclarationLapsed),
    *(ev.Reconnected, ev.Rewound, ev.UndoAsked, ev.OrderDropped, ev.OrderReturned, ev.NameGiven, ev.LeftOut),
    *(order_events.OrderCancelled, order_events.WordsKept, order_events.WordsReturned),
    *(map_events.MapLaid, map_events.MapRemoved, map_events.MapDrawn, map_events.MapLabelled),
    *(party_events.PartyNote, party_events.StayedBehind, party_events.FreshCopy),
)
# Before the fight begins, these only set the scene, and the cast at the head of the page says who is in it.
_STAGING = (ev.Joined, ev.Corrected, map_events.Walked, map_events.GaveWay)
_COMMAND = re.compile(r"(?<!\\)`/")  # in the bot's own words: a user's backticks are escaped
_UNBIDDEN = {
    "deadline": "time ran out",
    "away": "away",
    "undeclared": "nothing declared",
    "standing": "by standing order",
    "overdue": "time ran out: by standing order",
}
_MOST_IN_THE_CAST = 12
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p>Played in {game}. Tap a line with an arrow for its rolls.</p>
<ul class="cast">{cast}</ul>
</header>
<main>
"""


class StoryPage:
    """It is given the log newest first, so that a fight too long for one file keeps its end."""

    def __init__(self, encounter: Encounter, seen: View, system: System) -> None:
        self._encounter, self._seen, self._system = encounter, seen, system
        self.text = Backwards()
        self._faces = {fighter.id: encounter.table.portrait(fighter) for fighter in seen.fighters}
        self.portraits = dict.fromkeys(filter(None, self._faces.values()))  # the keys of those that it would show
        self._in_setup = encounter.fight.phase == "setup"
        self._chapter_ends = True  # nothing follows the next entry, or only another chapter

    def add(self, entry: ev.Entry) -> None:
        if any(isinstance(event, ev.Rewound) for event in entry.events):
            return
        events = list(filter(_is_told, self._seen.events(entry.events)))
        if self._in_setup:
            events = [event for event in events if not isinstance(event, _STAGING)]
        self._in_setup |= any(isinstance(event, ev.Began) for event in events)
        section = "".join(self._beat(beat) for beat in self._beats(events))
        if self._chapter_ends:
            section = re.sub(r"<h2>[^<]*</h2>\n$", "", section)  # a chapter with nothing in it
        if section:
            self.text.prepend(section)
            self._chapter_ends = section.startswith("<h2")

    def finished(self, pictures: Mapping[str, bytes], whole: bool) -> bytes:
        style = resources.files("rules.wording").joinpath("story_page.css").read_text()
        faces = (
            f".{key} {{ color: transparent; background-image: url(data:image/png;base64,{_base64(picture)}); }}\n"
            for key, picture in pictures.items()
        )
        fighters = sorted(self._seen.fighters, key=lambda fighter: not (fighter.player or self._faces[fighter.id]))
        cast = (f"<li>{_face(f.name, self._faces[f.id])}{escape(f.name)}</li>" for f in fighters[:_MOST_IN_THE_CAST])
        title, game = escape(self._encounter.fight.name or "A fight"), escape(self._system.title)
        head = _PAGE.format(title=title, game=game, style=style, cast="".join(cast))
        top, end_of_style, rest = head.partition("</style>")
        if not whole:
            rest += '<p class="note">The earlier turns are left out: Discord takes no larger file.</p>\n'
        return self.text.whole(chain([top], faces, [end_of_style, rest]), "</main>\n</body>\n</html>\n")

    def _beats(self, events: list[ev.Event]) -> Iterator[list[tuple[ev.Event, Line]]]:
        """Each deed, with the lesser things that followed from it."""
        beat: list[tuple[ev.Event, Line]] = []
        for event in events:
            line = word(event, self._system)
            if _COMMAND.search(line.text):
                continue
            line = line._replace(after=tuple(text for text in line.after if not _COMMAND.search(text)))
            if beat and not (beat[0][1].deed and _follows(event, line) and event.secret == beat[0][0].secret):
                yield beat
                beat = []
            beat.append((event, line))
        if beat:
            yield beat

    def _beat(self, beat: list[tuple[ev.Event, Line]]) -> str:
        event, line = beat[0]
        if isinstance(event, ev.Began):
            return self._chapter(0 if self._encounter.fight.ambushers else 1)
        if isinstance(event, ev.RoundBegan | ev.FoughtOn):
            return self._chapter(event.number)
        if isinstance(event, ev.Ended):
            return f'<h2 class="end">{_html(line.text)}</h2>\n' + "".join(_deed(text, (), event) for text in line.after)
        if isinstance(event, ev.Said):
            return self._speech(event)
        if isinstance(event, ev.Joined):
            line = word(event.but(initiative=None, position=None), self._system)
        told = [line.text, *line.after, *(its.aside or its.text for _, its in beat[1:])]
        if event.automatic in _UNBIDDEN:
            told.append(f"*{_UNBIDDEN[event.automatic]}*")
        return _deed(" · ".join(told), [roll for _, its in beat for roll in its.rolls], event)

    def _chapter(self, round_: int) -> str:
        return f"<h2>{escape(round_name(round_, self._system))}</h2>\n"

    def _speech(self, said: ev.Said) -> str:
        if portrait := said.portrait or self._faces.get(said.who.id):
            self.portraits.setdefault(portrait)
        # An edit may have taken the spoiler from around a roll, so a covered one is told only in its fold.
        lines = lines_of(said.words, ["" if roll.covered else roll.typed for roll in said.rolls])
        paragraphs = "\n".join(_markup(line, said.rolls) for line in lines).split("\n\n")
        prose = "".join(f'<p dir="auto">{"<br>".join(paragraph.splitlines())}</p>' for paragraph in paragraphs)
        speaker = f'<div class="speaker">{_face(said.who.name, portrait)}<h3>{escape(said.who.name)}</h3></div>'
        rolls = (_roll(roll, in_spoiler, said) for roll, in_spoiler in rolls_of(said))
        article = f"<article{_classes(said)}>{speaker}{prose}</article>\n" if said.words else ""
        return article + "".join(rolls)


def _is_told(event: ev.Event) -> bool:
    return not isinstance(event, _UNTOLD) and not (isinstance(event, ev.RoundBegan) and event.quiet)


def _follows(event: ev.Event, line: Line) -> bool:
    """Only what surely came of a deed. What ends its turn, or starts the next, is logged right behind it too."""
    wound = isinstance(event, ev.LifeChanged) and event.how == "attack"
    return wound or isinstance(event, ev.DiceEntered) or line.follows or bool(line.aside)


def _roll(roll: ev.InlineRoll, in_spoiler: bool, said: ev.Said) -> str:
    if in_spoiler:
        return _deed("Rolled in a spoiler", [plain(roll.typed), *roll_lines(roll)], said)
    return _deed(f"Rolled {plain(roll.typed)}: {_totals(roll)}", roll_lines(roll), said)


def _totals(roll: ev.InlineRoll) -> str:
    return ", ".join(result.headline for result in roll.results)


def _deed(text: str, rolls: Iterable[str], event: ev.Event) -> str:
    if folded := "<br>".join(map(_html, rolls)):
        summary = f"<summary>{_html(text)}</summary>"
        return f'<details{_classes(event, "deed")}>{summary}<div class="rolls">{folded}</div></details>\n'
    return f"<p{_classes(event, 'deed')}>{_html(text)}</p>\n"


def _classes(event: ev.Event, *own: str) -> str:
    classes = (*own, "secret") if event.secret else own
    return f' class="{" ".join(classes)}"' if classes else ""


def _face(name: str, portrait: str | None) -> str:
    return f'<div class="face {escape(portrait or "")}" aria-hidden="true">{escape(name[:1])}</div>'


def _base64(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def _html(markdown: str) -> str:
    """One of the bot's own lines."""
    return "<br>".join(map(_markup, lines_of(re.sub(r"(?<!\\)`", "", markdown))))


def _markup(pieces: Pieces, rolls: Sequence[ev.InlineRoll] = ()) -> str:
    return "".join(_piece(piece, rolls) for piece in pieces)


def _piece(piece: Piece, rolls: Sequence[ev.InlineRoll]) -> str:
    if isinstance(piece, Span):
        return _markup(piece.inside, rolls).join(_TAGS[piece.style])
    if isinstance(piece, Rolled):
        return f'<span class="roll">{escape(_totals(rolls[piece.number]))}</span>'
    return escape(emoji_by_name(piece))
