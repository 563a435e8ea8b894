"""Checks: what each person learns of one, and how its dice are read."""

import pytest

from rules import limits
from rules.actions.checks import CallCheck, RollCheck, RollInSecret
from rules.actions.gm import Set
from rules.actions.history import Rewind
from rules.actions.speaking import Speak
from rules.core.view import view
from rules.dice.notation import parse
from rules.embeds.checks import check_pages
from rules.embeds.story import recap
from rules.games.registry import SYSTEMS
from rules.model.events import Checked, Rewound, RolledInSecret, Said, SecretResult
from rules.refusal import Slip
from tests.rules.actions.test_slips import slip
from tests.support.game import ANN, BEA, GM, Game, any_game, skirmish, statblock


def told(game, viewer):
    return "\n".join(recap(reversed(game.log), view(game.encounter, viewer), SYSTEMS[game.fight.system]))


def card(game, viewer=None):
    return check_pages(game.encounter, game.fight.checks[-1], view(game.encounter, viewer))[0].description


def test_each_secret_roll_is_told_once_and_its_roller_gets_only_the_total():
    game = skirmish()
    number = game.do(CallCheck(dice="d20+3 vs 15", secret=True)).number
    game.do(RollCheck(number=number), ANN, [14])
    game.do(RollCheck(number=number), GM, [2])
    assert {viewer: told(game, viewer).splitlines()[-2:] for viewer in (GM, ANN, BEA)} == {
        GM: ["Aria rolls: 17 · succeeds by 2", "The GM rolls for Borin: 5 · fails by 10"],
        ANN: ["Aria rolls: 17", "The GM rolls for Borin, in secret"],
        BEA: ["Aria rolls, in secret", "The GM rolls for Borin: 5"],
    }
    assert told(game, GM).count("rolls") == 2
    assert "rolled: 17. " in game.refuses(RollCheck(number=number), ANN)
    assert "1 of 2 succeeded" in card(game, GM) and "succeed" not in card(game, ANN) + card(game)


@pytest.mark.parametrize(("secret", "ending"), [(True, "17"), (False, "17 · succeeds by 2")])
def test_a_hidden_fighters_player_learns_as_much_as_any_roller(secret, ending):
    game = skirmish().add(statblock("Shade"), ANN)
    game.encounter = game.encounter.but(
        fight=game.fight.but(fighters=tuple(f.but(hidden=f.name == "Shade") for f in game.fight.fighters))
    )
    for who in ("Shade", "Shade, Borin"):
        game.do(CallCheck(dice="d20+3 vs 15", who=who, secret=secret), dice=[14])
        assert told(game, ANN).endswith(f"The GM rolls for Shade: {ending}")


def test_a_group_check_counts_its_successes():
    game = skirmish()
    number = game.do(CallCheck(dice="d20 vs 10", who="party, foes"), dice=[10, 9]).number
    assert "**1 of 2 succeeded** so far" in card(game)
    game.do(RollCheck(number=number), GM, [20, 11])
    assert "**3 of 4 succeeded**\n" in card(game)
    game.do(CallCheck(dice="d20", who="foes"))
    assert "succeed" not in card(game)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("the trolls wake", "Cave Troll"),
        ("CAVE-TROLL", "Cave Troll"),
        ("goblin 3 sneaks", "Goblin 3"),
        ("Élan", "Elan the Bold"),
        ("鬼が来る", "鬼"),
        ("the cult", "Elan the Bold"),
        ("the goblin, 13 foes, patrolling", None),
    ],
)
def test_words_name_a_hidden_fighter_by_whatever_no_other_is_called(words, named):
    game = Game("any").add(any_game("Goblin 1"))
    for name in ("Cave Troll", "Goblin 3", "鬼"):
        game.add(any_game(name), hidden=True)
    game.add(any_game("Elan the Bold"), side="cult", hidden=True)
    found = view(game.encounter, GM).hidden_named_in(words)
    assert (found and found.name) == named
    assert view(game.encounter, ANN).hidden_named_in(words) is None


@pytest.mark.parametrize(("typed", "faces"), [("perception dc 15", [12]), ("DC 15 perception+d4", [9, 3])])
def test_a_value_by_itself_is_added_to_the_games_die(typed, faces):
    hero = SYSTEMS["5e"].ready_made[0]
    game = Game("5e").add(hero, ANN)
    game.do(RollCheck(number=game.do(CallCheck(dice=typed)).number), ANN, faces)
    result = game.event(Checked).result
    assert (result.total, result.mark[0].value) == (12 + hero.numbers()["perception"], 15)


