"""A fight with one side standing."""

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Damage, PlayNpcs, Remove
from rules.actions.lifecycle import End
from rules.actions.table import SetAway
from rules.embeds.by_post import turns_pages
from rules.model import events as ev
from tests.support.game import ANN, BEA, GM, Game, duel, skirmish, statblock
from tests.support.readings import card_text, labels


def won():
    game = duel(statblock("Aria"), statblock("Orc", dp=1))
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 5])
    return game


def test_a_won_fight_calls_nobody_up_and_offers_only_its_end():
    game = won()
    assert "Victory for the party" in card_text(game)
    assert "is up" not in card_text(game) and "Quint 2" not in card_text(game)
    assert labels(game) == ["End the fight", "More"]
    assert "Your move" not in turns_pages([game.encounter], ANN)[0].description


def test_the_summary_counts_only_rounds_that_were_fought():
    game = won()
    assert game.do(Cast(spell="Mend", heal="1"), ANN).pings == ()
    game.do(End())
    assert game.event(ev.Ended).rounds == 1


def test_a_fight_goes_on_when_more_foes_come():
    game = won().add(statblock("Ox"), initiative=1)
    assert (game.event(ev.FoughtOn).number, game.log[-1].pings) == (2, (ANN,))
    game.do(Pass(), ANN)
    game.do(End())
    assert game.event(ev.Ended).rounds == 2


def test_the_players_are_told_of_a_victory_but_not_the_one_who_won_it():
    game = skirmish().begin()
    assert game.do(Cast(spell="Fire", target="foes", damage="99"), ANN).pings == (GM, BEA)


def test_a_player_is_told_when_their_fighter_falls():
    game = skirmish().begin()
    assert game.do(Damage(target="Borin", amount="31")).pings == (BEA,)
    assert f"<@{BEA}> Borin is down." in card_text(game)


def test_beginning_with_one_side_says_so_and_typed_commands_work():
    game = Game("quint").add(statblock("Aria"), ANN).begin()
    assert "There is nobody for the party to fight" in card_text(game)
    game.do(Pass(), ANN)
    assert game.event(ev.Passed).who.name == "Aria"


def test_removing_a_side_takes_its_dead_too():
    game = skirmish().begin()
    game.do(Damage(target="Orc", amount="99"))
    game.do(Remove(target="foes"))
    assert game.order == ["Aria", "Borin"]


def test_no_turn_is_played_by_itself_once_the_fight_is_won():
    game = won()
    game.do(SetAway(away=True), ANN, [])
    assert (game.fight.round, game.table.paused) == (2, None)


def test_a_quiet_round_is_announced_only_when_an_enemy_appears_in_it():
    game = won()
    game.do(Damage(target="Aria", amount="1"))
    assert not game.events(ev.FoughtOn)
    assert game.add(statblock("Wolf")).event(ev.FoughtOn).number == 2


def test_a_round_that_was_already_fought_in_is_not_announced_again():
    game = skirmish().begin()
    game.do(Damage(target="foes", amount="99"))
    assert not game.add(statblock("Rat")).events(ev.FoughtOn)


def test_the_autopilot_does_not_pass_what_is_left_of_the_winning_turn():
    game = Game("quint").add(statblock("Orc", attacks=2)).add(statblock("Aria", dp=1), ANN).begin()
    game.do(PlayNpcs(), dice=[10, 90, 8])
    assert game.fight.decided and not game.events(ev.Passed)
