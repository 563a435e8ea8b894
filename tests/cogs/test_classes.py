"""/character class, its menus, and a party that plays by taps alone."""

from tests.support.forms import send_form
from tests.support.server import controls_of

PARTY = {"ann": "Barbarian", "bea": "Paladin", "cy": "Rogue", "gm": "Wizard"}
MOST_BUTTONS, MOST_MENUS = 9, 2


async def choose(server, who, label, card):
    """From whichever of the card's menus has it."""
    for menu in (control for control in controls_of(card) if hasattr(control, "options")):
        for option in menu.options:
            if option.label == label:
                picking = server.stage.person(who).select(card, [option.value], custom_id=menu.custom_id)
                return await server.watch(picking)
    raise AssertionError(f"no menu has {label}")


async def test_a_sheet_takes_a_class_a_choice_and_a_level_from_its_card(server):
    await server.say("ann", "/character 5e name:Bo hp:30 ac:16 level:3 dex:16 weapon:Longbow")
    shown = await choose(server, "ann", "Fighter", (await server.tap("ann", "Choose a class")).card)
    assert "30 HP, AC 16, Fighter 3" in shown and "To choose, from the menus: Fighting Style" in shown
    assert "Longbow: +7 to hit" in await choose(server, "ann", "Archery", shown.card)
    shown = await choose(server, "ann", "Level 5", (await server.tap("ann", "Class and level")).card)
    assert "Gained: Extra Attack" in shown and "HP: 30 → 42" in shown
    assert "not a class" in await server.say("ann", "/character class character:Bo class:Fihgter level:6")
    assert "Now Fighter 6" in await server.tap("ann", "Make it Fighter")
    await server.say("ann", "/character any name:Odd life:5")
    assert "only a 5e character" in await server.say("ann", "/character class character:Odd class:Monk")


async def test_more_choices_than_a_card_has_rows_can_all_be_reached(server):
    shown = await server.say("ann", "/character class character:Ash class:Ranger level:20 species:Dragonborn")
    shown = await choose(server, "ann", "Draconic Ancestry", shown.card)
    assert "Draconic Ancestry: White" in await choose(server, "ann", "White", shown.card)


async def test_join_builds_a_character_by_menus_and_pools_last_between_fights(server):
    shown = await server.play("gm: /encounter new system:5e\nann: tap Join\nann: tap Build by class")
    for label in ("Barbarian", "Level 3", "Halfling"):
        shown = await choose(server, "ann", label, shown.card)
    await send_form(server, "ann", await server.tap("ann", "Name them"), name="Pip")
    await server.play("""
        gm: /gm add foe:Ogre initiative:-9
        gm: /encounter begin
        ann: tap Rage
        gm: /encounter end
        gm: /rest kind:short
        gm: /encounter new system:5e carry:true
    """)
    assert "Rage 2/3" in await server.say("ann", "/encounter status")
    assert (await server.fighter("Pip")).effects == ()


async def test_four_of_level_five_beat_a_young_dragon_by_taps_on_cards_that_fit_a_phone(server):
    await server.say("gm", "/encounter new system:5e")
    for place, (who, name) in enumerate(PARTY.items()):
        await server.say(who, f"/character class character:{name[:4]} class:{name} level:5")
        await server.say(who, f"/join character:{name[:4]} initiative:{20 - place}")
    shown = await server.play("gm: /gm add foe:Young White Dragon initiative:1\ngm: tap Ambush")
    shown = await choose(server, "gm", "The party", shown.card)
    wanted = ("Divine Smite", "Uncanny Dodge", "Shield", "Rage", "Reckless", "Hide", "Autoplay", "Cast Magic", "Attack")
    told = ""
    while not (encounter := await server.encounter()).fight.decided:
        menus = [control for control in controls_of(shown.card) if hasattr(control, "options")]
        assert len(menus) <= MOST_MENUS and len(shown.labels) - len(menus) <= MOST_BUTTONS
        question = encounter.table.question
        up = encounter.fight.get(question.fighter) if question else encounter.fight.up[0]
        who = next((who for who, name in PARTY.items() if name[:4] == up.name), "gm")
        offered = [
            want for want in (*wanted, "End turn", "Death save") if any(x.startswith(want) for x in shown.labels)
        ]
        if up.name == "Wiza" and offered[0] == "Attack":
            asked = await choose(server, who, "Magic Missile", shown.card)
            shown = await choose(server, who, "Young White Dragon", asked.card)
        else:
            shown = await server.tap(who, offered[0], shown.card)
        told += shown.text
    assert (await server.fighter("Young White Dragon")).status == "dead"
    assert all(name in told for name in ("(Rage)", "Divine Smite", "Sneak Attack"))
