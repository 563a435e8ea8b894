import pytest

from rules import limits
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.orders import GiveOrder
from rules.actions.speaking import AddToStory, Speak
from rules.model.events import Acted, Said
from rules.model.table import Order
from tests.support.game import ANN, BEA, CY, GM, STRANGER, duel, quint, skirmish, statblock


@pytest.mark.parametrize(
    ("user", "name", "voice"),
    [
        (BEA, None, "Borin"),
        (BEA, "bor", "Borin"),
        (GM, None, "The GM"),  # never the player's fighter who is up
        (GM, "wo", "Wolf"),
        (GM, "Ari", "Ari"),
        (GM, "Lurk", "Lurk"),
        (GM, "lurker", "Lurker"),
    ],
)
def test_who_speaks(user, name, voice):
    game = skirmish().add(statblock("Lurker"), hidden=True).begin()
    game.do(Speak(words="Well met.", name=name), user)
    assert (game.event(Said).who.name, game.event(Said).secret) == (voice, False)


def test_a_player_learns_nothing_by_trying_names():
    game = skirmish().add(statblock("Lurker"), hidden=True).begin()
    refusals = {game.refuses(Speak(words="Boo", name=name), ANN).replace(name, "") for name in ("Lurker", "Nobody")}
    assert len(refusals) == 1
    game.refuses(Speak(words="Boo"), STRANGER, "no fighter here")


def test_dice_in_prose_use_the_speakers_sheet_unless_it_is_hidden():
    game = duel(quint("Aria"), statblock("Orc")).add(quint("Lurker"), hidden=True)
    game.do(Speak(words="[[d100<=DX*3 climb]] and [[2d6]]"), ANN, dice=[40, 3, 4])
    assert [roll.results[0].headline for roll in game.event(Said).rolls] == ["40 · succeeds by 5", "7"]
    game.refuses(Speak(words="[[DX]]", name="Lurker"), saying="no value of a sheet")
    game.refuses(Pass(say="[[d6]]" * 6), ANN, "at most 5 rolls")


def test_an_orders_dice_are_checked_when_it_is_given_and_rolled_when_it_is_played():
    game = skirmish().begin()
    game.refuses(GiveOrder(order=Order(action="pass", say="[[d0]]")), BEA)
    game.do(GiveOrder(order=Order(action="pass", say="[[d6]]")), BEA, dice=[])
    game.do(Pass(), ANN, dice=[5])
    assert game.event(Said).rolls[0].results[0].total == 5


def test_a_hidden_fighters_words_are_public_only_if_the_deed_reveals_them():
    game = skirmish().add(statblock("Lurker"), hidden=True, initiative=200).begin()
    assert game.do(Pass(say="It waits.")).events[0].secret
    game.passes(4)
    said = game.do(Attack(target="Aria", say="It springs.")).events[0]
    assert (said.words, said.secret) == ("It springs.", False)


def message(author):
    return AddToStory(words="Onward!", message=9, author=author, author_name="Sam")


@pytest.mark.parametrize(
    ("author", "user", "name", "pings"),
    [
        (ANN, GM, "Aria", (ANN,)),
        (BEA, BEA, "Borin", ()),
        (BEA, GM, "Borin", ()),
        (GM, GM, "The GM", ()),
        (STRANGER, GM, "Sam", ()),
    ],
)
def test_a_message_goes_in_the_story_under_its_authors_fighter_and_reminds_one_who_is_up(author, user, name, pings):
    game = skirmish().begin()
    assert game.do(message(author), user).pings == pings
    assert (game.event(Said).who.name, game.table.writers) == (name, (author,))


def test_a_player_adds_only_their_own_message_and_a_stranger_none():
    game = skirmish()
    game.refuses(message(ANN), BEA, "Only its author")
    game.refuses(message(STRANGER), STRANGER, "no fighter here")


def test_a_passage_holds_five_rolls():
    game = skirmish()
    game.do(Speak(words="[[d6]] " * limits.PROSE_ROLLS), ANN, [1, 2, 3, 4, 5])
    game.refuses(Speak(words="[[d6]] " * (limits.PROSE_ROLLS + 1)), ANN, "at most 5 rolls")


def test_a_deed_with_dice_in_its_words_is_told_as_a_speech():
    game = skirmish().begin()
    game.do(Act(what="leaps [[d20]]"), ANN, [12])
    assert (game.event(Said).rolls[0].results[0].total, game.event(Acted).what) == (12, "")


def test_a_member_who_missed_the_fight_can_speak_and_one_who_is_in_it_is_not_counted_twice():
    game = skirmish()
    party = [game["Aria"], game["Borin"].but(name="Cade", player=CY)]
    for user, speaker in ((CY, "Cade"), (ANN, "Aria"), (ANN, "Aria")):
        game.do(Speak(words="Well met.", party=party), user)
        assert game.event(Said).who.name == speaker
    assert game.table.writers == (CY, ANN)