@pytest.mark.parametrize(("typed", "meant"), [("defense", "d100<=defense"), ("15", "d20 vs 15"), ("+2", "d20+2")])
def test_a_check_that_would_roll_no_die_is_a_slip(typed, meant):
    with pytest.raises(Slip, match="No die") as slip:
        skirmish().do(CallCheck(dice=typed))
    assert {"dice": meant} in [meaning.changes for meaning in slip.value.meanings]


def test_dice_in_prose_are_read_as_a_rolls_are():
    game = skirmish()
    game.do(Speak(words="I climb [[d20+2 with advantage, dc 15]]"), ANN, [4, 14])
    assert game.event(Said).rolls[0].results[0].headline == "16 · succeeds by 1"
    game.refuses(Speak(words="I swing [[d20+5 d8+3]]"), ANN, "two rolls")
    game.refuses(Speak(words="A natural [[20]]"), ANN, "No die was rolled")


def test_with_nobody_named_the_party_rolls_and_so_does_a_player_on_any_side():
    game = skirmish().add(statblock("Mule"), side="party")
    Game("quint").add(statblock("Orc")).refuses(CallCheck(dice="d20"), saying="Nobody is in the party")
    game.do(Set(target="Borin", side="foes"))
    assert game.do(CallCheck(dice="d20", secret=True), dice=[4]).pings == (ANN, BEA)
    assert [(row.name, row.headline) for row in game.fight.checks[0].rows] == [
        ("Aria", None),
        ("Borin", None),
        ("Mule", "4"),
    ]
    assert game.event(Checked).secret, "the channel is not told twice of one that was rolled at once"


def test_at_the_limit_a_finished_check_makes_way_before_one_that_waits():
    game = skirmish()
    first, finished, *rest = (game.do(CallCheck(dice="d20", who="Aria")).number for _ in range(limits.CHECKS))
    game.do(RollCheck(number=finished), ANN)
    assert [bool(call.waiting) for call in game.fight.checks] == [True, False, True, True, True]
    game.refuses(RollCheck(number=first), BEA, "not for you")
    last = game.do(CallCheck(dice="d20")).number
    assert [call.number for call in game.fight.checks] == [first, *rest, last]


@pytest.mark.parametrize(
    ("dice", "reason", "kept"), [("d20 to spot the shade", "Wits", "Wits"), ("d20", "Spot the shade", None)]
)
def test_a_check_that_names_someone_hidden_is_offered_without_those_words(dice, reason, kept):
    game = skirmish().add(statblock("Shade"), hidden=True)
    game.do(slip(game, CallCheck(dice=dice, reason=reason), GM)["Call it without those words"])
    assert (game.fight.checks[0].dice, game.fight.checks[0].reason) == ("d20", kept)


@pytest.mark.parametrize(
    ("secret", "user", "why"), [(True, ANN, "^Your sheet"), (True, GM, "^For"), (False, ANN, "^For")]
)
def test_dice_that_no_longer_suit_a_sheet_are_not_quoted_if_they_are_a_secret(secret, user, why):
    game = skirmish()
    number = game.do(CallCheck(dice="d20", secret=secret)).number
    call = game.fight.checks[0].but(dice="d20+Luck")
    game.encounter = game.encounter.but(fight=game.fight.but(checks=(call,)))
    game.refuses(RollCheck(number=number), user, why)


@pytest.mark.parametrize(("user", "hidden", "told_as"), [(ANN, False, ["Aria"]), (ANN, True, [None]), (GM, False, [])])
def test_the_channel_learns_that_a_player_rolled_in_secret_and_no_hidden_name(user, hidden, told_as):
    game = skirmish()
    entry = game.do(RollInSecret(typed="d20", dice=parse("d20"), roller=game["Aria"].but(hidden=hidden)), user)
    assert [event.name for event in game.events(RolledInSecret)] == told_as
    assert (game.event(SecretResult).confidant, entry.pings) == (user, (GM,) if user == ANN else ())


@pytest.mark.parametrize(("secret", "reason"), [(False, "the trap"), (True, None)])
def test_the_comment_on_its_dice_is_its_reason_unless_they_are_secret(secret, reason):
    game = skirmish()
    game.do(CallCheck(dice="d20 # the trap", secret=secret))
    assert game.fight.checks[-1].reason == reason


@pytest.mark.parametrize(("user", "doer"), [(ANN, "Aria"), (GM, None)])
def test_an_undone_roll_is_named_for_its_roller_if_there_was_only_one(user, doer):
    game = skirmish()
    game.do(RollCheck(number=game.do(CallCheck(dice="d20")).number), user)
    game.do(Rewind())
    assert game.event(Rewound).doer == doer
