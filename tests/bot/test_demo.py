"""The demo's fights and its clock. The page itself is played in test_browser."""

import asyncio

import aiohttp
import pytest
from yarl import URL

from bot.demo import fights, terminal
from bot.demo.browser import page_of, set_the_scene
from bot.demo.fights import ALLY, PLAYER, SCENES
from bot.demo.pace import at_once
from bot.demo.restyling import STYLE
from bot.demo.stage import open_stage
from rules import engine
from rules.choices.verbs import action_for
from rules.core.flow import waiting
from rules.core.play import Actor
from rules.core.view import view
from rules.embeds.declarations import turn_card
from rules.embeds.round_controls import controls
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from rules.model.table import Button
from tests.support.game import seeded


def without_the_heroes_spells(encounter):
    fighters = tuple(f.but(sheet=f.sheet.but(spells=())) if f.player else f for f in encounter.fight.fighters)
    return encounter.but(fight=encounter.fight.but(fighters=fighters))


def tap_the_first_button(encounter, user, dice):
    """Until the fight is decided. Gives the sides left standing and the number of taps; a refusal is raised."""
    taps = 0
    while not encounter.fight.decided:
        fighter = waiting.awaited(encounter.fight, encounter.table)[0]
        if fighter.id in encounter.table.declared:  # its receipt has the rest of the turn
            first = turn_card(encounter, view(encounter, fighter.player), fighter).controls[0][0]
        else:
            first = controls(encounter, view(encounter))[0][0]
        button = Button(encounter.id, encounter.version, first.fighter)
        action = action_for(SYSTEMS[encounter.fight.system], first.verb, first.argument, button)
        outcome = engine.apply(encounter, action, Actor(user if encounter.fight.up else fighter.player), dice, 0)
        encounter, taps = engine.delivered(outcome.encounter, {outcome.entry.number: 0}), taps + 1
    return encounter.fight.standing_sides, taps


def test_every_game_has_a_scene():
    assert SCENES.keys() == SYSTEMS.keys()


@pytest.mark.parametrize("game", SCENES)
async def test_a_newcomer_who_only_taps_the_first_button_is_never_refused_and_soon_wins(server, refusals, game):
    for post in (False, True):
        server.go_to(f"post-{post}")
        for who, line in fights.script(game, post):
            await server.say(who, line.replace(f"deadline:{fights.DEADLINE_SECONDS}s", "deadline:off"))
        encounter = await server.encounter()
        assert not refusals and encounter.fight.grid and (await server.fighter("Aria")).sheet.spells
        ends = [tap_the_first_button(encounter, server.people[PLAYER].id, seeded(seed)) for seed in range(10)]
        assert all(sides == {"party"} and taps <= 25 for sides, taps in ends)
    assert forecast(without_the_heroes_spells(encounter), seeded(), lambda: False, most=100).chance >= 0.98


async def test_no_step_waits_for_a_deadline_and_the_clock_says_when_it_has_posted():
    async with open_stage(seeded(1), live=True) as stage:
        await set_the_scene(stage, "quad", post=True)
        await stage.tap(PLAYER, "Attack")
        # Had a step sat out the reminder, the simulated time would have moved on to it.
        encounter = await stage.bot.desk.encounters.get(stage.channel.id)
        assert encounter.deadline - stage.env.now().timestamp() == pytest.approx(fights.DEADLINE_SECONDS)

        await stage.env.advance_time(fights.DEADLINE_SECONDS * 3 / 4 - 0.3)
        async with asyncio.timeout(30):
            async for posted in stage.pace.ticks():
                if posted:
                    break
        reminder = stage.history(ALLY)[-1]
        assert "Time is running out" in reminder.embeds[0].title and stage.person(ALLY).mention in reminder.content


async def test_a_step_taken_at_once_lets_no_tap_in_and_gives_way_to_one(server):
    turned = []
    asyncio.get_running_loop().call_soon(turned.append, True)
    assert at_once(server.env.advance_time(1)) and not turned

    typing = asyncio.create_task(server.say(PLAYER, "/roll dice:d6"))
    await asyncio.sleep(0)
    assert not at_once(server.env.advance_time(1))
    assert "d6" in await typing


async def test_the_terminal_plays_by_post_and_then_takes_commands(monkeypatch, capsys):
    typed = iter(["/cast spell:Witchfire target:Footpad", "ally: tap Attack", "/nonsense", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    await terminal.run("any", post=True)
    shown, _, played = capsys.readouterr().out.partition(terminal.HOW_TO)
    assert "By standing order" in shown and "The fight is over" in shown
    assert "Aria casts Witchfire" in played and "Maul" in played and "no such command" in played


async def test_once_the_action_is_spent_the_first_button_does_not_walk_out_of_a_melee(server):
    for who, line in fights.script("5e"):
        await server.say(who, line)
    await server.say(fights.GM, "/gm set target:Goblin square:N4")
    missed = await server.say(PLAYER, "/attack target:Orc rolled:1")
    assert missed.labels[0] == "End turn"


async def test_the_restyled_page_still_needs_its_key_and_its_own_host(server):
    async with page_of(server.stage) as url, aiohttp.ClientSession(URL(url).origin()) as session:
        assert (await (await session.get("/preview.css")).read()).endswith(STYLE)
        key = {"X-Simcord-Capability": URL(url).fragment, "Origin": str(URL(url).origin())}
        tries = (key, {}, key | {"Origin": "http://elsewhere.invalid"}, key | {"Host": "elsewhere.invalid"})
        answers = [await session.post("/api/pages", headers=headers, json={}) for headers in tries]
        assert [answer.status for answer in answers] == [200, 401, 401, 401]
