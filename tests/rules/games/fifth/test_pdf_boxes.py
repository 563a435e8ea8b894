"""One box of a form at a time: what is made of it, and what is said about it."""

import pytest

from rules import limits
from rules.dice import total
from rules.files.pdf_forms import read_fields
from rules.games.fifth.model.entries import write_damage, write_wards
from rules.games.fifth.pdf_sheets.attacks import read_typed_damage
from rules.games.fifth.pdf_sheets.boxes import leading_number
from rules.refusal import Refusal
from tests.support.fifth import FIFTH, hero
from tests.support.pdfs import FIGHTER, features, pdf, rows, saves, scores, spell_page

WIZARD = {"ClassLevel": "Wizard 1", "SlotsTotal 19": "2", **scores("16 14 14 16 10 12"), **saves("+3 +2 +2 +5 +2 +1")}


def imported(boxes, old=None):
    """Tam, a fighter of 2nd level with 16 14 14 8 10 12, but for these boxes. The notes come as one text."""
    notes = []
    return FIFTH.read_form(list((FIGHTER | boxes).items())).sheet(old, notes), "\n".join(notes)


@pytest.mark.parametrize(
    ("boxes", "is_one"),
    [({"STR": "9", "HPMax": "5"}, True), ({"STRmod": "0", "HPMax": "5"}, True), ({"STR": "9"}, False)],
)
def test_a_sheet_is_known_by_a_score_and_one_more_of_its_boxes(boxes, is_one):
    assert bool(FIFTH.read_form(list(boxes.items()))) == is_one


def test_a_number_may_be_at_either_bound():
    assert [leading_number(text, 1, 30) for text in ("0", "1", "30", "31")] == [None, 1, 30, None]


@pytest.mark.parametrize(
    ("boxes", "figures", "saying"),
    [
        ({"CharacterName": ""}, {"name": "Unnamed"}, "gives no name"),
        ({"CharacterName": "T" * 41}, {"name": "T" * 40}, "40 letters at most"),
        ({"CHamod": ""}, {"charisma": 12}, ""),
        ({"CHA": "", "CHamod": "high"}, {"charisma": 10}, "can't read “high”"),
        ({"HPMax": "", "HPCurrent": "7"}, {"life": 7}, "took the current 7"),
        ({"HPMax": "", "ClassLevel": "Mystic 2"}, {"life": 14}, "as is usual at that level"),
        ({"ClassLevel": "Fighter/Rogue 5"}, {"level": 1}, "so I took Fighter 1"),
        ({"ClassLevel": "Fighter, Champion 3"}, {"level": 3}, ""),
        ({"Speed": "7,5 m"}, {"speed": 25}, ""),
        ({"Size": "Small"}, {"size": "small"}, ""),
        ({"ClassLevel": "Fighter 20"}, {"level": 20}, "no subclass"),
        ({"ClassLevel": "Fighter 2 / Fighter 3"}, {"level": 1}, "so I took Fighter 1"),
        ({"ClassLevel": "Fighter/Rogue"}, {"level": 1}, "so I took Fighter 1"),
        ({"ClassLevel": ""}, {"level": 1}, "so I took level 1"),
        ({"ClassLevel": "2"}, {"level": 2, "classes": ()}, ""),
        ({"ClassLevel": "War 2"}, {"classes": ()}, "“War” is not a listed class"),
        ({"ClassLevel": "Lighter 2"}, {"classes": ()}, "“Lighter” is not a listed class"),
        ({"ClassLevel": "Figter 2"}, {"attacks": 1, "hit_die": 10}, ""),
        ({"ClassLevel": "Mystic 2", "Features and Traits": "Extra Attack"}, {"attacks": 2}, "not a listed class"),
        ({"Features and Traits": "Keen Eye"}, {"attacks": 1}, ""),
        (
            {"ClassLevel": "Fighter 3", "Features and Traits": "Martial Archetype: Cavalier"},
            {"other_subclasses": (("Fighter", "Cavalier"),)},
            "",
        ),
        (
            {"ClassLevel": "Fighter 3"} | features(fighter=["Second Wind"]),
            {"other_subclasses": (("Fighter", "no subclass"),)},
            "",
        ),
        (
            {"ClassLevel": "Fighter 3 / Rogue 3", "Features and Traits": "Martial Archetype: Cavalier"},
            {"other_subclasses": ()},
            "no subclass for Rogue",
        ),
        ({"SlotsTotal 19": "0"}, {"slots": ()}, ""),
        (WIZARD | {"SlotsTotal 19": "0"}, {"slots": ()}, "kept the slots at none"),
        (WIZARD | {"SpellcastingAbility 2": "WIS"}, {"casting": "wis"}, ""),
        (WIZARD | {"SpellcastingAbility 2": "WIS/INT"}, {"casting": "int"}, "every spell uses Intelligence"),
        (WIZARD | {"SpellcastingAbility 2": "INT", "SpellSaveDC  2": "1d13"}, {"spell_dc": 13}, "can't read “1d13”"),
    ],
)
def test_a_box_gives_its_figure_or_a_note(boxes, figures, saying):
    sheet, notes = imported(boxes)
    assert {field: getattr(sheet, field) for field in figures} == figures and (saying in notes if saying else not notes)


