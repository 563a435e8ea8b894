"""A passage of prose in the log: whose it is, and what an edit makes of it."""

from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.core.view import View
from rules.model.events import Acted, Entry, NameGiven, Said
from rules.parsing.names import clean_text
from rules.parsing.prose import clean_prose, covered_rolls, inline_dice
from rules.refusal import Refusal


class Post(NamedTuple):
    entry: Entry
    place: int  # among its events

    @property
    def event(self) -> Said | Acted:
        event = self.entry.events[self.place]
        assert isinstance(event, Said | Acted)
        return event

    @property
    def words(self) -> str:
        return self.event.words if isinstance(self.event, Said) else self.event.what

    @property
    def most(self) -> int:
        """Characters. A message that was added to the story can be longer than a form's."""
        return max(limits.PROSE, len(self.words)) if isinstance(self.event, Said) else limits.SPEECH

    def is_by(self, seen: View) -> bool:
        """Words that came with a deed are its fighter's, since anyone's tap may have set an order playing."""
        if is_speech(self.entry) and isinstance(self.event, Said):
            return (self.event.author or self.entry.user) == seen.viewer
        fighter = next((fighter for fighter in seen.fighters if fighter.id == self.event.who.id), None)
        return fighter is not None and (fighter.player == seen.viewer if fighter.player else seen.is_gm)

    def edited(self, typed: str, seen: View) -> "Post":
        """Its rolls stand, so that none can be buried. Only a GM's retraction of another's post takes them too."""
        own, typed, event = self.is_by(seen), typed.strip(), self.event
        if not (own or seen.is_gm):
            raise Refusal("Only its writer can change that post.")
        if typed and not own:
            raise Refusal("A GM can retract another's post, but not reword it. Empty the form to retract it.")
        if isinstance(event, Acted):
            event = event.but(what=typed and clean_text(typed, self.most))
        else:
            covered = covered_rolls(event.words, [roll.typed for roll in event.rolls])
            rolls = [roll._replace(covered=roll.covered or n in covered) for n, roll in enumerate(event.rolls)]
            event = event.but(words=typed and clean_prose(typed, self.most), rolls=tuple(rolls) if own else ())
        events = (*self.entry.events[: self.place], event, *self.entry.events[self.place + 1 :])
        return Post(self.entry.but(events=events), self.place)


def posts_in(entry: Entry, seen: View) -> Iterator[Post]:
    """The latest first, of those that the viewer may know of and that have not been retracted."""
    for place, event in reversed(list(enumerate(entry.events))):
        if isinstance(event, Said | Acted) and Post(entry, place).words and seen.events([event]):
            yield Post(entry, place)


def has_prose(entry: Entry) -> bool:
    return any(isinstance(event, Said | Acted) for event in entry.events)


def is_speech(entry: Entry) -> bool:
    """It holds words and no deed, and so is no step for undo."""
    spoken = any(isinstance(event, Said) and event.words for event in entry.events)
    return spoken and all(isinstance(event, Said | NameGiven) for event in entry.events)


def has_new_dice(old: str, new: str) -> bool:
    return not set(inline_dice(new)) <= set(inline_dice(old))
