"""Runs of events as text: a card's body, a recap, and the log."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from rules.core.system import System
from rules.core.view import View
from rules.embeds.layout import TITLE, length
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.question_events import Asked
from rules.model.round_events import TurnDeclared
from rules.model.table import Encounter
from rules.parsing.prose import emoji_by_name
from rules.refusal import listing
from rules.wording import Line, word
from rules.wording.prose import BLANK
from rules.wording.terms import round_name
from rules.wording.text import BLUE, plain, timestamp

_REASONS: dict[ev.Reason, str] = {
    "order": "📜 By order",
    "standing": "📜 By standing order",
    "autopilot": "🤖 Autopilot",
    "deadline": "⏰ Time ran out",
    "overdue": "⏰ Time ran out · 📜 By standing order",
    "away": "🌙 Away",
    "undeclared": "⏭️ Nothing declared",
}
_ROUNDS = (ev.RoundBegan, ev.FoughtOn)
_FALLEN = ("down", "dead")
_SITTING_SECONDS = 1_800  # a recap gives one time for all that happened this close together


class Story(NamedTuple):
    title: str | None
    colour: int
    blocks: list[str]
    abridged: bool  # some arithmetic was left out
    mentions: tuple[str, ...] = ()


def tell(
    events: Sequence[ev.Event], system: System, digest: bool = False, titled: bool = False, brief: bool = False
) -> Story:
    """A digest gives automatic turns a line each, and `brief` every turn. `titled` makes the first deed a title."""
    events = _worth_telling(events)
    lines = [word(event, system) for event in events]
    if digest:
        events, lines = _with_volleys(events, lines)
    lead = _lead(events, lines) if titled else None
    blocks: list[str] = []
    reason, abridged = None, False
    for index, (event, line) in enumerate(zip(events, lines, strict=True)):
        short = brief or (digest and event.automatic is not None)
        if event.automatic and event.automatic != reason:
            blocks += _heading(event.automatic, reason)
        reason = _reason_after(event, line, reason)
        abridged |= short and line.deed
        if short and blocks and (aside := _aside(event, line, events[index - 1], lines[index - 1])):
            blocks[-1] += f" · {aside}"
            continue
        if pieces := _pieces(line, short, is_title=index == lead):
            blocks.append("\n".join(["", *pieces] if isinstance(event, _ROUNDS) else pieces))
    mentions = tuple(line.mention for line in lines if line.mention)
    if lead is None:
        return Story(None, BLUE, blocks, abridged, mentions)
    return Story(lines[lead].text, lines[lead].colour or BLUE, blocks, abridged, mentions)


def _heading(reason: ev.Reason, previous: ev.Reason | None) -> list[str]:
    """A declared turn needs none, but must not seem to come under the last."""
    if reason == "declared":
        return [""] if previous else []
    return [f"\n*{_REASONS[reason]}*"]


def _reason_after(event: ev.Event, line: Line, reason: ev.Reason | None) -> ev.Reason | None:
    """Why play is automatic holds until a person does something."""
    return event.automatic or (None if line.colour and not _ticked(event) else reason)


def _pieces(line: Line, short: bool, is_title: bool) -> list[str]:
    """An event's lines in the body: what happened, its arithmetic, and what came of it."""
    rolls = () if short else line.rolls
    if is_title:
        return [*rolls, *line.after]
    text, *after = _briefly(line._replace(text=f"**{line.text}**") if line.deed and not short else line)
    return [text, *rolls, *after]


def _worth_telling(events: Sequence[ev.Event]) -> list[ev.Event]:
    told = (event for event in events if not isinstance(event, TurnDeclared))
    return [event for event in told if not (isinstance(event, ev.RoundBegan) and event.quiet)]


def _with_volleys(events: Sequence[ev.Event], lines: list[Line]) -> tuple[list[ev.Event], list[Line]]:
    """Automatic hits in a row, by one fighter on another, share a line: hits Aria for 9, 4 and 6."""
    told: list[tuple[ev.Event, Line]] = []
    amounts: list[str] = []
    for event, line in zip(events, lines, strict=True):
        if hit := _hit_words(event, line):
            so_far = f"{hit} for {listing(amounts)}"
            follows = (
                len(told) > 1 and _is_bare_wound(told[-1][0]) and told[-2][1].text == so_far and not told[-2][1].after
            )
            amounts = [*(amounts if follows else ()), line.text.rpartition(" ")[2]]
            if follows:
                del told[-2:]
                line = line._replace(text=f"{hit} for {listing(amounts)}")
        told.append((event, line))
    return [event for event, _ in told], [line for _, line in told]


