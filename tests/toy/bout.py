"""Run in a process of its own, as the snowball fight is."""

import asyncio

from rules.games.registry import register
from tests.toy.fencing import Fencing


async def bout():
    from tests.support.server import open_server

    async with open_server() as server:
        asked = await server.play("""
            gm: /encounter new system:fence pace:post
            ann: /character fence name:Aria poise:20
            ann: /join initiative:1
            gm: /gm add foe:Rival initiative:9
            gm: /encounter begin
            gm: /attack target:Aria rolled:5 4 say:Have at you!
        """)
        assert "Rival is about to touch Aria" in asked.public and "Lunge" in asked.public and "Have at" not in asked
        assert (asked.pings, asked.labels) == (["ann"], ["Parry", "Take it", "More"])
        assert "Your move: Aria" in await server.say("ann", "/myturns")
        assert "Parry" in (await server.say("ann", "/encounter status")).labels
        server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
        assert (await server.export())["turn"] == ["Aria"]
        await server.refuses("bea", "tap Take it", "not yours")
        await server.refuses("gm", "/pass", "Aria's answer")

        await server.restart()
        answered = await server.tap("ann", "Parry", asked.card)
        assert "Have at you!" in answered.public and (await server.fighter("Aria")).life == 18
        assert await server.up() == ["Aria"]
        assert "has been answered" in await server.tap("ann", "Take it", asked.card)
        assert "undid Rival's attack" in await server.say("gm", "/undo")
        assert (await server.fighter("Aria")).life == 20

        await server.say("gm", "/attack target:Aria rolled:6 2")
        await server.wait(86_430)
        assert (await server.fighter("Aria")).life == 19

        server.go_to("elsewhere")
        await server.say("gm", "/encounter import file:fight.json")
        assert await server.up() == ["Rival"]
    print("played")


if __name__ == "__main__":
    register(Fencing())
    asyncio.run(bout())
