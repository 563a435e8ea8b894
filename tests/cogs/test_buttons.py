import discord
import pytest

from bot.demo.stage import controls_of
from rules.core.flow.waiting import awaited
from tests.support.panel import by_panel


@pytest.mark.parametrize(
    ("system", "heroes", "foe"),
    [("quad distance:60", ("Hunter", "Soldier"), "Bandit"), ("quint", ("Duellist", "Warden"), "Town Guard")],
)
async def test_a_whole_fight_by_buttons_alone(server, system, heroes, foe):
    await server.say("gm", f"/encounter new system:{system}")
    for player, hero in zip(("ann", "bea"), heroes, strict=True):
        assert (await server.tap(player, "Join")).private
        assert f"{hero} joins" in (await server.tap(player, f"Play {hero}")).public
    await server.say("gm", f"/gm add foe:{foe} count:2")
    shown = await server.tap("gm", "Begin")
    for _ in range(200):
        if shown.labels[0] == "End the fight":
            break
        encounter = await server.encounter()
        [up] = awaited(encounter.fight, encounter.table)
        called = next((name for name, person in server.people.items() if person.id == up.player), "gm")
        assert (called in shown.pings) != up.committed
        shown = await server.tap(called, shown.labels[0], shown.card)
        assert len(shown.messages) == 1 and shown.public
    assert "gm" in shown.pings
    summary = await server.tap("gm", "End the fight")
    state = await server.export()
    [victors] = {fighter["side"] for fighter in state["combatants"] if fighter["status"] == "up"}
    assert state["phase"] == "ended" and f"victory for the {victors}" in summary
    assert all(hero in summary for hero in heroes)


async def test_the_menu_picks_another_target_and_the_button_then_remembers_it(server):
    begun = await server.skirmish()
    assert begun.labels == [
        "Attack Orc",
        "Defend Only",
        "Attack Only",
        "Pass",
        "Narrate",
        "More",
        "Attack someone else",
    ]
    assert "Wolf" in (await server.pick("ann", "Wolf", begun.card)).messages[0]["embeds"][0]["title"]
    again = await server.play("bea: tap Pass\ngm: tap Pass\ngm: tap Pass")
    assert again.labels[0] == "Attack Wolf"


async def test_a_button_is_its_players_or_a_gms(server):
    await server.skirmish()
    await server.refuses("bea", "tap Pass", "Aria")
    await server.refuses("stranger", "tap Attack Orc", "/join")
    assert (await server.tap("gm", "Pass")).pings == ["bea"]


async def test_a_button_works_once_even_after_its_turn_comes_round_or_is_undone(server):
    first = (await server.skirmish()).card
    await server.tap("ann", "Pass", first)
    for lead_up in ("ann: /recap", "gm: /undo", "gm: /gm skip\n" * 4):
        await server.play(lead_up)
        before = await server.encounter()
        assert (await server.tap("ann", "Pass", first)).private
        assert await server.encounter() == before
    assert await server.up() == ["Aria"]


async def test_a_button_of_the_last_fight_does_nothing_in_the_next(server):
    old = (await server.skirmish()).card
    await server.say("gm", "/encounter end")
    await server.skirmish()
    assert (await server.tap("ann", "Pass", old)).private
    assert await server.up() == ["Aria"]


async def test_buttons_outlive_a_restart(server):
    card = (await server.skirmish()).card
    assert not (await server.restart()).messages
    assert (await server.tap("ann", "Attack Orc", card)).pings == ["bea"]


async def test_a_blocks_buttons_act_for_whoever_taps_them(server):
    begun = await server.skirmish("pace:post")
    assert begun.pings == ["ann", "bea"]
    assert "Borin" in (await server.tap("bea", "Pass", begun.card)).public
    assert (await server.tap("bea", "Pass", begun.card)).private
    assert (await server.tap("ann", "Attack Orc", begun.card)).pings == ["gm"]


