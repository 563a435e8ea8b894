"""Changing the words of a declared turn."""

import pytest

from rules import limits
from rules.actions import rehearsal
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.rewording import Reword, sealed_deed, with_post_edited, words_of
from rules.actions.speaking import Improvise
from rules.games.registry import SYSTEMS
from rules.model.table import Order, Step
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, Game, statblock

LONG = "x" * limits.SPEECH


def declared(*deeds):
    game = Game("quint", pace="declared").add(statblock("Aria", attacks=2), ANN).add(statblock("Orc")).begin()
    for deed in deeds:
        game.do(deed, ANN)
    return game


def reword(game, words):
    game.do(Reword(round=1, fighter=1, words=words), ANN)
    return game.table.declared[1].deeds


def test_only_the_last_deed_with_words_is_reworded():
    game = declared(Attack(target="Orc", say="One."), Attack(target="Orc", say="Two."))
    assert [deed.prose for deed in reword(game, "Three.")] == ["One.", "Three."]
    assert [deed.prose for deed in reword(game, "")] == ["One.", None]
    assert words_of(sealed_deed(game.table, 1, ANN)) == "One."


def test_an_acts_own_words_are_reworded_unless_prose_leads_it():
    game = declared(Act(what="bars the door"))
    assert words_of(sealed_deed(game.table, 1, ANN)) == "bars the door"
    game.refuses(Reword(round=1, fighter=1, words=""), ANN, "whole deed")
    [deed] = reword(game, "opens  it")
    assert deed.told.endswith("opens it") and rehearsal.action_of(deed).what == "opens it"
    [deed] = reword(declared(Act(what="bars the door", say="Back!")), "Away!")
    assert (deed.prose, rehearsal.action_of(deed).what) == ("Away!", "bars the door")


def test_only_its_writer_rewords_it_and_only_in_its_round():
    game = declared(Pass(say="Hm."))
    for round_, fighter, user in ((1, 1, GM), (1, 1, BEA), (2, 1, ANN), (1, 2, ANN)):
        game.refuses(Reword(round=round_, fighter=fighter, words="No."), user, "has been played")
    game.encounter = game.encounter.but(table=game.table.but(resolving="deadline"))
    game.refuses(Reword(round=1, fighter=1, words="No."), ANN, "has been played")


def edited(game, step, new):
    return with_post_edited(step, SYSTEMS["quint"], game["Aria"], "old words", new)


@pytest.mark.parametrize(
    ("deed", "new", "becomes"),
    [
        (Pass(say="old  words"), "New.", Pass(say="New.")),
        (Pass(say="old words"), "", Pass()),
        (Pass(say="other words"), "New.", Pass(say="other words")),
        (Act(what="other words"), "New.", Act(what="other words")),
        (Act(what="old words"), LONG, Act(what=LONG)),
        (Act(what="old words"), "x", Act(what="x")),
        (Act(what="old words", say="Ho!"), LONG + "x", Improvise(say=f"Ho!\n\n{LONG}x")),
        (Act(what="old words"), "", Improvise()),
    ],
    ids=range(8),
)
def test_an_undo_gives_a_declaration_back_as_its_post_now_reads(deed, new, becomes):
    game = declared(deed)
    [kept] = edited(game, Step(entry=1, verb="round", declarations=game.table.declared), new).declarations[1].deeds
    assert rehearsal.action_of(kept) == becomes.but(by="Aria") and "old words" not in kept.told


@pytest.mark.parametrize(
    ("say", "new", "kept"), [("old words", "New.", "New."), ("old words", "", None), ("Hm.", "", "Hm.")]
)
def test_and_an_order_too(say, new, kept):
    step = Step(entry=1, verb="round", used_orders={1: Order(action="pass", say=say)})
    assert edited(declared(), step, new).used_orders[1].say == kept


def test_new_words_leave_a_deed_of_the_games_own_as_it_was_read_back():
    game = Fight(hero("Aria"), "Ogre", begin=False).set(order="declared").begin()
    game.do(Act(what="Dodge", say="Ha."), ANN)
    [before] = game.table.declared[1].deeds
    assert [(deed.told, deed.prose) for deed in reword(game, "Ho.")] == [(before.told, "Ho.")]
