"""Taking a picture from a user."""

import discord

from cogs.ui.desk import Desk, download
from rules.files.pictures import Frame, check_picture_size, shrink

_TOO_LONG = "That picture took me too long to read. Upload a smaller copy."


async def take_picture(desk: Desk, upload: discord.Attachment | bytes, frame: Frame, owner: int) -> str:
    """Stores a clean copy, since Discord's links expire, and gives its key."""
    async with desk.picture_turn:  # an upload is held in memory until it is shrunk, so only one is fetched at a time
        if not isinstance(upload, bytes):
            upload = await download(upload, check_picture_size)
        picture = await desk.workers.run(shrink, upload, frame, too_long=_TOO_LONG)
    return await desk.pictures.put(owner, picture, desk.encounters.now())
