"""/character import: a PDF is one character, who is shown as they will play. Any other file is a list of sheets."""

from collections.abc import Sequence

import discord

from cogs.ui.desk import Desk, download
from cogs.ui.importing import Answer, hand_over, import_sheets
from cogs.ui.saved_sheets import joinable_here
from rules.campaign import collection
from rules.campaign.collection import Kept
from rules.embeds.import_cards import transcript_card
from rules.embeds.sheet_controls import with_buttons
from rules.files.links import HOW_TO_EXPORT
from rules.files.pdf_forms import OTHER_WAYS, check_pdf_size, is_pdf, read_fields
from rules.games.registry import SYSTEMS
from rules.model.sheet import Sheet
from rules.model.transcript import FormFields
from rules.refusal import Refusal

_CPU_SECONDS = 8
_TOO_LONG = "That PDF took me too long to read. Upload a file of the character's sheet alone."
_UNKNOWN_FORM = (
    "That PDF is not a filled-in sheet that I know. I read D&D Beyond's export, and the official fillable sheet of "
    f"2014. {HOW_TO_EXPORT} {OTHER_WAYS}"
)


async def import_file(desk: Desk, interaction: discord.Interaction, file: discord.Attachment) -> None:
    if file.filename.lower().endswith(".pdf") or file.content_type == "application/pdf":
        await _import_form(desk, interaction, await _fields_of(desk, file))
    elif is_pdf(data := await download(file)):
        await _import_form(desk, interaction, await _fields_of(desk, data))
    else:
        await import_sheets(desk, interaction, data)


async def _fields_of(desk: Desk, upload: discord.Attachment | bytes) -> FormFields:
    # An upload is held in memory until it is read, so only one is fetched at a time.
    async with desk.workers.shares.turn(), desk.picture_turn:
        data = upload if isinstance(upload, bytes) else await download(upload, check_pdf_size)
        if not is_pdf(data):
            raise Refusal("That file is named as a PDF, and is not one. Download it again, or give it its true name.")
        return await desk.workers.run(read_fields, data, too_long=_TOO_LONG, cpu_seconds=_CPU_SECONDS)


async def _import_form(desk: Desk, interaction: discord.Interaction, fields: FormFields) -> None:
    transcript = next(filter(None, (game.read_form(fields) for game in SYSTEMS.values())), None)
    if transcript is None:
        raise Refusal(_UNKNOWN_FORM)
    notes: list[str] = []

    def revise(kept: Kept) -> Sequence[Sheet]:
        return collection.adopt(kept, [transcript.sheet(collection.namesake(kept, transcript.name), notes)])

    [(old, new)] = saved = await desk.sheets.save(interaction.user.id, revise)

    async def answer() -> Answer:
        card, files = transcript_card(old, new, notes)
        return with_buttons(card, new, joinable=await joinable_here(desk, interaction, new)), files

    await hand_over(desk, interaction, saved, answer)
