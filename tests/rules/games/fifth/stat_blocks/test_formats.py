"""Where a block begins and ends, and where its lines and passages do."""

import json

import pytest

from rules import limits
from rules.games.fifth.stat_blocks.formats import layouts
from rules.games.fifth.stat_blocks.formats.lines import bare_lines, joined, plain_text
from rules.games.fifth.stat_blocks.formats.passages import read_passages
from rules.games.fifth.stat_blocks.formats.scores import read_scores
from rules.games.fifth.stat_blocks.importing import read_stat_blocks
from rules.refusal import Refusal

RAT = "Rat\nTiny beast\nAC 9\nHP 4\n"
BITE = "Melee Attack: +3, reach 5 ft. Hit: 1 piercing damage."
YAML = "```statblock\nname: Rat\nac: 9\nhp: 4\n{}\n```"


def read(text):
    notes = []
    return read_stat_blocks(text, notes), "\n".join(notes)


def blocks(text):
    return [found.block for found in layouts.find_blocks(text, [])]


def tracked(**keys):
    return json.dumps({"Name": "Rat", "AC": {"Value": 9}, "HP": {"Value": 4}} | keys)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rat\nCR 1\nTiny beast\nAC 9\nHP 4", ["Rat"]),
        ("Rat\nTiny critter, evil\nAC 9\nHP 4", ["Rat"]),
        ("Vermin\nTiny Tim\nAC 9\nHP 4", ["Tiny Tim"]),
        ("Vermin\n# Large Beast\nAC 9\nHP 4", ["Large Beast"]),
        ("Rat\nTiny beast\nHP 4\nSpeed 5 ft.\nInitiative +1\nSTR 3\nAC 9", ["Rat"]),
        (f"{RAT}Bat\nSmall beast\nAC 9\nHP 4", ["Rat", "Bat"]),
        (f"{RAT}Shell. It has\nAC 12 and\nHP 3.", ["Rat"]),
        ("One\nTwo\nThree\nRat\nAC 9\nHP 4", ["Rat"]),
        ("Rat\nHP 4\nSpeed 5 ft.\nInitiative +1\nAC 9", ["Rat"]),
        ("Vermin\n# Speed\nAC 9\nHP 4", ["Speed"]),
        ("One\nTwo\nThree\nWebs\nAC 10\nRat\nTiny beast\nAC 9\nHP 4", ["Rat"]),
        ("One\nTwo\nWebs\nAC 10\nRat\nTiny beast\nAC 9\nHP 4", ["Rat"]),
        (f"{RAT}Bat\nCR 1\nSmall beast\nAC 9\nHP 4", ["Rat", "Bat"]),
        (f"{RAT}Shell. It has\nac 12 and\nhp 3 and\nspeed 0.", ["Rat"]),
        (f"{RAT}Bat\nAC 9\nHP 4\nSpeed 5 ft.", ["Rat", "Bat"]),
    ],
)
def test_a_block_begins_at_its_name(text, names):
    assert [block.name for block in blocks(text)] == names


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        (f"## {RAT}Keen. It sniffs.\n## Actions\n### Bite\n{BITE}\n## The Sewer\nDamp. It is.", ["Keen", "Bite"]),
        ("> Rat\n> AC 9\n\nHP 4\nKeen. It sniffs.", ["Keen"]),
        ("> Rat\n> AC 9\n> HP 4\nKeen. It sniffs.\n\nDamp. It is.", ["Keen"]),
        ("> Rat\n> AC 9\n> HP 4\n\n> Keen. It sniffs.\n\nActions\nHum. It hums.", ["Keen", "Hum"]),
        (f"```ad-statblock\n{RAT}Keen. It sniffs.\n```\nDamp. It is.", ["Keen"]),
        (f"```\n{RAT}```\nKeen. It sniffs.", ["Keen"]),
        (f"{{{{monster\n{RAT}Keen. It sniffs.\n}}}}\nDamp. It is.", ["Keen"]),
    ],
)
def test_a_block_ends_with_its_frame_or_at_a_heading_as_large_as_its_own(text, headings):
    assert [passage.heading for passage in blocks(text)[0].passages] == headings


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        ("Speed 5 ft.,\nspeed of thought", "speed", "5 ft., speed of thought"),
        ("speed 5 ft.", "speed", "5 ft."),
        ("**Speed**\n5 ft.", "speed", "5 ft."),
        ("Saving Throws Dex +4\nCon +3", "saves", "Dex +4 Con +3"),
        ("Challenge 2 (450\nXP)", "challenge", "2"),
        ("(1d4 + 2)", "hit_dice", "4 (1d4 + 2)"),
        ("(1d4\nplus 2)", "hit_dice", "4 (1d4 plus 2)"),
    ],
)
def test_a_figure_goes_on_over_a_wrapped_line(lines, field, value):
    assert getattr(blocks(RAT + lines)[0], field) == value


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Keen. It sniffs\nthe air\nSly Paws. It steals.", "trait Keen"),
        ("Keen. It sniffs\n\nSly Paws. It steals.", "trait Keen, trait Sly Paws"),
        ("Keen. It sniffs\nHum (1/Day). It hums.", "trait Keen, trait Hum (1/Day)"),
        ("Keen. It sniffs. Failure:\nMuch Pain. It cries.", "trait Keen"),
        ("Multiattack. It bites twice.", "action Multiattack"),
        (f"Reactions\nBite. {BITE}", "reaction Bite"),
        ("Keen. It takes a\nReaction\nto sniff.", "trait Keen"),
        ("Reaction\nHum. It hums.", "reaction Hum"),
        ("Hum. It hums.\nKeen\n(Recharge 5). It sniffs.", "trait Hum, trait Keen (Recharge 5)"),
        ("Keen (Recharge\n5). It sniffs.", "trait Keen (Recharge 5)"),
        ("Keen. It sniffs\nReactions\nHum. It hums.", "trait Keen, reaction Hum"),
        ("Keen Nose.\nIt sniffs.", "trait Keen Nose"),
        ("Keen. It sniffs.\nReaction\nHum. It hums.", "trait Keen, reaction Hum"),
        ("Foul Breath. It stinks.\nFire Breath. It burns.", "trait Foul Breath, trait Fire Breath"),
        ("Breaths. See below.\nFire Breath. It burns.\nHum. It hums.", "trait Breaths, trait Hum"),
    ],
)
def test_a_passage_begins_only_where_the_last_could_have_ended(text, found):
    passages = read_passages(bare_lines(text), []).found
    assert ", ".join(f"{passage.section} {passage.heading}" for passage in passages) == found


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [("pier-", "cing", "piercing"), ("15-", "foot", "15-foot"), ("Half-", "Orc", "Half-Orc"), ("a", "", "a")],
)
def test_only_a_broken_word_loses_its_hyphen(first, second, whole):
    assert joined(first, second) == whole


