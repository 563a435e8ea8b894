"""Coming back, and what an order's answer says."""

import pytest


@pytest.mark.parametrize("attempt", ["/pass", "/attack target:Orc", "tap Pass"])
async def test_any_attempt_to_act_brings_a_player_back(server, attempt):
    await server.skirmish()
    await server.say("bea", "/away")
    assert "waited for again" in (await server.play(f"bea: {attempt}")).public
    await server.say("ann", "/pass")
    assert await server.up() == ["Borin"]


async def test_an_order_played_at_once_says_so(server):
    await server.skirmish()
    assert "played at once" in await server.say("ann", "/orders next action:pass")
    assert "Next turn: pass" in await server.say("ann", "/orders next action:pass")


async def test_the_buttons_after_an_undo_clear_the_order_and_resume(server):
    await server.skirmish()
    await server.play("bea: /orders next action:pass\nann: /pass\ngm: /undo\ngm: tap Clear Borin's order")
    await server.play("ann: /pass\nbea: /pass\ngm: /encounter settings autopilot:true\ngm: /undo")
    assert "Play resumes" in await server.tap("gm", "Resume")
    await server.say("ann", "/pass")
    assert await server.up() == ["Borin"]
