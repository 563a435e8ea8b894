"""Characters from PDFs: the form's own totals win, and whatever is in doubt is said."""

from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.campaign import collection
from rules.dice import RandomDice, total
from rules.embeds.import_cards import transcript_card
from rules.files.links import check_link
from rules.files.pdf_forms import read_fields
from rules.files.sheet_files import read_sheets, write_json
from rules.games.fifth.actions import RollSave
from rules.games.fifth.model.entries import write_damage, write_wards
from rules.games.fifth.model.terms import ABILITIES
from rules.refusal import Refusal
from tests.support import pdfs
from tests.support.fifth import FIFTH, Fight, hero, taught
from tests.support.pdfs import FIGHTER, PALADIN, PALADINS_SPELLS, features, pdf, rows, saves, scores, spell_page


def imported(*pages, old=None):
    """The sheet, and its notes as one text."""
    notes = []
    return FIFTH.read_form(read_fields(pdf(*pages))).sheet(old, notes), "\n".join(notes)


def attacks(sheet):
    return [f"{arm.name} {total(sheet.to_hit(arm)):+} {write_damage(sheet.damage_of(arm))}" for arm in sheet.weapons]


def scores_of(sheet):
    return " ".join(sheet.cells()[0][ability] for ability in ABILITIES)


def saves_of(sheet):
    return [total(sheet.save(ability)) for ability in ABILITIES]


def test_an_export_gives_its_printed_figures():
    sheet, notes = imported(PALADIN, {"CharacterName": "", "AC": " "}, PALADINS_SPELLS)
    assert (sheet.name, sheet.species, list(map(str, sheet.classes))) == ("Odile Marsh", "Hill Dwarf", ["Paladin 6"])
    assert (sheet.life, sheet.ac, sheet.speed, sheet.attacks, sheet.hit_die) == (58, 20, 25, 2, 10)
    assert scores_of(sheet) == "18 10 14 8 12 16" and saves_of(sheet) == [7, 3, 5, 2, 7, 9]
    assert [total(sheet.skill(skill)) for skill in ("athletics", "stealth", "persuasion")] == [7, 0, 9]
    assert attacks(sheet) == [
        "Longsword +1 +8 1d8+7 slashing",
        "Javelin +7 1d6+4 piercing",
        "Light Crossbow +3 1d8 piercing",
    ]
    assert sheet.weapons[0].magical and sheet.weapons[1].far == 120
    assert (sheet.slots, sheet.spell_dc, total(sheet.spell_attack), sheet.quickness.value) == ((4, 2), 15, 6, 5)
    assert [sheet.spell(name).power.level for name in ("Bless", "Moon Hum", "Acid Arrow")] == [1, 1, 2]
    assert sheet.spell("Lay on Hands") and "Dueling" in sheet.features.names
    assert write_wards(sheet.resistances) == "cold, poison"
    assert sheet.imported.by_name == ("Alert", "Disease (immunities)")
    assert "worked out from the list: Light Crossbow." in notes and "DC at 15, though the scores give 14" in notes
    assert "Moon Hum" in notes and "2024" not in notes and "Javelin" not in notes


def test_nothing_that_a_total_includes_is_added_again():
    fight = Fight(imported(PALADIN)[0].but(slots=()), "Ogre")  # with no slot, she is not asked to smite
    fight.attack("Ogre", 3, 1)  # 11 is its AC
    assert fight["Ogre"].life == 59 - 8
    fight.do(RollSave(ability="str", by="Odile Marsh"), dice=(10,))
    assert "17" in fight.told and "Aura" not in fight.told


def test_what_no_total_includes_is_added_in_play():
    fight = Fight(imported(FIGHTER | {"ClassLevel": "Barbarian 2"})[0], "Ogre")
    fight.cast("Rage")
    fight.attack("Ogre", 15, 4)
    assert fight["Ogre"].life == 59 - (4 + 3 + 2)


def test_a_bards_initiative_has_jack_of_all_trades_once():
    sheet, _ = imported(FIGHTER | {"ClassLevel": "Bard 2", "Initiative": "+3"})
    assert "Jack of All Trades" in sheet.features.names and sheet.quickness.value == 2


