"""A channel that fails when it is told to, for testing one part of the bot without the rest."""

import asyncio
from collections import defaultdict
from functools import partial
from types import SimpleNamespace

import discord


def failure(status, code=0):
    kind = discord.Forbidden if status == 403 else discord.HTTPException
    return kind(SimpleNamespace(status=status, reason=""), {"code": code})


def now():
    return asyncio.get_running_loop().time()


class Channel:
    """It is its own client. Messages are numbered from 1, and a fault may be a future to wait for."""

    shard_count = 1

    def __init__(self):
        self.faults, self.options = defaultdict(list), []
        self._requests, self._sent = [], 0

    def asked(self):
        """Since this was last called."""
        requests, self._requests = self._requests, []
        return requests

    def get_partial_messageable(self, *_, **__):
        return self

    def get_partial_message(self, id_):
        verbs = "edit", "pin", "unpin", "delete"
        return SimpleNamespace(id=id_, **{verb: partial(self._request, verb, f"{verb} {id_}") for verb in verbs})

    async def send(self, **options):
        await self._request("send", "send", **options)
        self._sent += 1
        return SimpleNamespace(**vars(self.get_partial_message(self._sent)), embeds=options.get("embeds", []))

    async def _request(self, verb, name, **options):
        self._requests.append(name)
        self.options.append(options)
        if self.faults[verb]:
            if isinstance(fault := self.faults[verb].pop(0), Exception):
                raise fault
            await fault
