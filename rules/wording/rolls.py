"""Typed dice in words: an attack's or a check's, and a secret roll."""

from rules.core.system import System
from rules.dice import total
from rules.dice.explaining import MARKS
from rules.dice.notation import Result
from rules.model import events as ev
from rules.wording.line import Line, word
from rules.wording.terms import arithmetic
from rules.wording.text import BLUE, GREEN, PURPLE, RED, bold, number, plain, tick, working


def result_working(result: Result, notes: tuple[str, ...] = ()) -> str:
    """12 (d20) + 5, needing at least 15"""
    needing = "" if result.comparison is None else f", needing {MARKS[result.comparison]} {working(result.mark)}"
    return " · ".join([working(result.parts) + needing, *map(plain, notes)])


@arithmetic.register
def _tested(work: ev.Tested) -> str:
    result, how = work.result, working(work.result.parts)
    line = f"{bold(work.label)} {Result(result.parts, counted=result.counted).headline}"
    if result.comparison:
        mark = number(total(result.mark))
        line += f" vs {work.against} {mark}" if work.against else f", needing {MARKS[result.comparison]} {mark}"
        if len(result.mark) > 1 or result.mark[0].label:
            how += f" against {working(result.mark)}"
    return f"{line}{tick(work.overruled or result.success)} · *{how}*"


@word.register
def _called(event: ev.CheckCalled, system: System) -> Line:
    reason = f": {plain(event.reason)}" if event.reason else ""
    if event.dice is None:
        return Line(f"The GM calls for a secret check{reason}", colour=PURPLE)
    return Line(f"The GM calls for a check{reason}", colour=PURPLE, after=(f"🎲 {plain(event.dice)}",))


@word.register
def _checked(event: ev.Checked, system: System) -> Line:
    who, reason = plain(event.who.name), f" ({plain(event.reason)})" if event.reason else ""
    rolls = f"The GM rolls for {who}{reason}" if event.by_gm else f"{who} rolls{reason}"
    if event.result is None:
        return Line(f"{rolls}, in secret")
    colour = {True: GREEN, False: RED, None: BLUE}[event.result.success]
    how = result_working(event.result, event.notes)
    return Line(f"{rolls}: {event.result.headline}", () if how == number(event.result.total) else (f"*{how}*",), colour)


@word.register
def _rolled_in_secret(event: ev.RolledInSecret, system: System) -> Line:
    return Line(
        f"🎲 {plain(event.name) if event.name else 'A player'} rolls in secret, for the GM to see", colour=PURPLE
    )


@word.register
def _mustered(event: ev.Mustered, system: System) -> Line:
    return Line(f"🎲 **{event.result.total}** × {plain(event.name)} · *{result_working(event.result)}*")


@word.register
def _secret_result(event: ev.SecretResult, system: System) -> Line:
    results = event.results
    headline = results[0].headline if len(results) == 1 else ", ".join(number(result.total) for result in results)
    about = " · ".join(plain(text) for text in (event.name, event.reason, event.dice) if text)
    reading = (f"*{plain(event.reading)}*",) if event.reading else ()
    workings = [result_working(r) if len(results) == 1 else f"**{r.headline}** · {result_working(r)}" for r in results]
    return Line(f"🎲 {headline}", (*workings, *reading), PURPLE, (about,))
