"""Character sheets as PDFs, made here with the field names of the real ones, and with invented characters."""

import io

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

PLAYER, RULES_TEXT = "QuietOtter77", "Whenever the moon is full, you hum."


def pdf(*pages, password=None, padding=0, kids=False):
    """Each page is its fields, by name. With `kids`, a widget's name and value are on its parent."""
    writer = PdfWriter()
    for fields in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Annots")] = ArrayObject()
        for name, text in fields.items():
            value = NameObject(text) if text in ("/Yes", "/Off") else TextStringObject(text)
            field = DictionaryObject({NameObject("/T"): TextStringObject(name), NameObject("/V"): value})
            widget = DictionaryObject({NameObject("/Parent"): field}) if kids else field
            widget[NameObject("/Subtype")] = NameObject("/Widget")
            page["/Annots"].append(widget)
    if padding:
        writer.add_attachment("portrait", b"x" * padding)
    if password is not None:
        writer.encrypt(password, "the owner's", algorithm="RC4-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def scores(text, swapped=False):
    boxes = (("STR", "STRmod"), ("DEX", "DEXmod "), ("CON", "CONmod"), ("INT", "INTmod"), ("WIS", "WISmod"))
    fields = {}
    for pair, score in zip((*boxes, ("CHA", "CHamod")), text.split(), strict=True):
        fields |= dict(zip(pair[::-1] if swapped else pair, (score, f"{int(score) // 2 - 5:+}"), strict=True))
    return fields


def saves(text):
    names = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
    return {f"ST {name}": total for name, total in zip(names, text.split(), strict=True)}


def rows(*attacks):
    """Each is 'name | bonus | damage', perhaps with '| notes'."""
    fields = {}
    for n, row in enumerate(attacks, 1):
        names = ("Wpn Name" if n == 1 else f"Wpn Name {n}", f"Wpn{n} AtkBonus  ", f"Wpn{n} Damage ", f"Wpn Notes {n}")
        fields |= dict(zip(names, (cell.strip() for cell in row.split("|")), strict=False))
    return fields


def features(**sections):
    """As D&D Beyond lists them. Each is 'name', or 'name | what was chosen'."""
    lines = []
    for heading, names in sections.items():
        lines.append(f"=== {heading.upper()} FEATURES === ")
        for name, *chosen in (name.split(" | ") for name in names):
            lines += [f"* {name} • PHB 84 ", RULES_TEXT, *(f"   | {option} • " for option in chosen)]
    return {"FeaturesTraits1": "\n\n".join(lines)}


def spell_page(*levels):
    """As D&D Beyond lists them, from the cantrips up. Each level is its slots, and then its spells."""
    fields, number = {}, 0
    for level, (slots, *names) in enumerate(levels):
        heading = {0: "CANTRIPS", 1: "1st LEVEL", 2: "2nd LEVEL", 3: "3rd LEVEL"}.get(level, f"{level}th LEVEL")
        fields |= {f"spellHeader{level}": f"=== {heading} ===", f"spellSlotHeader{level}": slots}
        for name in names:
            fields[f"spellPrepared{number}"] = "P" if name.startswith("!") else "O"
            fields[f"spellName{number}"] = name.lstrip("!")
            number += 1
    return fields


# Her saves have her aura in them, and her longsword has Dueling.
PALADIN = {
    "CharacterName": "Odile Marsh",
    "CLASS  LEVEL": "Paladin 6",
    "PLAYER NAME": PLAYER,
    "RACE": "Hill Dwarf",
    **scores("18 10 14 8 12 16"),
    **saves("+7 +3 +5 +2 +7 +9"),
    "WisProf": "•",
    "ChaProf": "•",
    "AthleticsProf": "P",
    "Athletics": "+7",
    "Stealth ": "+0",
    "PersuasionProf": "E",
    "Persuasion": "+9",
    "Defenses": "Resistances - Cold, Poison\nImmunities - Disease",
    "Init": "+5",
    "AC": "20",
    "ProfBonus": "+3",
    "Speed": "40 ft. (Flying), 25 ft. (Walking)",
    "MaxHP": "58",
    "Total": "6d10",
    **rows(
        "Longsword, +1 | +8 | 1d8+7 Slashing",
        "Javelin | +7 | 1d6+4 Piercing",
        "Javelin | +7 | 1d6+4 Piercing",
        "Unarmed Strike | +7 | 5 Bludgeoning",
    ),
    **features(
        paladin=["Hit Points", "Fighting Style | Dueling", "Sacred Oath | Oath of Devotion", "Aura of Protection"],
        feats=["Alert"],
    ),
    "Eq Name0": "Crossbow, Light",
    "Eq Name1": "Crossbow Bolts",
    "Eq Name2": "Sling Bullets",
    "Eq Name3": "Javelin",
    "Backstory": RULES_TEXT,
}
PALADINS_SPELLS = {
    "spellCastingAbility0": "CHA",
    "spellSaveDC0": "15",
    "spellAtkBonus0": "+6",
    **spell_page(["(At Will)"], ["4 Slots OOOO", "Bless <C>", "Moon Hum [R]"], ["2 Slots OO", "Melf's Acid Arrow"]),
}

# The official form, well filled in.
FIGHTER = {
    "CharacterName": "Tam",
    "ClassLevel": "Fighter 2",
    "PlayerName": PLAYER,
    "Race ": "Human",
    **scores("16 14 14 8 10 12"),
    **saves("+5 +2 +4 -1 0 +1"),
    "Athletics": "+3",
    "AC": "16",
    "Speed": "30",
    "HPMax": "20",
    **rows("Longsword | +5 | 1d8+3 slashing"),
}
