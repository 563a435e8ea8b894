"""Whose a passage of prose is, and what an edit makes of it."""

import pytest

from rules import limits
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.gm import Set
from rules.actions.speaking import AddToStory, Speak
from rules.core.posts import has_new_dice, is_speech, posts_in
from rules.core.view import view
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, GM, skirmish


def posted(action, user=ANN):
    """The game, and its latest post."""
    game = skirmish().begin()
    return game, next(posts_in(game.do(action, user), view(game.encounter, GM)))


@pytest.mark.parametrize(
    ("action", "user", "owner"),
    [
        (Speak(words="Hm."), BEA, BEA),
        (Speak(words="Hm.", name="Aria"), GM, GM),
        (AddToStory(words="Hm.", message=1, author=BEA, author_name="Bea"), GM, BEA),
        (Pass(say="Hm."), GM, ANN),
        (Attack(target="Aria", by="Orc", free=True, say="Hm."), GM, GM),
    ],
)
def test_a_speech_is_its_writers_and_the_words_of_a_deed_are_its_fighters(action, user, owner):
    game, post = posted(action, user)
    assert [viewer for viewer in (GM, ANN, BEA) if post.is_by(view(game.encounter, viewer))] == [owner]
    assert is_speech(post.entry) == isinstance(action, Speak | AddToStory)


def test_its_writer_rewords_it_and_the_rolls_stand_but_a_gm_only_retracts_it_whole():
    game, post = posted(Speak(words="||[[d20]]|| and [[d6]]"))
    ann, bea, gm = (view(game.encounter, viewer) for viewer in (ANN, BEA, GM))
    reworded = post.edited("  Nothing. ", ann)
    assert (reworded.words, [roll.covered for roll in reworded.event.rolls]) == ("Nothing.", [True, False])
    assert [roll.covered for roll in reworded.edited("", ann).event.rolls] == [True, False]
    for seen, words, why in ((bea, "", "Only its writer"), (gm, "Other words.", "not reword")):
        with pytest.raises(Refusal, match=why):
            post.edited(words, seen)
    retracted = post.edited("", gm)
    assert (retracted.event.rolls, list(posts_in(retracted.entry, gm)), is_speech(retracted.entry)) == ((), [], False)


@pytest.mark.parametrize(("action", "most"), [(Act(what="ducks"), limits.SPEECH), (Speak(words="Hm."), limits.PROSE)])
def test_an_edit_is_held_to_the_length_of_its_kind(action, most):
    game, post = posted(action)
    assert len(post.edited("x" * most, view(game.encounter, ANN)).words) == most
    with pytest.raises(Refusal):
        post.edited("x" * (most + 1), view(game.encounter, ANN))


def test_a_hidden_fighters_words_are_no_post_to_anyone_else():
    game = skirmish().begin()
    game.do(Set(target="Aria", hidden=True))
    entry = game.do(Pass(say="Hush."), ANN)
    assert [len(list(posts_in(entry, view(game.encounter, viewer)))) for viewer in (ANN, BEA)] == [1, 0]


@pytest.mark.parametrize(("new", "added"), [("[[d6]] [[d20]]", False), ("[[d6]]", False), ("[[d8]]", True)])
def test_dice_are_new_only_if_they_were_not_there(new, added):
    assert has_new_dice("[[d20]] [[d6]]", new) == added
