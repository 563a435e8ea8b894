"""Taking a picture from a user."""

from contextlib import suppress

import discord

from cogs.ui.desk import Desk, download
from rules.actions.speaking import SetPortrait
from rules.core.play import Actor
from rules.core.view import view
from rules.files.maps import frame_for
from rules.files.pictures import Frame, check_picture_size, shrink
from rules.model.fight import Fight
from rules.refusal import Refusal

_MOST_FIGHTS = 25
_CPU_SECONDS = 5
_TOO_LONG = "That picture took me too long to read. Upload a smaller copy."


async def take_picture(desk: Desk, upload: discord.Attachment | bytes, frame: Frame, owner: int) -> str:
    """Stores a clean copy, since Discord's links expire, and gives its key."""
    # An upload is held in memory until it is shrunk, so only one is fetched at a time.
    async with desk.workers.shares.turn(), desk.picture_turn:
        if not isinstance(upload, bytes):
            upload = await download(upload, check_picture_size)
        picture = await desk.workers.run(shrink, upload, frame, too_long=_TOO_LONG, cpu_seconds=_CPU_SECONDS)
    return await desk.pictures.put(owner, picture, desk.encounters.now())


async def show_in_fights(desk: Desk, interaction: discord.Interaction, change: SetPortrait) -> None:
    """A fight by post lasts weeks, so a new portrait reaches this channel's fight and the user's newest."""
    user = interaction.user.id
    theirs = desk.encounters.records.each_involving(user, _MOST_FIGHTS)
    keys = [encounter.key async for encounter in theirs if change.copies(view(encounter, user))]
    with suppress(Refusal):
        here, seen = await desk.look(interaction)
        if here.key not in keys and change.copies(seen):
            keys.append(here.key)
    for key in keys:
        with suppress(Refusal):
            outcome = await desk.encounters.act(key, change, Actor(user))
            desk.trackers.refresh(outcome.encounter)


async def map_picture_of(desk: Desk, fight: Fight) -> bytes | None:
    key = fight.grid.picture if fight.grid else None
    return (await desk.pictures.get([key])).get(key) if key else None


async def with_map_picture(desk: Desk, fight: Fight, picture: bytes | None, owner: int) -> Fight:
    """One that came in a file gets the same care as an upload."""
    if fight.grid is None or picture is None:
        return fight
    return fight.but(grid=fight.grid.but(picture=await take_picture(desk, picture, frame_for(fight.grid), owner)))