def test_neither_the_players_name_nor_any_rules_text_is_kept():
    typed = {"Features and Traits": f"Fighter:\r- Moonstruck: {pdfs.RULES_TEXT}\r{pdfs.RULES_TEXT}\rYou can fly"}
    for form, names in ((PALADIN, ("Alert", "Disease (immunities)")), (FIGHTER | typed, ("Moonstruck",))):
        sheet, _ = imported(form)
        stored = write_json([sheet]).decode()
        assert pdfs.PLAYER not in stored and "you hum" not in stored and sheet.imported.by_name == names


def test_a_well_filled_form_has_nothing_in_doubt_however_its_widgets_are_kept():
    sheet, notes = imported(FIGHTER)
    assert not notes and saves_of(sheet) == [5, 2, 4, -1, 0, 1] and attacks(sheet) == ["Longsword +5 1d8+3 slashing"]
    assert read_fields(pdf(FIGHTER, kids=True)) == read_fields(pdf(FIGHTER, password="")) == read_fields(pdf(FIGHTER))


def test_the_2024_rules_are_noticed():
    listed = {"FeaturesTraits1": "=== FIGHTER FEATURES ===\n* Weapon Mastery • PHB-2024 91"}
    sheet, notes = imported(FIGHTER | listed)
    assert "2024 rules" in notes and "5.1" in notes and sheet.imported.by_name == ("Weapon Mastery",)


@pytest.mark.parametrize(
    ("boxes", "read", "saying"),
    [
        (scores("16 14 14 8 10 12", swapped=True), "16 14 14 8 10 12", ""),
        (scores("16 14 14 8 10 12", swapped=True) | {"STR": "3", "WIS": "0"}, "16 14 14 8 10 12", ""),
        ({"DEX": "2", "DEXmod ": "14"}, "16 14 14 8 10 12", ""),
        ({"STRmod": "+1"}, "16 14 14 8 10 12", "Strength is 16, and its modifier says +1"),
        ({"CON": ""}, "16 14 14 8 10 12", "gives no Constitution, so I took 14"),
        ({"CHA": "high", "CHamod": ""}, "16 14 14 8 10 10", "can't read “high” as Charisma"),
    ],
)
def test_scores(boxes, read, saying):
    sheet, notes = imported(FIGHTER | boxes)
    assert scores_of(sheet) == read and (saying in notes if saying else not notes)


@pytest.mark.parametrize(
    ("typed", "classes", "level", "saying"),
    [
        ("Cleric6 Barbarian5", "Cleric 6, Barbarian 5", 11, "no subclass for Cleric, and took Life"),
        ("Fighter 3 / Rogue 2", "Fighter 3, Rogue 2", 5, ""),
        ("Fighter/Rogue 3/2", "Fighter 3, Rogue 2", 5, ""),
        ("3 fighter, 2 rouge", "Fighter 3, Rogue 2", 5, ""),
        ("5th level Wiz", "Wizard 5", 5, ""),
        ("Lvl. 4 Barbarian", "Barbarian 4", 4, ""),
        ("Monk/7", "Monk 7", 7, ""),
        ("Artificer 3 / Wizard 2", "Wizard 2", 5, "“Artificer” is not a listed class"),
        ("Blood Hunter 5", "", 5, "“Blood Hunter” is not a listed class"),
        ("Ranger", "Ranger 1", 1, "so I took Ranger 1"),
        ("Ranger 45", "Ranger 1", 1, "can't read “Ranger 45”"),
        ("", "", 1, "gives no class and level"),
    ],
)
def test_classes(typed, classes, level, saying):
    sheet, notes = imported(FIGHTER | {"ClassLevel": typed})
    assert (", ".join(map(str, sheet.classes)), sheet.level, sheet.life) == (classes, level, 20) and saying in notes


@pytest.mark.parametrize(
    ("boxes", "other"),
    [
        ({"ClassLevel": "Fighter 3 (Battle Master)"}, "Battle Master"),
        ({"ClassLevel": "Fighter 3 (Champion)"}, None),
        ({"ClassLevel": "Fighter 3"} | features(fighter=["Martial Archetype | Cavalier"]), "Cavalier"),
        ({"ClassLevel": "Fighter 3"} | features(fighter=["Fighter Subclass | Champion"]), None),
    ],
)
def test_another_subclass_does_not_get_the_listed_ones_features(boxes, other):
    sheet, notes = imported(FIGHTER | boxes)
    assert dict(sheet.other_subclasses).get("Fighter") == other and "subclass" not in notes
    assert ("Improved Critical" in sheet.features.names) == (other is None) and "Action Surge" in sheet.features.names


