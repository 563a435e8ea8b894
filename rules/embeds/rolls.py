"""The cards of /roll and /chance."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from discord import Embed

from rules.dice.notation import Expression, Result, Term, parse_open
from rules.embeds.insight import percent
from rules.embeds.layout import PAGE, length
from rules.insight.chance import Chance
from rules.refusal import Refusal, counted
from rules.wording.text import BLUE, GREEN, RED, number, plain, working

HISTOGRAM = "chance.png"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_COMPARED = re.compile("[<>=≤≥]")
_READING = 400


def results_card(
    typed: str, dice: Expression, results: Sequence[Result], reason: str | None, roller: str = ""
) -> Embed:
    """`roller` is the fighter whose sheet gave it values."""
    words = [plain(text) for text in (reason, dice.comment) if text]
    reading = [f"*{plain(how)}*"] if (how := dice.explain(typed)) else []
    if not dice.has_dice:
        words.append(_no_die(typed, dice))
    if len(results) == 1:
        title, lines = results[0].headline, [_working(results[0])]
    else:
        title = ", ".join(number(result.total) for result in results)
        if dice.verdict:
            title += f" · {sum(bool(result.success) for result in results)} of {len(results)} succeed"
        lines = [_one_of_several(result) for result in results]
    # The dice matter more than how they were read, and the totals most of all.
    drafts = ([*words, *lines, *reading], [*words, *lines], [*words, *(f"**{result.headline}**" for result in results)])
    text = next(text for text in map("\n".join, drafts) if length(text) <= PAGE)
    failed = all(result.success is False for result in results)
    card = Embed(title=f"🎲 {title}", description=text, colour=RED if failed else GREEN)
    return card.set_footer(text=" · ".join(filter(None, [roller, " ".join(typed.split())])))


def _no_die(typed: str, dice: Expression) -> str:
    first = dice.terms[0]
    if (
        isinstance(first, Term)
        and first.number in _USUAL_SIDES
        and typed.startswith(str(first.number))
        and not dice.names
    ):
        return f"**No die was rolled.** A die has a d before its sides, as in d{first.number}."
    return "**No die was rolled.**"


def readings_card(options: Mapping[str, object], warnings: Sequence[str] = ()) -> Embed | None:
    """How the dice among a fighter's typed options were read, if any is more than a plain sum."""
    lines = [f"⚠️ {plain(warning)}" for warning in warnings]
    for option, typed in options.items():
        with suppress(Refusal):
            if isinstance(typed, str) and (dice := parse_open(typed)).has_dice and (how := dice.explain(typed)):
                if dice.counts and not dice.verdict and _COMPARED.search(typed):
                    how += " Each die is tested by itself. To test their total, write vs, as in 2d6 vs 6."
                lines.append(f"**{option.capitalize()}** {plain(typed)}\n*{plain(how[:_READING])}*")
    return Embed(title="How I read your dice", description="\n".join(lines), colour=BLUE) if lines else None


def _working(result: Result) -> str:
    return f"{working(result.parts)} against {working(result.mark)}" if result.comparison else working(result.parts)


def _one_of_several(result: Result) -> str:
    (label, _), *others = result.parts
    return f"**{result.headline}** · {_working(result) if others or result.comparison else plain(label)}"


def chance_card(typed: str, dice: Expression, chance: Chance) -> Embed:
    lines = []
    if chance.success is not None:
        lines.append(f"{'Succeeds' if dice.verdict else 'One success or more'} **{percent(chance.success)}**")
    lines.append(f"Range **{number(chance.least)} to {number(chance.most)}**")
    lines.append(f"Mean **{f'{round(chance.mean, 2) + 0:.2f}'.rstrip('0').rstrip('.').replace('-', '−')}**")
    if how := dice.explain(typed):
        lines.append(f"*{plain(how)}*"[:PAGE])
    card = Embed(title=f"Chances of {plain(' '.join(typed.split())[:100])}", description="\n".join(lines), colour=BLUE)
    note = "Exact." if dice.repeats == 1 else f"Exact, for each of the {counted(dice.repeats, 'roll')}."
    return card.set_image(url=f"attachment://{HISTOGRAM}").set_footer(text=note)
