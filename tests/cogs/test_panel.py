"""The More panel, through the real bot."""

import pytest

from bot.demo.stage import controls_of
from tests.support.forms import filled_in, send_form
from tests.support.panel import by_panel, choose, newest_private

CASTS = {
    "quad": ("Hunter", "Ogre"),
    "quint": ("Sellsword", "Troll"),
    "any": ("Freeblade", "Bone Caller"),
    "5e": ("Fighter", "Ogre"),
}
ANSWERS = {
    "amount": "3",
    "dice": "d6 vs 4",
    "what": "bars the door",
    "name": "Cursed",
    "figures": "-1 to attack",
    "deadline": "24h",
}
OF_A_GM = {"Damage", "Heal", "Effect", "Cure", "Check", "Hide", "Reveal", "Remove", "Undo", "Pause", "End the fight"}
OF_A_PLAYER = {"Another weapon", "Hold", "Something else", "Flee", "Surrender", "Sheet"}


async def ambush(server, game="quint", mapped=False):
    """Ann's hero is up, then a cursed Brute, and then a hidden Lurker."""
    hero, foe = CASTS[game]
    await server.play(f"""
        gm: /encounter new system:{game}
        ann: /join character:{hero} initiative:30
        gm: /gm add foe:{foe} name:Brute initiative:20
        gm: /gm add foe:{foe} name:Lurker initiative:10 hidden:true
        gm: /gm effect target:Brute name:Hexed modifier:-1
    """)
    if mapped:
        await server.say("gm", "/map new width:10 height:8")
    await server.say("gm", "/encounter begin")


def next_steps(card):
    """Every button, and of each menu one entry of each kind."""
    for control in controls_of(card):
        options = getattr(control, "options", None)
        if options is None:
            yield control.label
        elif ":picked:" in control.custom_id:
            yield from [("Brute",), ("Brute", "Lurker")] if not any(option.default for option in options) else []
        elif ":now:" in control.custom_id:
            yield from {option.value.split()[0]: (option.label,) for option in options}.values()
        else:
            yield (options[0].label,)


async def walk(server, who, path, tried):
    """Depth first. Whatever a control does to the fight is taken back. Gives all the text that was shown."""
    before = await server.encounter()
    shown = await by_panel(server, who, *path)
    if shown.result.modal:
        shown = await send_form(server, who, shown, **{id_: ANSWERS[id_] for id_ in filled_in(shown) if id_ in ANSWERS})
    after, text = await server.encounter(), shown.text
    assert text, path
    if moved := after.table.history.current - before.table.history.current:
        await server.say("gm", "/undo" if moved > 0 else "/redo")
    elif after.table.paused:
        await server.say("gm", "/encounter resume")
    elif (
        after.version == before.version
        and shown.labels
        and not (path and path[-1] in ("Status", "Show map", "Add foes", "Join"))
    ):
        for step in list(next_steps(newest_private(server, who))):
            if step not in tried:
                tried.add(step)
                text += await walk(server, who, [*path, step], tried)
    return text


@pytest.mark.parametrize("game", CASTS)
async def test_every_control_works_for_whoever_is_shown_it_and_none_tells_a_secret(server, refusals, game):
    mapped = game == "quad"  # drawing it is slow, and its controls are the same in every game
    on_a_map = {"Show map", "Move to a square"} if mapped else set()
    await ambush(server, game, mapped)
    tried = {who: set() for who in ("cy", "ann", "gm")}
    shown = {who: await walk(server, who, [], steps) for who, steps in tried.items()}
    assert not refusals
    assert tried["cy"] - on_a_map == {"Join", "Status"}
    own_deeds = {"Hide"} if game == "5e" else set()
    anns = {step if isinstance(step, str) else step[0] for step in tried["ann"]}  # a long list runs on into a menu
    assert anns >= OF_A_PLAYER | on_a_map and not anns & {*OF_A_GM, "Add foes", "Settings"} - own_deeds
    assert tried["gm"] >= {*OF_A_GM, "Add foes", "Settings", "Flee", "Surrender", "Another effect", ("Hexed",)}
    assert ["Lurker" in text for text in shown.values()] == [False, False, True]


