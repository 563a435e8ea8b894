"""One made-up monster, in each layout that people bring."""

import json
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.files.reading import validated
from rules.games.fifth.model.entries import write_wards
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.stat_blocks.importing import read_stat_blocks
from rules.refusal import Refusal
from tests.manual.generate import DOCS

SAMPLES = {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "blocks").iterdir())}
SAMPLES["2014.txt"] = (DOCS / "templates/stat-block.txt").read_text("utf-8")
OLD, NEW, BREW, TRACKER = (SAMPLES[n] for n in ("2014.txt", "2024.txt", "homebrewery.md", "improved-initiative.json"))
YAML = SAMPLES["obsidian-yaml.md"]
BARE_YAML = YAML.removeprefix("```statblock\n").removesuffix("```\n")
SCORES = "STR DEX CON INT WIS CHA\n18 (+4) 12 (+1) 14 (+2) 7 (−2) 13 (+1) 10 (+0)"
NEW_SCORES = NEW[NEW.index("MOD") : NEW.index("\nSkills")]


def read(text):
    notes = []
    return read_stat_blocks(text, notes), "\n".join(notes)


def figures(sheet):
    """All but its owner's words."""
    return sheet.but(monster=sheet.monster.but(features=tuple(f._replace(text="") for f in sheet.monster.features)))


def wrapped(text, width):
    name, *lines = text.splitlines()
    return "\n".join([name, *(piece for line in lines for piece in textwrap.wrap(line, width))])


@pytest.fixture(scope="module")
def warden():
    return figures(read(OLD)[0][0])


def test_every_figure_is_read(warden):
    assert (warden.name, warden.size, warden.creature_type) == ("Fen Warden", "large", "monstrosity")
    assert (warden.ac, warden.life, warden.monster.hit_dice, warden.speed, warden.challenge) == (
        15,
        52,
        "7d10+14",
        30,
        "4",
    )
    assert (warden.strength, warden.intelligence, warden.charisma) == (18, 7, 10)
    assert (dict(warden.saves), dict(warden.skills)) == ({"con": 4, "wis": 3}, {"perception": 3, "stealth": 3})
    assert write_wards(warden.resistances) == "cold; nonmagical bludgeoning, piercing, slashing"
    assert write_wards(warden.immunities, warden.condition_immunities) == "poison; poisoned, prone"
    assert (warden.monster.legendary_actions, warden.monster.legendary_resistances) == (2, 1)


def test_the_reply_says_what_is_automated_and_what_is_only_text():
    [sheet], notes = read(OLD)
    automated, kept = notes.split("Automated:")[1].split("Kept only as text")
    assert "Multiattack: Gaff, 2 × Claw" in automated and "Magic Resistance" in automated
    assert "Gaff: +6 to hit, 2d6+4 piercing + 1d6 cold, reach 10 ft" in automated
    assert "Marsh Gas: 15 ft cone, DC 13 Con save for half, 4d6 poison, recharge 5–6" in automated
    assert kept == ", for the GM: Speed of the Reeds, Sink (reaction)."
    assert sheet.monster.features[-1].text == "When it is hit, the warden slips under the water."


COPIED_AS = {
    **SAMPLES,
    "a PDF's broken words": OLD.replace("Constitution", "Constitu-\ntion").replace("piercing d", "pier\xad\ncing d"),
    "the reference document's spaces": OLD.replace(" ", "\t\r \xa0").replace("15-foot", "15-\xad\u2010foot"),
    "a page's foot": OLD.replace("Claw. ", "System Reference Document 5.1 261\n\fClaw. "),
    "capitals": re.sub(r"(?m)^(Fen Warden|[\w ]*[Aa]ctions)$", lambda found: found[0].upper(), OLD),
    "scores down the page": OLD.replace(SCORES, SCORES.replace(") ", ")\n").replace("DEX ", "DEX\n")),
    "a web page's scores": OLD.replace(SCORES, "STR\n18\n(+4)\nDEX\n12 (+1)\nCON 14 INT 7\nWIS\t13 (1)\nCHA: 10 (0)"),
    "values under their labels": re.sub(r"(Armor Class|Hit Points|Skills|Challenge) ", r"\1\n", OLD),
    "colons, tabs and CRLF": re.sub(r"(Class|Points|Skills|Challenge) ", r"\1:\t", OLD).replace("\n", "\r\n"),
    "one line for three figures": OLD.replace("\nHit Points", "; Hit Points").replace("\nSpeed 3", "; Speed 3"),
    "double spacing": wrapped(OLD, 50).replace("\n", "\n\n"),
    "two attacks in a paragraph": OLD.replace("\nClaw. ", " Claw. "),
    "small capitals": NEW.replace("Str ", "S tr ").replace("Wis ", "W is "),
    "a web page's tables": NEW.replace(NEW_SCORES, re.sub(r"([A-Z][a-z]{2}) ", r"\n\1\t", NEW_SCORES)),
    "a cell a line": NEW.replace(NEW_SCORES, NEW_SCORES.replace(" ", "\n")),
    "rows of scores": NEW.replace(
        NEW_SCORES, "STR DEX CON INT WIS CHA\nScore 18 12 14 7 13 10\nMod +4 +1 +2 -2 +1 +0\nSave +4 +1 +4 -2 +3 +0"
    ),
    "frames within frames": BREW.replace("## Fen Warden", "## Fen Warden {{bonus **CR 4**}}\n{{stats")
    .replace("**Challenge** :: 4 (1,100 XP)", "}}\n\\column")
    .replace(" (Recharge 5–6).***", "*** (Recharge 5–6)."),
    "scores above the AC": OLD.replace(f"{SCORES}\n", "").replace("Armor C", SCORES.replace(" (", "\n(") + "\nArmor C"),
    "a table's cells said twice": NEW.replace("Dex 12", "DEX DEX 12").replace("Con 14", "CON 14 CON 14"),
    "YAML by itself": BARE_YAML,
    "YAML as a note's properties": f"---\nstatblock: true\n{BARE_YAML}---\nIt keeps the fens.".replace("\n", "\r\n"),
    "YAML in a callout": "> [!note]\n" + textwrap.indent(YAML, "> "),
    "a list of one": f"[{TRACKER}]",
    "the tracker's backup": json.dumps({"ImprovedInitiative.Creatures.x1": TRACKER, "ImprovedInitiative.User": "{}"}),
}


