"""The forms for a sheet and for a spell."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.played import played
from cogs.ui.saved_sheets import show_saved
from rules import limits
from rules.actions.arrivals import Join
from rules.campaign import collection, sheet_forms
from rules.campaign.collection import Kept, by_digest, digest
from rules.embeds.sheet_cards import saved_card
from rules.embeds.sheet_controls import LIKELY_FIGURES, with_buttons
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.parsing.answers import Question
from rules.parsing.values import Columns
from rules.refusal import Refusal, listing
from rules.wording.text import plain, sentence

_LINE, _NOTE = 200, 100


async def usual_kind(desk: Desk, interaction: discord.Interaction) -> str:
    with suppress(Refusal):
        return next(iter(SYSTEMS[(await desk.look(interaction))[0].fight.system].sheet_kinds))
    return max(SHEET_KINDS, key=lambda kind: SHEET_KINDS[kind].usual_form)


def _field(question: Question, columns: Columns, value: str, needed: bool = False) -> Field:
    a_line_each = question.id == sheet_forms.WEAPONS
    notes = ["One weapon a line."] if a_line_each and "a line" not in question.label else []
    if question.titled:
        titles = listing((columns[option].title for option in question.titled), "or")
        notes.append(f"You may add {titles}." if len(titles) < 68 else f"{titles}.")
    note, example = _listed(question.choices) if question.choices else (" ".join(notes), "")
    most = _LINE * (limits.WEAPONS if a_line_each else 1 + len(question.options) // 3)
    return Field(
        question.id,
        question.label,
        value,
        example or question.example,
        most,
        needed,
        a_line_each or len(question.options) > 6,
        note,
    )


def _listed(choices: Sequence[str]) -> tuple[str, str]:
    """As many as a field's note holds, and the others, which show in the field while it is empty."""
    fitting = len(choices)
    while len(", ".join(choices[:fitting])) >= _NOTE:
        fitting -= 1
    note, others = ", ".join(choices[:fitting]), listing(choices[fitting:], "or")
    return (f"{note}…", f"… {others}") if others else (f"{note}.", "")


def _name_field(answers: Answers, note: str = "") -> Field:
    return Field(sheet_forms.NAME, "Name", answers.get(sheet_forms.NAME, ""), most=limits.NAME, needed=True, note=note)


def sheet_fields(kind: type[Sheet], answers: Answers, name_note: str = "") -> list[Field]:
    asked = [
        _field(q, kind.columns, answers.get(q.id, ""), needed=not set(q.options).isdisjoint(kind.required))
        for q in sheet_forms.questions(kind)
    ]
    return [_name_field(answers, name_note), *asked]


def _sheet_of(kept: Kept, argument: str) -> tuple[type[Sheet], Sheet | None]:
    """A sheet that has gone since its form was opened is made anew from the answers."""
    kind, _, wanted = argument.partition(" ")
    return SHEET_KINDS[kind], next((s for s in kept.values() if (s.kind, digest(s.name)) == (kind, wanted)), None)


def _spell_of(kept: Kept, argument: str) -> tuple[Sheet, Spell | None]:
    whose, _, wanted = argument.partition(" ")
    sheet = by_digest(kept, whose)
    return sheet, next((spell for spell in sheet.spells if digest(spell.name) == wanted), None)


class SheetForms(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.forms["sheet"] = FormTopic(self._sheet_form, self._save_sheet)
        desk.forms["joining"] = FormTopic(self._sheet_form, self._save_and_join)
        desk.forms["spell"] = FormTopic(self._spell_form, self._save_spell)
        desk.taps |= {"editspell": self._spell_picked, "revisespell": self._revise_spell}

    async def _sheet_form(self, interaction: discord.Interaction, argument: str) -> Form:
        kind, old = _sheet_of(await self.desk.sheets.by_name(interaction.user.id), argument)
        answers = sheet_forms.sheet_answers(old) if old else {}
        fields = sheet_fields(kind, answers, "Another name makes a copy." if old else "")
        return Form(f"Edit {old.name}" if old else sentence(f"new {kind.noun}"), fields)

    async def _saved(
        self, interaction: discord.Interaction, argument: str, answers: Answers
    ) -> tuple[Sheet | None, Sheet]:
        [(old, new)] = await self.desk.sheets.save(
            interaction.user.id,
            lambda kept: [sheet_forms.sheet_from(kept, *_sheet_of(kept, argument), answers, self.desk.dice)],
        )
        return old, new

    async def _save_sheet(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        kind, *opened_for = argument.split()
        name = answers.get(sheet_forms.NAME, "")
        unsaved = None if opened_for else await played(self.desk, interaction, name, kind, exact=True)
        if unsaved:  # a blank form that names the fighter whom they play changes only what it answers
            given = {id_: text for id_, text in answers.items() if text.strip()} | {sheet_forms.NAME: unsaved.name}
            [(_, new)] = await self.desk.sheets.save(
                interaction.user.id,
                lambda kept: [sheet_forms.sheet_from(kept, type(unsaved), unsaved, given, self.desk.dice)],
            )
            await show_saved(self.desk, interaction, unsaved, new, adopted=True)
        else:
            await show_saved(self.desk, interaction, *await self._saved(interaction, argument, answers))

    async def _save_and_join(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        old, new = await self._saved(interaction, argument, answers)
        try:
            await self.desk.act(interaction, Join(sheet=new))
        except Refusal as refusal:  # the sheet is saved, so there is nothing in the form to mend
            card = saved_card(old, new)._replace(content=plain(f"Saved {new.name}, who has not joined. {refusal}"))
            await self.desk.show(interaction, with_buttons(card, new))

    async def _spell_picked(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.ask(interaction, "spell", tap.argument)

    async def _revise_spell(self, interaction: discord.Interaction, tap: Tap) -> None:
        change, _, argument = tap.argument.partition(" ")

        def revise(kept: Kept) -> list[Sheet]:
            sheet, spell = _spell_of(kept, argument)
            if spell is None:
                raise Refusal(f"{sheet.name} no longer has that spell.")
            if change == "remove":
                return [collection.forget(kept, sheet.name, spell.name)]
            return [collection.with_spell(sheet, spell.revised(LIKELY_FIGURES[change][1]))]

        [(old, new)] = await self.desk.sheets.save(interaction.user.id, revise)
        in_hand = _spell_of({new.name: new}, argument)[1]
        await show_saved(self.desk, interaction, old, new, in_hand.name if in_hand else None)

    async def _spell_form(self, interaction: discord.Interaction, argument: str) -> Form:
        sheet, old = _spell_of(await self.desk.sheets.by_name(interaction.user.id), argument)
        answers, kind = sheet_forms.spell_answers(old) if old else {}, sheet.spell_kind
        fields = [_field(question, kind.columns, answers.get(question.id, "")) for question in kind.form]
        return Form(f"Edit {old.name}" if old else f"New spell for {sheet.name}", [_name_field(answers), *fields])

    async def _save_spell(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        [(old, new)] = await self.desk.sheets.save(
            interaction.user.id, lambda kept: [sheet_forms.spell_from(*_spell_of(kept, argument), answers)]
        )
        await show_saved(self.desk, interaction, old, new, answers.get(sheet_forms.NAME))
