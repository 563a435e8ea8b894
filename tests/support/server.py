"""People using the real bot on simcord. Every message that it sends is checked against Discord's limits."""

import json
import re
from contextlib import asynccontextmanager

import simcord
from simcord.builders import ChannelHandle

from bot.demo.stage import controls_of, open_stage
from tests.support.databases import empty_database
from tests.support.game import seeded
from tests.support.limits import controls_in, message_faults
from tests.support.sent import PRIVATE, is_private, pinged_by, text_of

# simcord waits in real time for any timer that is due sooner than this, so the tests' deadlines are all longer.
SETTLE_SECONDS = 20
SKIRMISH = """
    gm: /encounter new system:quint {options}
    gm: /character statblock name:Orc hit:50 dp:60 defense:20
    gm: /character statblock name:Wolf hit:50 dp:60 defense:20
    ann: /character statblock name:Aria hit:60 dp:60 defense:20
    bea: /character statblock name:Borin hit:60 dp:60 defense:20
    ann: /join initiative:30
    bea: /join initiative:20
    gm: /gm add foe:Orc initiative:10
    gm: /gm add foe:Wolf initiative:5
    gm: /encounter begin
"""

# simcord idles for 50 ms after every step, and offers no setting for it.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


class Shown:
    """What one step made the bot send. The tracker is kept apart."""

    def __init__(self, server, requests, result=None):
        self.result, self.messages, self.pings, self.files = result, [], [], {}
        for request in requests:
            body = request.json if isinstance(request.json, dict) else {}
            if request.path.endswith("/callback"):
                edits_in_private = body["type"] == 7 and result and result.response and result.response.ephemeral
                body = body.get("data") if body["type"] in (4, 7) else {}
                body = body | {"flags": PRIVATE} if edits_in_private else body
            elif request.path.endswith("/@original") and request.method == "PATCH":
                body = body | {"flags": PRIVATE}  # it completes a defer, and every defer is private
            if not (body.get("content") or body.get("embeds")):
                continue
            assert not list(message_faults(body))
            if request.method == "PATCH" and request.path.startswith("/channels"):
                continue
            if any(embed.get("author", {}).get("name") == "Tracker" for embed in body.get("embeds") or ()):
                continue
            self.messages.append(body)
            self.pings += sorted(name for name, person in server.people.items() if person.id in pinged_by(body))
        if result:
            assert result.acknowledged
            for message in filter(None, [result.response, *result.followups]):
                self.files |= {file.filename: server.env.backend.cdn.get(file.url) for file in message.attachments}
        self.text = "\n".join(map(text_of, self.messages))
        self.public = "\n".join(text_of(message) for message in self.messages if not is_private(message))
        self.private = bool(self.messages) and not self.public
        self.labels = [c.get("label") or c["placeholder"] for message in self.messages for c in controls_in(message)]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text

    @property
    def card(self):
        return (self.result.followups or [self.result.response])[-1].message

    @property
    def file(self):
        [only] = self.files.values()
        return only


class Server:
    def __init__(self, stage):
        self.stage, self.env, self.people, self.files = stage, stage.env, stage.people, stage.files

    async def watch(self, step):
        start = len(self.env.http_requests)
        result = await step
        return Shown(self, self.env.http_requests[start:], result)

    async def say(self, who, line):
        return await self.watch(self.stage.type(who, line))

    async def tap(self, who, label, card=None):
        """The button on that card, or else the newest of its name."""
        if card is None:
            return await self.watch(self.stage.tap(who, label))
        button = next(c for c in controls_of(card) if getattr(c, "label", "").startswith(label))
        return await self.watch(self.stage.person(who).click(card, custom_id=button.custom_id))

    async def pick(self, who, label, card):
        menu = next(control for control in controls_of(card) if hasattr(control, "options"))
        value = next(option.value for option in menu.options if option.label == label)
        return await self.watch(self.stage.person(who).select(card, [value], custom_id=menu.custom_id))

    async def suggest(self, who, command, option, typed="", **filled):
        choices = await self.stage.person(who).autocomplete(self.stage.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def play(self, script):
        """Lines of `who: /command` or `who: tap Label`. Gives what the last one showed."""
        for who, line in re.findall(r"^\s*(\w+): (.+)$", script, re.MULTILINE):
            shown = await (self.tap(who, line[4:]) if line.startswith("tap ") else self.say(who, line))
        return shown

    async def skirmish(self, options=""):
        """Ann's Aria is up, then Bea's Borin, an Orc and a Wolf."""
        return await self.play(SKIRMISH.format(options=options))

    async def refuses(self, who, line, saying):
        before = await self.encounter()
        shown = await self.play(f"{who}: {line}")
        assert shown.private and saying in shown, shown
        assert await self.encounter() == before

    async def wait(self, seconds):
        return await self.watch(self.env.advance_time(seconds))

    async def restart(self):
        return await self.watch(self.stage.restart())

    async def encounter(self):
        return await self.stage.bot.desk.encounters.find(self.stage.channel.id)

    async def up(self):
        return [fighter.name for fighter in (await self.encounter()).fight.up]

    async def fighter(self, name):
        return next(fighter for fighter in (await self.encounter()).fight.fighters if fighter.name == name)

    async def export(self, who="gm"):
        return json.loads((await self.say(who, "/encounter export")).file)

    def go_to(self, name, guild=None):
        self.stage.channel = (guild or self.stage.guild).create_text_channel(name)
        return self.stage.channel

    async def go_to_thread(self, parent):
        thread = self.env.backend.create_thread(parent.id, "a thread", self.stage.person("gm").id)
        self.stage.channel = ChannelHandle(self.env, self.stage.guild, thread)
        await self.env.settle()

    def trackers(self):
        return [m for m in self.stage.channel.history() if m.embeds and m.embeds[0].author.name == "Tracker"]

    def fail(self, method, path, status, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    def requests(self, method, pattern):
        return [r for r in self.env.http_requests if r.method == method and re.fullmatch(pattern, r.path)]


@asynccontextmanager
async def open_server(seed=0):
    async with open_stage(seeded(seed), SETTLE_SECONDS, stored=await empty_database()) as stage:
        async with stage.database.writing() as connection:  # only the tests of a real process need wait for the disk
            await connection.exec_driver_sql("PRAGMA synchronous=OFF")
        yield Server(stage)
