"""The bot's processes, and people using them."""

import asyncio
import json
import os
import sys
import zlib
from contextlib import asynccontextmanager
from pathlib import Path

from bot.client import PERMISSIONS
from tests.loopback.api import APPLICATION, GUILDS, STAMP, TOKEN, Api, snowflake
from tests.support.limits import controls_in

LIFE = 9_000
PATIENCE_SECONDS = 60  # only so that a fault cannot hang a test
_COMMAND, _COMPONENT = 2, 3
_SETTINGS = ("DISCORD_TOKEN", "DATABASE_URL", "DEV_GUILD_ID", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL")
_SETTINGS += ("PRIVACY_POLICY_URL",)


async def until(holds):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not holds():  # noqa: ASYNC110  (what it waits for happens in another process)
            await asyncio.sleep(0.005)


def user_id(name):
    return 10**17 + zlib.crc32(name.encode())


class Host:
    def __init__(self, api, home, which):
        self.api, self.home, self.processes, self._which = api, home, [], which
        self._channels = {}

    async def launch(self, *arguments, **settings):
        environment = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
        command = [sys.executable, "-P", Path(__file__).with_name("launch.py"), str(self.api.port), self._which]
        with (self.home / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *command, *arguments, cwd=self.home, env=environment | settings, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    async def start(self, shards=1, **settings):
        """One process for each shard."""
        self.api.sockets.clear()
        parts = [{"SHARD_COUNT": str(shards), "SHARD_IDS": str(shard)} for shard in range(shards)]
        started = [await self.launch(DISCORD_TOKEN=TOKEN, **part, **settings) for part in parts]
        await until(lambda: len(self.api.sockets) == len(GUILDS) or any(p.returncode is not None for p in started))
        assert len(self.api.sockets) == len(GUILDS), self.log

    async def kill(self):
        while self.processes:
            process = self.processes.pop()
            if process.returncode is None:
                process.kill()
            await process.wait()

    @property
    def log(self):
        return (self.home / "log").read_text()

    def channel(self, room):
        return self._channels.get(room) or self._channels.setdefault(room, snowflake())

    def _interaction(self, kind, data, room, who):
        """A room whose name starts with "far" is in the second server."""
        id_, channel, guild = snowflake(), self.channel(room), GUILDS[room.startswith("far")]
        user = {"id": str(user_id(who)), "username": who, "discriminator": "0", "avatar": None}
        return {
            "id": id_,
            "application_id": APPLICATION,
            "type": kind,
            "token": f"interaction-token-{id_}",
            "version": 1,
            "data": data,
            "attachment_size_limit": 10 << 20,
            "guild_id": guild,
            "app_permissions": str(PERMISSIONS.value),
            "channel_id": channel,
            "channel": {"id": channel, "type": 0, "name": room, "position": 0, "permission_overwrites": []},
            "member": {"user": user, "roles": [], "joined_at": STAMP, "flags": 0, "permissions": "0"},
            "authorizing_integration_owners": {"0": guild},
        }

    def command(self, name, room="main", who="gm", /, **given):
        root, *sub = name.split()
        options = [{"name": k, "type": {str: 3, int: 4, bool: 5}[type(v)], "value": v} for k, v in given.items()]
        options = [{"name": sub[0], "type": 1, "options": options}] if sub else options
        data = {"id": self.api.commands[root]["id"], "name": root, "type": 1, "options": options}
        return self._interaction(_COMMAND, data, room, who)

    def button(self, label, room="main", who="gm"):
        for message in reversed(self.api.public(self.channel(room))):
            for control in controls_in(message):
                if control.get("label") == label:
                    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                    return self._interaction(_COMPONENT, data, room, who) | {"message": message}
        raise LookupError(label)

    async def send(self, interaction):
        """The message that answers it."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await (await self.api.deliver(interaction)).answer

    async def say(self, name, room="main", who="gm", /, **given):
        return await self.send(self.command(name, room, who, **given))

    async def save_dummy(self):
        await self.say("character statblock", name="Dummy", hit=75, dm=3, dp=LIFE, defense=20, armour="2/4/3")

    async def open_fight(self, room="main", each_side=1, **options):
        """One that nobody wins soon: Red 1, Blue 1, Red 2 and so on, all run by the GM."""
        await self.say("encounter new", room, system="quint", **options)
        for place in range(2 * each_side):
            name, side = (("Red", "party"), ("Blue", "foes"))[place % 2]
            await self.say("gm add", room, foe="Dummy", name=f"{name} {place // 2 + 1}", side=side, initiative=-place)
        await self.say("encounter begin", room)

    def scratch(self, room="main"):
        return self.command("gm damage", room, target="Blue 1", amount="1")

    async def export(self, room="main"):
        return json.loads((await self.say("encounter export", room))["file"])

    async def scratches(self, room="main"):
        return LIFE - (await self.export(room))["combatants"][1]["life"]


@asynccontextmanager
async def open_host(home, which="quintain"):
    api = Api()
    await api.start()
    host = Host(api, home, which)
    try:
        yield host
    finally:
        await host.kill()
        await api.stop()
    assert not api.faults and "Traceback" not in host.log, (api.faults, host.log)
