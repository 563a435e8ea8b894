"""What a person is asked to settle, and the play that may be waiting on it."""

from typing import NamedTuple

from rules.dice.recorded import Rolled
from rules.model.offer import Offer
from rules.model.record import Record


class Question(Record):
    entry: int  # the log entry that asked it
    fighter: int  # whom it concerns. Their player answers, or a GM
    answers: tuple[Offer, ...]
    text: str = ""
    for_gm: bool = False  # their player may not answer


class Answered(NamedTuple):
    fighter: int
    offered: tuple[str, ...]
    chosen: str


class StoredAction(NamedTuple):
    """Its fields are JSON in a string, so that a row still opens when a later release has changed the action."""

    kind: str
    fields: str
    user: int | None
    verb: str
    words: str | None  # its prose, to hand back if it is withdrawn


class Suspended(Record):
    """A person's action, or else an automatic turn, that stopped at a question. Nothing of it has happened yet."""

    question: Question
    release: str
    doer: int | None
    action: StoredAction | None = None
    reason: str | None = None  # why the doer's turn is automatic
    dice: tuple[Rolled, ...] = ()
    answered: tuple[Answered, ...] = ()
