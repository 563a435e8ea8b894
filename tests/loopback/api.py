"""The few REST routes and gateway opcodes that the bot uses."""

import asyncio
import itertools
import json
import math
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.limits import message_faults
from tests.support.sent import is_private

TOKEN, APPLICATION = "a.loopback.token", "100"
GUILDS = [str(number << 22) for number in (10**11, 10**11 + 1)]  # one on each of two shards
STAMP = "2026-01-01T00:00:00+00:00"
_BOT = {"id": APPLICATION, "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {"id": APPLICATION, "name": "bot", "description": "", "icon": None, "owner": _BOT, "verify_key": ""}
_APPLICATION |= {"bot_public": False, "bot_require_code_grant": False}
_BLANK = {"type": 0, "author": _BOT, "content": "", "timestamp": STAMP, "edited_timestamp": None, "tts": False}
_BLANK |= {"pinned": False, "mention_everyone": False, "mentions": [], "mention_roles": [], "embeds": [], "flags": 0}
_ANSWER, _DEFER = 4, 5
_serial = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22))


class Refused(Exception):
    """An HTTP status, and Discord's code."""


@dataclass
class Exchange:
    """One interaction, and what the bot did about it."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    original: dict | None = None
    answer: asyncio.Future = field(default_factory=asyncio.Future)

    def answered(self, message):
        if not self.answer.done() and message.get("content") != "Done.":
            self.answer.set_result(message)


class Api:
    def __init__(self):
        self.commands, self.messages, self.exchanges, self.sockets = {}, {}, {}, {}
        self.requests = []  # (when, "METHOD /path")
        self.failing = []  # (pattern over "METHOD /path", status, code), each used once
        self.gate = asyncio.Event()  # while it is clear, requests wait
        self.gate.set()
        self.archived = set()
        self.application = dict(_APPLICATION)
        self.retry_after = 0.05
        self.deadline = math.inf  # seconds to acknowledge in. Discord allows 3, but no test should hang on the time
        self.limits_globally = False
        self.faults = []
        self._nonces, self._sequence, self._posted = {}, itertools.count(1), defaultdict(list)

    async def start(self):
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://127.0.0.1:{self.port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    async def deliver(self, payload):
        exchange = self.exchanges.setdefault(payload["token"], Exchange(payload))
        await self._dispatch(self.sockets[payload["guild_id"]], "INTERACTION_CREATE", payload)
        return exchange

    def public(self, channel):
        return [m for m in self._posted[channel] if m["id"] in self.messages and not is_private(m)]

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            packet = json.loads(frame.data)
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 2:
                await self._identify(socket, *packet["d"].get("shard", (0, 1)))
        return socket

    async def _identify(self, socket, shard, count):
        guilds = [guild for guild in GUILDS if (int(guild) >> 22) % count == shard]
        ready = {"user": _BOT, "session_id": "s", "resume_gateway_url": self._gateway_url, "shard": [shard, count]}
        ready["application"] = {"id": APPLICATION, "flags": 0}
        await self._dispatch(socket, "READY", ready | {"guilds": [{"id": id_, "unavailable": True} for id_ in guilds]})
        for guild in guilds:  # with no channels: as with an archived thread, none is in the bot's cache
            await self._dispatch(socket, "GUILD_CREATE", {"id": guild, "name": "server", "unavailable": False})
            self.sockets[guild] = socket

    async def _rest(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        self.requests.append((time.perf_counter(), line))
        try:
            body = await _body(request)
            await self.gate.wait()
            if request.transport is None:
                raise ConnectionError
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                raise Refused(401, 0)
            for failure in self.failing:
                if re.match(failure[0], line):
                    self.failing.remove(failure)
                    raise Refused(*failure[1:])
            result, status = self._route(line, body), 200
        except Refused as refusal:
            status = refusal.args[0]
            result = {"code": refusal.args[1], "message": "refused", "retry_after": self.retry_after}
            result["global"] = self.limits_globally
        except ConnectionError:  # the bot was killed in mid-request
            result = None
        if result is None:
            return web.Response(status=204)
        if isinstance(result, dict):  # an upload is kept for the tests to read, and is not sent back
            result = {key: value for key, value in result.items() if key != "file"}
        # discord.py wants this content type with no charset, and takes a 429 with no Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "loopback"}
        return web.Response(body=json.dumps(result).encode(), status=status, headers=headers)

    def _route(self, line, body):
        match line.replace(" ", "").split("/"):
            case ["GET", "users", "@me"]:
                return _BOT
            case ["GET", *_, "applications", "@me"]:
                return self.application
            case ["GET", "guilds", guild]:
                if guild not in GUILDS:
                    raise Refused(404, 10004)
                return {"id": guild, "name": "server"}
            case ["GET", "gateway", *_]:
                limit = {"total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self._gateway_url, "shards": 1, "session_start_limit": limit}
            case [method, "applications", *_, "commands"]:
                if method == "PUT":
                    self.commands = {c["name"]: _registered(c) for c in body}
                return list(self.commands.values())
            case ["POST", "interactions", _, token, "callback"]:
                return self._acknowledge(self.exchanges[token], body["type"], body.get("data", {}))
            case ["POST", "webhooks", _, token]:
                message = self._post(self.exchanges[token].payload["channel_id"], body)
                self.exchanges[token].answered(message)
                return message
            case [method, "webhooks", _, token, "messages", "@original"]:
                message = self._change(method, self.exchanges[token].original["id"], body)
                if message:
                    self.exchanges[token].answered(message)
                else:  # a late result has gone to the channel instead
                    posted = self.public(self.exchanges[token].payload["channel_id"])
                    self.exchanges[token].answered(posted[-1])
                return message
            case ["POST", "channels", channel, "messages"]:
                if (nonce := (channel, body["nonce"])) not in self._nonces or not body["enforce_nonce"]:
                    self._nonces[nonce] = self._post(channel, body)
                return self._nonces[nonce]
            case [_, "channels", channel, *_] if channel in self.archived:
                raise Refused(400, 50083)
            case [method, "channels", *_, "pins", message]:
                self._change("PATCH", message, {"pinned": method == "PUT"})
                return None
            case [method, "channels", _, "messages", message]:
                return self._change(method, message, body)
        self.faults.append(f"a route that is not modelled: {line}")
        raise Refused(404, 0)

    def _acknowledge(self, exchange, kind, data):
        if exchange.acknowledged_after is not None:
            raise Refused(400, 40060)
        assert kind in (_ANSWER, _DEFER)
        exchange.acknowledged_after = time.perf_counter() - exchange.sent_at
        if exchange.acknowledged_after > self.deadline:
            raise Refused(404, 10062)
        message = exchange.original = self._post(exchange.payload["channel_id"], data)
        if kind == _ANSWER:
            exchange.answered(message)
        interaction = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        return {"interaction": interaction, "resource": {"type": kind, "message": message}}

    def _post(self, channel, body):
        self.faults += message_faults(body)
        self.archived.discard(channel)
        given = {key: value for key, value in body.items() if value is not None}
        message = _BLANK | given | {"id": snowflake(), "channel_id": channel, "attachments": []}
        self.messages[message["id"]] = message
        self._posted[channel].append(message)
        return message

    def _change(self, method, id_, body):
        if id_ not in self.messages:
            raise Refused(404, 10008)
        if method == "DELETE":
            del self.messages[id_]
            return None
        self.messages[id_].update({key: value for key, value in body.items() if key not in ("flags", "attachments")})
        return self.messages[id_]


def _registered(command):
    return {"description": ""} | command | {"id": snowflake(), "application_id": APPLICATION}


async def _body(request):
    if not request.content_type.startswith("multipart"):
        return json.loads(await request.read() or "{}")
    parts = {part.name: (await part.read()).decode(errors="replace") async for part in await request.multipart()}
    body = json.loads(parts["payload_json"])
    body.get("data", body)["file"] = parts["files[0]"]
    return body