def test_choices_are_read_and_a_carried_weapon_gains_from_them():
    typed = {"Race ": "Red Dragonborn", "Features and Traits": "Fighting Style: Archery\rUnarmored Defense"}
    sheet, _ = imported(FIGHTER | typed | {"Equipment": "a longbow with 20 arrows, Hand Axe x2\r- Dagger sheath"})
    assert sheet.picked == (("Fighting Style", "Archery"), ("Draconic Ancestry", "Red"))
    assert attacks(sheet)[1:] == ["Longbow +6 1d8+2 piercing", "Handaxe +5 1d6+3 slashing"]


@pytest.mark.parametrize(
    ("row", "read", "saying"),
    [
        ("Longsword | 5 | 1D8 + 3 / S", "Longsword +5 1d8+3 slashing", ""),
        ("long sword | 1d20+5 | 1d8+STR (slash)", "Longsword +5 1d8+3 slashing", ""),
        ("Longsword | +5 | 1d8+3/1d10+3", "Longsword +5 1d8+3 slashing", ""),
        ("Longsword | +5 | 1d8(1d10)+3", "Longsword +5 1d8+3 slashing", ""),
        ("Longsword | +5 | 1d8/10", "Longsword +5 1d8 slashing", "though the scores give +5 for 1d8+3"),
        ("Longsword | | ", "Longsword +5 1d8+3 slashing", "gives no attack bonus for Longsword"),
        ("Longsword | +6 | lots", "Longsword +6 1d8+3 slashing", "can't read “lots” as damage"),
        ("Daggers (2) | +5 | 1d4+3 p", "Dagger +5 1d4+3 piercing", ""),
        ("Ember | +7 | 2d6+4 Slashing + 1d6 Fire", "Ember +7 2d6+4 slashing + 1d6 fire", ""),
        ("Unarmed Strike | +5 | 1d6+3 Bludgeoning", "Unarmed Strike +5 1d6+3 bludgeoning", ""),
        ("Ember | +7 | --", None, "Ember, so it is kept only by name"),
        ("Fire Bolt | +1 | 1d10 Fire", None, "bare hands"),
    ],
)
def test_a_row_of_attack(row, read, saying):
    sheet, notes = imported(FIGHTER | rows(row))
    assert attacks(sheet) == ([read] if read else []) and (saying in notes if saying else not notes)


def test_a_weaklings_fist_is_no_weapon():
    sheet, notes = imported(FIGHTER | scores("6 14 14 8 10 12") | rows("Unarmed Strike | +0 | 0 Bludgeoning"))
    assert not sheet.weapons and "bare hands" in notes


def test_further_rows_are_read_from_the_box_under_the_three():
    sheet, _ = imported(FIGHTER | {"AttacksSpellcasting": "Bone Bow: +4 to hit, 1d6+2 piercing\rI also bite."})
    assert attacks(sheet) == ["Longsword +5 1d8+3 slashing", "Bone Bow +4 1d6+2 piercing"]


def test_blank_and_wrong_boxes_are_worked_out_and_named():
    boxes = {"ClassLevel": "Barbarian 1", "Race ": "Dwarf", "AC": "", "HPMax": "1d12", "Speed": "", "Initiative": "17"}
    ticks = {"Check Box 11": "/Yes", "Check Box 19": "/Yes", "Check Box 39": "/Yes", "Check Box 40": "/Off"}
    sheet, notes = imported(FIGHTER | boxes | ticks | saves("15 14 14 8 10 12") | {"Athletics": "+1"})
    assert (sheet.ac, sheet.life, sheet.speed, sheet.quickness.value) == (14, 14, 25, 2)
    assert saves_of(sheet) == [5, 2, 4, -1, 0, 1]
    assert [total(sheet.skill(skill)) for skill in ("stealth", "survival", "athletics")] == [4, 0, 1]
    for saying in ("no AC", "“1d12” as hit points", "no speed", "“17”", "saves hold no bonus", "Athletics +1 (not +3)"):
        assert saying in notes


