"""Sheets: a card that shows how each total is reached, a list, and what an edit changed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from discord import Embed

from rules.dice import total
from rules.embeds.cards import Card
from rules.embeds.layout import CONTENT, length, paged, paginate
from rules.embeds.portraits import address
from rules.games.registry import SYSTEMS
from rules.model.sheet import Explained, Sheet
from rules.model.spell import Spell
from rules.model.training import Classed
from rules.parsing.values import as_cells
from rules.refusal import listing
from rules.wording.spells import figures_on
from rules.wording.text import BLUE, bold, number, plain, sentence, signed, working

_CARD, _FIELD, _FIELDS = 5_600, 1_024, 25  # the rest of a card's 6,000 is for its title and footer
_UNREMARKABLE = ("0", "no")  # on a weapon that has just come or gone


def _total(line: Explained) -> str:
    value = f"{number(total(line.parts))}{line.unit}" if line.unit else signed(total(line.parts))
    how = working(line.parts) if len(line.parts) > 1 else "".join(plain(part.label) for part in line.parts)
    return f"{line.label}: **{value}**" + (f" · *{how}*" if how else "")


def _figures(sheet: Sheet) -> str:
    return ", ".join(filter(None, [f"{sheet.life} {SYSTEMS[sheet.system].life_word}", plain(sheet.summary())]))


def one_line(sheet: Sheet) -> str:
    spells = listing((plain(spell.name) for spell in sheet.spells if not spell.is_feature), most=3)
    return f"{_figures(sheet)}; casts {spells}" if spells else _figures(sheet)


def _spell_line(sheet: Sheet, spell: Spell) -> str:
    return f"{bold(spell.name)} · {plain(figures_on(sheet, spell, SYSTEMS[sheet.system].damage_types))}"


def _idle_spells(sheet: Sheet) -> list[str]:
    meaningful = SYSTEMS[sheet.system].effect_names
    idle = [effect for spell in sheet.spells if (effect := spell.idle_effect(meaningful))]
    if not idle:
        return []
    names = list(dict.fromkeys(idle))
    if len(names) == 1:
        warning = f"The effect {names[0]} has no figures, so it is only a label and does nothing."
    else:
        warning = f"The effects {listing(names, most=4)} have no figures, so they are only labels and do nothing."
    return [f"{warning} Edit the spell to give some, such as: loses turns, −2 to attack, or 1d4 damage a turn."]


def _add_section(card: Embed, heading: str, lines: Sequence[str], briefly: Sequence[str] = ()) -> None:
    """Where the lines would overfill the card, their brief forms are given, and then only as many as fit."""
    used = sum(length(text or "") for field in card.fields for text in (field.name, field.value))
    room = _CARD - used - length(card.description or "") - length(heading)
    if briefly and sum(length(line) + 2 for line in lines) > room:
        lines = briefly
    for index, text in enumerate(paginate(lines, _FIELD - 2)):
        room -= length(text) + 2
        if room < 0 or len(card.fields) == _FIELDS:
            if card.fields and not (last := card.fields[-1].value or "").endswith("…"):
                card.set_field_at(-1, name=card.fields[-1].name, value=f"{last} …", inline=False)
            return
        card.add_field(name="\u200b" if index else heading, value=text, inline=False)


def sheet_card(sheet: Sheet) -> Embed:
    system = SYSTEMS[sheet.system]
    initiative = f"Initiative d{system.initiative_die}"
    if sheet.quickness.label:
        initiative += f" {signed(sheet.quickness.value)} ({sheet.quickness.label})"
    warnings = [f"⚠️ {plain(warning)}" for warning in (*sheet.warnings(), *_idle_spells(sheet))]
    card = Embed(title=plain(sheet.name), description="\n".join([_figures(sheet), initiative, *warnings]), colour=BLUE)
    for heading, lines in groupby(sheet.explain(), key=lambda line: line.heading):
        _add_section(card, plain(heading), list(dict.fromkeys(map(_total, lines))))
    for heading, notes in sheet.notes().items():
        if notes:
            _add_section(card, plain(heading), [plain(note) for note in notes])
    for heading, is_feature in (("Spells", False), ("Features to use", True)):
        if spells := [spell for spell in sheet.spells if spell.is_feature == is_feature]:
            names = ", ".join(plain(spell.name) for spell in spells)
            _add_section(card, heading, [_spell_line(sheet, spell) for spell in spells], [names])
    return card.set_thumbnail(url=address(sheet.portrait)).set_footer(
        text=f"{sentence(system.title)} · /join brings a copy into a fight"
    )


def text_pages(sheet: Sheet) -> list[Embed]:
    passages = [f"{bold(heading)} · {plain(text)}\n" for heading, text in sheet.owners_text()]
    return paged(plain(sheet.name), passages or ["This sheet has no text."])


def sheet_list(sheets: Sequence[Sheet]) -> list[Embed]:
    lines = [f"{bold(sheet.name)} ({sheet.kind}) · {one_line(sheet)}" for sheet in sheets]
    none = "You have no sheets yet. Make one with `/character form`, or tap Join on a fight."
    return paged("Your sheets", lines or [none])


def now_your_own(sheet: Sheet) -> str:
    return f"{plain(sheet.name)}, whom you play, is now a sheet of your own."


def saved_card(old: Sheet | None, new: Sheet, in_play: bool = False, adopted: bool = False) -> Card:
    """With `in_play`, the copy in this channel's fight has taken up the change of spells.

    With `adopted`, `old` is a fighter's sheet that had not been saved.
    """
    if old is None:
        return Card(sheet_card(new), f"Saved {plain(new.name)}.")
    gains = new.gains_since(old) if isinstance(new, Classed) and isinstance(old, type(new)) else []
    changed = [*map(plain, gains), *_changes(old, new), *_spell_changes(old, new)]
    lines = [now_your_own(new) if adopted else f"{'Changed' if changed else 'Nothing changed on'} {plain(new.name)}."]
    if in_play:
        lines[0] += " Their spells are up to date in this fight too."
    elif changed:
        lines[0] += " A copy already in a fight stays as it was, until the GM's `/gm refresh`."
    return Card(sheet_card(new), paginate([*lines, *changed], CONTENT)[0])


def _spell_changes(old: Sheet, new: Sheet) -> Iterator[str]:
    """One that is taken off is given in full, so that it can be put back."""
    yield from (f"Taken off: {_spell_line(old, spell)}" for spell in old.spells if not new.spell(spell.name))
    for spell in new.spells:
        if (was := old.spell(spell.name)) is None:
            yield f"New {'feature' if spell.is_feature else 'spell'}: {_spell_line(new, spell)}"
            continue
        before, after = as_cells(was.columns, was), as_cells(spell.columns, spell)
        for option in (option for option in after if before[option] != after[option]):
            what = f"{plain(spell.name)}, {spell.columns[option].title.lower()}"
            yield f"{what}: {plain(before[option] or 'none')} → {plain(after[option] or 'none')}"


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
