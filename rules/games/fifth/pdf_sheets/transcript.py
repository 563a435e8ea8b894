"""A whole character from a form, or the same one again after a level."""

from rules import limits
from rules.games.fifth.classes import levelling
from rules.games.fifth.model import terms
from rules.games.fifth.model.imported import MOST_NAMES, Imported
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.pdf_sheets import attacks, classes, spells, totals
from rules.games.fifth.pdf_sheets.boxes import Boxes, as_name
from rules.model.sheet import Sheet
from rules.model.transcript import FormFields
from rules.parsing.names import key

_TELLTALES = ("classlevel", "hpmax", "maxhp", "ststrength", "wpnname")
_NAMELESS = "Unnamed"


def read_form(fields: FormFields) -> "FifthTranscript | None":
    boxes = Boxes(fields)
    has_scores = any(ability in boxes or f"{ability}mod" in boxes for ability in terms.ABILITIES)
    return FifthTranscript(boxes) if has_scores and any(name in boxes for name in _TELLTALES) else None


class FifthTranscript:
    def __init__(self, boxes: Boxes) -> None:
        self._boxes, self._typed_name = boxes, boxes.text("charactername", "charactername2")
        self.name = as_name(self._typed_name) or _NAMELESS

    def sheet(self, old: Sheet | None, notes: list[str]) -> FifthSheet:
        boxes = self._boxes
        old = old if isinstance(old, FifthSheet) and not old.monster else None
        if self.name != self._typed_name:
            why = f"A name has {limits.NAME} letters at most" if self.name != _NAMELESS else "The sheet gives no name"
            notes.append(f"{why}, so they are {self.name}.")
        if classes.uses_2024_rules(boxes):
            notes.append("They were made under the 2024 rules, and play with the features and spells of SRD 5.1.")

        blank = FifthSheet(name=self.name, life=1, ac=0)
        taken = classes.classes_on(boxes, old, notes)
        sheet = classes.with_classes(blank.but(**totals.scores_on(boxes, old, notes)), taken, boxes, notes)
        sheet = classes.with_picks(sheet, boxes, old)
        if any(feature.name == "Extra Attack" for feature in classes.listed_features(boxes)):
            sheet = sheet.but(attacks=max(2, sheet.attacks))  # a subclass or a class that is not listed can give it
        sheet = totals.with_body(sheet, boxes, old, notes)
        sheet = totals.with_saves_and_skills(sheet, boxes, old, notes)
        sheet, unplayed_defences = totals.with_defences(sheet, boxes, old)
        initiative = totals.initiative_beyond(sheet, boxes, notes)

        rows = attacks.rows_on(boxes)
        lines = spells.lines_on(boxes, rows)
        spell_keys = {key(line.name) for line in lines}
        weapon_rows = [row for row in rows if key(spells.spell_name(row.name) or "") not in spell_keys]
        sheet, weapons, unplayed_attacks = attacks.with_weapons(sheet, weapon_rows, boxes, old, notes)
        sheet = spells.with_slots(sheet, boxes, old, notes)
        sheet, spell_attack, spell_dc = spells.with_casting(sheet, boxes, old, notes)
        sheet, spell_names = spells.with_spells(sheet, lines, rows, old, notes)

        unplayed = [*classes.unplayed(sheet, taken, boxes), *unplayed_attacks, *unplayed_defences]
        imported = Imported(
            weapons=tuple(weapons),
            spells=tuple(spell_names),
            by_name=tuple(dict.fromkeys(filter(None, map(as_name, unplayed))))[:MOST_NAMES],
            initiative=initiative,
            spell_attack=spell_attack,
            spell_dc=spell_dc,
        )
        sheet = levelling.with_features(old or blank, sheet.but(imported=imported))
        if idle := [spell.name for spell in sheet.spells if spell.power.automated == "no"]:
            notes.append(f"These spells are cast by name, for the table to rule on: {', '.join(idle)}.")
        return sheet
