"""Serves the simulator's page with two more style rules, since it has no setting for them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web
from yarl import URL

# Without these, each redrawing of the tracker's map moves the channel, so menus close and new cards go unseen.
STYLE = b"""
.channel-timeline { overflow-anchor: none; }
img.embed-image { height: min(280px, 58vw); object-fit: contain; object-position: left top; }
"""
MOST_BYTES = 27 * 2**20  # just over the simulator's own limit on an upload
_OF_ONE_HOP = {"connection", "content-length", "transfer-encoding"}


@asynccontextmanager
async def restyled(address: str, port: int | None) -> AsyncIterator[str]:
    """Gives the address to open instead. The simulator still checks each request's key, host and origin."""
    inner = URL(address)
    renamed: dict[str, str] = {}  # only our own host and origin, so that it refuses any other as before

    async def forward(request: web.Request) -> web.Response:
        headers = {name: renamed.get(v, v) for name, v in request.headers.items() if name.lower() not in _OF_ONE_HOP}
        url = URL(f"{inner.origin()}{request.rel_url.raw_path_qs}", encoded=True)
        try:
            async with session.request(request.method, url, headers=headers, data=await request.read()) as answer:
                body = await answer.read()
        except aiohttp.ClientError:  # it is closing
            raise web.HTTPBadGateway from None
        if request.path == "/preview.css" and answer.status == 200:
            body += STYLE
        kept = {name: value for name, value in answer.headers.items() if name.lower() not in _OF_ONE_HOP}
        return web.Response(status=answer.status, headers=kept, body=body)

    application = web.Application(client_max_size=MOST_BYTES)
    application.router.add_route("*", "/{path:.*}", forward)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    async with aiohttp.ClientSession(auto_decompress=False) as session:
        await runner.setup()
        try:
            await web.TCPSite(runner, inner.host, port or 0).start()
            outer = inner.with_port(runner.addresses[0][1])
            for own in (outer, outer.with_host("localhost")):
                renamed |= {f"{own.host_port_subcomponent}": inner.authority, str(own.origin()): str(inner.origin())}
            yield str(outer)
        finally:
            await runner.cleanup()
