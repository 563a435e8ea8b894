"""The real bot in a simulated server, where people type commands and tap buttons. The tests use it too."""

import asyncio
import math
import re
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType as Option
from discord.app_commands import Parameter
from simcord.results import to_discord_message

from bot.client import Quintain, Tempo
from bot.demo.pace import Pace
from bot.settings import Settings
from cogs.jobs.clock import SWEEP_SECONDS
from cogs.ui.options import commands_of
from db.database import Database
from db.migrations import open_database
from rules.dice import Dice

# The simulator has no rate limits, and waits in real time for any short sleep.
_UNHURRIED = Tempo(tracker_edits_a_second=math.inf, posts_a_second=math.inf, tracker_gap=0, linger=0, clock_tick=1e9)


class Mistyped(Exception):
    """Discord's own client would not have sent this."""


def controls_of(message: discord.Message) -> Iterator[discord.Button | discord.SelectMenu]:
    for row in message.components:
        for control in getattr(row, "children", ()):
            if isinstance(control, discord.Button | discord.SelectMenu):
                yield control


class Stage:
    def __init__(
        self, env: simcord.Env, bot: Quintain, database: Database, dice: Dice | None, pace: Pace | None = None
    ) -> None:
        self.env, self.bot, self.database, self._dice, self.pace = env, bot, database, dice, pace
        env.backend.bot_user.name = "Quintain"
        self.guild = env.create_guild("Quintain")
        self.channel = self.guild.create_text_channel("the-yard")
        self.people: dict[str, simcord.MemberActor] = {}
        self.files: dict[str, bytes] = {}  # uploads by name, before any on disk

    def person(self, name: str) -> simcord.MemberActor:
        if name not in self.people:
            self.people[name] = self.guild.add_member(self.env.create_user(name))
        return self.people[name]

    async def restart(self) -> None:
        await self.bot.finish()
        self.bot = _bot(self.database, self._dice, self.pace)
        await self.env.restart_bot(self.bot)

    async def type(self, who: str, line: str) -> simcord.InteractionResult:
        """Such as `/attack target:Town Guard 2`."""
        name, options = self.parse(line)
        return await self.person(who).slash(self.channel, name, **options)

    def parse(self, line: str) -> tuple[str, dict[str, Any]]:
        commands, words = commands_of(self.bot), line.removeprefix("/").split()
        name = next((name for name in (" ".join(words[:2]), " ".join(words[:1])) if name in commands), None)
        if name is None:
            close = [f"/{known}" for known in commands if words and known.startswith(words[0])]
            raise Mistyped(f"There is no such command. Try {', '.join(close) or '/help'}.")
        known = {parameter.display_name: parameter for parameter in commands[name].parameters}
        rest = line.removeprefix("/").split(None, len(name.split()))[len(name.split()) :]
        stray, *pieces = re.split(rf"(?:^|\s)({'|'.join(known) or '(?!)'}):", "".join(rest))
        given = {option: text.strip() for option, text in zip(pieces[::2], pieces[1::2], strict=True)}
        needed = [option for option, parameter in known.items() if parameter.required and option not in given]
        if stray.strip() or needed:
            usage = " ".join(f"{option}:…" if p.required else f"[{option}:…]" for option, p in known.items())
            raise Mistyped(f"Type it as: /{name} {usage}")
        return name, {option: self._value(known[option], text) for option, text in given.items()}

    def _value(self, parameter: Parameter, text: str) -> object:
        for choice in parameter.choices:
            if str(choice.value).lower() == text.lower():
                return choice.value
        if parameter.choices:
            raise Mistyped(f"{parameter.display_name} is one of: {', '.join(str(c.value) for c in parameter.choices)}")
        try:
            match parameter.type:
                case Option.integer:
                    return int(text)
                case Option.boolean:
                    return ("false", "true").index(text.lower()) == 1
                case Option.user:
                    return self.person(text.removeprefix("@"))
                case Option.attachment:
                    return Path(text).name, self.files[text] if text in self.files else Path(text).read_bytes()
        except (ValueError, OSError):
            raise Mistyped(f"{parameter.display_name} takes a value of type {parameter.type.name}.") from None
        return text

    def history(self, who: str) -> list[discord.Message]:
        return self.channel.history(viewer=self.person(who))

    def newest_first(self, who: str) -> Iterator[discord.Message]:
        """Each is built only when it is reached, where `history` builds them all."""
        posted, viewer = self.env.backend.messages.get(self.channel.id, {}), self.person(who).id
        seen = (posted[id_] for id_ in sorted(posted, reverse=True) if posted[id_].visible_to(viewer))
        return (to_discord_message(self.env, message) for message in seen)

    async def tap(self, who: str, label: str) -> simcord.InteractionResult:
        """The newest button whose label starts so."""
        for message in self.newest_first(who):
            for control in controls_of(message):
                if isinstance(control, discord.Button) and (control.label or "").lower().startswith(label.lower()):
                    return await self.person(who).click(message, custom_id=control.custom_id)
        raise Mistyped(f"No button's label starts with {label}.")


def _bot(database: Database, dice: Dice | None, pace: Pace | None) -> Quintain:
    tempo = _UNHURRIED._replace(clock_sleep=pace.sleep) if pace else _UNHURRIED
    return Quintain(Settings(shard_count=1), database, dice, tempo)


@asynccontextmanager
async def open_stage(
    dice: Dice | None = None, settle_seconds: float = 40, live: bool = False, stored: bytes = b""
) -> AsyncIterator[Stage]:
    """Its database is a temporary one, whatever the settings say, which starts as the SQLite file `stored`.

    If `live`, no step waits for a deadline.
    """
    pace = Pace() if live else None
    with tempfile.TemporaryDirectory(prefix="quintain-") as folder:
        await asyncio.to_thread(Path(folder, "demo.db").write_bytes, stored)
        database = await open_database(f"sqlite:///{folder}/demo.db")
        try:
            bot = _bot(database, dice, pace)
            async with simcord.run(bot, settle_timeout=settle_seconds) as env:
                stage = Stage(env, bot, database, dice, pace)
                try:
                    await env.settle()
                    if pace:
                        pace.env = env
                        await env.advance_time(SWEEP_SECONDS)  # ends the one sleep that began before that
                    yield stage
                finally:
                    await stage.bot.finish()
        finally:
            await database.close()
