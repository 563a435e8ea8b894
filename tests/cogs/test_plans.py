import json

import pytest

from db.plans import Plans
from rules import limits
from rules.campaign import plans
from rules.refusal import Refusal

TRAPDOOR = """
    gm: /plan add plan:Trapdoor system:quint foe:Town Guard count:2 together:true
    gm: /plan add plan:trapdoor foe:Troll name:Lurker hidden:true initiative:-5 fixed:true
"""
PARTY = """
    gm: /encounter new system:quint
    ann: /character statblock name:Aria hit:95 dp:900 dm:99
    ann: /join initiative:30
    gm: /gm damage target:Aria amount:22
"""


async def names(server):
    return [fighter.name for fighter in (await server.encounter()).fight.fighters]


async def test_a_plan_is_private_reusable_and_its_owners_in_every_server(server):
    assert (await server.play(TRAPDOOR)).private
    assert await server.suggest("ann", "plan show", "plan") == []
    await server.refuses("ann", "/encounter new plan:Trapdoor", "no plan of yours")
    for place in ("one", "two"):
        server.go_to(place)
        opened = await server.say("gm", "/encounter new plan:trap")
        assert opened.result.response.ephemeral and "Town Guard 2" in opened.public
        assert not any(secret in opened.public for secret in ("Trapdoor", "Lurker", "Troll"))
        assert sorted(await names(server)) == ["Lurker", "Town Guard 1", "Town Guard 2"]
    assert "Trapdoor" not in (await server.say("ann", "/encounter log")).file.decode()


async def test_a_plan_needs_no_channel(server):
    user = server.env.create_user("cy")
    made = await user.slash("plan add", plan="Lair", system="quad", foe="Goblin")
    assert "Goblin" in made.response.embeds[0].description


async def test_bad_input_changes_no_plan(server):
    await server.play(TRAPDOOR)
    before = (await server.say("gm", "/plan export plan:Trapdoor")).file
    server.files["junk.json"] = before.replace(b'"Trapdoor"', b"[1]")
    for line, saying in (
        ("/plan add plan:Other foe:Troll", "say its game"),
        ("/plan add plan:Trapdoor system:quad foe:Goblin", "a plan for quint"),
        ("/plan add plan:Trapdoor foe:Goblin", "no stock foe"),
        ("/plan add plan:Trapdoor foe:Troll count:98", "at most 100"),
        ("/plan remove plan:Trapdoor target:Nobody", "no fighter"),
        ("/plan import file:junk.json", "At plan"),
        ("/plan forecast plan:Trapdoor", "nobody standing"),
        ("/encounter new system:quad plan:Trapdoor", "Leave out system"),
        ("/encounter new", "Say which game"),
    ):
        await server.refuses("gm", line, saying)
    assert (await server.say("gm", "/plan export plan:Trapdoor")).file == before
    assert await server.suggest("gm", "plan show", "plan") == ["Trapdoor"]


async def test_a_wave_takes_free_names_and_its_own_roll_and_is_one_step_to_undo(server):
    await server.play(
        TRAPDOOR + PARTY + "gm: /plan play plan:Trapdoor\ngm: /encounter begin\ngm: /plan show plan:Trapdoor"
    )
    wave = await server.tap("gm", "Play it as a wave")
    assert "Town Guard 4" in wave.public and "Lurker" not in wave.public
    assert "already come" in await server.tap("gm", "Play it as a wave")
    await server.say("gm", "/undo")
    assert "Town Guard 4" in (await server.tap("gm", "Play it as a wave")).public
    guards = [await server.fighter(f"Town Guard {n}") for n in (1, 2, 3, 4)]
    assert guards[0].pack == guards[1].pack != guards[2].pack == guards[3].pack
    assert guards[2].initiative == guards[3].initiative
    await server.say("gm", "/undo")
    assert len(await names(server)) == 4


async def test_saving_a_fight_keeps_its_npcs_whole_with_its_map_and_settings(server):
    await server.play(PARTY + "gm: /encounter settings trust:full\ngm: /map new width:8 height:8")
    await server.play("gm: /gm add foe:Troll square:D4\ngm: /encounter begin\ngm: /gm damage target:Troll amount:9")
    await server.refuses("ann", "/plan save plan:Mine", "GM")
    await server.play("gm: /plan save plan:Lair\ngm: /encounter end")
    await server.say("gm", "/plan show plan:Lair")
    await server.tap("gm", "Open it here")
    troll, aria, encounter = await server.fighter("Troll"), await server.fighter("Aria"), await server.encounter()
    assert (troll.life, troll.square, troll.initiative, aria.life) == (70, "D4", None, 878)
    assert aria.square and encounter.table.settings.trust == "full"


async def test_a_plan_that_is_deleted_or_replaced_comes_back_as_a_file(server):
    await server.play(TRAPDOOR)
    original = (await server.say("gm", "/plan export plan:Trapdoor")).file
    assert "Lurker" not in await server.say("gm", "/plan remove plan:Trapdoor target:Lurker")
    server.files["plan.json"] = original
    replaced = await server.say("gm", "/plan import file:plan.json")
    assert len(json.loads(replaced.file)["combatants"]) == 2
    assert (await server.say("gm", "/plan delete plan:Trapdoor")).file == original
    assert "no plans" in await server.say("gm", "/plan show")
    assert "Trapdoor" not in (await server.say("gm", "/encounter import file:plan.json")).public


async def test_the_forecast_is_against_the_party_as_it_stands_with_one_foe_more_and_fewer(server, quick_workers):
    await server.play(TRAPDOOR + PARTY)
    shown = await server.say("gm", "/plan forecast plan:Trapdoor")
    assert shown.private and shown.file.startswith(b"\x89PNG")
    for words in (
        "Trapdoor is trivial",
        "One Town Guard more: trivial",
        "One Town Guard fewer: trivial",
        "Aria 878/900",
    ):
        assert words in shown
    assert await names(server) == ["Aria"]


async def test_a_user_has_up_to_100_plans(server):
    kept, gm = Plans(server.stage.database), server.stage.person("gm").id
    for number in range(limits.PLANS):
        await kept.save(gm, f"Plan {number}", lambda _, number=number: plans.begun(f"Plan {number}", "quad"))
    with pytest.raises(Refusal, match="at most 100"):
        await kept.save(gm, "More", lambda _: plans.begun("More", "quad"))
    assert "Goblin" in await server.say("gm", "/plan add plan:Plan 7 foe:Goblin")
    listed = await server.say("gm", "/plan show")
    assert "a plan for Quad" in await server.pick("gm", "Plan 10", listed.card)


async def test_a_plan_is_never_lost_with_the_answer_that_held_its_file(server):
    await server.play(TRAPDOOR)
    plans, gm = server.stage.bot.desk.plans, server.people["gm"].id
    kept = await plans.get(gm, "Trapdoor")
    await server.play(PARTY)
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    assert "leaves out 1 fighter that" in await server.say("gm", "/plan import file:fight.json plan:Empty")
    assert "Forecast it" not in (await server.say("gm", "/plan show plan:Empty")).labels
    for line in ("/plan delete plan:Trapdoor", "/plan import file:fight.json plan:Trapdoor"):
        server.fail("PATCH", "/webhooks/*", 404, 10015, times=1)
        await server.stage.type("gm", line)
        assert await plans.get(gm, "Trapdoor") == kept
