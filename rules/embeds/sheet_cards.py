"""Sheets: a card that shows how each total is reached, a list, and what an edit changed."""

from collections.abc import Sequence
from itertools import groupby

from discord import Embed

from rules.dice import total
from rules.embeds.cards import Card
from rules.embeds.layout import BLUE, CONTENT, bold, number, paged, paginate, plain, sentence, signed, working
from rules.embeds.portraits import with_portrait
from rules.games.registry import SYSTEMS
from rules.model.sheet import Explained, Sheet

_FIELD = 1_024
_UNREMARKABLE = ("0", "no")  # on a weapon that has just come or gone


def _total(line: Explained) -> str:
    value = f"{number(total(line.parts))}{line.unit}" if line.unit else signed(total(line.parts))
    how = working(line.parts) if len(line.parts) > 1 else "".join(plain(part.label) for part in line.parts)
    return f"{line.label}: **{value}**" + (f" · *{how}*" if how else "")


def one_line(sheet: Sheet) -> str:
    return ", ".join(filter(None, [f"{sheet.life} {SYSTEMS[sheet.system].life_word}", plain(sheet.summary())]))


def sheet_card(sheet: Sheet) -> Embed:
    system = SYSTEMS[sheet.system]
    initiative = f"Initiative d{system.initiative_die}"
    if sheet.quickness.label:
        initiative += f" {signed(sheet.quickness.value)} ({sheet.quickness.label})"
    warnings = [f"⚠️ {plain(warning)}" for warning in sheet.warnings()]
    card = Embed(title=plain(sheet.name), description="\n".join([one_line(sheet), initiative, *warnings]), colour=BLUE)
    for heading, lines in groupby(sheet.explain(), key=lambda line: line.heading):
        card.add_field(name=plain(heading), value="\n".join(dict.fromkeys(map(_total, lines))), inline=False)
    for heading, notes in sheet.notes().items():
        card.add_field(name=plain(heading), value=paginate([plain(note) for note in notes], _FIELD)[0], inline=False)
    return with_portrait(card, sheet.portrait).set_footer(
        text=f"{sentence(system.title)} · /join brings a copy into a fight"
    )


def sheet_list(sheets: Sequence[Sheet]) -> list[Embed]:
    lines = [f"{bold(sheet.name)} ({sheet.kind}) · {one_line(sheet)}" for sheet in sheets]
    none = "You have no sheets yet. Make one with `/character form`, or tap Join on a fight."
    return paged("Your sheets", lines or [none])


def saved_card(old: Sheet | None, new: Sheet) -> Card:
    if old is None:
        return Card(sheet_card(new), f"Saved {plain(new.name)}.")
    changed = _changes(old, new)
    lines = [f"Changed {plain(new.name)}. A copy already in a fight stays as it was.", *changed]
    return Card(sheet_card(new), paginate(lines, CONTENT)[0] if changed else f"Nothing changed on {plain(new.name)}.")


def _changes(old: Sheet, new: Sheet) -> list[str]:
    def flat(sheet: Sheet) -> dict[str, str]:
        own, *weapons = sheet.cells()
        values = {"Name": sheet.name} | {sheet.columns[column].title: text for column, text in own.items()}
        for index, weapon in enumerate(weapons):
            values |= {sheet.columns[c].title + (f" {index + 1}" if index else ""): text for c, text in weapon.items()}
        return values

    before, after = flat(old), flat(new)
    return [
        f"{title}: {plain(before.get(title) or 'none')} → {plain(after.get(title) or 'none')}"
        for title in before | after
        if (before.get(title) or "") != (after.get(title) or "")
        and ((title in before and title in after) or (before | after)[title] not in _UNREMARKABLE)
    ]
