"""`quintain demo --browser`: the real bot in a clickable page on loopback."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
import simcord
from simcord.preview import Preview

from bot.demo import fights
from bot.demo.fights import ALLY, DEADLINE_SECONDS, GM, PLAYER
from bot.demo.pace import at_once
from bot.demo.restyling import restyled
from bot.demo.stage import Stage, open_stage
from bot.settings import BadSettings


def welcome(post: bool) -> discord.Embed:
    lines = ["A table needs only `/fight`, **Join** and the buttons. The first two are done."]
    if post:
        lines.append(f"A tap declares your turn, and the round plays in **{DEADLINE_SECONDS} seconds**.")
    else:
        lines.append("**More** has all the rest.")
    lines.append(f"Play Borin too, or switch **Viewing as** to {ALLY}.")
    title = "You are Aria: tap the first button"
    return discord.Embed(title=title, description=" ".join(lines), colour=discord.Colour.gold())


async def set_the_scene(stage: Stage, game: str, post: bool = False) -> None:
    """Leaves three cards in the channel: the tracker with its map, what to try, and the first turn."""
    yard, stage.channel = stage.channel, stage.guild.create_text_channel("backstage")
    for who, line in fights.sheets(game):
        await stage.type(who, line)
    stage.channel = yard
    for who, line in fights.setting_up(game, post):
        await stage.type(who, line)
    channel = stage.bot.get_partial_messageable(yard.id, guild_id=stage.guild.id)
    for message in stage.history(GM):
        if not (message.pinned or message.flags.ephemeral):
            await channel.get_partial_message(message.id).delete()
    await channel.send(embed=welcome(post))
    await stage.type(*fights.cue(post))
    if post:  # the round has a card of its own, so the setting's would only push the welcome off a phone's screen
        await channel.get_partial_message(stage.history(GM)[-2].id).delete()


@asynccontextmanager
async def _preview_of(stage: Stage, port: int | None) -> AsyncIterator[tuple[Preview, str]]:
    viewers = [stage.person(name) for name in (PLAYER, ALLY, GM)]
    async with (
        stage.env.preview(stage.channel, viewers=viewers, layout="channel") as preview,
        restyled(preview.url, port) as url,
    ):
        following = asyncio.create_task(_follow_the_clock(stage, preview)) if stage.pace else None
        try:
            yield preview, url
        finally:
            if following:
                following.cancel()


async def _follow_the_clock(stage: Stage, preview: Preview) -> None:
    """The page is sent again only when there is news, since a tap on an older copy of it is dropped."""
    assert stage.pace
    async for posted in stage.pace.ticks():
        preview.capture_time = stage.env.now()  # what "due in 20 seconds" counts from
        if posted:
            at_once(preview.refresh())


@asynccontextmanager
async def page_of(stage: Stage, port: int | None = None) -> AsyncIterator[str]:
    """Serves the stage's channel, and gives its address."""
    async with _preview_of(stage, port) as (_, url):
        yield url


async def run(port: int | None, game: str | None = None, post: bool = False) -> None:
    async with open_stage(live=True) as stage:
        await set_the_scene(stage, game or fights.USUAL_GAME, post)
        try:
            async with _preview_of(stage, port) as (preview, url):
                print(f"A fight is ready, on a simulated Discord: {url}")
                print("To fight, tap the newest card's first button. Press Ctrl+C here to stop.", flush=True)
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, url)
                await preview.wait_closed()
        except (OSError, OverflowError, simcord.SetupError) as error:
            raise BadSettings(f"The page could not be served: {error}") from None
