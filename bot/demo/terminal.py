"""`quintain demo`: two short fights as text, then a prompt."""

import asyncio
import io
import re
import sys
import threading
from concurrent.futures import Future

import discord
import simcord

from bot.demo import fights
from bot.demo.fights import GM, PLAYER
from bot.demo.stage import Mistyped, Stage, controls_of, open_stage

MOST_TAPS = 24
HOW_TO = """
Your turn. You are the GM, and a fight is open. Type, for example:
  tap Attack                      press the newest button whose label starts so
  /attack target:Town Guard       any slash command; /help lists the way in
  player: /encounter status       do it as someone else
  quit"""
_MARKUP = re.compile(r"\\(.)|\*+|__|~~|`")


class Printer:
    """Prints what is new in the channel."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._printed: set[int] = set()

    async def do(self, who: str, line: str) -> None:
        print(f"\n{who}> {line}")
        await self.quietly(who, line)

    async def quietly(self, who: str, line: str) -> None:
        verb, _, label = line.partition(" ")
        result = await (self._stage.tap(who, label) if verb == "tap" else self._stage.type(who, line))
        if result.modal:
            print("That opens a form, which needs quintain demo --browser. Here, use /character quint.")
        for message in self._stage.history(who):
            if message.id not in self._printed and not message.is_system():
                self._printed.add(message.id)
                print(self._text(message))

    def _text(self, message: discord.Message) -> str:
        lines = ["(only you can see this)"] * message.flags.ephemeral + [message.content] * bool(message.content)
        for embed in message.embeds:
            fields = [f"{field.name}\n{field.value}" for field in embed.fields]
            parts = filter(None, (embed.author.name, embed.title, embed.description, *fields, embed.footer.text))
            lines += [f"┃ {line}".rstrip() for line in "\n".join(parts).split("\n")]
        labels = [c.label if isinstance(c, discord.Button) else f"{c.placeholder} ▾" for c in controls_of(message)]
        lines += [" ".join(f"[{label}]" for label in labels)] * bool(labels)
        lines += [f"(attached: {file.filename}, {file.size:,} bytes)" for file in message.attachments]
        text = _MARKUP.sub(lambda found: found[1] or "", "\n".join(lines))
        for name, person in self._stage.people.items():
            text = text.replace(person.mention, f"@{name}")
        now = self._stage.env.now().timestamp()
        return re.sub(r"<t:(\d+):\w>", lambda found: f"[{(int(found[1]) - now) / 3600:+.1f} h]", text)


async def _play_out(stage: Stage, printer: Printer, script: fights.Script) -> None:
    for who, line in script:
        await printer.do(who, line)
    for _ in range(MOST_TAPS):
        fight = (await stage.bot.desk.encounters.get(stage.channel.id)).fight
        if fight.decided:
            await printer.do(GM, "tap End the fight")
            return
        card = next(message for message in reversed(stage.history(GM)) if message.components)
        first = next(control for control in controls_of(card) if isinstance(control, discord.Button))
        await printer.do(PLAYER if fight.up[0].player else GM, f"tap {first.label}")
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


async def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has emoji
    print("Quintain, on a simulated Discord. Nothing is sent anywhere, and nothing is kept.")
    async with open_stage() as stage:
        printer = Printer(stage)
        for script in (fights.QUAD, fights.QUINT):
            await _play_out(stage, printer, script)
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return
        for who, line in fights.READY_TO_PLAY:
            await printer.do(who, line)
        print(HOW_TO)
        while (typed := (await _ask(f"\n{GM}> ")).strip()) not in ("quit", "exit"):
            speaker = re.match(r"(\w{2,32}): *(.*)", typed)
            try:
                if typed:
                    await printer.quietly(*((speaker[1], speaker[2]) if speaker else (GM, typed)))
            except (Mistyped, simcord.SetupError) as mistake:
                print(mistake)
