"""Two fights that differ only in a hidden fighter must look the same to a player, through every command."""

import re

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cogs.ui.options import commands_of
from tests.support.server import open_server

# The second is named as a visible foe is, and is a guess that the player makes below.
NAMES = ("Shade", "Orc", "Orc 2", "Aria", "Zzyzx")
GUESSES = ("Shade", "Orc 2", "Z", "lurkers")
hidden_fighters = st.fixed_dictionaries(
    {
        "name": st.sampled_from(NAMES),
        "side": st.sampled_from(("foes", "lurkers")),
        "hit": st.integers(1, 200),
        "dp": st.integers(5, 999),
        "defense": st.integers(0, 99),
        "initiative": st.integers(-9, 4),
    }
)
AMBUSH = """
    gm: /character statblock name:Lurker hit:{hit} dp:{dp} defense:{defense}
    gm: /gm add foe:Lurker name:{name} side:{side} hidden:true initiative:{initiative}
    gm: /encounter settings foe_life:numbers
    gm: /gm add foe:Orc initiative:9
"""
NAMING = (
    "/attack target:{}",
    "/attack target:Wolf by:{}",
    "/cast spell:Zap target:{} damage:1",
    "/odds target:{}",
    "/hold after:{}",
    "/move toward:{}",
    "/gear action:wield by:{}",
    "/stance mode:defend by:{}",
    "/act what:x by:{}",
    "/pass by:{}",
    "/leave by:{}",
    "/orders next action:attack target:Wolf fallback:{}",
    "/orders standing action:attack target:{}",
    "/orders show by:{}",
    "/orders clear by:{}",
    "/gm damage target:{} amount:1",
    "/gm heal target:{} amount:1",
    "/gm effect target:{} name:x",
    "/gm cure target:{} name:x",
    "/gm set target:{} life:1",
    "/gm remove target:{}",
    "/gm skip target:{}",
    "/gm add foe:{}",
    "/encounter begin surprise:{}",
    "/character show name:{}",
    "/rules topic:{}",
    "/join character:Warden side:{} initiative:6",
)


async def everything_a_player_gets(hidden):
    async with open_server() as server:
        await server.skirmish()
        await server.play(AMBUSH.format(**hidden))
        got = []
        for name, command in commands_of(server.stage.bot).items():
            for option in command.parameters:
                if option.autocomplete:
                    got.append(await server.suggest("ann", name, option.display_name))
        lines = [line.format(guess) for line in NAMING for guess in GUESSES]
        lines += [
            f"/{name}"
            for name, command in commands_of(server.stage.bot).items()
            if not any(option.required for option in command.parameters)
        ]
        for line in lines:
            shown = await server.say("ann", line)
            got += [line, shown.text, *(data.decode() for data in shown.files.values())]
        for _ in range(12):  # through the hidden fighter's own turn
            await server.say("gm", "/gm skip")
        for line in ("/recap", "/encounter log", "/myturns", "/encounter status"):
            got += [data.decode() for data in (await server.say("ann", line)).files.values()]
        await server.say("gm", "/encounter end")
        got += [(m.content, [embed.to_dict() for embed in m.embeds]) for m in server.stage.history("ann")]
        return [re.sub(r"\d{10,}|\d{4}-\d\d-\d\d[ T][\d:]+", "#", str(item)) for item in got]


@settings(max_examples=3, phases=[Phase.generate])  # an example takes seconds, too long for shrinking
@given(first=hidden_fighters, second=hidden_fighters)
async def test_a_hidden_fighter_changes_nothing_that_a_player_gets(first, second):
    second = second | {"name": NAMES[NAMES.index(first["name"]) - 2]} if second["name"] == first["name"] else second
    assert await everything_a_player_gets(first) == await everything_a_player_gets(second)


async def test_a_hidden_fighters_turn_is_the_gms_and_its_attack_reveals_it(server):
    await server.skirmish()
    added = await server.say("gm", "/gm add foe:Troll name:Shade hidden:true initiative:25")
    assert added.private and "Shade" in added
    called = await server.say("ann", "/pass")
    assert "the GM is up" in called and called.pings == ["gm"] and "Shade" not in called
    assert "Shade" not in await server.tap("ann", "Open the GM's controls")
    assert "Shade" in await server.tap("gm", "Open the GM's controls")
    assert "Shade" not in server.trackers()[0].embeds[0].description
    assert "Shade" in (await server.tap("gm", "Attack Aria")).public


async def test_a_foes_life_is_a_word_to_players(server):
    await server.skirmish()
    hurt = await server.say("gm", "/gm damage target:Orc amount:13")
    for shown in (hurt.public, (await server.say("ann", "/encounter status")).text):
        assert "hurt" in shown and "47" not in shown
    assert "47/60" in await server.say("gm", "/encounter status")


async def test_an_order_is_private_and_its_card_leaves_out_the_fallback(server):
    await server.skirmish()
    given = await server.say("bea", "/orders next action:attack target:Orc fallback:Wolf say:For the hold!")
    assert given.private and "Borin" not in await server.say("ann", "/orders show")
    assert "For the hold" not in str(await server.export())
    played = await server.say("ann", "/pass")
    assert "For the hold!" in played.public and "else" not in str(played.messages[0]["embeds"])
