from cogs.ui.options import commands_of, completed
from tests.support.limits import command_faults

NAMES = {"target", "by", "fallback", "after", "toward", "away_from", "foe", "character", "side", "surprise", "topic"}


async def test_every_command_fits_discords_limits(server):
    tree = server.stage.bot.tree
    assert not [fault for command in tree.get_commands() for fault in command_faults(command.to_dict(tree))]


async def test_commands_are_offered_only_where_the_bot_is_in_the_server(server):
    tree = server.stage.bot.tree
    assert all(command.to_dict(tree)["integration_types"] == [0] for command in tree.get_commands())


async def test_every_command_and_option_is_described_in_whole_sentences(server):
    for name, command in commands_of(server.stage.bot).items():
        for described in (command, *command.parameters):
            assert described.description.endswith("."), (name, described.name)  # discord.py cuts a long one with …


async def test_every_name_has_autocomplete(server):
    for name, command in commands_of(server.stage.bot).items():
        for option in command.parameters:
            assert option.autocomplete or option.name not in NAMES or option.type.name != "string", (name, option.name)


async def test_suggestions_suit_whoever_is_typing(server):
    assert await server.suggest("ann", "attack", "target") == []
    await server.skirmish()
    assert (await server.suggest("ann", "attack", "target"))[:2] == ["Orc", "Wolf"]
    assert await server.suggest("ann", "attack", "target", "WO") == ["Wolf"]
    assert await server.suggest("bea", "attack", "by") == ["Borin"]
    assert await server.suggest("gm", "gm damage", "target", "Orc, w") == ["Orc, Wolf"]
    assert (await server.suggest("gm", "gm add", "foe", "t"))[:2] == ["Town Guard", "Troll"]
    await server.say("gm", "/gm effect target:Orc name:Bleeding")
    assert await server.suggest("gm", "gm cure", "name", target="Orc") == ["Bleeding"]
    assert await server.suggest("gm", "gm cure", "name", target="Wolf") == []


async def test_a_new_name_is_offered_before_an_old_one_that_resembles_it(server):
    await server.say("ann", "/character quad name:Wrenna")
    assert await server.suggest("ann", "character quad", "name", "Wren") == ["Wren", "Wrenna"]


def test_only_a_list_has_its_last_name_completed():
    assert [completed(typed, ["Orc", "Wolf"]) for typed in ("", "Orc, w", "zzz")] == [
        ["Orc", "Wolf"],
        ["Orc, Wolf"],
        [],
    ]


async def test_suggestions_follow_the_state_of_play_and_the_other_options(server):
    await server.skirmish()
    await server.say("gm", "/gm damage target:Orc amount:999")
    await server.play("ann: /pass\nbea: /pass")
    assert (await server.suggest("ann", "attack", "target")) == ["Wolf", "Aria", "Borin", "Orc"]
    assert (await server.suggest("gm", "attack", "by"))[0] == "Wolf"
    assert "Aria" in await server.suggest("gm", "say", "as", edit=True)
    assert await server.suggest("bea", "say", "as", edit=True) == ["Borin"]
    assert await server.suggest("ann", "ready", "when", "the bell rings") == ["the bell rings"]
    assert "Tarrasque" in await server.suggest("gm", "fight", "foes", "tarr", system="5e")
    assert await server.suggest("gm", "fight", "foes", "tarr") == []
    assert await server.suggest("gm", "plan add", "foe", "tarr") == ["Tarrasque"]
    await server.say("gm", "/plan add plan:Lair system:quad foe:Bandit")
    assert await server.suggest("gm", "plan add", "foe", "tarr", plan="Lair") == []
    assert await server.suggest("gm", "plan remove", "target") == []
