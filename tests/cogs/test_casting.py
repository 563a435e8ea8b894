"""Casting by menu and by button, saving a spell from its card, and a GM's earlier effects."""

import pytest

from bot.demo.stage import controls_of
from tests.support.game import quad
from tests.support.panel import by_panel

MAGE = """
    gm: /encounter new system:quint
    ann: /character quint name:Mira dx:12 ag:17 st:10 dp:40
    ann: /character spell character:Mira spell:Ember damage:3 uses:2
    ann: /character spell character:Mira spell:Ward defense:10 sustained:true
    ann: /join initiative:15
    gm: /gm add foe:Troll count:2 initiative:5
    gm: /encounter begin
"""


async def choose(server, who, card, *labels):
    menus = [control for control in controls_of(card) if hasattr(control, "options")]
    menu = next(menu for menu in menus if set(labels) <= {option.label for option in menu.options})
    values = [option.value for option in menu.options if option.label in labels]
    return await server.watch(server.stage.person(who).select(card, values, custom_id=menu.custom_id))


async def test_a_mage_fights_by_taps_alone_across_a_restart(server):
    begun = await server.play(MAGE)
    targets = await choose(server, "ann", begun.card, "Ember")
    assert targets.private and "2 uses left" in targets
    await server.restart()
    assert (
        "casts Ember on Troll 1 and Troll 2" in (await choose(server, "ann", targets.card, "Troll 1", "Troll 2")).public
    )
    assert "out of date" in await choose(server, "ann", targets.card, "Troll 1")
    await server.play("gm: /pass\ngm: /pass")
    assert "last use" in await server.tap("ann", "Cast Ember")
    assert [(await server.fighter(name)).life for name in ("Troll 1", "Troll 2")] == [64, 64]


async def test_a_player_ends_her_sustained_spell_with_a_tap(server):
    await server.play(MAGE + "ann: /cast spell:Ward\ngm: /pass\ngm: /pass")
    assert "Ward ends on Mira" in await by_panel(server, "ann", "End Ward")
    assert await server.up() == ["Mira"]


async def test_an_npcs_spells_are_listed_only_to_the_gm(server):
    await server.play("""
        gm: /encounter new system:quint
        gm: /character statblock name:Hag hit:10 dp:20
        gm: /character spell character:Hag spell:Wither damage:4
        ann: /join character:Warden initiative:1
        gm: /gm add foe:Hag initiative:9
    """)
    assert "Wither" not in await server.say("gm", "/encounter begin")
    assert "Wither" not in await server.tap("ann", "Cast a spell")
    targets = await choose(server, "gm", (await server.tap("gm", "Cast a spell")).card, "Wither")
    assert "Warden takes 4" in (await choose(server, "gm", targets.card, "Warden")).public


@pytest.mark.parametrize("character", ["Mira", "Warden"])
async def test_an_unsaved_spells_card_offers_to_save_it(server, character):
    await server.play(MAGE.replace("/join", f"/join character:{character}"))
    await server.say("ann", "/cast spell:Frost target:Troll 2 chance:100 damage:4")
    assert "not yours" in await server.tap("bea", "Save Frost")
    assert (await server.tap("ann", "Save Frost")).private
    assert "Frost" in await server.say("ann", f"/character show name:{character}")
    await server.play("gm: /pass\ngm: /pass\nann: tap Cast Frost")
    assert (await server.fighter("Troll 2")).life == 62


async def test_a_spell_saved_in_mid_fight_can_be_cast_and_uses_show_as_it_is_typed(server):
    await server.play(MAGE + "ann: /character spell character:Mira spell:Frost damage:4")
    choices = await server.stage.person("ann").autocomplete(server.stage.channel, "cast", "spell", "")
    assert (choices[0]["name"], choices[0]["value"]) == ("Ember · 2 uses left · 3 damage", "Ember")
    assert "Troll 1 takes 4" in await server.say("ann", "/cast spell:Frost")


async def test_a_gms_effects_are_offered_again_with_their_figures_and_to_nobody_else(server):
    await server.play(MAGE + "gm: /gm effect target:Mira name:Bleeding damage:1d4 rounds:3")
    [offered] = await server.suggest("gm", "gm effect", "name")
    assert (offered, await server.suggest("ann", "gm effect", "name")) == ("Bleeding (1d4 damage a turn, 3 rounds)", [])
    assert "(1d4 damage a turn, 5 rounds)" in await server.say(
        "gm", f"/gm effect target:Troll 1 name:{offered} rounds:5"
    )
    assert "Bleeding (until cured)" in await server.say("gm", "/gm effect target:Troll 2 name:Bleeding")


async def test_odds_list_spells_beside_weapons(server):
    await server.play(MAGE)
    assert "Cast Ember\nHit 100.0%\nExpected damage 3.0" in await server.say("gm", "/odds target:Troll 1")


async def test_saving_from_a_card_overwrites_no_saved_spell_and_no_namesake_of_another_game(server):
    await server.play(MAGE)
    sheets, ann = server.stage.bot.desk.sheets, server.people["ann"].id
    frost = (await server.say("ann", "/cast spell:Frost target:Troll 2 chance:100 damage:4")).card
    await server.play("gm: /pass\ngm: /pass")
    hail = (await server.say("ann", "/cast spell:Hail target:Troll 2 chance:100 damage:4")).card
    here = server.stage.channel
    server.go_to("elsewhere")
    await server.say("ann", "/character spell character:Mira spell:Frost damage:9")
    server.stage.channel = here
    assert "for this fight" in await server.tap("ann", "Save Frost", frost)
    assert (await sheets.of(ann))[0].spell("Frost").damage == "9"
    assert (await server.fighter("Mira")).sheet.spell("Frost").damage == "4"
    await server.say("ann", "/character spell character:Mira spell:Frost damage:9")
    assert (await server.fighter("Mira")).sheet.spell("Frost").damage == "9"

    await sheets.save(ann, lambda _: [quad("Mira")])
    assert "for this fight" in await server.tap("ann", "Save Hail", hail)
    assert await sheets.of(ann) == (quad("Mira"),)


async def test_a_spell_that_the_fight_will_not_take_is_still_saved_on_its_sheet_and_says_so(server):
    await server.play(MAGE)
    frost = (await server.say("ann", "/cast spell:Frost target:Troll 2 chance:100 damage:4")).card
    await server.say("gm", "/encounter settings trust:strict")
    assert "Frost is saved on Mira's sheet" in await server.tap("ann", "Save Frost", frost)
    again = await server.tap("ann", "Save Frost", frost)
    assert again.private and "Mira has Frost" not in again and "is saved" not in again
    assert (await server.fighter("Mira")).sheet.spell("Frost") is None