@pytest.mark.parametrize("how", COPIED_AS)
def test_each_layout_gives_the_same_sheet_and_no_doubt(how, warden):
    [sheet], notes = read(COPIED_AS[how])
    assert figures(sheet) == warden and "⚠️" not in notes and "passed over" not in notes


@pytest.mark.parametrize("text", [OLD, NEW], ids=["2014", "2024"])
def test_a_column_of_any_width_gives_the_same_sheet(text, warden):
    for width in range(26, 70):
        [sheet], notes = read(wrapped(text, width))
        assert figures(sheet) == warden and "⚠️" not in notes, width


@pytest.mark.parametrize("name", ["2014.txt", "homebrewery.md", "homebrewery-old.md"])
def test_a_document_gives_each_of_its_blocks_and_counts_the_rest(name, warden):
    after = "" if name.endswith("txt") else "\nThey keep the fens. Melee Weapon Attack: none.\n"
    sheets, notes = read(
        f"# The Fens\n| Creature | Where |\n\n{SAMPLES[name]}{after}\n{SAMPLES[name].replace('Fen W', 'Bog W')}{after}"
    )
    assert list(map(figures, sheets)) == [warden, warden.but(name="Bog Warden")]
    assert "outside the stat blocks, from “The Fens”" in notes


def test_an_objects_figures_at_the_start_of_a_line_begin_no_block():
    [sheet], _ = read(OLD.replace("under the water.", "into a shell, which has\nAC 19 and\nHP 5 until it breaks."))
    assert (sheet.ac, sheet.monster.legendary_actions) == (15, 2)


def test_breaths_that_share_a_recharge_do_not_become_free_actions():
    either = "Breath Weapons (Recharge 6). The warden uses one of the following breath weapons.\nGas Breath."
    [sheet], _ = read(OLD.replace("Marsh Gas (Recharge 5–6).", either))
    assert sheet.spell("Gas Breath").power.recharge == 6


def test_spells_are_read_from_their_wrapped_lists():
    spells = (
        "Spellcasting. The warden casts with Wisdom (spell save DC 13):\nAt Will: Light\n"
        "1/Day Each: Hold\nPerson, Swamp Song\nMagic Resistance."
    )
    [sheet], notes = read(NEW.replace("Magic Resistance.", spells))
    assert sheet.spell("Hold Person").uses == 1 and sheet.monster.magic_resistance and "swamp song" in notes


def test_the_least_that_someone_types_is_enough():
    [sheet], notes = read(
        "Rat King\nAC 12\nHP 9\nbite\nBig bite: Melee Attack: +3, reach 5 ft. Hit: 1d4 piercing damage"
    )
    assert (sheet.ac, sheet.life, sheet.weapons[0].name, sheet.weapons[0].attack) == (12, 9, "Big bite", 3)
    assert "I found no Strength" in notes and "line 4, “bite”" in notes


DOUBTS = {
    "Of AC “12 (15 with bark skin)”, I took 12": OLD.replace("15 (natural armor)", "12 (15 with bark skin)"),
    "Of HP “50 + 10 for each level”, I took 50": OLD.replace("52 (7d10 + 14)", "50 + 10 for each level"),
    "Str 18 gives +4, not +3": OLD.replace("18 (+4)", "18 (+3)"),
    "The Int save has no sign, and I took it for -2": NEW.replace("7 −2 −2", "7 −2 2"),
    "could not read the initiative “fast”": NEW.replace("+1 (11)", "fast"),
    "no number of legendary actions, and took 3": OLD.replace("can take 2", "has"),
    "I passed over “Reeds hide it.”": OLD + "Description\nReeds hide it.",
    "I passed over line 5, “Grit 3”": OLD.replace("Speed 30", "Grit 3\nSpeed 30"),
    "for the GM: Speed of the Reeds, Sink (reaction), Lair Actions": OLD + "Lair Actions\nFlood. The water rises.",
    "Among its resistances, “electricity” is left": OLD.replace("cold;", "acid, electricity, fire;"),
    "Resists: acid, fire; nonmagical": OLD.replace("cold;", "acid, electricity, and fire;"),
    "“fire, cold in winter” is left to the GM": OLD.replace("cold;", "fire, cold in winter;"),
    "Str has a modifier and no score": NEW.replace("Str 18", "Str"),
    "I passed over “grit”": YAML.replace("cr: 4", "cr: 4\ngrit: 3"),
    "I passed over “InitiativeAdvantage”": TRACKER.replace("false", "true"),
}


