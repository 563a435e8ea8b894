"""Which commands, options and choices /help shows for a game."""

import pytest

from rules.games.registry import SYSTEMS
from rules.insight.scope import meaning, only, uses_choice, uses_command


def games(test):
    return " ".join(name for name in ("quad", "quint", "any") if test(SYSTEMS[name]))


@pytest.mark.parametrize(
    ("command", "used_by"),
    [("attack", "quad quint any"), ("character statblock", "quint"), ("gm injuries", "quint"), ("character class", "")],
)
def test_a_command_is_for_the_games_that_have_what_it_needs(command, used_by):
    assert games(lambda game: uses_command(game, command)) == used_by


@pytest.mark.parametrize(
    ("command", "option", "choice", "used_by"),
    [
        ("gear", "action", "wield", "quad quint any"),
        ("gear", "action", "mount", "quad"),
        ("encounter new", "pace", "post", "quad quint any"),
        ("encounter new", "system", "quad", ""),
        ("character form", "kind", "statblock", ""),
    ],
)
def test_a_choice_that_names_a_game_or_anothers_action_is_left_out(command, option, choice, used_by):
    assert games(lambda game: uses_choice(game, command, option, choice)) == used_by


@pytest.mark.parametrize(
    ("game", "command", "option", "meant"),
    [
        ("quad", "attack", "target", "as written"),
        ("quad", "gm add", "position", "Feet along the line."),
        ("quint", "gm add", "position", None),
        ("any", "attack", "damage", "Damage dice, for this attack alone."),
        ("quad", "attack", "damage", None),
    ],
)
def test_an_option_is_described_in_the_games_own_words_or_not_at_all(game, command, option, meant):
    described = only("position", "feet along the line.")
    assert meaning(SYSTEMS[game], command, option, described) == (described if meant == "as written" else meant)
