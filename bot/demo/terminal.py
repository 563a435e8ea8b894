"""`quintain demo`: a short fight or two as text, then a prompt."""

import asyncio
import io
import re
import sys
import threading
from concurrent.futures import Future

import discord
import simcord

from bot.demo import fights
from bot.demo.fights import ALLY, GM, PLAYER
from bot.demo.stage import Mistyped, Stage, controls_of, open_stage
from rules.core.flow import waiting

MOST_TAPS = 24
HOW_TO = """
Your turn. You are Aria, and a GM too. The foes play themselves. Type, for example:
  tap Attack                      press the newest button whose label starts so
  /encounter status               any slash command, such as /cast, /undo or /help
  ally: tap Attack                do it as Borin's player, or as gm
  quit"""
_PROMPT = f"\n{PLAYER}> "
_MOMENT = 0.05  # seconds
_MARKUP = re.compile(r"\\(.)|\*+|__|~~|`")


class Printer:
    """Prints what is new in the channel."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._printed: set[int] = set()

    async def do(self, who: str, line: str) -> None:
        print(f"\n{who}> {line}")
        await self.quietly(who, line)
        await self._wait_for_the_clock(who)

    async def _wait_for_the_clock(self, who: str) -> None:
        """After a private answer, it is the clock that posts the channel's card."""
        stage = self._stage
        while (encounter := await stage.bot.desk.encounters.find(stage.channel.id)) and encounter.table.outbox:
            await stage.env.advance_time(_MOMENT)
        self.catch_up(who)

    async def briefly(self, who: str, line: str) -> None:
        """Prints the command, and passes over its answer."""
        print(f"{who}> {line}")
        await self._stage.type(who, line)
        self._printed |= {message.id for message in self._stage.history(who) if not message.pinned}

    async def quietly(self, who: str, line: str) -> None:
        verb, _, label = line.partition(" ")
        result = await (self._stage.tap(who, label) if verb == "tap" else self._stage.type(who, line))
        if result.modal:
            print("That opens a form, which needs quintain demo --browser. Here, type a command's options.")
        self.catch_up(who)

    def catch_up(self, who: str) -> None:
        for message in self._stage.history(who):
            if message.id not in self._printed and not message.is_system():
                self._printed.add(message.id)
                print(self._text(message))

    def _text(self, message: discord.Message) -> str:
        lines = ["(only you can see this)"] if message.flags.ephemeral else []
        if message.content:
            lines.append(message.content)
        for embed in message.embeds:
            fields = [f"{field.name}\n{field.value}" for field in embed.fields]
            parts = filter(None, (embed.author.name, embed.title, embed.description, *fields, embed.footer.text))
            lines += [f"┃ {line}".rstrip() for line in "\n".join(parts).split("\n")]
        labels = [c.label if isinstance(c, discord.Button) else f"{c.placeholder} ▾" for c in controls_of(message)]
        if labels:
            lines.append(" ".join(f"[{label}]" for label in labels))
        lines += [f"(attached: {file.filename}, {file.size:,} bytes)" for file in message.attachments]
        text = _MARKUP.sub(lambda found: found[1] or "", "\n".join(lines))
        for name, person in self._stage.people.items():
            text = text.replace(person.mention, f"@{name}")
        now = self._stage.env.now().timestamp()
        return re.sub(r"<t:(\d+):\w>", lambda found: _from_now(int(found[1]) - now), text)


def _from_now(seconds: float) -> str:
    return f"[{seconds:+.0f} s]" if abs(seconds) < 600 else f"[{seconds / 3600:+.1f} h]"


async def _set_up(printer: Printer, game: str, post: bool) -> None:
    """Only the last command's card is printed, with the tracker."""
    *preparing, cue = fights.script(game, post)
    print()
    for who, line in preparing:
        await printer.briefly(who, line)
    await printer.do(*cue)


async def _play_out(stage: Stage, printer: Printer) -> None:
    """Everyone taps the first button, but by post the ally lets their first deadline pass."""
    missed = False
    for _ in range(MOST_TAPS):
        encounter = await stage.bot.desk.encounters.get(stage.channel.id)
        if encounter.fight.decided:
            await printer.do(GM, "tap End the fight")
            return
        awaited = waiting.awaited(encounter.fight, encounter.table)
        who = PLAYER if awaited[0].player == stage.person(PLAYER).id else ALLY
        if who == ALLY and encounter.deadline and not missed:
            missed = True
            for share in (3 / 4, 1 / 4):  # to the reminder, and then to the deadline
                print(f"\n({share * fights.DEADLINE_SECONDS:.0f} seconds pass)")
                await stage.env.advance_time(share * fights.DEADLINE_SECONDS + 0.01)
                printer.catch_up(who)
            continue
        card = next(message for message in stage.newest_first(who) if message.components)
        first = next(control for control in controls_of(card) if isinstance(control, discord.Button))
        await printer.do(who, f"tap {first.label}")
    await printer.do(GM, "/encounter end")


async def _ask(prompt: str) -> str:
    """On a daemon thread, so that Ctrl+C need not wait for a line."""
    answer: Future[str] = Future()

    def read() -> None:
        try:
            answer.set_result(input(prompt))
        except EOFError:
            answer.set_result("quit")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(answer)


async def _print_deadlines(stage: Stage, printer: Printer) -> None:
    assert stage.pace
    async for posted in stage.pace.ticks():
        if posted:
            print()
            printer.catch_up(PLAYER)
            print(_PROMPT, end="", flush=True)


async def _converse(printer: Printer) -> None:
    while (typed := (await _ask(_PROMPT)).strip()) not in ("quit", "exit"):
        speaker = re.match(r"(\w{2,32}): *(.*)", typed)
        try:
            if typed:
                await printer.quietly(*((speaker[1], speaker[2]) if speaker else (PLAYER, typed)))
        except (Mistyped, simcord.SetupError) as mistake:
            print(mistake)


async def run(game: str | None = None, post: bool = False) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has emoji
    print("Quintain, on a simulated Discord. Nothing is sent anywhere, and nothing is kept.")
    for shown in (game,) if game else ("quad", "quint"):
        async with open_stage(live=True) as stage:  # one each, as a name is one sheet's
            printer = Printer(stage)
            await _set_up(printer, shown, post)
            await _play_out(stage, printer)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    async with open_stage(live=True) as stage:
        printer = Printer(stage)
        await _set_up(printer, game or fights.USUAL_GAME, post)
        print(HOW_TO)
        deadlines = asyncio.create_task(_print_deadlines(stage, printer))
        try:
            await _converse(printer)
        finally:
            deadlines.cancel()
