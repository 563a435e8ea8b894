import re

from cogs.ui.options import commands_of
from rules.embeds.help import PATHS
from tests.support.game import seeded


async def test_a_roll_shows_each_die_with_no_fight(server):
    rolled = await server.say("ann", "/roll dice:3D6 + 2 reason:a test of luck")
    dice = seeded()
    faces = [dice.roll(6) for _ in range(3)]
    assert f"🎲 {sum(faces) + 2}" in rolled.public and ", ".join(map(str, faces)) in rolled and "test of luck" in rolled
    assert (await server.say("ann", "/roll dice:d% private:true")).private


async def test_odds_are_for_players_only_where_the_foes_numbers_are_shown(server):
    await server.skirmish()
    await server.refuses("ann", "/odds target:Orc", "foe_life:numbers")
    gms = await server.say("gm", "/odds target:Orc")
    await server.say("gm", "/encounter settings foe_life:numbers")
    assert "Hit 49.0%" in gms  # 60% × 80% undefended, and the 100 that favours a player
    assert gms.private and (await server.say("ann", "/odds target:Orc")).text == gms.text


async def test_rules_says_whose_rule_it_is(server):
    assert "rinted" in await server.say("ann", "/rules topic:Troll")
    assert "ruling" in await server.say("ann", "/rules topic:Holding")
    assert "Quad" in await server.say("ann", "/rules")
    await server.refuses("ann", "/rules topic:xyzzy", "nothing on")
    for topic in await server.suggest("ann", "rules", "topic", "surprise"):
        assert topic.rpartition(" (")[0] in await server.say("ann", f"/rules topic:{topic}")


async def test_help_explains_every_command_and_names_only_real_ones(server):
    commands = commands_of(server.stage.bot)
    for name, command in commands.items():
        shown = await server.say("ann", f"/help topic:/{name}")
        assert shown.private and all(option.description in shown for option in command.parameters)
    for name, (title, text) in PATHS.items():
        assert title in await server.say("ann", f"/help topic:{name}")
        assert {name.strip() for name in re.findall(r"`/((?:[a-z]+\b(?!:) ?)+)", text)} <= commands.keys()


async def test_help_takes_free_text(server):
    assert "To play by post" in await server.say("ann", "/help topic:post")
    assert "/gm damage" in await server.say("ann", "/help topic:gm")
    await server.refuses("ann", "/help topic:xyzzy", "player, gm, ")


async def test_help_knows_the_cards_words_and_rules_knows_the_commands(server):
    words = {"bloodied": "half or less", "DP": "damage points", "HA": "unfamiliar", "quint": "word for a round"}
    words |= {"death": "dead", "movement": "/move", "throwing": "Thrown", "retrieve": "/gear", "flee": "/leave"}
    for word, answer in (words | {"edit": "/character form"}).items():
        assert answer in await server.say("ann", f"/help topic:{word}"), word
    assert "/character export" in await server.say("ann", "/rules topic:spreadsheet")


async def test_a_bare_rules_lists_the_topics_of_the_game_in_play_and_the_rest_on_a_tap(server):
    await server.say("gm", "/encounter new system:quint")
    first = await server.say("ann", "/rules")
    assert first.text.index("Grievous Injury") < first.text.index("Holding") and "Thrown weapons" not in first
    assert "Thrown weapons" in await server.tap("ann", "Other games")
