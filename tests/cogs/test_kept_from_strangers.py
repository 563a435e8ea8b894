import pytest


@pytest.mark.parametrize(("who", "carried"), [("gm", ["Aria", "Borin", "Spy"]), ("cy", ["Aria", "Borin"])])
async def test_carry_brings_a_hidden_ally_only_for_the_last_fights_gm(server, who, carried):
    await server.skirmish()
    await server.play("gm: /gm add foe:Troll name:Spy side:party hidden:true\ngm: /encounter end")
    opened = await server.say(who, "/encounter new system:quint carry:true")
    assert sorted(fighter["name"] for fighter in (await server.export(who))["combatants"]) == carried
    assert "Spy" not in opened.public and ("Spy" in opened) == (who == "gm")


async def test_a_private_actions_result_is_a_message_of_its_own(server):
    """A follow-up would show as a reply to the command, and so give away that there was one."""
    await server.skirmish()
    played = await server.say("ann", "/orders next action:attack target:Orc fallback:Wolf")
    assert played.result.response.ephemeral and not played.result.followups
    assert "Orc" in played.public and played.pings == ["bea"]
