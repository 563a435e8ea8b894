"""How the store fails."""

from rules.refusal import Refusal


class CannotOpen(Exception):
    """The database cannot be used at all. The message is for whoever runs the bot."""


class Unavailable(Exception):
    """A passing fault: a full disk, a lock, a lost connection. Nothing was saved."""


class Conflict(Unavailable):
    """Another process saved this first."""


class AlreadyDone(Exception):
    """This interaction has been saved before."""


class UnreadableFight(Refusal):
    def __init__(self, encounter_id: int, newer: bool) -> None:
        self.encounter_id, self.newer = encounter_id, newer
        super().__init__(
            "This channel's fight was saved by a newer Quintain. Ask whoever runs the bot to upgrade it."
            if newer
            else "This channel's fight is damaged, and I can't read it. Whoever runs the bot can restore it from a "
            "backup, or /encounter new sets it aside and starts another."
        )