def test_the_official_forms_spells_have_the_level_of_their_line():
    lines = {1014: "Zero", 1015: "One (WIS DC 12)", 1022: "Nought", 1046: "Two", 1099: "Seven", 101013: "Nine"}
    page = {f"Spells {number}": name for number, name in lines.items()} | {"Spells 1023": "cure wounds - 1d8"}
    sheet, notes = imported(FIGHTER | {"ClassLevel": "Bard 3"}, page | {"SlotsTotal 19": "3", "SlotsTotal 20": "OO"})
    levels = {name: sheet.spell(name).power.level for name in sheet.imported.spells}
    assert levels == {"Zero": 0, "One": 1, "Nought": 0, "Two": 2, "Seven": 7, "Nine": 9, "Cure Wounds": 1}
    assert sheet.slots == (3, 2) and "“OO” as slots of 2nd level" in notes and "the class gives 4 2" in notes


def test_pact_slots_a_second_page_and_an_unlisted_cantrips_row():
    first = spell_page(["(At Will)", "Grave Bell"], ["2 Slots OO | 2 Pact OO", "Hex"])
    second = {"spellName0": "Mire", "spellName1": "Misty Step", "spellNotes1": "1/LR, V"}
    mixed = {"ClassLevel": "Warlock 2 / Wizard 1"} | rows("Grave Bell | WIS 11 | 1d8 Necrotic")
    sheet, notes = imported(FIGHTER | mixed, first, second)
    assert sheet.slots == (4,) and "slots" not in notes and not sheet.weapons
    assert (sheet.spell("Mire").level, sheet.spell("Misty Step").uses) == (1, 1)
    bell = sheet.spell("Grave Bell").power
    assert (bell.level, bell.save, write_damage(bell.damage)) == (0, "wis", "1d8 necrotic")


