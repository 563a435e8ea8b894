"""Runs a command with each value of an option, and sees what it would have asked the stores to do."""

import dataclasses
import io
import json
from itertools import islice
from typing import NamedTuple

from PIL import Image

from cogs.ui.desk import Desk
from db.plans import Plans
from db.sheets import Sheets
from rules.campaign import plans
from rules.refusal import Refusal

# Tried in turn, after an option's own suggestions, until the command takes one.
TEXTS = (
    "Wolf",
    "2d6",
    "DX+2",
    "3d6",
    "2",
    "3",
    "3d",
    "P",
    "Leather",
    "Mace",
    "Europe/Paris",
    "C4",
    "fire",
    "dex",
    "dex half",
    "none",
)
MOST_SUGGESTIONS, MOST_SETTINGS = 8, 12


class Stopped(Refusal):
    """The action was noted instead of being done, so every run starts from the same state."""


class Run(NamedTuple):
    asked: frozenset  # each (field, value) of whatever was asked for, however deep
    shown: str
    refused: bool


class Ones:
    def roll(self, sides):
        return 1


def leaves(value, field=""):
    if dataclasses.is_dataclass(value):
        yield "__class__", type(value).__name__.lower()
        for part in dataclasses.fields(value):
            yield from leaves(getattr(value, part.name), part.name)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from leaves(part, name)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from leaves(part, field)
    else:
        yield field, value if isinstance(value, str | int | None) else repr(value)


def picture(colour):
    Image.new("RGB", (64, 64), colour).save(data := io.BytesIO(), "PNG")
    return f"{colour}.png", data.getvalue()


class Probe:
    def __init__(self, server, monkeypatch, refusals, files, rooms):
        self._rooms = rooms
        self._server, self._refusals, self._asked, self._runs = server, refusals, [], {}
        self._files = [picture("red"), *files]

        def note_now(*asked):
            self._asked += asked
            raise Stopped("Noted.")

        async def note(*asked):
            note_now(*asked)

        async def save_plan(store, owner, name, revise):
            known = any(plan.name == name for plan in await store.of(owner))
            await note(revise(await store.get(owner, name) if known else None))

        async def save(store, owner, revise):
            await note(*revise({sheet.name: sheet for sheet in await store.of(owner)}))

        async def at_once(work, *arguments, **limits):
            """In place of a process of its own, which takes far longer to start than any work but a forecast."""
            return note_now(*arguments) if "forecast" in work.__module__ else work(*arguments)

        def act(desk, interaction, action, *_, **routing):
            return note(action, {name: value for name, value in routing.items() if not callable(value)})

        monkeypatch.setattr(Desk, "act", act)
        monkeypatch.setattr(Desk, "open", act)
        monkeypatch.setattr(plans, "edited", lambda plan, action, *_: note_now({"plan": plan.name}, action))
        monkeypatch.setattr(Plans, "save", save_plan)
        monkeypatch.setattr(Plans, "delete", lambda store, owner, name: note({"plan": name}))
        monkeypatch.setattr(Sheets, "save", save)
        monkeypatch.setattr(Sheets, "delete", lambda store, owner, name: note({"name": name}))
        monkeypatch.setattr(server.stage.bot.desk, "dice", Ones())
        monkeypatch.setattr(server.stage.bot.desk.workers, "run", at_once)

    @property
    def runs_made(self):
        return len(self._runs)

    async def run(self, command, options):
        if (key := (self._server.stage.channel.id, command, repr(options))) not in self._runs:
            self._asked, self._refusals[:], stage = [], [], self._server.stage
            shown = await self._server.watch(stage.person("gm").slash(stage.channel, command, **options))
            form = {**(shown.result.modal or {}), "custom_id": ""}
            everything = json.dumps([shown.text, shown.private, form, repr(shown.files)])
            refused = any(not isinstance(error, Stopped) for error in self._refusals)
            self._runs[key] = Run(frozenset(leaves(self._asked)), everything, refused)
        return self._runs[key]

    async def candidates(self, command, option, others):
        match option.type.name:
            case _ if option.choices:
                return [choice.value for choice in option.choices]
            case "boolean":
                return [True, False]
            case "integer":
                near = (7, 3, 8, 2, option.min_value, option.max_value)
                return [n for n in near if n is not None and (option.min_value or -99) <= n <= (option.max_value or 99)]
            case "user":
                return [self._server.stage.person(name) for name in ("bea", "ann")]
            case "attachment":
                return self._files
            case "channel":
                return [self._server.stage.channel]
        typed = {name: value for name, value in others.items() if isinstance(value, str)}
        own = await self._server.suggest("gm", command, option.display_name, **typed) if option.autocomplete else []
        # From the end, since the first suggestion is often what leaving the option out would mean.
        return list(dict.fromkeys([*reversed(own[:MOST_SUGGESTIONS]), *TEXTS]))

    async def settings(self, command, parameters, option):
        """Values for the other options: those that are needed, and then with one more, for options that go in pairs."""
        needed = [other for other in parameters if other.required and other is not option]
        extras = [other for other in parameters if not other.required and other is not option]
        for options, most in ((needed, 1), (needed, MOST_SETTINGS), *(([*needed, extra], 2) for extra in extras)):
            for room in self._rooms:
                self._server.stage.channel = room
                async for setting in self._fillings(command, options, {}, most):
                    yield setting

    async def _fillings(self, command, options, chosen, most):
        if not options:
            yield chosen
            return
        for value in islice(await self.candidates(command, options[0], chosen), most):
            async for setting in self._fillings(
                command, options[1:], {**chosen, options[0].display_name: value}, min(most, 2)
            ):
                yield setting
