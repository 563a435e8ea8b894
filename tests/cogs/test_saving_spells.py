import json

import pytest

from rules import limits
from rules.embeds.sheet_cards import saved_card
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from tests.support.forms import filled_in, send_form
from tests.support.limits import assert_fits

MIRA = "/character quint name:Mira dx:12 ag:17 st:10 dp:40"
SAVE = "/character spell character:Mira spell:"


async def spells_of(server, who="ann"):
    [sheet] = await server.stage.bot.desk.sheets.of(server.stage.person(who).id)
    return sheet.spells


def sheet_with(*spells):
    sheet = {"kind": "quint", "name": "A", "life": 5, "dx": 9, "ag": 9, "st": 9, "spells": spells}
    return json.dumps({"format": 1, "sheets": [sheet]})


async def test_saving_again_changes_only_what_is_given_and_remove_says_what_went(server):
    saved = await server.play(f"ann: {MIRA}\nann: {SAVE}Ember chance:70 damage:2d6+2 damage_type:crushing uses:2")
    assert saved.private and "Ember · 2 uses, 70%, 2d6+2 crushing damage" in saved
    assert filled_in(await server.tap("ann", "Edit Ember"))["casting"] == "Chance 70, Uses 2"
    assert "Ember, chance: 70 → 80" in await server.say("ann", f"{SAVE}ember chance:80 damage_type:none")
    assert await spells_of(server) == (Spell(name="Ember", chance=80, damage="2d6+2", uses=2),)
    assert await server.suggest("ann", "character spell", "spell", "e", character="Mira") == ["Ember", "e"]
    assert "Taken off: Ember · 2 uses, 80%" in await server.say("ann", f"{SAVE}emb remove:true")
    assert await spells_of(server) == ()


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ("damage:2d", "damage"),
        ("turn_heal:2d", "turn_heal"),
        ("heal:-5", "heal"),
        ("turn_damage:WIS*2", "turn_damage"),
        ("damage:5 damage_type:fire", "damage_type"),
        ("remove:true", "no spell"),
    ],
)
async def test_a_refusal_names_the_option(server, options, saying):
    await server.say("ann", MIRA)
    refused = await server.say("ann", f"{SAVE}Ember {options}")
    assert refused.private and saying in refused.text.lower() and await spells_of(server) == ()


async def test_damage_types_are_those_of_the_sheets_game_or_the_fights(server):
    await server.say("ann", MIRA)
    assert await server.suggest("ann", "character spell", "damage_type", "c", character="Mira") == [
        "crushing",
        "piercing",
    ]
    await server.skirmish()
    assert await server.suggest("gm", "gm damage", "damage_type") == ["piercing", "slashing", "crushing"]
    for typed in ("P", "s", "crushing"):
        await server.say("gm", f"/gm damage target:Orc amount:1 damage_type:{typed}")
    await server.refuses("gm", "/gm damage target:Orc amount:1 damage_type:fire", "P, S or C")
    assert (await server.fighter("Orc")).life == 57


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_spells_travel_in_files(server, format_):
    await server.play(f"""
        ann: {MIRA}
        ann: {SAVE}Ember chance:0 damage:DX + 2 damage_type:P uses:2
        ann: {SAVE}=Slumber effect:Time skip rounds:1 helpless:true until:caster defense:-5
        ann: {SAVE}Ward: greater, 2d6 effect:Safe, mostly turn_heal:1d4 sustained:true
        ann: {SAVE}Light
    """)
    server.files["sheets"] = (await server.say("ann", f"/character export format:{format_}")).file
    await server.say("bea", "/character import file:sheets")
    assert len(await spells_of(server)) == 4 and await spells_of(server, "bea") == await spells_of(server)


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        ("Name,Hit,DP,Spell\nImp,50,9,Ember: power 3", "Row 2"),
        ("Name,Hit,DP,Spell\nImp,50,9,Ember 2d6", "one spell's name"),
        ("Name,Hit,DP,Spell,Spell 2\nImp,50,9,Ember,ember", "also called"),
        (sheet_with({"name": "B", "damage_type": "fire"}), "spell B"),
        (sheet_with({"name": "B"}, {"name": "b"}), "same name"),
    ],
)
async def test_a_file_with_a_wrong_spell_is_refused(server, data, saying):
    server.files["foes"] = data.encode()
    await server.refuses("ann", "/character import file:foes", saying)


