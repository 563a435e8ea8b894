"""A check's one card, which fills in as the rolls are made, and the notice of a secret roll."""

from collections.abc import Sequence

from discord import Embed

from rules.choices.consequences import those_who_failed
from rules.core.view import View, view
from rules.dice.notation import parse_open
from rules.embeds.control import Control, Rows, control_of
from rules.embeds.layout import PAGE, length, paged
from rules.model import events as ev
from rules.model.check import CheckRow, RollCall
from rules.model.table import Encounter
from rules.wording.text import GREY, PURPLE, bold, plain

_MARKS = {True: "✅", False: "❌", None: "🎲"}


def own_card(encounter: Encounter, entry: int, events: Sequence[ev.Event]) -> tuple[Embed, Rows] | None:
    """What the channel is shown in place of the usual card, if these public events are only such rolls."""
    match events:
        case [ev.RolledInSecret(name=name)]:
            embed = Embed(title=f"🎲 {plain(name or 'A player')} rolls in secret", colour=PURPLE)
            embed.set_footer(text="Only they and the GM can see it.")
            return embed, [[Control("See the roll", "page", f"entry 0 {entry}", "👁️")]]
    if not events or not all(isinstance(event, ev.CheckCalled | ev.Checked) for event in events):
        return None
    number = events[0].check if isinstance(events[0], ev.Checked) else entry
    if not (call := next((call for call in encounter.fight.checks if call.number == number), None)):
        return None
    waiting = _yet_to_roll(encounter, call)
    public = view(encounter)
    embed = check_pages(encounter, call, public)[0]
    buttons = [Control("Roll", "check", str(number), "🎲", "primary")] if waiting else []
    if call.secret or embed.footer.text:
        buttons.append(Control("See the results", "page", f"check 0 {number}", "👁️"))
    if waiting:
        embed.set_footer(text="Tap Roll for your own fighter. The GM's tap rolls for all who are left.")
    else:
        embed.colour = GREY
        # Whether a secret check has the button must not tell how it went.
        if call.secret or any(public.check_row(call, row).success is False for row in call.rows):
            buttons.append(control_of(those_who_failed(number)))
    return embed, [buttons] if buttons else []


def check_pages(encounter: Encounter, call: RollCall, seen: View) -> list[Embed]:
    def line(row: CheckRow, brief: bool) -> str:
        fighter = encounter.fight.get(row.fighter)
        if row.headline is None:
            return f"⏳ {bold(row.name)} · {'yet to roll' if fighter else 'gone'}"
        told = f"{_MARKS[row.success]} {bold(row.name)} · {row.headline}"
        return told if brief or not row.working else f"{told}\n*{row.working}*"

    heading = ["*The dice are the GM's secret. Each roller sees only their own total.*"]
    if seen.is_gm or not call.secret:
        dice = parse_open(call.dice)
        reading = (("" if dice.has_dice else "No die is rolled. ") + dice.explain(call.dice))[:500].strip()
        heading = [bold(call.dice) + (f" · *{plain(reading)}*" if reading else "")]
    rows = [seen.check_row(call, row) for row in call.rows]
    heading += _tally(rows, bool(_yet_to_roll(encounter, call)))
    lines = [line(row, brief=False) for row in rows]
    if seen.viewer is None and length("\n".join([*heading, *lines])) >= PAGE:
        lines = [line(row, brief=True) for row in rows]
    title = f"Check: {plain(call.reason[:100])}" if call.reason else "A check"
    return paged(title, [*heading, "", *lines], PURPLE)


def _yet_to_roll(encounter: Encounter, call: RollCall) -> list[CheckRow]:
    return [row for row in call.waiting if encounter.fight.get(row.fighter)]


def _tally(rows: Sequence[CheckRow], so_far: bool) -> list[str]:
    """Of a group's verdicts, as far as they are known."""
    verdicts = [row.success for row in rows if row.success is not None]
    if len(rows) < 2 or not verdicts:
        return []
    return [f"**{sum(verdicts)} of {len(verdicts)} succeeded**{' so far' if so_far else ''}"]
