"""Steps left out or taken in another order, as people do at the table."""

import pytest

from tests.support.forms import send_form

CASTERS = """
    gm: /encounter new system:quint {options}
    ann: /join character:Mage initiative:15
    bea: /join character:Healer initiative:14
    gm: /gm add foe:Troll initiative:5
    gm: /encounter begin
"""


async def spells_of(server, name):
    return [spell.name for spell in (await server.fighter(name)).sheet.spells]


async def test_a_spell_saved_after_joining_reaches_the_fight(server):
    await server.skirmish()
    saved = await server.say("ann", "/character spell character:Aria spell:Ember damage:3")
    assert saved.private and "in this fight too" in saved
    await send_form(server, "ann", await server.tap("ann", "Add a spell"), name="Wave")
    assert await spells_of(server, "Aria") == ["Ember", "Wave"]
    assert await spells_of(server, "Borin") == []


async def test_under_strict_trust_a_late_spell_stays_on_the_sheet(server):
    await server.skirmish()
    await server.say("gm", "/encounter settings trust:strict")
    assert "stays as it was" in await server.say("ann", "/character spell character:Aria spell:Ember damage:3")
    assert await spells_of(server, "Aria") == []


@pytest.mark.parametrize(("hurt", "healed"), [("Mage", "Mage"), ("party", "themselves")])
async def test_healing_with_no_target_is_not_wasted_on_an_unhurt_caster(server, hurt, healed):
    await server.play(CASTERS.format(options="") + f"gm: /gm damage target:{hurt} amount:9\nann: /pass")
    assert f"Healer casts Mend on {healed}" in await server.say("bea", "/cast spell:Mend")


@pytest.mark.parametrize("label", ["Narrate", "Cast a spell"])
async def test_opening_a_form_or_a_menu_brings_an_absent_player_back(server, label):
    begun = await server.play(CASTERS.format(options="pace:post"))
    await server.say("ann", "/away")
    assert "You are back" in await server.tap("ann", label, begun.card)
    assert not (await server.encounter()).table.seat(server.people["ann"].id).away


async def test_someone_who_is_up_is_not_told_to_wait_for_their_turn(server):
    await server.play(CASTERS.format(options="pace:post") + "gm: /gm damage target:Mage amount:23")
    await server.play("ann: /pass\nbea: /cast spell:Mend\ngm: /pass")
    await server.refuses("ann", "tap Cast Mend", "That button is for Healer")


async def test_an_order_that_is_played_at_once_says_so_and_is_the_players_own_turn(server):
    await server.skirmish("pace:post")
    await server.say("gm", "/gm damage target:Aria amount:7")
    assert "played at once" in await server.say("ann", "/orders next action:pass turns:2")
    assert (await server.fighter("Aria")).news is None
    assert "takes 7" not in await server.say("ann", "/recap")


@pytest.mark.parametrize(("side", "kept"), [("heroes", True), ("foes", False)])
async def test_an_npc_beside_the_players_is_kept_whatever_their_side_is_called(server, side, kept):
    party = await server.play(f"""
        gm: /encounter new system:quint
        ann: /join character:Mage side:{side}
        gm: /gm add foe:Knight side:{side}
        gm: /gm add foe:Troll side:trolls
        gm: /encounter end
        gm: /party show
    """)
    assert "Mage" in party and "Troll" not in party and ("Knight" in party) == kept


async def test_a_label_is_found_by_any_part_of_its_name(server):
    await server.skirmish()
    await server.play("gm: /map new width:9 height:9\ngm: /map label name:the old bridge square:E9")
    await server.say("ann", "/move to:bridge")
    assert (await server.fighter("Aria")).square == "E9"


async def test_a_secret_roll_with_no_gm_to_see_it_is_private(server):
    rolled = await server.say("ann", "/roll dice:d1+4 secret:true")
    assert rolled.private and "🎲 5" in rolled


async def test_life_lost_to_a_hidden_effect_is_not_left_unexplained(server):
    await server.skirmish()
    passed = await server.play("gm: /gm effect target:Borin name:Curse damage:2 hidden:true\nann: /pass")
    assert "58/60 DP, from something unseen" in passed and "Curse" not in passed


async def test_a_standing_order_says_when_it_was_played_because_time_ran_out(server):
    await server.skirmish()
    await server.play("gm: /encounter settings deadline:1h\nann: /orders standing action:pass")
    assert "Time ran out · 📜 By standing order" in await server.wait(3_700)
    assert "Time ran out · 📜 By standing order" in await server.say("bea", "/recap")


async def test_undo_means_the_open_fight_though_the_party_changed_at_the_same_instant(server):
    await server.skirmish()
    await server.play("""
        gm: /encounter end
        gm: /gm damage target:Aria amount:5
        gm: /encounter new system:quint carry:true
        gm: /gm damage target:Aria amount:7
        gm: /undo
    """)
    assert (await server.fighter("Aria")).life == 55


async def test_clearing_an_order_that_an_undo_gave_back_says_what_was_done(server):
    await server.skirmish()
    await server.play("bea: /orders next action:pass\nann: /pass\ngm: /undo")
    assert "Cleared the orders of Borin" in await server.tap("gm", "Clear Borin")
    assert not (await server.encounter()).table.queued
