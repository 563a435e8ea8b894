"""A button or a form can outlast what it was for, and then says so and changes nothing."""


async def test_a_button_says_what_has_gone(server):
    await server.play("""
        ann: /character any name:Aria life:9
        gm: /character any name:Orc life:9
        gm: /encounter new system:any
        gm: /plan add plan:Raiders foe:Orc system:any
    """)
    await server.play("ann: tap Join\nann: /character delete name:Aria")
    await server.refuses("ann", "tap Play Aria", "That sheet is gone")
    menu = await server.tap("gm", "Add foes")
    await server.play("gm: /gm add foe:Orc\ngm: /character delete name:Orc")
    assert "That foe is gone" in await server.pick("gm", "Orc", menu.card)
    await server.play("gm: /check dice:d6 who:Orc secret:true\ngm: /undo")
    await server.refuses("gm", "tap See the results", "has been undone")
    await server.refuses("gm", "tap Those who failed", "has been undone")
    await server.play("ann: /join character:Aria life:9\ngm: /encounter begin")
    await server.refuses("gm", "tap Ambush", "begun")
    await server.say("gm", "/encounter end")
    for who, line in (("gm", "tap Add foes"), ("gm", "/encounter forecast"), ("bea", "tap Join")):
        await server.refuses(who, line, "ended")
