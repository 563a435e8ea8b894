"""Stat blocks as sheets, each with an account of what is automated and what is not."""

from itertools import islice

from rules import limits
from rules.games.fifth.model.describing import arm_words, feature_name, multiattack_words, spell_words, trait_words
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.stat_blocks.formats import fantasy_statblocks, improved_initiative, layouts
from rules.games.fifth.stat_blocks.sentences.block import read_block
from rules.parsing.names import key
from rules.refusal import Refusal, quote


def read_stat_blocks(text: str, notes: list[str]) -> list[FifthSheet]:
    if creatures := improved_initiative.creatures_in(text):
        blocks = improved_initiative.blocks_of(creatures)
    elif sources := fantasy_statblocks.sources_in(text):
        blocks = fantasy_statblocks.blocks_of(sources)
    elif layouts.looks_like_a_block(text):
        blocks = layouts.find_blocks(text, notes)
    else:
        return []
    found = list(islice(blocks, limits.SHEETS + 1))
    if len(found) > limits.SHEETS:
        raise Refusal(f"That file has more than {limits.SHEETS} stat blocks, the most that you can keep. Split it.")
    sheets: dict[str, FifthSheet] = {}
    for block, doubts in found:
        try:
            sheet, more_doubts = read_block(block)
        except Refusal as refusal:
            raise Refusal(f"In the stat block {quote(block.name, 40)}: {refusal} Nothing was imported.") from None
        if sheets.setdefault(key(sheet.name), sheet) is not sheet:
            raise Refusal(f"Two of those stat blocks are called {sheet.name}. Rename one. Nothing was imported.")
        notes.append("\n".join([*_account(sheet), *(f"⚠️ {doubt}" for doubt in (*doubts, *more_doubts))]))
    return list(sheets.values())


def _automated(sheet: FifthSheet) -> list[str]:
    assert sheet.monster is not None
    own = [spell for spell in sheet.spells if spell.own and spell.power.automated != "no"]
    listed = [spell for spell in sheet.spells if not spell.own]
    automated = [f"{arm.name}: {arm_words(sheet, arm)}" for arm in sheet.weapons]
    if sheet.routines:
        automated.insert(0, f"Multiattack: {multiattack_words(sheet.monster)}")
    automated += [f"{spell.name}: {spell_words(sheet, spell)}" for spell in own]
    if names := [spell.name for spell in listed if spell.power.automated != "no" or spell.answers]:
        automated.append(f"Spells, at DC {sheet.spell_dc}: {', '.join(names)}")
    if names := trait_words(sheet.monster):
        automated.append(", ".join(names))
    return automated


def _account(sheet: FifthSheet) -> list[str]:
    assert sheet.monster is not None
    features, automated = sheet.monster.features, _automated(sheet)
    lines = [
        f"{sheet.name}: {sheet.size.title()} {sheet.creature_type}, AC {sheet.ac}, {sheet.life} HP, "
        f"speed {sheet.speed} ft, CR {sheet.challenge or 'unknown'}",
        *sheet.notes()["Abilities"][2:],
        "\nAutomated:" if automated else "\nAutomated: nothing.",
        *(f"• {line}" for line in automated),
    ]
    if names := [feature_name(feature) for feature in features if feature.automated != "wholly"]:
        lines.append(f"\nKept only as text, for the GM: {', '.join(names)}.")
    if names := [
        spell.name for spell in sheet.spells if not (spell.own or spell.answers) and spell.power.automated == "no"
    ]:
        lines.append(f"Spells that are counted, and then ruled by the GM: {', '.join(names)}.")
    if not sheet.weapons and not any(spell.own and spell.power.automated != "no" for spell in sheet.spells):
        lines.append("⚠️ I found no attack that I can read. /character weapon adds one.")
    return lines
