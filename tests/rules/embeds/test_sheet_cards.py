"""A sheet's card, what it says of a change, and the controls under it."""

import pytest
from discord import Embed

from rules import limits
from rules.dice import Part
from rules.embeds import class_cards, import_cards, sheet_cards
from rules.embeds.cards import Card
from rules.embeds.sheet_controls import with_buttons
from rules.model.sheet import Explained
from rules.model.training import Curriculum, Pick, Training
from tests.rules.embeds.states import labels, options_of
from tests.support.classes import pc
from tests.support.fifth import hero, monster, taught
from tests.support.game import any_game, armed, quint

ZED = any_game("Zed")
CASTER = taught(ZED, "Zap", damage="d4")


def changes(old, new, **options):
    return sheet_cards.saved_card(old, new, **options).content.splitlines()


def test_having_no_sheets_says_how_to_make_one():
    assert "/character form" in sheet_cards.sheet_list([])[0].description
    assert sheet_cards.sheet_list([CASTER])[0].description.endswith("; casts Zap")
    assert sheet_cards.text_pages(ZED)[0].description == "This sheet has no text."


@pytest.mark.parametrize(
    ("effects", "warning"),
    [(["Ill", "Ill"], "The effect Ill has no figures"), (["Ill", "Sad"], "The effects Ill and Sad have no figures")],
)
def test_a_card_warns_once_of_each_effect_that_does_nothing(effects, warning):
    sheet = taught(taught(ZED, "One", effect=effects[0]), "Two", effect=effects[1])
    assert warning in sheet_cards.sheet_card(sheet).description


def test_spells_and_features_have_a_section_each():
    fields = {field.name: field.value for field in sheet_cards.sheet_card(pc("Paladin 1", spells=["Bless"])).fields}
    assert "Bless" in fields["Spells"] and "Lay on Hands" in fields["Features to use"]


@pytest.mark.parametrize(
    ("used", "values"), [(5_589, ["long one"]), (5_590, ["brief"]), (5_592, ["brief"]), (5_593, [])]
)
def test_a_section_that_would_overfill_the_card_is_brief_or_left_out(used, values):
    card = Embed(description="x" * used)
    sheet_cards._add_section(card, "H", ["long one"], ["brief"])
    assert [field.value for field in card.fields] == values


def test_a_card_that_runs_out_of_fields_says_so_once():
    card = Embed()
    for _ in range(27):
        sheet_cards._add_section(card, "H", ["line"])
    assert [field.value for field in card.fields] == ["line"] * 24 + ["line …"]


def test_a_change_says_whether_it_reaches_a_fight():
    assert changes(ZED, ZED) == ["Nothing changed on Zed."]
    assert "stays as it was" in changes(ZED, CASTER)[0] and "this fight too" in changes(ZED, CASTER, in_play=True)[0]


def test_a_change_lists_each_value_as_it_was_and_is():
    assert changes(ZED, ZED.but(life=7))[1:] == ["Life: 30 → 7"]
    assert changes(ZED, CASTER)[1].startswith("New spell: **Zap**") and changes(CASTER, ZED)[1].startswith("Taken off")
    healing = taught(CASTER, "Zap", damage="none", heal="d6")
    assert [line.partition(": ")[2] for line in changes(CASTER, healing)[1:]] == ["d4 → none", "none → d6"]


def test_a_weapon_that_comes_or_goes_is_told_without_its_blanks():
    one = armed(ZED, "Axe", damage="d6")
    two = armed(one, "Bow", damage="d8")
    assert "Weapon 2: none → Bow" in changes(one, two) and "Weapon 2: Bow → none" in changes(two, one)
    assert not [line for line in changes(one, two) if line.endswith(("→ 0", "→ no", "→ none"))]


def test_a_spell_in_hand_has_its_own_buttons_and_an_idle_effect_its_likely_figures():
    assert labels(with_buttons(Card(), ZED, joinable=True).controls) == ["Join", "Edit", "Add a spell"]
    assert labels(with_buttons(Card(), CASTER, "zap").controls) == [
        "Edit Zap",
        "Remove Zap",
        "Add a spell",
        "Edit a spell",
    ]
    assert labels(with_buttons(Card(), CASTER, "Gone").controls)[0] == "Edit"
    assert labels(with_buttons(Card(), taught(ZED, "Hex", effect="Ill"), "Hex").controls)[0] == "Ill: loses turns"


def test_a_full_spellbook_takes_two_menus_and_no_more_spells():
    full = ZED.but(spells=tuple(CASTER.spells[0].but(name=f"Zap {n}") for n in range(limits.SPELLS)))
    assert labels(with_buttons(Card(), full).controls) == ["Edit", "Edit a spell", "Edit another spell"]


def test_only_a_sheet_that_can_have_a_class_is_offered_one():
    sheets = (ZED, monster("Goblin"), hero(), pc("Monk 1"))
    assert [labels([class_cards.class_button(s)]) for s in sheets] == [[], [], ["Choose a class"], ["Class and level"]]


