"""Run in a process of its own, since a game is registered for good, and before the cogs are imported."""

import asyncio

from rules.games.registry import register
from tests.toy.snowballs import Snowballs


async def fight():
    from tests.support.server import open_server

    async with open_server() as server:
        await server.play("""
            gm: /encounter new system:snow pace:post
            ann: /character snow name:Pip warmth:3 dodge:15
            ann: /join initiative:9
            gm: /gm add foe:Snowman initiative:1
        """)
        assert "Volley 1 · Pip is up (3/3 warmth)" in await server.tap("gm", "Begin")
        assert "against Dodge 11" in await server.tap("ann", "Attack Snowman")
        await server.say("gm", "/undo")
        assert "Pip pelts Snowman" in await server.say("ann", "/attack target:Snowman modifier:20")
        await server.restart()
        assert "Time ran out" in await server.wait(86_430)
        assert "Pip pelts Snowman" in await server.say("gm", "/recap")
        server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
        server.go_to("elsewhere")
        await server.say("gm", "/encounter import file:fight.json")
        assert (await server.fighter("Snowman")).life == 3
        await server.say("gm", "/gm damage target:Pip, Snowman amount:9 damage_type:fire")
        assert [fighter["status"] for fighter in (await server.export())["combatants"]] == ["down", "dead"]
        await what_every_game_gets(server)
    print("played")


async def what_every_game_gets(server):
    """The party, spells, secrets, a map, orders and the autopilot."""
    await server.play("""
        gm: /encounter end
        gm: /rest
        ann: /character spell character:Pip spell:Flurry damage:1 damage_type:ice
        gm: /encounter new system:snow carry:True
        gm: /encounter settings autopilot:True
        gm: /map new width:6 height:6
        gm: /gm add foe:Snowman initiative:99
        gm: /gm add foe:Snowman name:Lurker side:party hidden:True initiative:-99
        ann: /orders next action:cast spell:Flurry target:Snowman
    """)
    assert "Lurker" not in await server.say("ann", "/encounter status")
    await server.say("gm", "/encounter begin")
    told = await server.say("gm", "/recap")
    assert "Autopilot" in told and "Pip casts Flurry on Snowman" in told
    assert (await server.fighter("Pip")).square


if __name__ == "__main__":
    register(Snowballs())
    asyncio.run(fight())