async def test_the_gms_status_has_undo_and_then_redo(server):
    await server.skirmish()
    await server.say("gm", "/gm damage target:Aria amount:7")
    assert "Undo" not in (await server.say("ann", "/encounter status")).labels
    await server.say("gm", "/encounter status")
    assert (await server.tap("gm", "Undo")).public
    assert (await server.fighter("Aria")).life == 60
    await server.play("gm: /encounter status\ngm: tap Redo")
    assert (await server.fighter("Aria")).life == 53


async def test_a_gm_records_a_flagged_injury_once(server):
    await server.skirmish()
    flagged = await server.say("gm", "/attack target:Orc rolled:1 99 10")
    assert "Grievous" in flagged
    await server.refuses("ann", "tap Record injury", "GM")
    await server.tap("gm", "Record injury", flagged.card)
    assert (await server.tap("gm", "Record injury", flagged.card)).private
    assert [effect.rounds for effect in (await server.fighter("Orc")).effects] == [None]


async def test_a_digest_has_its_rolls_a_tap_away(server):
    await server.skirmish()
    digest = await server.play("gm: /gm skip\ngm: /gm skip\ngm: tap Autoplay NPCs")
    assert len(digest.messages) == 1 and digest.pings == ["ann"] and "To hit" not in digest
    rolls = await server.tap("bea", "Show the rolls")
    assert rolls.private and rolls.text.count("To hit") == 2


async def test_the_largest_fight_is_paged_and_not_cut(server):
    name = "W" * 36
    await server.play(f"gm: /encounter new system:quint\ngm: /gm add foe:Troll name:{name} count:100")
    shown = await server.say("gm", "/encounter status")
    pages = [shown.text]
    while "Next page" in shown.labels:
        shown = await server.tap("gm", "Next page")
        pages.append(shown.text)
    assert len(pages) > 1 and all(f"{name} {n} " in "".join(pages) for n in range(1, 101))
    assert (await server.tap("gm", "Previous page")).text == pages[-2]


@pytest.mark.parametrize(("start", "saying"), [("b2:pass", "newer Quintain"), ("b1:dance", "/encounter status")])
async def test_a_button_that_this_release_never_made_is_refused(server, start, saying):
    card = (await server.skirmish()).card
    _, _, rest = next(controls_of(card)).custom_id.split(":", 2)
    view = discord.ui.View().add_item(discord.ui.Button(label="Strange", custom_id=f"{start}:{rest}"))
    view.stop()
    await card.channel.send(view=view)
    await server.refuses("ann", "tap Strange", saying)


async def test_quads_further_buttons_do_what_they_say(server):
    await server.play("""
        ann: /character quad name:Wren life:99 weapon:Spear
        ann: /character weapon character:Wren weapon:Mace
        gm: /encounter new system:quad distance:20
        ann: /join initiative:9
        gm: /gm add foe:Ogre initiative:1
        gm: /gm set target:Ogre life:99
        gm: /encounter begin
    """)
    assert "throws the Spear" in await server.tap("ann", "Throw Spear at Ogre")
    assert "Wren moves 20 ft toward Ogre" in await server.play("gm: tap Pass\nann: tap Move toward Ogre")
    assert "wields the Mace" in await server.play("ann: /gear action:wield weapon:unarmed\nann: tap Wield Mace")
    assert "retrieves the Spear" in await server.play("ann: tap Pass\ngm: tap Pass\nann: tap Retrieve")


async def test_a_stance_button_says_when_it_can_only_book(server):
    await server.skirmish()
    assert "Aria takes Attack Only" in await server.tap("ann", "Attack Only")
    await server.say("gm", "/attack by:Aria target:Borin rolled:5 99 1")
    assert "booked for the next quint" in await by_panel(server, "bea", "Attack Only next quint")
    assert (await server.tap("bea", "Defend Only")).pings == ["gm"]
