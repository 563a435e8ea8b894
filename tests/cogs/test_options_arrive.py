"""Every option of every command reaches its action, or else changes its answer. New ones are found by themselves."""

from itertools import combinations

import pytest

from cogs.ui.options import commands_of
from rules.actions.deeds import Leave
from rules.files.sheet_files import write_json
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.spell import Spell
from tests.support.option_probe import Probe, Run, leaves

MOST_RUNS = 200  # for one option


def means(run, choice):
    """Whether the action has this word as a value, as a switch that is on, or as its own name."""
    return any(value == choice or (field == choice and value is True) for field, value in run.asked)


def fault(option, runs, siblings, choices):
    """`runs` pairs each value that was tried with what came of it. None is the option left out."""
    for (one, first), (other, second) in combinations(runs, 2):
        if first == second:
            return f"{one!r} and {other!r} do the same"
    taken = [(value, run) for value, run in runs if not run.refused]
    everywhere = frozenset.intersection(*(run.asked for _, run in taken or runs))
    siblings = siblings - {option.partition("_")[0]}  # damage_type may be kept within damage
    has_a_field = any(field == option for field, _ in everywhere)
    for value, run in taken:
        changed = run._replace(asked=run.asked - everywhere)
        fields = {field for field, got in changed.asked if got == value}
        if value is not None and has_a_field and option not in fields and fields & siblings:
            return f"{value!r} goes to some other field than its own"
        arrived = [got for field, got in changed.asked if field == option and type(got) is type(value)]
        if (
            value is not None
            and arrived
            and not any(str(value).lower().startswith(str(got).lower()) for got in arrived)
        ):
            return f"{value!r} arrives as {arrived}"
        if others := [other for other, _ in runs if choices and other != value and means(changed, other)]:
            return f"{value!r} is taken for {others}"
    return None


async def tried(probe, name, option, setting):
    """Enough runs to tell, if the command takes the option in this setting."""
    every_one = len(option.choices) > 1 or option.type.name == "boolean"
    runs, refused, alike = [], [], []
    if not option.required and not every_one:
        runs.append((None, await probe.run(name, setting)))
    for value in await probe.candidates(name, option, setting):
        run = await probe.run(name, {**setting, option.display_name: value})
        if run.refused and option.type.name != "attachment" and any(run == earlier for _, earlier in (*runs, *refused)):
            break  # it is not this option that is refused
        if run.refused:
            refused.append((value, run))
        elif runs and run == runs[0][1] and not every_one and len(alike) < 3:
            alike.append((value, run))  # it may be just what leaving the option out means
        else:
            runs.append((value, run))
        if len(runs) == 2 and not every_one:
            return runs
    return runs + (alike or (refused if option.required or every_one else []))[:1] if len(runs) == 1 else runs


async def fault_of(probe, name, command, option):
    found = "no value that I tried was taken: add one to TEXTS, or what it needs to the probe fixture"
    enough = probe.runs_made + MOST_RUNS
    async for setting in probe.settings(name, command.parameters, option):
        if probe.runs_made > enough:
            break
        if len(runs := await tried(probe, name, option, setting)) > 1:
            found = fault(
                option.display_name, runs, {other.display_name for other in command.parameters}, bool(option.choices)
            )
            if not found or any(run.asked for _, run in runs):
                return found
    return found


@pytest.fixture
async def probe(server, monkeypatch, refusals):
    """For each game with fighters of its own: a party, a plan, and a fight where the GM's own fighter is up."""
    games, rooms = [game for game in SYSTEMS.values() if game.ready_made and game.foes], []

    async def fight_in(room, game):
        rooms.append(room)
        await server.play(f"""
            gm: /encounter new system:{game.key}
            gm: /join character:{game.ready_made[0].name} initiative:30
            ann: /join character:{game.ready_made[1].name} initiative:5
            gm: /gm add foe:{game.foes[0].name} name:Orc initiative:10
            gm: /gm add foe:{game.foes[1].name} name:Wolf initiative:20
            gm: /encounter begin
            gm: /orders standing action:pass by:Orc
            gm: /plan save plan:{game.key}
        """)

    for game in games:
        await server.play(f"""
            gm: /encounter new system:{game.key}
            bea: /join character:{game.ready_made[-1].name}
            gm: /encounter begin
            gm: /encounter end
        """)
    await fight_in(server.stage.channel, games[0])
    for game in games[1:]:
        await fight_in(server.go_to(f"room-{game.key}"), game)
    await fight_in(server.go_to("room-with-a-map"), games[0])
    await server.say("gm", "/map new width:26 height:26")
    for name, square in zip(await server.suggest("gm", "attack", "target"), ("A1", "A2", "B1", "B2"), strict=True):
        await server.say("gm", f"/gm set target:{name} square:{square}")
    stock = [sheet for game in SYSTEMS.values() for sheet in (*game.ready_made, *game.foes)]
    one_of_each = [next((sheet for sheet in stock if sheet.kind == kind), None) for kind in SHEET_KINDS]
    sheets = [sheet.putting_spell(sheet.new_spell("Howl")) for sheet in filter(None, one_of_each)]
    await server.stage.bot.desk.sheets.save(server.stage.person("gm").id, lambda kept: sheets)
    fight = (await server.say("gm", "/encounter export")).file
    files = [("injuries.csv", b"1-50,A scar\n"), ("sheets.json", write_json(sheets)), ("fight.json", fight)]
    rooms.append(server.go_to("room-between-fights"))
    await server.play(f"gm: /fight system:{games[0].key}\ngm: /encounter end")
    return Probe(server, monkeypatch, refusals, files, rooms)


async def test_every_option_reaches_its_action(server, probe):
    faults = {
        f"/{name} {option.display_name}": await fault_of(probe, name, command, option)
        for name, command in commands_of(server.stage.bot).items()
        for option in command.parameters
    }
    assert len(faults) > 200
    assert not any(faults.values()), "\n".join(f"{where}: {found}" for where, found in faults.items() if found)


def asking(action):
    return Run(frozenset(leaves(action)), "", refused=False)


@pytest.mark.parametrize(
    ("option", "runs", "saying"),
    [
        ("heal", [(None, Spell(name="Mend")), ("2d6", Spell(name="Mend"))], "do the same"),
        ("heal", [(None, Spell(name="Mend")), ("2d6", Spell(name="Mend", damage="2d6"))], "some other field"),
        ("skip", [(True, Spell(name="Hex")), (False, Spell(name="Hex", skip=True))], "arrives as"),
        ("how", [("flee", Leave(surrender=True)), ("surrender", Leave(surrender=False))], "is taken for"),
    ],
)
def test_a_dropped_crossed_or_inverted_option_would_be_caught(option, runs, saying):
    assert saying in fault(
        option, [(value, asking(action)) for value, action in runs], {"heal", "damage"}, option == "how"
    )
