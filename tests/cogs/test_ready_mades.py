"""A fighter who is played with no saved sheet becomes their player's own, whole."""

import pytest

from rules.games.quad.gear import LISTED_ARMOUR, LISTED_ARMS
from rules.games.registry import SYSTEMS
from tests.support.forms import filled_in, send_form


def ready_made(game, name):
    return next(sheet for sheet in SYSTEMS[game].ready_made if sheet.name == name)


async def sheets_of(server, who="ann"):
    return await server.stage.bot.desk.sheets.of(server.stage.person(who).id)


async def join(server, game, character):
    await server.play(f"gm: /encounter new system:{game}\nann: /join character:{character}")


@pytest.mark.parametrize(
    ("game", "name", "life"),
    [("quad", "Priest", "life"), ("quint", "Healer", "dp"), ("any", "Fen Witch", "life"), ("5e", "Cleric", "hp")],
)
async def test_levelling_keeps_all_else_and_is_carried_into_the_next_fight(server, game, name, life):
    await join(server, game, name)
    await server.play(f"""
        gm: /gm add foe:{SYSTEMS[game].foes[0].name}
        gm: /encounter begin
        gm: /gm damage target:{name} amount:2
        gm: /encounter end
    """)
    assert "now a sheet of your own" in await server.say("ann", f"/character {game} name:{name} {life}:36")
    await server.say("gm", f"/encounter new system:{game} carry:true")
    fighter = await server.fighter(name)
    assert (fighter.life, fighter.sheet) == (34, ready_made(game, name).but(life=36))


async def test_every_way_of_editing_or_showing_starts_from_the_whole_fighter(server):
    priest = ready_made("quad", "Priest")
    await join(server, "quad", "Priest")
    assert await server.suggest("ann", "character show", "name") == ["Priest"]
    assert await server.suggest("ann", "character spell", "spell", "Mend, B", character="Priest") == [
        "Mend, Blessing",
        "Mend, B",
    ]
    await server.refuses("ann", "/character weapon character:Priest weapon:Lightsabre", "no Quad weapon")
    await server.refuses("bea", "/character show name:Priest", "no sheets")
    assert await sheets_of(server) == ()

    async def saved_then_deleted():
        [sheet] = await sheets_of(server)
        await server.say("ann", "/character delete name:Priest")
        return sheet

    assert "now a sheet of your own" in await server.say("ann", "/character show name:pri")
    assert await saved_then_deleted() == priest
    assert filled_in(await server.say("ann", "/character form name:Priest"))["weapon"] == "Mace"
    assert await saved_then_deleted() == priest
    await send_form(server, "ann", await server.say("ann", "/character form"), name="priest", life="12")
    assert await saved_then_deleted() == priest.but(life=12)
    await server.say("ann", "/character weapon character:Priest weapon:Sling")
    assert await saved_then_deleted() == priest.with_weapon({"weapon": "Sling"})

    server.go_to("elsewhere")
    await server.say("ann", "/character quad name:Priest life:11")
    assert await saved_then_deleted() == priest.but(life=11)
    await server.say("bea", "/character quad name:Priest life:11")
    assert [sheet.spells for sheet in await sheets_of(server, "bea")] == [()]


async def test_a_fighter_typed_into_join_is_kept_too_but_not_one_that_was_handed_over(server):
    await join(server, "any", "Tam life:9 attack:d20+2 damage:d6")
    await server.say("ann", "/character any name:Tam life:14")
    assert await sheets_of(server) == ((await server.fighter("Tam")).sheet.but(life=14),)
    await server.play("gm: /gm add foe:Footpad\ngm: /gm set target:Footpad player:bea")
    await server.refuses("bea", "/character show name:Footpad", "no sheets")


async def test_quads_form_shows_every_weapon_and_armour(server):
    form = str((await server.say("ann", "/character form kind:quad")).result.modal)
    assert [listed.name for listed in (*LISTED_ARMS, *LISTED_ARMOUR) if listed.name not in form] == []
