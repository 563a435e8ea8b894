"""What a turn's card offers, and in what order."""

import pytest

from bot.demo.stage import controls_of
from rules.core.view import view
from rules.embeds.turn_controls import controls

CASTS = {
    "quad": ("Hunter", "Wizard", "Spark", "Witch"),
    "quint": ("Sellsword", "Mage", "Ember", "Warlock"),
    "any": ("Freeblade", "Fen Witch", "Witchfire", "Bone Caller"),
    "5e": ("Fighter", "Magus", "Fire Bolt", "Adult Red Dragon"),
}
MOST_BUTTONS = 7


async def opened(server, game, mapped=False, settings=""):
    """Bea's caster is up, then Ann's fighter, then two foes who cast. Nobody will fall."""
    fighter, caster, _, foe = CASTS[game]
    await server.play(f"""
        gm: /encounter new system:{game} {settings}
        bea: /join character:{caster} initiative:40
        ann: /join character:{fighter} initiative:30
        gm: /gm add foe:{foe} name:Foe initiative:20
        gm: /gm add foe:{foe} name:Other initiative:10
    """)
    if mapped:
        await server.say("gm", "/map new width:12 height:10")
    for name in (fighter, caster, "Foe"):
        await server.say("gm", f"/gm set target:{name} life:500")
    return await server.say("gm", "/encounter begin")


async def card_now(server):
    encounter = await server.encounter()
    return [control for row in controls(encounter, view(encounter)) for control in row]


async def round_to(server, name):
    await server.say("gm", "/gm skip")
    while await server.up() != [name]:
        await server.say("gm", "/gm skip")


async def choose(server, who, label, card):
    menu, option = next((m, o) for m in controls_of(card) for o in getattr(m, "options", ()) if o.label == label)
    return await server.watch(server.stage.person(who).select(card, [option.value], custom_id=menu.custom_id))


@pytest.mark.parametrize("game", CASTS)
async def test_a_caster_is_first_offered_more_of_what_they_did_last(server, game):
    _, caster, spell, _ = CASTS[game]
    await opened(server, game)
    await server.say("bea", f"/cast spell:{spell} target:Foe")
    await round_to(server, caster)
    first, second, *_ = await card_now(server)
    assert (first.label, first.style) == (f"Cast {spell} on Foe", "primary")
    assert (second.label, second.style) == ("Attack Foe", "secondary")
    await server.say("bea", "/attack target:Foe")
    await round_to(server, caster)
    assert [control.label for control in await card_now(server)][:2] == ["Attack Foe", f"Cast {spell} on Foe"]


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("game", CASTS)
async def test_no_turn_has_more_than_seven_buttons_and_two_menus(server, game, mapped):
    await opened(server, game, mapped)
    await server.say("bea", f"/cast spell:{CASTS[game][2]} target:Foe")
    for step in ("/gm skip",) * 4 + ("/encounter settings order:blocks",):
        await server.say("gm", step)
        card = await card_now(server)
        menus = [control for control in card if control.options]
        assert len(card) - len(menus) <= MOST_BUTTONS and len(menus) <= 2, [control.label for control in card]
        assert card[0].style == "primary"
        assert "More" in [control.label for control in card]


async def test_what_is_folded_into_a_menu_or_the_panel_does_what_its_button_did(server):
    await opened(server, "5e", mapped=True)
    shown = await server.say("gm", "/gm skip")
    assert "Dash" not in shown.labels
    assert "Longbow" in (await server.tap("ann", "Use Longbow", shown.card)).public

    shown = await server.say("gm", "/undo")
    assert "not yours" in await choose(server, "bea", "Dash", shown.card)
    assert "60 ft to move" in await choose(server, "ann", "Dash", shown.card)
    assert (await card_now(server))[0].label == "Move toward Foe"


async def test_a_turn_whose_action_is_spent_leads_with_its_end(server):
    await opened(server, "5e", mapped=True)
    await server.say("bea", "/cast spell:Fire Bolt target:Foe")
    first = (await card_now(server))[0]
    assert (first.label, first.style) == ("End turn", "primary")


async def test_the_end_of_a_turn_is_undone_by_that_name_and_a_fallen_party_is_promised_no_help(server):
    await opened(server, "5e", mapped=True)
    await server.say("bea", "/cast spell:Fire Bolt target:Foe")
    assert "'s end of turn" in await server.play("bea: tap End turn\ngm: /undo")
    await server.play("gm: /gm set target:Foe life:1\ngm: /gm set target:party life:0")
    shown = await server.say("gm", "/encounter status")
    assert "No friend is standing" in shown and "Anyone can heal" not in shown


async def test_narrate_offers_what_is_folded_by_its_own_name(server):
    await opened(server, "5e", mapped=True)
    form = (await server.tap("bea", "Narrate")).result.modal
    assert "'label': 'Dash', 'value': 'dash'" in str(form)


async def test_in_a_block_one_who_has_acted_is_asked_by_name_to_end_the_turn(server):
    await opened(server, "5e", mapped=True, settings="pace:post")
    shown = await server.say("bea", "/cast spell:Fire Bolt target:Foe")
    assert shown.labels[1] == "End turn (Magus)" and "Dodge" in shown.labels
    await server.refuses("ann", "tap End turn", "That button is for Magus")
    await server.tap("bea", "End turn")
    assert await server.up() == ["Fighter"]


async def test_a_setting_says_what_it_means(server):
    await server.skirmish()
    assert "Order is now blocks: allies act together" in await server.say("gm", "/encounter settings order:blocks")
