"""A slip's likely meanings are buttons, and prose is handed back with them."""

import pytest

from cogs.ui.registry import Registry

CASTER = """
    ann: /character quint name:Mira dx:12 ag:17 st:10 dp:40
    ann: /character spell character:Mira spell:Fireball damage:9
    ann: /character spell character:Mira spell:Ward defense:10 rounds:2
    gm: /encounter new system:quint
    ann: /join initiative:15
    gm: /gm add foe:Troll initiative:3
    gm: /encounter begin
"""


async def test_the_likely_spell_is_one_tap_away_with_the_words_that_went_with_it(server):
    await server.play(CASTER)
    asked = await server.say("ann", "/cast spell:Firball target:Troll say:Burn!")
    assert asked.private and "Burn!" in asked and asked.labels == ["Cast Fireball", "Cast it as typed"]
    cast = await server.tap("ann", "Cast Fireball", asked.card)
    assert "Burn!" in cast.public and (await server.fighter("Troll")).taken == 9
    assert "has been used" in await server.tap("ann", "Cast Fireball", asked.card)


async def test_a_spell_with_nobody_else_to_help_is_cast_at_once(server):
    begun = await server.play(CASTER)
    assert (await server.pick("ann", "Ward", begun.card)).public
    assert [effect.name for effect in (await server.fighter("Mira")).effects] == ["Ward"]


async def test_a_shared_button_asks_again_once_its_foe_is_down(server):
    begun = await server.skirmish("pace:post")
    await server.say("gm", "/gm set target:Orc life:0")
    asked = await server.tap("bea", "Attack Orc", begun.card)
    assert asked.private and asked.labels == ["Wolf instead", "Orc anyway"]
    assert "Wolf" in (await server.tap("bea", "Wolf instead", asked.card)).public
    assert await server.up() == ["Aria"]


async def test_a_misspelt_fighter_is_one_tap_away_with_the_words_that_went_with_it(server):
    await server.play(CASTER)
    asked = await server.say("ann", "/cast spell:Fireball target:Torll say:Burn, Torll")
    assert asked.private and "Burn, Torll" in asked and asked.labels == ["Troll"]
    assert "Burn, Torll" in (await server.tap("ann", "Troll", asked.card)).public
    assert (await server.fighter("Troll")).taken == 9


async def test_each_slip_in_a_list_of_names_is_mended_in_its_place(server):
    await server.play(CASTER)
    first = await server.say("gm", "/gm damage target:Mirra, Torll amount:20")
    second = await server.tap("gm", "Mira", first.card)
    assert second.private and (await server.fighter("Mira")).taken == 0
    await server.tap("gm", "Troll", second.card)
    assert (await server.fighter("Mira")).taken and (await server.fighter("Troll")).taken


async def test_a_beginning_that_fits_several_offers_those_whom_the_asker_can_see(server):
    await server.play(CASTER)
    await server.say("gm", "/gm add foe:Town Guard count:2 initiative:1")
    await server.say("gm", "/gm add foe:Town Guard hidden:true initiative:1")
    assert (await server.say("ann", "/attack target:Town")).labels == ["Town Guard 1", "Town Guard 2"]
    assert (await server.say("ann", "/attack target:Dragon")).labels == []


async def test_more_likely_names_than_fit_a_row_are_a_menu(server):
    await server.play(CASTER)
    await server.say("gm", "/gm add foe:Town Guard count:7 initiative:1")
    asked = await server.say("ann", "/cast spell:Fireball target:Town")
    await server.pick("ann", "Town Guard 7", asked.card)
    assert (await server.fighter("Town Guard 7")).taken


def test_a_verb_cannot_be_taken_twice():
    taps = Registry("button verb")
    taps |= {"join": 1}
    with pytest.raises(ValueError, match="'join' is already taken"):
        taps |= {"stance": 2, "join": 3}
    assert taps["join"] == 1