@pytest.mark.parametrize(
    ("text", "bonus", "saying"),
    [("2", 2, ""), ("7", 7, ""), ("8", 2, "can't read “8”"), ("+8", 8, ""), ("+1", 1, "though Dexterity gives +2")],
)
def test_a_high_initiative_with_no_sign_is_a_roll_left_over(text, bonus, saying):
    sheet, notes = imported({"Initiative": text})
    assert sheet.quickness.value == bonus and (saying in notes if saying else not notes)


@pytest.mark.parametrize(
    ("level", "box", "most"), [(2, "ST Dexterity", 2 + 2 + 3), (6, "ST Dexterity", 2 + 3 + 3 + 5), (2, "Stealth", 11)]
)
def test_a_total_may_be_as_high_as_proficiency_items_and_an_aura_could_make_it(level, box, most):
    def said(bonus):
        boxes = {"ClassLevel": f"Fighter {level} (Champion)", "ST Strength": "+6", "ST Constitution": "+5"}
        return imported(boxes | rows("Ember | +5 | 1d6") | {box: str(bonus)})[1]

    assert not said(most) and "hold no bonus that I can use" in said(most + 1)


def test_a_total_is_stored_only_where_the_scores_would_not_give_it():
    sheet, _ = imported({"AthleticsProf": "H", "StealthProf": "P", "Stealth": "+4"})
    assert (dict(sheet.saves), dict(sheet.skills)) == ({"str": None, "con": None}, {"stealth": None})
    bard, _ = imported({"ClassLevel": "Bard 2"} | saves("+3 +4 +2 -1 0 +3"))
    assert dict(bard.saves) == {"dex": None, "cha": None}
    paladin, _ = imported({"ClassLevel": "Paladin 6"})
    assert (total(paladin.save("dex")), dict(paladin.saves)["dex"], paladin.skills) == (2, 2, ())


@pytest.mark.parametrize(
    ("class_", "resists"), [("Fighter", "slashing, fire"), ("Barbarian", "fire")], ids=["calm", "in a rage"]
)
def test_defences_are_kept_unless_they_came_of_a_rage_or_cannot_be_played(class_, resists):
    defences = "Resistances - Slashing, Fire, Charmed\nImmunities - Poisoned"
    sheet, _ = imported({"ClassLevel": f"{class_} 2", "Defenses": defences})
    assert set(write_wards(sheet.resistances).split(", ")) == set(resists.split(", "))
    assert (sheet.condition_immunities, sheet.imported.by_name) == (("Poisoned",), ("Charmed (resistances)",))


@pytest.mark.parametrize(
    ("boxes", "names"),
    [
        ({"FeaturesTraits1": "| Stray\n* a bullet in its text\n* Alert • PHB 165"}, ("Alert",)),
        ({"Features and Traits": "Eye of the Owl\nEye of the Old Owl"}, ("Eye of the Owl",)),
        ({"Race ": "Kenku"}, ("Kenku",)),
    ],
)
def test_only_the_names_of_what_is_not_played_are_kept(boxes, names):
    assert imported(boxes)[0].imported.by_name == names


@pytest.mark.parametrize(
    ("typed", "damage"), [("1d6 fir", "1d6 fire"), ("1d6 dmg", "1d6"), ("1d6 sl", "1d6 slashing"), ("1d6 fi", None)]
)
def test_a_short_word_can_only_be_a_weapons_type(typed, damage):
    found = read_typed_damage(typed, hero())
    assert (found and write_damage(found)) == damage


