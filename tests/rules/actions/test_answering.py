"""Casting a reaction that one is being asked about."""

import pytest

from rules.actions.answering import Reply
from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.model.events import SpellCast
from tests.support.fifth import taught
from tests.support.game import ANN, BEA, GM, Game, quint, statblock


@pytest.fixture
def game():
    """Aria is asked about either of her parries. Borin has one too."""
    aria = taught(quint("Aria"), "Parry (high)", takes="reaction", defense=40)
    aria, borin = (taught(sheet, "Parry", takes="reaction", defense=30, uses=2) for sheet in (aria, quint("Borin")))
    game = Game("quint").add(statblock("Orc")).add(aria, ANN).add(borin, BEA).begin()
    game.do(Attack(target="Aria"), dice=[10, 35, 8])
    assert [answer.label for answer in game.table.question.answers] == [
        "Parry (high)",
        "Parry (2 uses left)",
        "Decline",
    ]
    return game


@pytest.mark.parametrize("spell", ["Parry", "Parry (high)"])
@pytest.mark.parametrize("by", [None, "aria"])
def test_it_answers_with_the_spell_of_that_very_name(game, spell, by):
    game.do(Cast(spell=spell, by=by), ANN, [])
    assert game.event(SpellCast).spell == spell


@pytest.mark.parametrize("more", [{"by": "Borin"}, {"say": "Not today."}, {"chance": 50}])
def test_it_is_no_answer_for_another_fighter_or_with_more_to_it(game, more):
    game.refuses(Cast(spell="Parry", **more), GM, "waits for Aria's answer")


@pytest.mark.parametrize("choice", [-1, 3])
def test_only_an_answer_that_was_offered_is_taken(game, choice):
    game.refuses(Reply(entry=game.table.question.entry, choice=choice), ANN, "answered, or withdrawn")