async def test_a_tap_does_what_its_command_does(server):
    await ambush(server)
    both = ("Brute", "Lurker")
    for steps, answers, command in [
        ([both, "Damage"], {"amount": "9", "type": "C"}, "/gm damage target:foes amount:9 damage_type:C"),
        (["Foes (all)", "Surrender"], None, "/leave how:surrender by:foes"),
        ([both, "Reveal"], None, "/gm set target:Brute, Lurker hidden:false"),
        (["Brute", "Effect", "Stunned"], None, "/gm effect target:Brute name:Stunned skip:true rounds:1"),
        (["Lurker", "Effect", "Hexed"], None, "/gm effect target:Lurker name:Hexed modifier:-1"),
        (
            ["Brute", "Effect", "Another effect"],
            {"name": "Cold", "rounds": "2", "figures": "-5 to hit, 1d4 damage a turn, +1 armour, hidden"},
            "/gm effect target:Brute name:Cold rounds:2 modifier:-5 damage:1d4 armour:1 hidden:true",
        ),
    ]:
        before = (await server.encounter()).fight
        tapped = await by_panel(server, "gm", *steps)
        if answers:
            tapped = await send_form(server, "gm", tapped, **answers)
        after = (await server.encounter()).fight
        await by_panel(server, "gm", "Undo")
        assert (await server.encounter()).fight == before != after
        typed = await server.say("gm", command)
        assert ((await server.encounter()).fight, typed.public) == (after, tapped.public), command
        await server.say("gm", "/undo")


async def test_a_panel_is_drawn_again_after_its_own_action_with_its_picks(server):
    def panel(who):
        card = newest_private(server, who)
        return card.id, card.embeds[0].description, [getattr(c, "label", None) for c in controls_of(card)]

    await ambush(server)
    form = await by_panel(server, "gm", "Brute", "Damage")
    opened, *_ = panel("gm")
    assert "Brute takes 9" in (await send_form(server, "gm", form, amount="9")).public
    assert panel("gm")[0] == opened and "61/70" in panel("gm")[1]
    await choose(server, "gm", "Undo")
    assert "70/70" in panel("gm")[1]
    await choose(server, "gm", "Effect")
    assert "Asleep" in (await choose(server, "gm", "Asleep")).public
    await choose(server, "gm", "Pause")
    assert "Asleep" in panel("gm")[1] and {"Resume", "Cure"} <= set(panel("gm")[2])

    fled = await by_panel(server, "ann", "Flee")
    assert "Sellsword flees" in fled.public and "Surrender" not in panel("ann")[2]
    assert "Parting blow" not in fled.labels  # the only enemy in sight is asleep


async def test_a_gm_who_has_written_can_edit_it_from_the_panel(server):
    await ambush(server)
    assert "Edit my last post" not in (await server.tap("gm", "More")).labels
    await server.say("gm", "/say words:The torches gutter.")
    assert (await by_panel(server, "gm", "Edit my last post")).result.modal


async def test_the_menu_of_targets_names_the_effects_that_all_can_see(server):
    await ambush(server)
    await server.play("gm: /gm add foe:Knight\ngm: /gm effect target:Brute name:Doomed modifier:-1 hidden:true")
    card = (await server.say("gm", "/gm effect target:Brute name:Asleep skip:true helpless:true")).public
    assert "Brute unhurt · Hexed · Asleep" in card and "Doomed" not in card


