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
    print("played")


if __name__ == "__main__":
    register(Snowballs())
    asyncio.run(fight())
