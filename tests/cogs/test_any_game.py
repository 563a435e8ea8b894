"""The game with no rulebook, through the real bot, beside each thing that every game must work with."""

from tests.support.forms import send_form

OPENING = """
    gm: /encounter new system:any
    ann: /join character:Zed life:20 defense:1 attack:d1+14 damage:4 initiative:15
    gm: /gm add foe:Goblin life:17 defense:15 attack:d1 damage:3 initiative:5
    gm: /encounter begin
"""


async def life(server, name):
    return (await server.fighter(name)).life


async def test_four_commands_lead_to_a_first_attack_and_no_foes_numbers_are_public(server):
    await server.play(OPENING)
    assert "Zed hits Goblin for 4" in (await server.tap("ann", "Attack Goblin")).public
    assert (await server.say("gm", "/gm add foe:Imp life:77")).result.response.ephemeral


async def test_the_join_button_makes_a_fighter_by_a_form(server):
    await server.play("gm: /encounter new system:any\nann: tap Join")
    opened = await server.tap("ann", "Make my own")
    joined = await send_form(server, "ann", opened, name="Zed", life="20", weapon="Axe, d20+5, d8+3")
    assert "Zed joins the party" in joined.public
    assert "Axe" in await server.say("ann", "/character show name:Zed")


async def test_the_gm_is_called_to_rule_and_the_buttons_outlive_a_restart(server):
    await server.play(OPENING + "gm: /gm add foe:Door life:9\ngm: /gm effect target:Zed name:Quick")
    await server.say("gm", "/gm set target:Goblin player:bea")
    struck = await server.say("ann", "/attack target:Door")
    assert "gm" in struck.pings and {"Apply 4", "Half: 2", "Miss"} <= set(struck.labels)
    await server.restart()
    await server.tap("gm", "Half")
    assert await life(server, "Door") == 7
    await server.refuses("gm", "tap Apply", "settled")


async def test_settings_show_and_travel_with_an_export(server):
    await server.play(OPENING + "gm: /encounter settings dead_at:-5 critical:true initiative_dice:2d6")
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.files["bad.json"] = server.files["fight.json"].replace(b'"2d6"', b'"2d"')
    server.go_to("elsewhere")
    await server.refuses("gm", "/encounter import file:bad.json", "Initiative dice")
    await server.say("gm", "/encounter import file:fight.json")
    shown = await server.say("gm", "/encounter settings")
    assert all(setting in shown for setting in ("initiative_dice 2d6", "dead_at -5", "critical on"))


async def test_saved_spells_are_cast_by_a_tap_by_the_autopilot_and_in_the_odds(server):
    await server.play("""
        ann: /character any name:Zed life:20 defense:30 armour:2 attack:d20 damage:1 initiative_bonus:3
        ann: /character spell character:Zed spell:Ember damage:2+initiative_bonus uses:2
        gm: /character any name:Hag life:40 defense:15 attack:d20 damage:1
        gm: /character spell character:Hag spell:Blight damage:9 damage_type:rot uses:1
        gm: /encounter new system:any
        gm: /encounter settings autopilot:true foe_life:numbers
        ann: /join initiative:9
        gm: /gm add foe:Hag initiative:1
        gm: /encounter begin
    """)
    odds = await server.say("ann", "/odds target:Hag")
    assert "Hit 30.0%" in odds and "Ember" in odds
    assert "Hag casts Blight" in await server.say("ann", "/cast spell:Ember target:Hag")
    await server.tap("ann", "Cast Ember")
    assert (await life(server, "Zed"), await life(server, "Hag")) == (13, 30)


async def test_orders_are_played_unless_they_would_need_the_gm(server):
    await server.play(OPENING + "ann: tap Pass\nann: /orders next action:attack target:Goblin\ngm: tap Pass")
    assert await life(server, "Goblin") == 13
    await server.play("gm: /gm add foe:Door life:9 initiative:99\nann: /orders next action:attack target:Door")
    assert "needs the GM's ruling" in await server.play("gm: tap Pass\ngm: tap Pass")


async def test_a_fighter_made_on_the_spot_stays_in_the_party_and_meets_a_plan(server, quick_workers):
    await server.play(OPENING)
    await server.play("""
        gm: /gm damage target:Zed amount:7
        gm: /encounter settings critical:on
        gm: /encounter end
        gm: /rest amount:2
        gm: /plan add plan:Crypt system:any foe:Ghoul life:9 defense:12 attack:d20+3 damage:d6 count:2
    """)
    assert "Chance to fall" in await server.say("gm", "/plan forecast plan:Crypt")
    await server.say("gm", "/encounter new plan:Crypt carry:true")
    assert (await life(server, "Zed"), await life(server, "Ghoul 2")) == (15, 9)
    assert "critical on" in await server.say("gm", "/encounter settings")