async def test_an_old_panel_outlives_play_and_a_restart_but_not_its_readers_rights(server):
    await ambush(server)
    await server.say("gm", "/encounter gm member:bea")
    await server.tap("ann", "More")
    await by_panel(server, "bea", "Lurker")
    await server.say("ann", "/pass")
    await server.restart()
    assert "not Sellsword's turn" in await choose(server, "ann", "Hold")
    assert "Sellsword surrenders" in (await choose(server, "ann", "Surrender")).public
    await choose(server, "bea", "Undo")
    assert (await server.fighter("Sellsword")).standing

    await server.say("gm", "/encounter gm member:bea remove:true")
    before = await server.encounter()
    for label in ("Damage", "Effect", "Flee", "Reveal", "Remove", "Brute", "Undo", "Pause", "Settings", "Sheet"):
        refused = await choose(server, "bea", label)
        assert refused.private and not refused.labels and "Lurker" not in refused, label
    assert await server.encounter() == before


async def test_the_tracker_opens_it_and_so_does_a_card_of_an_earlier_fight(server):
    await ambush(server)
    await server.play("gm: /encounter end\ngm: /encounter new system:quad name:The Ford")
    [tracker] = server.trackers()
    assert "The Ford" in await server.tap("gm", "More", tracker)


async def test_picks_are_kept_from_page_to_page_of_a_hundred_fighters(server):
    await server.play("""
        gm: /encounter new system:quint
        ann: /join character:Sellsword initiative:99
        gm: /gm add foe:Troll count:50
        gm: /gm add foe:Knight count:49
        gm: /encounter begin
    """)
    turns = [f"Next fighters ({page} of 5)" for page in range(1, 5)]
    form = await by_panel(server, "gm", ("Troll 2", "Troll 19"), *turns, "Knight 49", "Damage")
    await send_form(server, "gm", form, amount="1")
    hurt = {fighter.name for fighter in (await server.encounter()).fight.fighters if fighter.life < fighter.max_life}
    assert hurt == {"Troll 2", "Troll 19", "Knight 49"}
    assert "99 picked" in await by_panel(server, "gm", "Foes (all)")
    assert "Victory for the party" in await choose(server, "gm", "Flee")


async def test_a_failed_check_leads_to_flight_and_flight_to_a_parting_blow(server):
    await ambush(server)
    called = await server.say("gm", "/check dice:d6 vs 7 who:Sellsword, foes")
    assert "Those who failed" not in called.labels
    assert "Those who failed" in (await server.tap("ann", "Roll")).labels
    await server.refuses("ann", "tap Those who failed", "Only this fight's GM")
    assert "Lurker" in await server.tap("gm", "Those who failed")
    await choose(server, "gm", "Brute")
    assert "Parting blow" in (await choose(server, "gm", "Flee")).labels
    await server.refuses("ann", "tap Parting blow", "Only this fight's GM")
    assert "Sellsword" in (await server.tap("gm", "Parting blow")).public
    assert "Who strikes?" in await server.tap("gm", "Parting blow")  # a double tap is no second blow
    assert ((await server.fighter("Brute")).status, await server.up()) == ("fled", ["Sellsword"])


async def test_a_group_save_and_a_deed_in_words_open_the_panel_on_those_concerned(server):
    await ambush(server, "5e")
    await server.play("gm: /save ability:dex dc:15 by:Fighter, Brute rolled:20 1\ngm: tap Those who failed")
    assert (await choose(server, "gm", "Damage")).result.modal["title"] == "Damage Brute"
    await server.play("ann: /act what:swings from the rafters\ngm: tap Rule on it")
    assert (await choose(server, "gm", "Check")).result.modal["title"] == "A check for Fighter"


async def test_what_was_left_open_is_found_in_the_panel(server):
    await ambush(server)
    await server.say("gm", "/check dice:d6 vs 4 reason:Pit")
    assert "Sellsword" in (await by_panel(server, "ann", "Roll: Pit")).public
    await server.say("gm", "/attack by:Brute target:Sellsword free:true surprise:true rolled:10 10")
    await server.tap("gm", "More")
    [menu] = [c for c in controls_of(newest_private(server, "gm")) if "Still open" in getattr(c, "placeholder", "")]
    await choose(server, "gm", menu.options[0].label)
    assert (await server.fighter("Sellsword")).effects