def test_a_dice_roller_leaves_only_its_figure():
    assert plain_text("`dice: d20+3` (+3), `dice: d20+3` (+3 to hit)") == "+3, +3 to hit"


def test_a_modifier_alone_gives_the_even_score_and_a_save_with_no_sign_is_kept_if_it_is_no_modifier():
    assert read_scores("Str +2 +2 Dex 8 -1 3", []) == ({"str": 14, "dex": 8}, {"dex": 3})


@pytest.mark.parametrize("text", ["15 STR", "STR 15 STR 14", "STR 15 +2 +2 +2", "STR DEX 15 12 14 13"])
def test_scores_that_cannot_be_matched_are_refused(text):
    with pytest.raises(Refusal, match="can't match"):
        read_scores(text, [])


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (YAML.format("extends: Orc"), "only points to “Orc”"),
        (YAML.format("traits: [{name: Keen}]"), "needs a name and a desc"),
        (YAML.format("traits: [[Keen]]"), "needs a name and a desc"),
        (YAML.format("stats: [1, 2, 3, 4, 5, six]"), "six scores"),
        (YAML.format(f"grit: {'[' * 9}{']' * 9}"), "more than 8 deep"),
        ("```statblock\nac: 9\n```", "it has no name"),
        ("```statblock\n- Rat\n```", "no lines such as"),
        (tracked(Traits=[{"Name": "Keen", "Content": True}]), "Traits › number 1 › Content: it must not be true"),
        (tracked(Traits=[{"Name": "Keen", "Content": ""}] * 41), "41 traits and actions"),
        (f"Rat\nAC 9\nBite. {BITE}", "I found no HP"),
        (RAT + "x\n" * 997, "more than 1,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_what_a_format_cannot_hold_is_refused(text, saying):
    with pytest.raises(Refusal, match=saying):
        read(text)


def test_a_block_may_reach_each_limit():
    [sheet], notes = read(
        tracked(AC={"Value": 99}, HP={"Value": 1}, Traits=[{"Name": "", "Content": "x" * 2_000}] * 40)
    )
    assert (sheet.ac, sheet.life, len(sheet.monster.features), sheet.monster.features[0].name) == (99, 1, 40, "Unnamed")
    assert "Only the first" not in notes


def test_yaml_gives_its_spells_its_lair_and_its_own_initiative():
    keys = "initiative: 3\nspells: ['At will: light']\nlair_actions: Flood\ntraits: [{name: '', desc: It hums.}]"
    [sheet], _ = read(YAML.format(keys).replace("hp: 4", "hp: 4 (1d8)"))
    assert (sheet.quickness.value, sheet.monster.hit_dice, sheet.spells[0].name) == (3, "1d8", "Light")
    assert [feature.name for feature in sheet.monster.features] == ["Unnamed", "Spellcasting", "Lair Actions"]


def test_the_tracker_gives_its_mythic_actions_and_its_number_of_legendary_ones():
    hum, preamble = {"Name": "Hum", "Content": "It hums."}, {"Name": "Legendary Actions", "Content": "(2 a round)"}
    [sheet], _ = read(tracked(LegendaryActions=[preamble, hum], MythicActions=[hum]))
    assert sheet.monster.legendary_actions == 2
    assert [feature.name for feature in sheet.monster.features] == ["Hum", "Mythic Actions"]


@pytest.mark.parametrize("text", [tracked(format=3), '[{"Name": "Rat"}]'])
def test_other_json_is_not_the_trackers(text):
    assert read(text) == ([], "")


HOWL = "Actions\nHowl. Wisdom Saving Throw: DC 9, one creature. Failure: 1 fire damage."
CASTS = "Spellcasting. It casts (spell save DC 9). At will: light, sleep, counterspell\nActions\nHum (1/Day). It hums."


@pytest.mark.parametrize(
    ("rest", "said", "unsaid"),
    [
        ("", "CR unknown", "legendary"),
        (HOWL, "• Howl: ", "no attack"),
        (HOWL, "• Howl: ", "Spells"),
        (f"Bite. {BITE}", "• Bite: ", "no attack"),
        (CASTS, "I found no attack", "• Hum"),
        (CASTS, "Spells, at DC 9: Sleep, Counterspell\n", "legendary"),
        (CASTS, "ruled by the GM: Light.", "Only the first"),
    ],
    ids=range(7),
)
def test_the_account_tells_what_is_played_from_what_is_only_counted(rest, said, unsaid):
    _, notes = read(RAT + rest)
    assert said in notes and unsaid not in notes


def test_a_name_that_is_a_heading_of_a_spreadsheet_makes_no_spreadsheet():
    assert read("Monster\nAC 9\nHP 4")[0][0].name == "Monster"


def test_a_trait_may_begin_with_the_label_of_a_figure():
    [block] = blocks(f"{RAT}**Speed 30 ft.**\n**Speed Burst.** It darts.")
    assert (block.speed, [passage.heading for passage in block.passages]) == ("30 ft.", ["Speed Burst"])


def test_a_frame_closes_only_once():
    lines = bare_lines("```ad-statblock\nRat\n```\nDamp\n```\nDark")
    assert [line.text for line in lines if line.outside] == ["Damp"]


def test_a_row_that_starts_with_a_size_makes_no_stat_block_of_a_spreadsheet():
    assert not layouts.looks_like_a_block("Name,Notes\nTiny Tim,\nRat,AC 9 and HP 4")


def test_a_label_in_bold_is_no_traits_name():
    [block] = blocks(f"{RAT}**Speed** 5 ft.\n**Senses.**blindsight 5 ft.")
    assert (block.speed, block.senses, block.passages) == ("5 ft.", "blindsight 5 ft.", ())


def test_a_block_may_run_to_a_thousand_lines():
    assert [block.name for block in blocks(RAT + "x\n" * 996)] == ["Rat"]


def test_yaml_may_be_nested_eight_deep():
    assert read(YAML.format(f"grit: {'[' * 8}{']' * 8}"))[0][0].name == "Rat"


def test_a_file_may_hold_as_many_blocks_as_can_be_kept(monkeypatch):
    monkeypatch.setattr(limits, "SHEETS", 2)
    rat, bat, cat = (RAT.replace("Rat", name) for name in ("Rat", "Bat", "Cat"))
    assert [sheet.name for sheet in read(rat + bat)[0]] == ["Rat", "Bat"]
    with pytest.raises(Refusal, match="more than 2 stat blocks"):
        read(rat + bat + cat)


def test_a_trackers_creature_that_lacks_a_figure_is_told_which():
    with pytest.raises(Refusal, match="AC: it is missing"):
        read(json.dumps({"Name": "Rat", "HP": {"Value": 4}}))


def test_a_key_that_the_tracker_does_not_have_is_named():
    assert "“Grit”" in read(tracked(Grit=3))[1]