@pytest.mark.parametrize("saying", DOUBTS)
def test_nothing_is_guessed_or_dropped_in_silence(saying):
    assert saying in read(DOUBTS[saying])[1]


def test_an_initiative_is_the_whole_bonus_in_a_block_and_an_extra_in_the_tracker():
    texts = NEW.replace("+1 (11)", "+5 (15)"), TRACKER.replace('"InitiativeModifier": 0', '"InitiativeModifier": 4')
    assert [read(text)[0][0].quickness.value for text in texts] == [5, 5]


WRONG = {
    "line 2 has no name": OLD.removeprefix("Fen Warden\n"),
    "I found no HP": OLD.replace("Hit Points 52 (7d10 + 14)\n", ""),
    "its HP, “7d10 . 14”, does not start with a whole number": OLD.replace("52 (7d10 + 14)", "7d10 + 14"),
    "gives its HP twice": OLD.replace("Speed 30", "HP 60\nSpeed 30"),
    "can't match the abilities to their scores": OLD.replace("12 (+1) ", ""),
    "Strength must be from 1 to 30": OLD.replace("18 (+4)", "180 (+4)"),
    "Keep its line breaks": OLD.replace("\n", " "),
    "Two of those stat blocks are called Fen Warden": OLD + NEW,
    "more than 200 stat blocks": "Rat\nTiny beast\nAC 9\nHP 1\n" * 201,
    "At creature 2 › HP › Value: Input should be a valid integer": f"[{TRACKER},{TRACKER.replace(' 52', ' 5.5')}]",
    "line 8 is not valid YAML": YAML.replace("hp: 52", "hp: 52: 7"),
    "gives one key twice": YAML.replace("cr: 4", "cr: 4\nhp: 9"),
    "uses an alias": YAML.replace("ac: 15\nhp: 52", "ac: &a 15\nhp: *a"),
    "stats must be six scores": YAML.replace("13, 10]", "13]"),
    "only points to “Orc” in Obsidian's bestiary": "```statblock\nmonster: Orc\n```",
    "At creature 1 › AC: it is missing": TRACKER.replace('"AC"', '"Armour"'),
}


@pytest.mark.parametrize("saying", WRONG)
def test_a_block_that_cannot_be_trusted_is_refused_naming_the_cause(saying):
    with pytest.raises(Refusal, match=saying):
        read(WRONG[saying])


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,AC\nBran,12,16",
        "Name\tBran\tCora\nAC\t16\t12\nHP\t12\t9",
        "Foe,Life,Notes\nOrc,9,AC 13 HP 15",
        '{"text": "AC 10; hp 5"}',
    ],
)
def test_a_spreadsheet_or_an_export_is_not_taken_for_one(text):
    assert read(text) == ([], "")


ADAPTER = TypeAdapter(FifthSheet)
ODD = ["", "\n", "\n\n", "(", ")", "0", "99999", "-", ".", "**", "}}", "\n## ", "\nAC ", "\nActions\n", "²", "\\ud800"]


@settings(max_examples=150)
@given(
    st.sampled_from(list(SAMPLES)),
    st.lists(st.tuples(st.integers(0, 2_500), st.integers(0, 40), st.sampled_from(ODD)), min_size=1, max_size=4),
)
def test_a_mangled_block_is_refused_or_gives_a_sheet_that_can_be_exported_and_imported(name, edits):
    text = SAMPLES[name]
    for at, length, odd in edits:
        text = text[: at % len(text)] + odd + text[at % len(text) + length :]
    try:
        sheets, notes = read(text)
    except Refusal:
        return
    assert notes.encode() or not sheets
    assert all(validated(ADAPTER, json.loads(ADAPTER.dump_json(sheet))) == sheet for sheet in sheets)


def test_blocks_with_no_line_for_their_kind_are_told_apart_by_their_figures():
    bare = "{}\nArmor Class {}\nHit Points 9 (2d8)\nSpeed 30 ft.\n" + SCORES + "\n"
    three = [("Mudling", 11), ("Reedling", 13), ("Mossling", 12)]
    sheets, _ = read("\n".join(bare.format(*each) for each in three))
    assert [(sheet.name, sheet.ac) for sheet in sheets] == three


@pytest.mark.parametrize(("kind", "taken"), [("undead giant", "undead"), ("giant undead", "giant")])
def test_of_two_creature_types_the_first_is_taken(kind, taken):
    assert read(OLD.replace("monstrosity", kind))[0][0].creature_type == taken
