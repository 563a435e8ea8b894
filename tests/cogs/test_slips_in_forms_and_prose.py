"""A slip's likely meaning is a button in a form and in prose too, and a roll there is read as /roll reads it."""

import pytest

from rules.campaign.sheet_forms import sheet_from
from rules.dice import RandomDice
from rules.games.fifth.model.sheet import FifthSheet
from tests.support.forms import send_form


async def test_a_form_offers_its_likely_meanings_beside_fix_it(server):
    form = await server.say("ann", "/character form kind:quad")
    asked = await send_form(server, "ann", form, name="Tor", life="9", weapon="Dagger\nLong Sword +1")
    assert asked.private and asked.labels == ["Worth +3: the table's 2, and 1 more", "Worth +1 in all", "Fix it"]
    saved = await server.tap("ann", "Worth +3")
    assert "Saved Tor" in saved and "Dagger" in saved and "+3 · Long Sword" in saved

    await server.say("ann", "/character 5e name:Ilse level:5 hp:32 ac:12")
    asked = await send_form(server, "ann", await server.tap("ann", "Add a spell"), name="Firebal")
    assert asked.labels == ["Save Fireball", "Fix it"]
    assert "8d6 fire" in await server.tap("ann", "Save Fireball")


async def test_prose_is_mended_by_a_tap_and_a_skill_gets_its_d20(server):
    await server.play("""
        gm: /encounter new system:5e
        ann: /join character:Magus initiative:20
        gm: /gm add foe:Ogre initiative:5
        gm: /encounter begin
    """)
    assert "(d20)" in await server.say("ann", "/roll dice:perception+d4")
    assert "(d20)" in await server.say("ann", "/roll dice:dex save + d4")
    assert "d20" not in await server.say("ann", "/roll dice:str+d8")
    assert "(d20)" in await server.say("ann", "/say words:I peer [[perception]].")

    assert (await server.say("ann", "/say words:I count 20 steps [[20]].")).private
    mended = await server.tap("ann", "Roll d20")
    assert "I count 20 steps" in mended.public and "d20" in mended.public

    assert (await server.say("ann", "/cast spell:Fire Bolt target:Ogre say:Burn [[d20 15]]!")).private
    assert "casts Fire Bolt" in (await server.tap("ann", "Roll d20+15")).public


async def test_a_meaning_that_is_refused_can_be_tapped_again(server):
    await server.play("""
        gm: /encounter new system:quint
        ann: /join character:Healer initiative:5
        gm: /gm add foe:Troll initiative:3
        gm: /encounter begin
        gm: /gm damage target:Healer amount:9
    """)
    slip = await server.say("ann", "/cast spell:Mned target:Healer")
    await server.say("ann", "/pass")
    assert (await server.tap("ann", "Cast Mend", slip.card)).private
    await server.say("gm", "/pass")
    assert "casts Mend" in (await server.tap("ann", "Cast Mend", slip.card)).public
    assert "has been used" in await server.tap("ann", "Cast Mend", slip.card)


@pytest.mark.parametrize(
    ("line", "name", "attack"),
    [
        ("Bite +3, 1d6+1", "Bite", 3),
        ("Bite +3, 1d6+1, piercing", "Bite", 3),
        ("Bite +2, 1d6+1 piercing", "Bite", 2),
        ("Longsword +1, 1d8+4", "Longsword +1", None),
        ("Frostbrand +1, +7, 1d8+4", "Frostbrand +1", 7),
        ("Frostbrand +1, 1d8+4, +7 to hit", "Frostbrand +1", 7),
    ],
)
def test_a_small_plus_before_the_damage_is_magic_only_on_a_listed_weapon(line, name, attack):
    answers = {"name": "Ilse", "body": "12 16 1", "weapon": line}
    [weapon] = sheet_from({}, FifthSheet, None, answers, RandomDice()).weapons
    assert (weapon.name, weapon.attack) == (name, attack)