async def test_a_sheet_holds_fifty_spells_and_its_card_fits_the_wordiest(server):
    wordy = {"damage": "+".join(["1d6"] * 45), "effect": "*" * limits.NAME, "turn_heal": "+".join("1" * 90)}
    bare = SYSTEMS["quint"].ready_made[0].but(name="Mira")
    full = bare.but(spells=tuple(Spell(name=f"{n:_<40}", **wordy) for n in range(limits.SPELLS)))
    await server.stage.bot.desk.sheets.save(server.stage.person("ann").id, lambda kept: [full])
    assert_fits(saved_card(bare, full))
    assert (await server.say("ann", "/character show name:Mira")).labels == [
        "Edit",
        "Edit a spell",
        "Edit another spell",
    ]
    await server.refuses("ann", f"{SAVE}One more", "at most 50 spells")


async def test_a_list_is_saved_and_removed_spell_by_spell(server):
    async def names():
        return [spell.name for spell in await spells_of(server)]

    await server.play(f"ann: /character 5e name:Mira hp:9 ac:12\nann: {SAVE}Fireball, shield, and Misty Step")
    assert await names() == ["Fireball", "Shield", "Misty Step"]
    await server.say("ann", f"{SAVE}Fireball, Shield remove:true")
    await server.refuses("ann", f"{SAVE}Bless and Bane, Magic Misile", "Magic Missile is")
    await server.tap("ann", "Save Bless, Bane, Magic Missile")
    await server.refuses("ann", f"{SAVE}Zap, 2d6", "own options")
    await server.say("ann", f"{SAVE}Ward, greater armour:2")
    await send_form(server, "ann", await server.tap("ann", "Add a spell"), name="Web, Haste")
    assert await names() == ["Misty Step", "Bless", "Bane", "Magic Missile", "Ward, greater", "Web", "Haste"]


@pytest.mark.parametrize("game", SYSTEMS)
async def test_an_effect_with_no_figures_is_warned_of_and_a_tap_gives_it_some(server, game):
    name = SYSTEMS[game].ready_made[0].name
    await server.play(f"gm: /encounter new system:{game}\nann: /join character:{name}")
    save = f"/character spell character:{name} spell:"
    assert ("no figures" in await server.say("ann", f"{save}Trip effect:prone")) == (game != "5e")
    await server.tap("ann", "Remove Trip")
    assert "Asleep has no figures" in await server.say("ann", f"{save}Lull effect:Asleep rounds:2")
    await server.play(f"gm: /gm add foe:{SYSTEMS[game].foes[0].name} name:Foe initiative:-99\ngm: /encounter begin")
    await server.refuses("ann", "/cast spell:Lull", "On Foe")
    assert "no figures" not in await server.tap("ann", "Asleep: loses turns, helpless")
    sheet = (await server.fighter(name)).sheet
    assert sheet.spell("Lull").given() == {"effect": "Asleep", "rounds": 2, "skip": True, "helpless": True}
    assert sheet.spell("Trip") is None


async def test_a_spell_is_mended_renamed_and_removed_in_mid_fight_and_its_uses_stay_spent(server):
    await server.skirmish()
    save = "/character spell character:Aria spell:"
    await server.play(f"ann: {save}Embr damage:1 uses:2\nann: /cast spell:Embr target:Orc")
    await server.say("ann", f"{save}Embr damage:9")
    await send_form(server, "ann", await server.tap("ann", "Edit Embr"), name="Ember")
    aria = await server.fighter("Aria")
    assert (aria.sheet.spells, aria.spent) == ((Spell(name="Ember", damage="9", uses=2),), {"ember": 1})
    assert "in this fight too" in await server.say("ann", f"{save}Ember remove:true")
    assert (await server.fighter("Aria")).sheet.spells == ()
    await server.say("gm", "/undo")
    assert await server.fighter("Aria") == aria


async def test_a_namesake_that_is_handed_to_a_player_gets_none_of_their_spells(server):
    await server.play(f"""
        gm: /encounter new system:quint
        gm: {MIRA}
        gm: /gm add foe:Mira
        gm: /gm set target:Mira player:ann
        ann: {MIRA}
        ann: {SAVE}Secret damage:3
    """)
    assert (await server.fighter("Mira")).sheet.spells == ()


async def test_an_option_of_another_game_is_left_out_by_a_tap(server):
    await server.skirmish()
    await server.refuses("ann", "/cast spell:Zap damage:4 target:Orc level:2", "The option level is for another game")
    await server.tap("ann", "Leave out level")
    assert (await server.fighter("Orc")).life == 56
