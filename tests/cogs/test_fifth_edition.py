"""The game `5e` through the real bot: by taps alone, and by its own commands."""

from random import Random

import pytest

from bot.demo.stage import controls_of
from tests.manual.generate import DOCS

PLAYERS = ("ann", "bea", "cy", "dee")
BEGUN = """
    gm: /encounter new system:5e
    ann: /join character:Wizard initiative:20
    gm: /gm add foe:Adult Red Dragon initiative:5
    gm: /encounter begin
"""
FIRST_CHOICES = ("Death save", "Cast ", "Attack", "Move toward", "End turn", "Pass")


async def take_a_step(server, card, who, random):
    """As a player might: now and then a spell from the menu, and otherwise the first button that does something."""
    controls = list(controls_of(card))
    spells = next((c for c in controls if getattr(c, "placeholder", "").startswith("Cast a spell")), None)
    if spells and random.random() < 0.6:
        shown = await server.watch(
            server.stage.person(who).select(card, [spells.options[0].value], custom_id=spells.custom_id)
        )
        if not shown.private:
            return shown
        if menus := [control for control in controls_of(shown.card) if hasattr(control, "options")]:
            return await server.pick(who, menus[0].options[0].label, shown.card)
    labels = [c.label for c in controls if getattr(c, "label", "") and not c.label.startswith("Cast a spell")]
    return await server.tap(
        who, next(label for start in FIRST_CHOICES for label in labels if label.startswith(start)), card
    )


@pytest.mark.parametrize(
    ("party", "foes", "ground"),
    [
        (("Fighter", "Rogue", "Cleric", "Wizard"), "Goblin count:4", ""),
        (("Captain", "Burglar", "Abbot", "Magus"), "Young Green Dragon", ""),
        (("Fighter", "Rogue", "Cleric", "Wizard"), "Goblin count:4", "gm: /map new width:12 height:8"),
    ],
)
async def test_a_party_fights_to_the_end_by_taps_alone(server, refusals, party, foes, ground):
    await server.play(f"gm: /encounter new system:5e\n{ground}\ngm: /gm add foe:{foes}")
    for who, name in zip(PLAYERS, party, strict=True):
        await server.play(f"{who}: tap Join\n{who}: tap Play {name}")
    shown, random = await server.tap("gm", "Begin"), Random(1)
    names = {person.id: name for name, person in server.people.items()}
    for _ in range(150):
        encounter = await server.encounter()
        if question := encounter.table.question:
            shown = await server.tap("gm", question.answers[0].label)
        elif encounter.fight.decided:
            break
        elif player := encounter.fight.up[0].player:
            shown = await take_a_step(server, shown.card, names[player], random)
        else:
            shown = await server.tap("gm", "Autoplay")
        assert not refusals
    assert "The fight is over" in await server.tap("gm", "End the fight")


async def test_saves_extra_dice_and_temporary_hit_points_by_command(server):
    await server.play(BEGUN)
    assert "vs DC 12" in await server.say("ann", "/save ability:int dc:12")
    assert "Wizard has 6 temporary HP" in await server.say("gm", "/gm heal target:Wizard amount:6 temporary:true")
    assert "extra" in await server.say("gm", "/attack target:Adult by:Wizard extra:2d6 rolled:20 free:true")
    assert "3 (int)" in (await server.say("ann", "/roll dice:d20+int")).text.lower()
    await server.refuses("ann", "/save ability:death", "not dying")
    await server.refuses("gm", "/gm damage target:Wizard amount:1 damage_type:crushing", "bludgeoning")


async def test_only_the_gm_is_told_what_is_left_to_them_and_takes_legendary_actions(server):
    await server.play(BEGUN + "gm: /gm set target:Wizard life:99")
    assert "left to the GM: Detect" in await server.say("gm", "/encounter status")
    assert "left to the GM" not in await server.say("ann", "/encounter status")
    await server.tap("gm", "Legendary action")
    assert "legendary action" in (await server.tap("gm", "Adult Red Dragon: Tail")).public.lower()
    assert (await server.fighter("Adult Red Dragon")).kit.turn.legendary == 1


async def test_autocomplete_knows_the_games_lists(server):
    await server.play(BEGUN + "ann: /character 5e name:Ilse hp:9 ac:9")
    assert await server.suggest("gm", "gm add", "foe", "undead 1/4") == ["Skeleton", "Zombie"]
    assert "Prone" in await server.suggest("gm", "gm effect", "name", "pro")
    assert "Fireball" in await server.suggest("ann", "character spell", "spell", "fireb", character="Ilse")
    assert "Longsword" in await server.suggest("ann", "character 5e", "weapon", "long")
    assert await server.suggest("gm", "gm damage", "damage_type", "necr") == ["necrotic"]


async def test_slots_outlast_a_fight_and_a_restart_until_a_long_rest(server):
    await server.play(BEGUN + "ann: /cast spell:Mage Armor\ngm: /encounter end")
    await server.restart()
    await server.play("gm: /encounter new system:5e carry:true")
    assert "slots 1/2" in await server.say("ann", "/encounter status")
    await server.say("gm", "/rest")
    wizard = await server.fighter("Wizard")
    assert (wizard.kit.slots, wizard.effects) == ((), ())


async def test_the_template_imports_and_a_sheet_survives_a_spreadsheet(server):
    server.files["5e.csv"] = (DOCS / "templates" / "5e.csv").read_bytes()
    await server.play("ann: /character import file:5e.csv\nann: /character spell character:Tam spell:Bless")
    await server.say("ann", "/character spell character:Tam spell:Nova roll:dex half damage:2d6 range:30, 10 sphere")
    assert "Longsword: +7 to hit, 1d8+4 slashing" in await server.say("ann", "/character show name:Brenna")
    server.files["out.csv"] = (await server.say("ann", "/character export format:csv")).file
    await server.say("bea", "/character import file:out.csv")
    ann, bea = [await server.stage.bot.desk.sheets.of(server.people[who].id) for who in ("ann", "bea")]
    assert ann == bea and [sheet.challenge for sheet in ann if sheet.monster] == ["2"]


async def test_a_plan_finds_foes_by_challenge(server):
    await server.play("gm: /plan add plan:Crypt system:5e foe:Zombie count:2")
    assert await server.suggest("gm", "plan add", "foe", "undead 1/4", plan="Crypt") == ["Skeleton", "Zombie"]
