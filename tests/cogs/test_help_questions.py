"""A newcomer's question gets the right command first. The questions are model-written and model-labelled."""

import re
from pathlib import Path

import pytest

from cogs.ui.options import commands_of
from rules.embeds.help import help_page
from rules.embeds.help_answers import ANSWERS, answers_in, answers_to
from rules.refusal import Refusal
from tests.cogs.test_finding import WORDS, foreign_words

QUESTIONS = Path(__file__).with_name("help_questions.txt")
COMMAND = re.compile(r"`/((?:[a-z5]+\b(?!:) ?)+)([^`]*)`")


def misses(commands):
    lines = QUESTIONS.read_text(encoding="utf-8").splitlines()
    asked = [line.split(" | ") for line in lines if not line.startswith("#")]
    return {
        question: first
        for game, question, right in asked
        if (first := first_named(question, commands, game)) not in right.split(", ")
    }


def first_named(question, commands, game):
    try:
        embed = help_page(question, commands, game).embed
    except Refusal:
        return None
    if embed.title.startswith("/"):
        return embed.title[1:]
    named = COMMAND.search(embed.description)
    return named and named[1].strip()


async def test_questions_get_the_right_command_first(server):
    assert misses(commands_of(server.stage.bot)) == {}


async def test_answers_name_real_commands_options_and_buttons(server):
    commands = commands_of(server.stage.bot)
    root = Path(__file__).parents[2]
    files = [path for folder in ("rules", "cogs") for path in (root / folder).rglob("*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files if not path.name.startswith("help"))
    for answer in ANSWERS:
        assert answer.command in commands
        for name, rest in COMMAND.findall(answer.how):
            options = {option.display_name for option in commands[name.strip()].parameters}
            assert set(re.findall(r"([a-z_]+):", rest)) <= options, answer.title
        for label in re.findall(r"\*\*(.+?)\*\*", answer.text):
            assert f'"{label}' in source, label


@pytest.mark.parametrize("game", WORDS)
def test_no_answer_has_another_games_words(game):
    assert not foreign_words(game, "\n".join(f"{answer.title} {answer.how}" for answer in answers_in(game)))


def test_what_only_one_game_has_is_offered_only_there():
    offered = {
        question: [game for game in WORDS if any(word in answer.how for answer in answers_to(question, game))]
        for question, word in {"ride a horse": "mount", "my pdf": "PDF", "rage": "Rage", "dodge": "/stance"}.items()
    }
    assert offered == {"ride a horse": ["quad"], "my pdf": ["5e"], "rage": ["5e"], "dodge": ["quint"]}


async def test_an_answer_has_its_tap_and_this_games_rule_and_a_question_of_rules_has_the_rule(server):
    await server.say("gm", "/encounter new system:quint")
    ready = await server.say("ann", "/help topic:how does Ready work?")
    assert ready.text.index("/ready") < ready.text.index("More") < ready.text.index("Readying spends")
    assert "Hold" in await server.say("ann", "/help topic:hold")
    assert "resists all damage" in await server.say("ann", "/help topic:does")
    for command in ("help", "rules"):
        poison = await server.say("ann", f"/{command} topic:poison")
        assert "/gm effect" in poison and "isadvantage" not in poison
        assert "damage points" in await server.say("ann", f"/{command} topic:what is DP")
        assert "at -10 they are dead" in await server.say("ann", f"/{command} topic:what happens when I die")
    assert "/say edit:True" in await server.say("ann", "/help topic:emptying a post")  # which meets no cue
    for empty in ("???", "how do I", "é" * 500):
        await server.refuses("ann", f"/help topic:{empty}", "no help on")


@pytest.mark.parametrize("game", WORDS)
async def test_the_first_pages_example_finds_foes_in_this_game(server, refusals, game):
    example = re.search("`(/fight .+?)`", help_page(None, commands_of(server.stage.bot), game).embed.description)[1]
    await server.say("gm", f"{example} system:{game}")
    assert not refusals
