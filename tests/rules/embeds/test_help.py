"""Which page /help gives, from a few commands of its own."""

from types import SimpleNamespace

import pytest

from rules.embeds.help import commands_about, help_card, help_page
from rules.refusal import Refusal
from tests.rules.embeds.states import labels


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
