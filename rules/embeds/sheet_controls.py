"""The buttons and menus under a sheet's card."""

from discord.utils import as_chunks

from rules import limits
from rules.campaign.collection import digest
from rules.embeds.cards import Card
from rules.embeds.class_cards import class_button, pick_menus
from rules.embeds.control import MENU_OPTIONS, ROWS, Control
from rules.games.registry import SYSTEMS
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.wording.spells import figures_on

# What an effect that was given only a name most often should do: a button's label, and the values that it sets.
LIKELY_FIGURES = {
    "skip": ("loses turns", {"skip": True}),
    "helpless": ("loses turns, helpless", {"skip": True, "helpless": True}),
}


def form_argument(sheet: Sheet, spell: Spell | None = None) -> str:
    return f"{digest(sheet.name)} {digest(spell.name)}" if spell else digest(sheet.name)


def with_buttons(
    card: Card, sheet: Sheet, spell_in_hand: str | None = None, joinable: bool = False, pick_in_hand: str = ""
) -> Card:
    buttons = [Control("Edit", "form", f"sheet {sheet.kind} {form_argument(sheet)}", "✏️")]
    if spell_in_hand and (spell := sheet.spell(spell_in_hand)):
        buttons = [Control(f"Edit {spell.name}", "form", f"spell {form_argument(sheet, spell)}", "✏️")]
        buttons.append(Control(f"Remove {spell.name}", "revisespell", f"remove {form_argument(sheet, spell)}"))
        if effect := spell.idle_effect(SYSTEMS[sheet.system].effect_names):
            figures = [
                Control(f"{effect}: {label}", "revisespell", f"{change} {form_argument(sheet, spell)}")
                for change, (label, _) in LIKELY_FIGURES.items()
            ]
            card = card._replace(controls=[*card.controls, figures])
    if len(sheet.spells) < limits.SPELLS:
        buttons.append(Control("Add a spell", "form", f"spell {form_argument(sheet)}", "✨"))
    if sheet.owners_text():
        buttons.append(Control("Read its text", "page", f"text 0 {form_argument(sheet)}", "📖"))
    if not spell_in_hand:
        buttons += class_button(sheet)
    if joinable:
        buttons.insert(0, Control("Join", "joinas", digest(sheet.name), "➕", "success"))
    types = SYSTEMS[sheet.system].damage_types
    options = [(spell.name, form_argument(sheet, spell), figures_on(sheet, spell, types)) for spell in sheet.spells]
    menus = [
        [Control("Edit another spell" if number else "Edit a spell", "editspell", str(number), options=tuple(lot))]
        for number, lot in enumerate(as_chunks(options, MENU_OPTIONS))
    ]
    picks = [] if spell_in_hand else pick_menus(sheet, ROWS - 1 - len(card.controls) - len(menus), pick_in_hand)
    return card._replace(controls=[*card.controls, buttons, *picks, *menus])
