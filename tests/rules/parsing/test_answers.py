import pytest

from rules.campaign.sheet_forms import questions
from rules.games.registry import SHEET_KINDS
from rules.model.spell import Spell
from rules.parsing.answers import Phrase, Question, read_answer
from rules.parsing.values import Column, read_values, whole
from rules.refusal import Refusal


def read(where, text):
    kind, id_ = where.split()
    shape = SHEET_KINDS.get(kind, Spell)
    question = next(question for question in shape.form or questions(shape) if question.id == id_)
    return read_values(shape.columns, read_answer(question, shape.columns, text))


SABRE = {"weapon": "Sabre", "rank": 3, "db": 2, "damage_type": "S"}
ARIA = {"dx": 15, "ag": 17, "st": 14}


@pytest.mark.parametrize(
    ("where", "text", "values"),
    [
        *(
            ("quint weapon", t, SABRE)
            for t in ("Sabre, 3, 2, S", "Sabre 3 +2 slashing", "Sabre db:2 RANK=3 s", "Sabre 3, 2, S")
        ),
        *(("quint attributes", t, ARIA) for t in ("15 17 14", "15/17/14", "st14 dx15 ag17", "DX: 15, AG: 17; ST: 14")),
        ("quint weapon", "Mace C", {"weapon": "Mace", "damage_type": "C"}),
        ("quint weapon", "Mace, crushing", {"weapon": "Mace", "damage_type": "C"}),
        ("quint weapon", "Hand & Half 4", {"weapon": "Hand & Half", "rank": 4}),
        ("quint weapon", "Rank Dagger", {"weapon": "Rank Dagger"}),
        ("quint weapon", "Sword +1, 3, 2, S", SABRE | {"weapon": "Sword +1"}),
        ("quint weapon", "Halberd, HA 10, unfamiliar", {"weapon": "Halberd", "ha": 10, "unfamiliar": True}),
        ("quint attributes", "15 17 14 attacks 2", ARIA | {"attacks": 2}),
        ("quad weapon", "2 handed sword 2", {"weapon": "2 Handed Sword", "weapon_value": 2}),
        ("quad grades", "very poor, agility very good", {"strength": -2, "agility": 2}),
        (
            "quad gear",
            "Chain Mail Coat, horse, shield no",
            {"armour": "Chain Mail Coat", "mounted": True, "shield": False},
        ),
        ("quad gear", "light armour two weapons", {"armour": "light", "two_weapons": True}),
        ("spell damage", "2d6 + 2, type P", {"damage": "2d6 + 2", "damage_type": "P"}),
        ("spell damage", "2d6 + 2 slashing", {"damage": "2d6 + 2", "damage_type": "slashing"}),
        ("any weapon", "Sword d20+5 vs 15 d8 + 3", {"weapon": "Sword", "attack": "d20+5 vs 15", "damage": "d8 + 3"}),
        ("spell effect", "Mage armour, armour 2, sustained", {"effect": "Mage armour", "armour": 2, "sustained": True}),
        *(("spell casting", t, {"uses": 3}) for t in ("3", "3 uses", "3 uses left", "uses 3")),
        *(("spell casting", t, {"chance": 3}) for t in ("3%", "chance 3", "3% chance")),
        *(("spell casting", t, {"chance": 70, "uses": 3}) for t in ("70 3", "3 70", "3, 70", "70, 3", "3 uses 70%")),
        ("spell casting", "70", {"chance": 70}),
        ("spell casting", "10, 2", {"chance": 10, "uses": 2}),
        *(("spell effect", t, {"effect": "Asleep", "rounds": 2}) for t in ("Asleep for 2 turns", "Asleep 2 rounds")),
        *((f"{kind} weapon", "Sword +1", {"weapon": "Sword +1"}) for kind in ("quint", "statblock", "any", "5e")),
        ("quint weapon", "Sword +1 3 +2 S", SABRE | {"weapon": "Sword +1"}),
        ("quint weapon", "Sword +1, 3", {"weapon": "Sword +1", "rank": 3}),
        ("any weapon", "Sword +1, d20+5", {"weapon": "Sword +1", "attack": "d20+5"}),
        ("any weapon", "Sword +1 2d6 for 1d4", {"weapon": "Sword +1", "attack": "2d6", "damage": "1d4"}),
        ("any weapon", "Sword +5, d8+3", {"weapon": "Sword", "attack": "d20+5", "damage": "d8+3"}),
        ("5e weapon", "Longsword +7", {"weapon": "Longsword", "attack": 7}),
        *(
            ("quad gear", t, {"armour": "Chain Mail Coat", "shield": True})
            for t in ("chain mail and shield", "chainmail with a shield", "shield & chain mail")
        ),
        ("quad gear", "Back and Breast and shield", {"armour": "Back and Breast", "shield": True}),
        ("spell effect", "Poisoned 1d4 damage a turn", {"effect": "Poisoned", "turn_damage": "1d4"}),
        ("spell effect", "Blessed +1 to attack for 2 turns", {"effect": "Blessed", "modifier": 1, "rounds": 2}),
        ("spell effect", "Asleep rounds 1 skip", {"effect": "Asleep", "rounds": 1, "skip": True}),
        ("spell damage", "2d6, fire damage", {"damage": "2d6", "damage_type": "fire"}),
        ("any weapon", "Sword +5 to hit, d8 damage", {"weapon": "Sword", "attack": "d20+5", "damage": "d8"}),
        ("quad gear", "plate, shield: yes, horse: no", {"armour": "Plate", "shield": True, "mounted": False}),
        ("quint weapon", "Sword +1 +3", {"weapon": "Sword +1", "rank": 3}),
        ("quint weapon", "Mark 2 Axe, 3", {"weapon": "Mark 2 Axe", "rank": 3}),
        ("quad gear", "shield no plate", {"armour": "Plate", "shield": False}),
        ("quad gear", "plate mail", {"armour": "Plate"}),
        ("quad weapon", "axe", {"weapon": "Battle Axe"}),
        ("spell effect", "turn damage 1d4, rounds 3", {"turn_damage": "1d4", "rounds": 3}),
    ],
)
def test_an_answer_is_read_however_it_is_put(where, text, values):
    assert read(where, text) == values


