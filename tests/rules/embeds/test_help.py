"""Which page /help gives, from a few commands of its own."""

from types import SimpleNamespace

import pytest

from rules.embeds.help import commands_about, help_card, help_page, ways_on
from rules.refusal import Refusal
from tests.rules.embeds.states import labels, options_of


def command(description, **options):
    parameters = [
        SimpleNamespace(
            name=name,
            display_name=name,
            description=about,
            required=False,
            choices=[SimpleNamespace(name=c) for c in choices],
        )
        for name, (about, *choices) in options.items()
    ]
    return SimpleNamespace(description=description, parameters=parameters)


COMMANDS = {
    "zap": command(
        "Frobnicate a widget.", how=("Either fast or slow.", "fast", "slow"), where=("Which gizmo.", "up", "on")
    ),
    "zip": command("Polish a gizmo."),
    "dice": command("A command that shares a subject's name."),
}


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        (None, "Quintain"),
        ("dice", "To roll dice"),
        ("/dice", "/dice"),
        ("host", "To host the bot"),
        ("campa", "To keep a party"),
        ("ZAP", "/zap"),
        ("/za", "/zap"),
        ("widget", "/zap"),
        ("gizmo", "Help"),
    ],
)
def test_a_topic_is_a_subject_then_a_command_then_words_in_one(topic, title):
    assert help_card(topic, COMMANDS).title == title


def test_a_commands_own_words_count_before_its_options():
    assert commands_about("gizmo", COMMANDS) == ["zip", "zap"]
    with pytest.raises(Refusal, match="no help on"):
        help_page("xyzzy", COMMANDS)


def test_an_options_choices_are_listed_unless_its_description_has_them_all():
    assert help_card("zap", COMMANDS).description.endswith(
        "`how` Either fast or slow.\n`where` Which gizmo. (up or on)"
    )


def test_only_the_page_for_hosts_leads_with_a_check_of_permissions():
    assert [labels(help_page(topic, COMMANDS).controls)[0] for topic in ("host", "gm")] == [
        "Check permissions",
        "I play",
    ]


@pytest.mark.parametrize(
    ("topic", "game", "shown"), [("dice", "quint", True), ("dice", None, False), ("maps", "quint", False)]
)
def test_the_page_on_dice_names_the_values_of_the_game_in_play(topic, game, shown):
    assert ("Your sheet's values" in help_card(topic, COMMANDS, game).description) == shown


def test_the_menu_of_subjects_leaves_out_those_that_have_a_button():
    subjects = options_of(ways_on(None), "Pick a subject")
    assert "To roll dice" in subjects and "To play" not in subjects


@pytest.mark.parametrize(("topic", "listed"), [("player", True), ("maps", False)])
def test_a_games_own_commands_are_listed_for_its_players(topic, listed):
    rows = help_page(topic, {"save": command("Roll a saving throw.")}, "5e").controls
    assert ("See a command's options" in labels(rows)) == listed


@pytest.mark.parametrize(
    ("game", "choices"), [(None, "wield or mount"), ("quad", "wield or mount"), ("quint", "wield")]
)
def test_an_options_choices_are_those_of_the_game_in_play(game, choices):
    commands = {"gear": command("Handle your things.", action=("What to do.", "wield", "mount"))}
    assert help_card("/gear", commands, game).description.endswith(f"What to do. ({choices})")


def test_a_commands_page_says_which_tap_does_the_same():
    assert "or tap **Redo**" in help_card("/redo", {"redo": command("Put it back.")}).description
    assert "tap" not in help_card("/zap", COMMANDS).description


def test_a_question_gets_its_answer_but_the_name_of_a_group_lists_its_commands():
    commands = {name: command("Do it.") for name in ("undo", "oops one", "oops two")}
    assert help_card("misclick", commands).title == "To take back a mistake"
    assert help_card("oops", commands).description.endswith("`/oops one` Do it.\n`/oops two` Do it.")


@pytest.mark.parametrize(("topic", "title"), [("ca", "/scarf"), ("camp", "To keep a party"), ("aign", "/deign")])
def test_a_subject_is_known_by_its_start_and_not_by_two_letters_or_its_end(topic, title):
    assert help_card(topic, {"scarf": command("Wear one."), "deign": command("Aign.")}, "any").title == title


def test_a_word_of_the_rules_gets_its_rule_though_no_command_has_it():
    assert "Grievous" in help_card("grievous", COMMANDS | {"gm injuries": command("Load.")}, "quint").description


def test_a_question_about_a_rule_is_not_padded_with_commands_that_share_its_word():
    commands = {"zap": command("Needs your HA.")}
    assert ["/zap" in help_card(asked, commands, "quint").description for asked in ("HA", "what is HA")] == [
        True,
        False,
    ]
    assert help_card("what is a widget", COMMANDS).title == "/zap"