def _hit_words(event: ev.Event, line: Line) -> str | None:
    """All of an automatic hit's line but its damage."""
    if not (isinstance(event, ev.Attacked) and event.automatic and event.outcome == "hit") or line.after:
        return None
    words, _, amount = line.text.rpartition(" for ")
    return words if amount == str(event.damage) else None


def _is_bare_wound(event: ev.Event) -> bool:
    """One whose line a later wound's makes needless."""
    if not (isinstance(event, ev.LifeChanged) and event.automatic):
        return False
    return event.how == "attack" and event.vitals.condition not in _FALLEN


def without_last_heading(events: list[ev.Event]) -> list[ev.Event]:
    """A round's heading with nothing under it tells nothing."""
    return events[:-1] if events and isinstance(events[-1], _ROUNDS) else events


def _lead(events: Sequence[ev.Event], lines: list[Line]) -> int | None:
    for index, (event, line) in enumerate(zip(events, lines, strict=True)):
        if isinstance(event, ev.SeatChanged) and index + 1 < len(events) and not events[index + 1].automatic:
            continue
        if isinstance(event, ev.Said):
            return None  # a title would stand above what was said before it
        if line.colour:
            one_of_many = any(_alike(event, other) for other in events[index + 1 :])
            return None if event.automatic or one_of_many or length(line.text) > TITLE else index
    return None


def _alike(event: ev.Event, other: ev.Event) -> bool:
    """The same thing done to another target, rather than something that followed."""
    return type(other) is type(event) and not other.automatic and not _ticked(other)


def _ticked(event: ev.Event) -> bool:
    """An effect's damage, which is nobody's deed."""
    return isinstance(event, ev.LifeChanged) and event.cause is not None


def _aside(event: ev.Event, line: Line, cause: ev.Event, previous: Line) -> str:
    """In a digest, what a blow did shares its line. After a counter-blow, it must say to whom."""
    if not (isinstance(event, ev.LifeChanged) and event.how == "attack" and previous.deed):
        return line.aside
    return line.text if isinstance(cause, ev.Attacked) and cause.outcome == "countered" else line.upshot


class Undone:
    """Tells which entries stand undone, when it is shown them newest first."""

    def __init__(self) -> None:
        self._fates: dict[int, bool] = {}

    def check(self, entry: ev.Entry) -> bool:
        for event in entry.events:
            if isinstance(event, ev.Rewound):
                self._fates.setdefault(event.entry, not event.redo)
        return self._fates.get(entry.continues or entry.number, False)


def recap(newest_first: Iterable[ev.Entry], seen: View, system: System) -> list[str]:
    undone = Undone()
    kept = [entry for entry in newest_first if not undone.check(entry)]
    blocks, stamped = [], None
    for entry in reversed(kept):
        events = [event for event in seen.events(entry.events) if not isinstance(event, ev.Reminded | Asked)]
        story = tell(without_last_heading(events) if entry is kept[0] else events, system, digest=True, brief=True)
        told = [block.strip() for block in story.blocks]
        if told and (stamped is None or entry.at - stamped >= _SITTING_SECONDS):
            stamped = entry.at
            told.insert(0, f"\n{timestamp(entry.at)}")
        if told:
            blocks.append("\n".join(told))
    return blocks


def _briefly(line: Line) -> tuple[str, ...]:
    return (f"{line.text} · {line.upshot}",) if line.after and line.upshot else (line.text, *line.after)


def log_heading(encounter: Encounter) -> str:
    system = SYSTEMS[encounter.fight.system]
    return f"# {plain(encounter.fight.name or 'A fight')}\n\nPlayed in {system.title}. Times are UTC.\n"


def log_section(entry: ev.Entry, seen: View, system: System, undone: bool) -> str:
    """One entry of the Markdown log, with all its arithmetic. Rounds are its headings."""
    events = _worth_telling(seen.events(entry.events))
    stamp = f"*{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M}{', undone' if undone else ''}*"
    lines: list[str] = []
    for is_heading, run in groupby(events, lambda event: isinstance(event, (ev.Began, *_ROUNDS)) and not undone):
        if is_heading:
            lines += ["", f"## {round_name(_round_of(list(run)[-1], entry), system)}"]
            continue
        told = [line for block in tell(list(run), system).blocks for line in block.split("\n") if line]
        lines += [
            "",
            stamp,
            "",
            *(f"  {line.removesuffix(BLANK)}" if line.startswith(">") else f"- {line}" for line in told),
        ]
    return emoji_by_name("\n".join([*lines, ""])) if lines else ""


def _round_of(start: ev.Event, entry: ev.Entry) -> int:
    if isinstance(start, _ROUNDS):
        return start.number
    return 0 if any(isinstance(event, ev.Ambushed) for event in entry.events) else 1