@pytest.mark.parametrize(
    ("where", "text"),
    [
        ("quint weapon", "Mace 3 2 X"),
        ("quint weapon", "Mace, 3, 2, X"),
        ("quint weapon", "Mace, -3, 2"),
        ("quint weapon", "Mace, rank 3, rank 4"),
        ("quint attributes", "15 17 14 5 2"),
        ("quint attributes", "1 " * 500),
        ("quint weapon", "Mace, rank 3 zzz"),
        ("quad weapon", "Lightsabre"),
        ("quad weapon", "Long Sword +1"),
        ("quad gear", "Leather, cloak"),
        ("spell casting", "2 uses, 3 uses"),
        ("spell effect", "Asleep, rounds lots"),
    ],
)
def test_what_cannot_be_read_is_not_guessed_at(where, text):
    with pytest.raises(Refusal, match="can't read"):
        read(where, text)


@pytest.mark.parametrize("shape", [Spell, SHEET_KINDS["5e"]])
def test_damage_that_is_two_rolls_is_not_run_together(shape):
    with pytest.raises(Refusal, match="two rolls"):
        read_values(shape.columns, {"damage": "2d6+3 d4"})


COLUMNS = {"name": Column("Name", str), "rank": Column("Rank", whole(0, 9)), "notes": Column("Notes", str)}


def test_the_only_value_of_a_question_may_follow_its_title():
    assert read_answer(Question("q", "Rank", ("rank",)), COLUMNS, "Rank: 3") == {"rank": "3"}


def test_a_number_goes_to_the_first_column_that_takes_one():
    columns = {"size": Column("Size", lambda text: whole(100, 200)(text)), "rank": COLUMNS["rank"]}
    assert read_answer(Question("q", "Figures", ("size", "rank")), columns, "3") == {"rank": "3"}


def test_a_list_goes_on_after_a_comma_but_a_number_does_not():
    question = Question("q", "Notes", (), ("notes", "rank"))
    assert read_answer(question, COLUMNS, "notes old, grey") == {"notes": "old, grey"}
    with pytest.raises(Refusal, match="can't read"):
        read_answer(question, COLUMNS, "notes 3, 4")


def test_a_name_holds_a_number_only_if_a_comma_ends_it():
    question = Question("q", "Weapon", ("name", "rank"), named=True)
    assert read_answer(question, COLUMNS, "Mark 12 Axe, 3") == {"name": "Mark 12 Axe", "rank": "3"}
    with pytest.raises(Refusal, match="can't read"):
        read_answer(question, COLUMNS, "Axe 12")


def test_values_may_be_given_in_brackets_after_a_name():
    question = Question("q", "Weapon", ("name", "rank"), named=True)
    assert read_answer(question, COLUMNS, "Axe (3 rank)") == {"name": "Axe", "rank": "3"}
    assert read_answer(question, COLUMNS, "(3 rank)") == {"rank": "3"}


def test_an_answer_and_a_phrase_may_reach_their_limits():
    question = Question("q", "Notes", ("notes", "rank"))
    assert read_answer(question, COLUMNS, "old " * 120) == {"notes": ("old " * 120).strip()}
    with pytest.raises(Refusal, match="can't read"):
        read_answer(question, COLUMNS, "old " * 121)
    assert [bool(Phrase("(?P<notes>.+)").read(COLUMNS, "x" * length)) for length in (300, 301)] == [True, False]
