"""What one person may know of a fight, and what their words could give away."""

import pytest

from rules.actions.checks import CallCheck, RollCheck
from rules.actions.gm import Afflict, Damage, Set
from rules.core.view import condition, gives_away, may_name, view
from rules.refusal import Refusal
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, skirmish, statblock


@pytest.mark.parametrize(
    ("own", "others", "may"), [(None, ANN, True), (ANN, ANN, True), (ANN, BEA, False), (ANN, None, False)]
)
def test_one_hidden_fighter_names_another_only_if_whoever_reads_of_it_knows_both(own, others, may):
    orc = skirmish()["Orc"].but(hidden=True)
    assert may_name(orc.but(player=own), orc.but(player=others)) == may


@pytest.mark.parametrize(("words", "named"), [("an ox", False), ("100 paces", False), ("a yak", True)])
def test_a_short_word_or_a_number_does_not_name_a_hidden_fighter(words, named):
    game = skirmish().add(statblock("Ox Yak 100"), hidden=True)
    assert bool(view(game.encounter, GM).hidden_named_in(words)) == named


def test_there_is_no_victor_while_two_sides_stand():
    game = skirmish().begin()
    assert view(game.encounter).victor is None
    game.do(Set(target="foes", status="dead"))
    assert view(game.encounter).victor == "party"
    with pytest.raises(Refusal, match="Nobody on that side"):
        view(game.encounter).find_many("foes")
    with pytest.raises(Refusal, match=r"could be|no fighter"):
        view(game.encounter).find_many(" , ")


def test_the_roll_of_one_who_has_since_hidden_is_theirs_alone():
    game = skirmish()
    game.do(RollCheck(number=game.do(CallCheck(dice="d20 vs 10", who="Aria")).number), ANN, [14])
    game.do(Set(target="Aria", hidden=True))
    [call] = game.fight.checks
    read = [view(game.encounter, viewer).check_row(call, call.rows[0]).headline for viewer in (ANN, BEA)]
    assert read == ["14 · succeeds by 4", "rolled"]


@pytest.mark.parametrize(
    ("typed", "viewer", "gives"),
    [("behind the shade", GM, True), ("Orc, sh", GM, True), ("Orc", GM, False), ("Shade", ANN, False)],
)
def test_typed_options_give_away_a_hidden_name_or_its_beginning(typed, viewer, gives):
    encounter = skirmish().add(statblock("Shade"), hidden=True).encounter
    assert gives_away([typed], encounter, encounter, viewer) == gives


@pytest.mark.parametrize(("life", "word"), [(30, "unhurt"), (29, "hurt"), (16, "hurt"), (15, "bloodied")])
def test_life_in_a_word(life, word):
    assert condition(skirmish()["Orc"].but(life=life)) == word


def test_only_a_foes_life_is_kept_from_the_players():
    game = skirmish().add(statblock("Mule"), side="party")
    lives = [[view(game.encounter, user).vitals(game[name]).life for name in ("Mule", "Orc")] for user in (ANN, GM)]
    assert lives == [[30, None], [30, 30]]


def test_a_hidden_effect_is_kept_even_from_the_player_of_its_hidden_bearer():
    game = skirmish()
    game.do(Set(target="Aria", hidden=True))
    events = game.do(Afflict(target="Aria", name="Cursed", hidden=True)).events
    for user, known in ((ANN, 0), (GM, 1)):
        seen = view(game.encounter, user)
        assert len(seen.events(events)) == len(seen.find("Aria").effects) == known


def test_a_secret_checks_row_does_not_say_rolled_until_it_is():
    game = skirmish()
    game.do(CallCheck(dice="d20", secret=True))
    [call] = game.fight.checks
    assert view(game.encounter).check_row(call, call.rows[0]).headline is None


def test_the_obvious_target_is_the_last_one():
    game = skirmish()
    assert view(game.encounter).obvious_target(game["Aria"].but(last_target=4)).name == "Wolf"


def test_a_side_can_be_named_by_its_beginning():
    assert [fighter.name for fighter in view(skirmish().encounter).find_many("fo")] == ["Orc", "Wolf"]


def test_a_fallen_troll_is_an_enemy_only_to_the_other_side():
    game = Fight(hero(), "Troll", "Ogre")
    game.do(Damage(target="Troll", amount="200"))
    game.do(Set(target="Brenna, Ogre", status="dead"))
    seen = view(game.encounter)
    assert [len(seen.enemies(game[name])) for name in ("Brenna", "Ogre")] == [1, 0]
