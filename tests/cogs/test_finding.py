"""Help is two taps deep, and a channel hears only its own game's words."""

import re
from itertools import combinations

import pytest

from bot.demo.stage import controls_of
from cogs.ui.options import commands_of
from rules.embeds.help import help_page
from rules.games.registry import SYSTEMS
from rules.insight import scope
from rules.insight.lookup import BOTH_GAMES
from tests.support.limits import assert_fits

WORDS = {
    "quad": r"Quad|LP|CRM|CRV|horses?|(?:dis)?mount|[Rr]etrieve",
    "quint": r"[Qq]uint|[Ss]tances?|DP|DX|DB|Grievous|Defend Only|Attack Only|P/S/C|crushing",
    "any": r"dead_at|initiative_dice|initiative_bonus",
    "5e": r"5[eE]|AC|HP|hit points|slots?|cantrips?|[Dd]eath saves?|foe_hp",
}
CHOOSING_A_GAME = re.compile(r"The game: .*")


def foreign_words(game, text):
    others = "|".join(words for other, words in WORDS.items() if other != game)
    return re.findall(rf"\b(?:{others})\b", CHOOSING_A_GAME.sub("", text))


def ways_from(card):
    controls = [control for row in card.controls for control in row]
    return [value for c in controls for value in ([option[1] for option in c.options] or [c.argument])]


def read(card):
    menus = [f"{label} {about}" for row in card.controls for control in row for label, _, about in control.options]
    return "\n".join([card.embed.title, card.embed.description, *menus])


@pytest.mark.parametrize("game", [None, *WORDS])
async def test_every_command_of_the_game_is_two_taps_away_and_no_page_has_anothers_words(server, game):
    commands = commands_of(server.stage.bot)
    front = help_page(None, commands, game)
    pages = [help_page(topic, commands, game) for topic in ways_from(front) if topic != "permissions"]
    reached = {topic[1:] for page in pages for topic in ways_from(page) if topic.startswith("/")}
    assert reached == {name for name in commands if not game or scope.uses_command(SYSTEMS[game], name)}
    for page in (front, *pages, *(help_page(f"/{name}", commands, game) for name in reached)):
        assert_fits(page.embed)
        assert not (game and foreign_words(game, read(page))), page.embed.title
        named = {name.strip() for name in re.findall(r"`/((?:[a-z]+\b(?!:) ?)+)", page.embed.description)}
        assert named <= reached


async def test_help_is_walked_by_taps_in_one_private_message_even_after_a_restart(server):
    await server.say("gm", "/encounter new system:quint")
    front = await server.say("ann", "/help")
    await server.restart()
    player = await server.tap("ann", "I play", front.card)
    assert "To play" in player and "/stance" in player and "/save" not in player
    [message] = [m for m in server.stage.history("ann") if m.flags.ephemeral]
    assert "Defense doubled" in await server.pick("ann", "/stance", message)
    assert "quintain doctor" in await server.tap("ann", "I host")
    assert "Post by myself" in await server.tap("ann", "Check permissions")
    [message] = [m for m in server.stage.history("ann") if m.flags.ephemeral]
    assert len(list(controls_of(message))) == 4
    assert "/plan forecast" in await server.pick("ann", "To prepare a fight", message)


@pytest.mark.parametrize(
    ("command", "option", "games"),
    [
        ("attack", "advantage", "any 5e"),
        ("attack", "distance", "quad 5e"),
        ("attack", "modifier", "quad quint any 5e"),
        ("cast", "level", "5e"),
        ("character weapon", "rank", "quint"),
        ("encounter settings", "move", "quad"),
        ("gm add", "life", "quad quint any 5e"),
        ("join", "life", "any"),
        ("gm heal", "temporary", "5e"),
        ("gm set", "life", "quad quint any 5e"),
        ("join", "position", "quad"),
        ("orders next", "stance", "quint"),
        ("rest", "kind", "5e"),
    ],
)
async def test_a_command_shows_an_option_just_in_the_games_that_use_it(server, command, option, games):
    pages = {game: help_page(f"/{command}", commands_of(server.stage.bot), game) for game in WORDS}
    assert [game for game, page in pages.items() if f"`{option}`" in page.embed.description] == games.split()


async def test_another_games_command_or_rule_is_given_to_whoever_names_it(server):
    await server.say("gm", "/encounter new system:quad")
    assert "plays Quad, which has no use for it" in await server.say("ann", "/help topic:stance")
    assert "The quint game" in await server.say("ann", "/rules topic:Sereg Warrior")
    assert "The quint game" not in await server.say("ann", "/rules topic:surprise")
    assert "round 0" in await server.say("ann", "/rules topic:Surprise rounds (The quint game)")
    assert "later in the order" in await server.say("ann", "/rules topic:Holding (Both games)")


REFUSED = (
    "/stance mode:defend",
    "/save ability:dex",
    "/gear action:mount",
    "/gm injuries",
    "/move",
    "/orders next action:attack stance:attack",
    "/gm heal target:foes amount:3 temporary:True",
    "/gm damage target:foes amount:3 damage_type:?",
    "/rest kind:short",
)


@pytest.mark.parametrize("game", WORDS)
async def test_suggestions_refusals_and_settings_have_no_other_games_words(server, game):
    await server.say("gm", f"/encounter new system:{game}")
    await server.say("gm", f"/gm add foe:{SYSTEMS[game].foes[0].name}")
    heard = [(await server.say("gm", line)).text for line in (*REFUSED, "/encounter settings", "/rules")]
    for typed in ("st", "s", "quint", "5e", "mount", "slot", "dp"):
        heard += await server.suggest("gm", "rules", "topic", typed)
        heard += await server.suggest("gm", "help", "topic", typed)
    heard += await server.suggest("gm", "gm damage", "damage_type")
    assert not foreign_words(game, "\n".join(heard))
    assert ("how far a move goes" in "".join(heard)) == (game == "quad")
    foes = await server.suggest("gm", "plan add", "foe", plan="New")
    assert foes and set(foes) <= {foe.name for foe in SYSTEMS[game].foes}


async def test_a_sheets_damage_types_are_its_own_games_in_any_channel(server):
    await server.say("gm", "/encounter new system:quint")
    assert "fire" in await server.suggest("ann", "character 5e", "damage_type")


def test_the_shared_rulebook_has_no_games_words():
    assert not foreign_words(None, "\n".join(f"{topic.title} {topic.text}" for topic in BOTH_GAMES.topics))


@pytest.mark.parametrize(
    "family",
    [
        ("join", "gm add", "plan add"),
        ("cast", "character spell", "gm effect"),
        ("roll", "check", "chance"),
        ("attack", "save"),
        ("orders next", "orders standing"),
        ("party remove", "party bring", "rest"),
    ],
)
async def test_commands_that_overlap_give_their_options_in_one_order(server, family):
    commands = commands_of(server.stage.bot)
    options = {name: [option.name for option in commands[name].parameters] for name in family}
    if "gm effect" in options:
        options["gm effect"] = [f"turn_{o}" if o in ("damage", "heal") else o for o in options["gm effect"]]
    for one, other in combinations(options.values(), 2):
        assert [option for option in one if option in other] == [option for option in other if option in one]


async def test_options_stand_in_the_order_that_was_released_or_documented(server):
    commands = commands_of(server.stage.bot)
    starts = {"gm add": "foe count name side hidden", "stance": "mode by keep", "save": "ability dc by rolled"}
    for name, start in starts.items():
        assert " ".join(option.name for option in commands[name].parameters).startswith(start)
