"""Orders that are never played."""

from rules.core.system import System
from rules.model.order_events import Cancellation, OrderCancelled, WordsKept, WordsReturned
from rules.wording.line import Line, word
from rules.wording.text import plain

_FATES: dict[Cancellation, str] = {
    "cleared": "has been cleared by the GM",
    "replaced": "has been replaced by the GM",
    "undone": "is dropped, as it was undone",
    "handed": "is dropped, as they have changed hands",
    "out": "is dropped, as they are out of the fight",
    "over": "is dropped, as the fight is over",
}


@word.register
def _cancelled(event: OrderCancelled, system: System) -> Line:
    return Line(f"📜 {plain(event.who.name)}'s order {_FATES[event.why]}")


@word.register
def _words_kept(event: WordsKept, system: System) -> Line:
    return Line("Its words are kept, in `/orders show`")


@word.register
def _words_returned(event: WordsReturned, system: System) -> Line:
    return Line(f"{plain(event.who.name)} was to say: {plain(event.words)}")
