"""Questions that hold up play."""

from rules.core.system import System
from rules.model.question_events import Asked, Withdrawal, Withdrawn
from rules.wording.line import Line, word
from rules.wording.terms import arithmetic
from rules.wording.text import AMBER, plain

_WHY: dict[Withdrawal, str] = {
    "undone": "by the GM",
    "upgrade": "as I have been upgraded meanwhile",
    "impossible": "as it is no longer possible",
}


@word.register
def _asked(event: Asked, system: System) -> Line:
    return Line(plain(event.text), tuple(map(arithmetic, event.working)), AMBER, tuple(map(plain, event.lead_up)))


@word.register
def _withdrawn(event: Withdrawn, system: System) -> Line:
    whose = f"{plain(event.doer.name)}'s" if event.doer else "An"
    return Line(
        f"{whose} unfinished action is withdrawn, {_WHY[event.why]}", colour=AMBER, after=("Nothing was spent.",)
    )
