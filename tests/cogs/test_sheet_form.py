import pytest

from tests.support.forms import filled_in, send_form

ARIA = "/character quint name:Aria dx:15 ag:17 st:14 dp:30 weapon:Sabre rank:3 db:2 damage_type:P ha:10 armour:2/4/3"


async def sheets_of(server, who):
    return await server.stage.bot.desk.sheets.of(server.stage.person(who).id)


@pytest.mark.parametrize(
    ("command", "answers"),
    [
        (
            "quad strength:good agility:very good body:poor life:9 armour:Leather shield:true weapon:2 Handed Sword",
            {
                "grades": "good very good poor",
                "life": "9",
                "weapon": "2 handed sword",
                "gear": "leather armour, shield",
            },
        ),
        (
            "statblock hit:60 dm:4 damage_type:C dp:25 defense:12 reaction:5 attacks:2 armour:3 weapon:Mace",
            {"weapon": "Mace 60% +4 C", "dp": "25", "totals": "12 5 2", "armour": "3"},
        ),
        (
            "quint dx:15 ag:17 st:14 dp:30 weapon:Mace damage_type:C",
            {"attributes": "15 17 14", "dp": "30", "weapon": "Mace C"},
        ),
    ],
)
async def test_each_kinds_form_makes_the_same_sheet_as_its_command(server, command, answers):
    kind, options = command.split(" ", 1)
    await server.say("bea", f"/character {kind} name:Wren {options}")
    saved = await send_form(server, "ann", await server.say("ann", f"/character form name:Wren kind:{kind}"), **answers)
    assert saved.private and await sheets_of(server, "ann") == await sheets_of(server, "bea")


async def test_a_blank_form_is_for_the_game_that_is_being_played(server):
    assert "attributes" in filled_in(await server.say("ann", "/character form"))
    await server.say("gm", "/encounter new system:quad")
    assert "grades" in filled_in(await server.say("ann", "/character form"))


async def test_a_blank_form_never_overwrites_a_sheet(server):
    await server.say("ann", ARIA)
    before, form = await sheets_of(server, "ann"), await server.say("ann", "/character form")
    refused = await send_form(server, "ann", form, name="aria", attributes="9 9 9", dp="9")
    assert "already have a sheet called Aria" in refused and await sheets_of(server, "ann") == before
    await send_form(server, "ann", await server.tap("ann", "Fix it"), name="Bria")
    assert [(sheet.name, sheet.life) for sheet in await sheets_of(server, "ann")] == [("Aria", 30), ("Bria", 9)]


async def test_a_sheet_opens_filled_in_and_a_new_weapon_inherits_nothing(server):
    await server.play(f"ann: {ARIA}\nann: /character spell character:Aria spell:Mend heal:5")
    [before], form = await sheets_of(server, "ann"), await server.say("ann", "/character form name:aria")
    assert filled_in(form) == {
        "name": "Aria",
        "attributes": "DX 15, AG 17, ST 14, Reaction 4",
        "dp": "30",
        "weapon": "Sabre, Rank 3, DB 2, Type P, HA 10",
        "armour": "2 4 3",
    }
    await server.restart()
    await send_form(server, "ann", form, weapon="Mace")
    assert list(await sheets_of(server, "ann")) == [before.but(weapons=(before.weapon_kind(name="Mace"),))]


async def test_another_name_makes_a_copy_but_takes_no_other_sheets_place(server):
    await server.play(f"ann: /character quad name:Wren\nann: {ARIA}")
    aria, wren = await sheets_of(server, "ann")
    assert "already have" in await send_form(server, "ann", await server.tap("ann", "Edit"), name="Wren")
    await send_form(server, "ann", await server.tap("ann", "Fix it"), name="Bria")
    assert list(await sheets_of(server, "ann")) == [aria, aria.but(name="Bria"), wren]
    await server.refuses("ann", "/character form name:Wren kind:quint", "Wren is a quad sheet")


async def test_a_spell_is_saved_and_changed_by_its_form(server):
    await server.play(f"""
        bea: {ARIA}
        bea: /character spell character:Aria spell:Hex uses:2 chance:70 damage:2d6+2 damage_type:P
        bea: /character spell character:Aria spell:Hex effect:Slow rounds:2 skip:true
        ann: {ARIA}
    """)
    answers = {"name": "Hex", "casting": "70% 2", "damage": "2d6+2, piercing", "effect": "Slow, rounds 2, skip"}
    saved = await send_form(server, "ann", await server.tap("ann", "Add a spell"), **answers)
    assert await sheets_of(server, "ann") == await sheets_of(server, "bea")
    form = await server.pick("ann", "Hex", saved.card)
    assert filled_in(form) == filled_in(await server.say("ann", "/character form name:Aria spell:hex"))
    await send_form(server, "ann", form, name="Jinx", casting="", effect="")
    [sheet] = await sheets_of(server, "ann")
    assert sheet.spells == (sheet.spell_kind(name="Jinx", damage="2d6+2", damage_type="P"),)
