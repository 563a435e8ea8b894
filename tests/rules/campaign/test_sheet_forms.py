import pytest

from rules.campaign.sheet_forms import questions, sheet_answers, sheet_from, spell_answers, spell_from
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.parsing.values import Column, whole
from rules.refusal import Refusal
from tests.rules.model.test_sheet import Jouster, Lance
from tests.support.game import quint, seeded

STOCK = [sheet for game in ("quad", "quint", "any") for sheet in (*SYSTEMS[game].foes, *SYSTEMS[game].ready_made)]
KAY = Jouster(
    name="Kay", life=9, seat=3, favour=True, weapons=(Lance(name="Ash", reach=12), Lance(name="Oak", reach=9))
)
GUARD = next(sheet for sheet in STOCK if sheet.name == "Town Guard")


@pytest.mark.parametrize("sheet", [*STOCK, KAY], ids=lambda sheet: sheet.name)
def test_a_sheets_answers_make_it_again_and_change_nothing_on_it(sheet):
    answers = sheet_answers(sheet)
    assert sheet_from({}, type(sheet), None, answers, seeded()) == sheet.but(spells=())
    assert sheet_from({sheet.name: sheet}, type(sheet), sheet, answers, seeded()) == sheet


@pytest.mark.parametrize("game", SYSTEMS.values(), ids=SYSTEMS)
def test_every_games_sheets_and_spells_lose_nothing_by_an_edit_of_another_answer(game):
    for sheet in (*game.ready_made, *list(game.foes)[::7]):
        answers = sheet_answers(sheet)
        assert sheet_from({}, type(sheet), sheet, {**answers, "name": "Copy"}, seeded()) == sheet.but(name="Copy")
        retyped = {id_: text.replace(", ", " ,  ") for id_, text in answers.items() if id_ != "name"}
        assert sheet_from({}, type(sheet), sheet, {**answers, **retyped}, seeded()).cells() == sheet.cells()
        for spell in sheet.spells:
            assert spell_from(sheet, spell, spell_answers(spell)) == sheet


def test_a_spells_answers_make_it_again():
    full = {"uses": 2, "chance": 0, "damage": "2d6 + 1", "damage_type": "C", "heal": "5", "effect": "Iron skin"}
    full |= {"rounds": 2, "modifier": -10, "skip": True, "defense": 5, "armour": 2, "helpless": True}
    full |= {"turn_damage": "1d4", "turn_heal": "2", "until": "caster", "sustained": True, "takes": "reaction"}
    full |= {"does": "+2 damage, resists crushing"}
    assert full.keys() == Spell.columns.keys()
    for spell in (Spell(name="All", **full), *(Spell(name="One", **{option: full[option]}) for option in full)):
        assert spell_from(GUARD, None, spell_answers(spell)).spells == (spell,)


@pytest.mark.parametrize(
    ("weapons", "saying"),
    [
        ("", "needs one weapon"),
        ("Axe", "still needs Hit %"),
        ("Axe 50\naxe 60", "same name"),
        ("Axe 50\n" * 11, "at most 10"),
    ],
)
def test_a_stat_blocks_weapons_are_checked(weapons, saying):
    with pytest.raises(Refusal, match=saying):
        sheet_from({}, type(GUARD), GUARD, sheet_answers(GUARD) | {"weapon": weapons}, seeded())


@pytest.mark.parametrize(
    ("more", "asked"),
    [
        ({}, ["vigour", "seat", "favour", "weapon"]),
        ({"age": Column("Age", whole(0, 99))}, ["vigour", "seat", "others", "weapon"]),
    ],
)
def test_values_that_a_form_has_no_room_for_share_a_question(monkeypatch, more, asked):
    monkeypatch.setattr(Jouster, "columns", Jouster.columns | more)
    assert [question.id for question in questions(Jouster)] == asked
    assert questions(Jouster)[2].options == ("favour", *more)


def edited(sheet, **answers):
    return sheet_from({"Kay": KAY, sheet.name: sheet}, type(sheet), sheet, {"name": sheet.name} | answers, seeded())


def test_a_form_never_overwrites_another_sheet():
    with pytest.raises(Refusal, match="already have a sheet called Kay"):
        edited(GUARD, name="kay")


def test_what_is_not_asked_stays_and_what_is_emptied_goes_back_to_its_default():
    assert edited(KAY, favour="") == KAY.but(favour=False)


def test_ten_lines_are_ten_weapons():
    assert len(edited(KAY, weapon="\n".join(f"Lance {letter}, 9" for letter in "abcdefghij")).weapons) == 10


def test_bare_hands_are_no_weapon_and_take_no_numbers():
    assert edited(KAY, weapon="unarmed").weapons == ()
    with pytest.raises(Refusal, match="numbers need a weapon"):
        edited(KAY, weapon="unarmed, 3")


def test_a_figure_that_is_taken_off_a_weapons_line_is_gone():
    assert edited(quint("Aria", weapon="Sabre", rank=3, ha=8), weapon="Sabre, 4").weapons[0].ha == 0


@pytest.mark.parametrize("old", [None, Spell(name="Zing")])
def test_a_form_never_overwrites_another_spell(old):
    with pytest.raises(Refusal, match="already has a spell called Zap"):
        spell_from(GUARD.but(spells=(Spell(name="Zap"), Spell(name="Zing"))), old, {"name": "zap"})