@pytest.mark.parametrize(
    ("row", "damage"),
    [
        ("Longsword | +5 | 1d8+3+1d4 piercing", "1d8+3+1d4 piercing"),
        ("Longsword | +5 | 1d8+1d4 fire + 1d6 cold", "1d8+1d4 fire + 1d6 cold"),
        ("Net | +5 | 1d4+1d4 fire", "1d4+1d4 fire"),
    ],
)
def test_a_rows_types_of_damage_stay_as_written_where_they_are_clear(row, damage):
    assert write_damage(imported(rows(row))[0].weapons[0].damage) == damage


@pytest.mark.parametrize(
    ("notes", "feet"), [("Reach", (10, None, None)), ("Thrown (20/60)", (5, 20, 60)), ("(80/320)", (None, 80, 320))]
)
def test_an_unlisted_weapon_has_the_range_of_its_notes(notes, feet):
    [arm] = imported(rows(f"Ember | +5 | 1d6 | {notes}"))[0].weapons
    assert (arm.reach, arm.near, arm.far) == feet


def test_a_net_needs_no_damage():
    assert not imported(rows("Net | +4 | "))[1]


def test_what_the_form_leaves_blank_stays_as_it_was():
    chosen = {"Features and Traits": "Fighting Style: Archery", "SpellcastingAbility 2": "WIS", "SlotsTotal 19": "1"}
    old, _ = imported(chosen | rows("Ember | +5 | 1d6 | Reach", "Longsword | +5 | 1d8+9"))
    new, notes = imported({"ClassLevel": ""} | rows("Ember | +6 | ", "Longsword | +6 | "), old)
    assert (new.classes, new.picked, new.casting, new.slots) == (old.classes, old.picked, "wis", (1,))
    assert [(arm.reach, write_damage(arm.damage)) for arm in new.weapons] == [(10, "1d6"), (5, "1d8+9 slashing")]
    assert "stay as they were" in notes and new.picked
    assert imported({"ClassLevel": ""}, imported({"ClassLevel": "Mystic 4"})[0])[0].level == 4


def test_a_modifier_alone_keeps_the_score_from_before_if_it_fits():
    old, _ = imported({"STR": "17"})
    assert [imported({"STR": "", "STRmod": text}, old)[0].strength for text in ("+3", "+4")] == [17, 18]


def test_the_sixth_row_of_attack_is_read():
    assert len(imported(rows(*(f"Ember {letter} | +5 | 1d6" for letter in "ABCDEF")))[0].weapons) == 6


def test_a_monster_of_the_same_name_lends_nothing():
    assert imported({"AC": ""}, FIFTH.foes[0])[0].ac == 10 + 2


def test_an_owners_weapons_keep_their_room():
    old = hero()
    old = old.but(weapons=tuple(old.weapons[0].but(name=f"Blade {number}") for number in range(10)))
    sheet, notes = imported({}, old)
    assert sheet.weapons == old.weapons and "I left out Longsword" in notes
    assert "bare hands" not in imported(rows(" | | "), old)[1]


@pytest.mark.parametrize(
    ("row", "saying"),
    [
        ("Fire Bolt | +5 | 1d10 fire", ""),
        ("Fire Bolt | +5 | 1d10+3 fire", "Fire Bolt's row gives 1d10+3. It plays as listed, for 1d10,"),
        ("Guiding Bolt | +5 | 5d6 radiant", ""),
    ],
)
def test_only_a_cantrips_row_is_held_against_the_list(row, saying):
    _, notes = imported(WIZARD | rows(row, "Longsword | +5 | 1d8+3"))
    assert saying in notes if saying else not notes


def test_an_unlisted_spell_is_played_by_its_row_only_if_it_is_a_cantrip():
    page = spell_page(["", "Zap"], ["2 Slots", "Big Zap", "[R]"])
    sheet, _ = imported(page | {"Spells 1014": "*"} | rows("Zap | +5 | 1d8", "Big Zap | +5 | 3d8"))
    assert [(name, sheet.spell(name).damage) for name in sheet.imported.spells] == [("Zap", "1d8"), ("Big Zap", None)]