def test_of_too_many_spells_the_prepared_and_the_automated_are_kept():
    idle = [f"Chant {letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    page = spell_page(["(At Will)"], ["4 Slots", *idle, "!Last Chant", "Guiding Bolt"])
    sheet, notes = imported(FIGHTER | {"ClassLevel": "Cleric 5"}, page)
    assert len(sheet.spells) == limits.SPELLS and "left out" in notes
    assert all(map(sheet.spell, ("Last Chant", "Guiding Bolt", "Turn Undead")))


def test_a_new_level_updates_the_sheet_and_keeps_its_owners_additions():
    first, _ = imported(PALADIN, PALADINS_SPELLS)
    assert imported(PALADIN, PALADINS_SPELLS, old=first)[0] == first
    own = taught(taught(first, "Potion", heal="2d4+2", uses=2), "Moon Hum", damage="2d6")
    own = own.with_weapon({"weapon": "Whip"}).but(portrait="a" * 32).revised({"resistances": first.resistances[:1]})
    levelled = {"CLASS  LEVEL": "Paladin 9", "MaxHP": "85", "AC": "", "Eq Name0": "Rope", "Wpn Name 4": ""}
    levelled |= rows("Longsword, +1 | +9 | 1d8+7 Slashing")
    page = spell_page([""], ["4 Slots", "Moon Hum"], ["3 Slots"], ["2 Slots", "Haste"])
    new, notes = imported(PALADIN | levelled, page, old=own)
    [new] = collection.adopt({own.name: own}, [new])
    assert (new.level, new.life, new.ac, new.slots, new.portrait) == (9, 85, 20, (4, 3, 2), own.portrait)
    assert [arm.name for arm in new.weapons] == ["Longsword +1", "Javelin", "Whip"] and new.weapons[0].attack == 9
    assert new.spell("Potion") == own.spell("Potion") and new.spell("Moon Hum").damage == "2d6"
    assert new.spell("Haste") and not new.spell("Bless") and "no AC, so I took 20, as before" in notes
    assert new.features.pools["Lay on Hands"].size == 45


def test_a_typed_sheet_of_that_name_keeps_its_weapons_and_spells():
    sheet, _ = imported(FIGHTER, old=hero("Tam", ["Bless"], weapon="Mace"))
    assert [arm.name for arm in sheet.weapons] == ["Longsword", "Mace"] and sheet.spell("Bless") and sheet.life == 20


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (pdf({}), "printed or scanned"),
        (pdf(dict.fromkeys(FIGHTER, "") | {"Check Box 11": "/Off"}), "it is blank"),
        (pdf(FIGHTER, password="hush"), "locked"),
        (pdf(FIGHTER)[:300], "damaged"),
        (pdf(*[FIGHTER] * 31), "far more than one"),
        (pdf({"Backstory": "long " * 50_000}), "far more than one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_gives_no_form_is_refused_with_advice(data, saying):
    with pytest.raises(Refusal, match=saying):
        read_fields(data)


def test_a_lack_of_memory_is_left_for_the_worker_to_refuse(monkeypatch):
    monkeypatch.setattr("pypdf.PdfReader", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        read_fields(pdf(FIGHTER))


def test_only_a_bare_link_is_taken_for_one():
    for link in (
        b"dndbeyond.com/characters/1",
        b"Here she is\nhttps://ddb.ac/1\n",
        b"[InternetShortcut]\nURL=http://a",
    ):
        with pytest.raises(Refusal, match="Export to PDF"):
            check_link(link)
    for text in (b"Name,Life,Page\nOrc,9,https://example.com", b"Orc\nAC 9\nFrom https://example.com", b"Orc"):
        assert check_link(text) is None


BOXES = sorted({*PALADIN, *PALADINS_SPELLS, *FIGHTER, "Equipment", "Features and Traits", "SlotsTotal 27", "Spells 1"})
WORDS = [*"0123456789/+-(),|*•d \n@_", "99999", "Monk", "Wizard 20", "Net", "fire", "ft", "é", "\u202e", "٣", "x" * 50]


@given(st.dictionaries(st.sampled_from(BOXES), st.lists(st.sampled_from(WORDS)).map("".join), max_size=40))
def test_whatever_is_typed_gives_a_sheet_that_exports_and_shows(typed):
    notes, fields = [], [*typed.items(), *PALADIN.items(), *PALADINS_SPELLS.items()]
    [sheet] = collection.adopt({}, [FIFTH.read_form(fields).sheet(None, notes)])
    assert read_sheets(write_json([sheet]), RandomDice()).sheets == [sheet]
    card, _ = transcript_card(None, sheet, notes)
    assert len(card.content) <= 2_000 and len(card.embed) <= 6_000


WARLOCK = {"CharacterName": "Ash", "CLASS  LEVEL": "Warlock 5", "RACE": "Tiefling", **scores("8 14 14 10 12 18")}


def test_a_warlock_casts_with_pact_slots_a_spell_that_their_species_gives_too():
    sheet, _ = imported(WARLOCK, spell_page(["(At Will)"], ["", "Hellish Rebuke"], [""], ["2 Pact OO", "Fireball"]))
    assert (sheet.slots, sheet.spell("Hellish Rebuke").uses, sheet.spell("Darkness").uses) == ((0, 0, 2), None, 1)


def test_mixed_classes_cast_with_their_best_ability_and_its_printed_figures():
    figures = {"spellCastingAbility0": "INT / CHA", "spellSaveDC0": "11 / 16", "spellAtkBonus0": "+3 / +7"}
    sheet, _ = imported(WARLOCK | {"CLASS  LEVEL": "Wizard 1 / Warlock 4"}, figures)
    assert (sheet.casting, sheet.spell_dc, total(sheet.spell_attack)) == ("cha", 16, 7)


def test_a_die_of_fire_does_not_make_the_whole_sword_fire():
    sheet, _ = imported(FIGHTER | rows("Longsword | +5 | 1d8+3+1d4 fire"))
    assert attacks(sheet) == ["Longsword +5 1d8+3 slashing + 1d4 fire"]


@pytest.mark.parametrize(
    ("dice", "level", "hit_die"), [("5d10", 5, 10), ("5D10", 5, 10), ("d10", 1, 10), ("5", 5, None), ("2d8 3d6", 5, 8)]
)
def test_with_no_level_the_hit_dice_are_counted_and_never_their_sides(dice, level, hit_die):
    sheet, _ = imported(FIGHTER | {"ClassLevel": "Mystic", "HDTotal": dice})
    assert (sheet.level, sheet.hit_die) == (level, hit_die)


def test_expertise_is_known_by_the_totals_and_adds_nothing_to_them():
    skills = {"StealthProf": "E", "Stealth": "+8", "AcrobaticsProf": "P", "Acrobatics": "+5"}
    sheet, _ = imported(WARLOCK | {"CLASS  LEVEL": "Rogue 5"} | skills)
    assert sheet.picked == (("Expertise", "Stealth"),)
    assert [total(sheet.skill(skill)) for skill in ("stealth", "acrobatics")] == [8, 5]