@pytest.mark.parametrize(
    ("room", "first", "menus"),
    [
        (0, "", []),
        (1, "", ["Other choices"]),
        (2, "", ["Half: a", "Other choices"]),
        (2, "Made", ["Made: a", "Other choices"]),
        (4, "", ["Half: a", "One: pick one", "Two: pick 2", "Made: a"]),
    ],
)
def test_choices_still_to_be_made_come_first_as_far_as_there_is_room(monkeypatch, room, first, menus):
    options, sheet = [("a", ""), ("b", "")], hero()
    picks = [
        Pick("Made", options, 1, ["a"]),
        Pick("Half", options, 2, ["a"]),
        Pick("One", options, 1, []),
        Pick("Two", options, 2, []),
    ]
    monkeypatch.setattr(type(sheet), "picks", lambda _: picks)
    rows = class_cards.pick_menus(sheet, room, first)
    assert labels(rows) == menus
    assert "Other choices" not in menus or len(options_of(rows, "Other")) == 5 - room


def test_a_new_character_can_be_named_once_they_have_a_class():
    curriculum = Curriculum([("Monk", "")], ["Elf"], 2)
    blank, monk = (class_cards.new_character_card(curriculum, t) for t in (Training(), Training("Monk", None, "Elf")))
    assert labels(blank.controls) == ["Pick a class", "Pick a level", "Pick a species"]
    assert options_of(blank.controls, "Pick a level") == ["Level 1", "Level 2"]
    assert monk.content.startswith("A level 1 Elf Monk.") and labels(monk.controls)[-1] == "Name them and join"
    for training in (Training(), Training("Monk", 2, "Elf")):
        assert class_cards.unpacked(class_cards.packed("new", training)) == ("new", training)


def test_notes_of_several_lines_have_headings_and_too_many_go_in_a_file():
    card, files = import_cards.notes_card(["One: line", "Read: this\n\nand that"])
    assert (card.embed.description, files) == ("One: line\n\n**Read:** this\n\nand that", {})
    assert list(import_cards.notes_card(["x" * 2_000] * 2)[1]) == ["notes.txt"]
    assert import_cards.notes_card([], "Done") == (Card(content="Done"), {})


@pytest.mark.parametrize(
    ("old", "lead", "filed"),
    [(None, "Saved", False), (hero(), "Nothing changed", False), (hero(hp=9), "Changed", True), (ZED, "Saved", True)],
)
def test_a_pdf_says_what_it_changed_and_hands_back_what_it_replaced(old, lead, filed):
    card, files = import_cards.transcript_card(old, hero(), ["A doubt"])
    assert card.content.startswith(lead) and ("as it was is in this file" in card.content) == filed
    assert "⚠️ A doubt" in card.content and not files


def test_a_pdfs_doubts_that_do_not_fit_go_in_a_file():
    card, files = import_cards.transcript_card(None, hero(), ["x" * 933, "y" * 933])
    assert card.content.endswith("x\nThe rest is in notes.txt.") and b"y" in files["notes.txt"]


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        ([("", 2)], "**+2**"),
        ([("skill", 2)], "**+2** · *skill*"),
        ([("skill", 2), ("luck", 1)], "**+3** · *2 (skill) + 1 (luck)*"),
    ],
)
def test_a_total_shows_its_working_only_if_it_has_any(parts, shown):
    assert sheet_cards._total(Explained("", "Hit", tuple(Part(*part) for part in parts))) == f"Hit: {shown}"


def test_a_new_weapons_noughts_are_left_out_but_a_change_to_nought_is_told():
    one = quint("Ada", weapon="Broadsword", rank=2)
    assert changes(one, one.revised({"rank": 0}))[1:] == ["Rank: 2 → 0"]
    two = armed(one, "Dagger")
    assert not [line for line in changes(one, two) + changes(two, one) if "Rank" in line]


@pytest.mark.parametrize(("in_hand", "rows_above", "menus"), [(None, 0, 3), (None, 1, 2), ("Bless", 0, 0)])
def test_choices_take_only_the_rows_that_a_card_has_left(monkeypatch, in_hand, rows_above, menus):
    sheet = hero(spells=["Bless"])
    monkeypatch.setattr(type(sheet), "picks", lambda _: [Pick("Style", [("a", "")], 1, [])] * 9)
    rows = with_buttons(Card(controls=[[]] * rows_above), sheet, in_hand).controls
    assert len(rows) == rows_above + menus + 2 and ("Choose a class" in labels(rows)) == (not in_hand)


def test_a_section_has_only_the_room_that_earlier_ones_left():
    card = Embed().add_field(name="A", value="x" * 5_595)
    sheet_cards._add_section(card, "H", ["long one"])
    assert len(card.fields) == 1


def test_a_full_field_leaves_room_to_say_that_there_was_more():
    card = Embed(description="x" * 4_000)
    sheet_cards._add_section(card, "H", ["x" * 511, "y" * 512, "z" * 900])
    assert card.fields[-1].value.endswith("…") and all(len(field.value) <= 1_024 for field in card.fields)


def test_a_weapon_that_is_taken_off_is_not_said_to_have_lost_what_it_never_had():
    told = changes(armed(ZED, "Axe", damage="d6"), ZED)
    assert any("Axe → none" in line for line in told) and not any("none → none" in line for line in told)