@pytest.mark.parametrize(
    ("first", "second", "uses", "short_rest"), [("1/SR", "2/LR", 1, True), ("1/LR", "V", None, False)]
)
def test_a_spell_that_is_listed_twice_takes_a_slot_if_it_ever_does(first, second, uses, short_rest):
    sheet, _ = imported({"spellName0": "Sleep", "spellNotes0": first, "spellName1": "Sleep", "spellNotes1": second})
    assert (sheet.spell("Sleep").uses, sheet.spell("Sleep").short_rest) == (uses, short_rest)


def test_a_drawing_on_the_page_is_no_box():
    with pytest.raises(Refusal, match="no filled-in form"):
        read_fields(pdf(FIGHTER).replace(b"/Widget", b"/Square"))


def test_a_weapon_is_called_as_the_list_calls_it_unless_it_is_magical():
    sheet, _ = imported(rows("Hand axes | +5 | 1d6+3", "Crossbow, Light | +4 | 1d8+2", "Longsword, +1 | +6 | 1d8+4"))
    assert [arm.name for arm in sheet.weapons] == ["Handaxe", "Light Crossbow", "Longsword +1"]


def test_a_row_whose_bonus_is_lower_than_the_scores_give_is_kept_and_noted():
    assert (
        "I kept Longsword at +4 for 1d8+3 slashing, though the scores give +5"
        in imported(rows("Longsword | +4 | 1d8+3"))[1]
    )


def test_a_listed_weapon_keeps_the_range_of_the_list():
    [arm] = imported(rows("Longbow | +4 | 1d8+2"))[0].weapons
    assert (arm.reach, arm.near, arm.far) == (None, 150, 600)


def test_the_style_that_the_form_names_is_the_one_picked():
    sheet, _ = imported({"Features and Traits": "Fighting Style: Dueling"})
    assert [option for _, option in sheet.picked] == ["Dueling"]


def test_a_class_with_no_level_has_that_of_its_hit_dice():
    sheet, notes = imported({"ClassLevel": "Fighter", "HDTotal": "2d10"})
    assert sheet.level == 2 and "so I took Fighter 2" in notes


def test_slots_are_read_from_their_own_heading_and_no_other_box():
    page = {"spellHeader1": "1st LEVEL", "spellName0": "Sleep", "spellSlotHeader1": "3 Slots"}
    assert imported(page)[0].slots == (3,)


@pytest.mark.parametrize(("text", "is_played"), [("+5", True), ("DEX 13", True), ("", False), ("maybe", False)])
def test_an_unlisted_cantrip_is_played_only_if_its_roll_can_be_read(text, is_played):
    sheet, _ = imported(spell_page(["", "Zap"]) | rows(f"Zap | {text} | 1d8"))
    assert (sheet.spell("Zap").damage == "1d8") == is_played


@pytest.mark.parametrize(
    ("names", "kept"),
    [
        (["Alarm", "Hum"], "Hum"),
        (["Hum", "Sleep"], "Sleep"),
        (["Sleep", "!Hum"], "Hum"),
    ],
)
def test_the_last_room_for_a_spell_goes_to_the_prepared_then_the_automated_then_the_quick(monkeypatch, names, kept):
    monkeypatch.setattr(limits, "SPELLS", 2)
    sheet, notes = imported({"ClassLevel": "Fighter 1"} | spell_page([""], ["2 Slots", *names]))
    assert {spell.name for spell in sheet.spells} == {"Second Wind", kept} and "left out 1 spell" in notes


def test_a_spell_that_a_feature_gives_keeps_its_room_though_the_form_lists_it_unprepared(monkeypatch):
    monkeypatch.setattr(limits, "SPELLS", 1)
    sheet, _ = imported({"ClassLevel": "Fighter 1"} | spell_page([""], ["2 Slots", "Sleep", "Second Wind"]))
    assert sheet.imported.spells == ("Second Wind",)


def test_a_feature_that_adds_to_checks_of_dexterity_is_not_counted_twice_in_initiative():
    sheet, _ = imported({"ClassLevel": "Fighter 7 (Champion)", "Initiative": "+4"})
    assert sheet.imported.initiative == 0


def test_the_forms_own_ticks_take_the_place_of_the_classs_saves():
    sheet, _ = imported({"DexProf": "•"} | saves("+3 +4 +2 -1 0 +1"))
    assert dict(sheet.saves) == {"dex": None}
