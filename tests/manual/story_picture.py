"""Takes the picture in the page on play by post: one fight at phone width, in the channel and as its story page."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.manual.generate import DOCS
from tests.support.chromium import open_page
from tests.support.forms import send_form
from tests.support.pictures import opened, saved
from tests.support.server import open_server

WIDTH, HEIGHT, GAP = 390, 900, 20
SETUP = """
    gm: /encounter new system:quint name:The Long Stair pace:post
    ann: /character quint name:Aria dx:18 ag:17 st:14 dp:40 weapon:Sabre rank:3 db:3
    gm: /character statblock name:Lady Vesh hit:55 dm:2 dp:45
    ann: /character portrait character:Aria file:aria.png
    gm: /character portrait character:Lady Vesh file:vesh.png
    ann: /join initiative:12
    bea: /join character:Warden initiative:11
    gm: /gm add foe:Lady Vesh initiative:5
    gm: /encounter begin
    gm: /say as:Lady Vesh words:You have tracked *mud* on nine hundred steps.
"""
PROSE = (
    "Aria lets the lantern drop, and is **across the room** before it lands. [[d20+3 footing]]\n\n"
    "*Low first,* she thinks. *They never guard low.*"
)


def face(ground, skin, hair):
    picture = Image.new("RGB", (600, 700), ground)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((110, 60, 490, 520), hair)
    pen.ellipse((60, 500, 540, 1_000), hair)
    pen.ellipse((150, 150, 450, 520), skin)
    for left in (225, 340):
        pen.ellipse((left, 290, left + 35, 320), "black")
    return saved(picture)


async def photograph(url, last):
    async with open_page(url, viewport={"width": WIDTH, "height": HEIGHT}) as page:
        await last(page)
        await page.wait_for_timeout(1_000)  # for the fonts
        return opened(await page.screenshot())


async def main():
    async with open_server(4) as server:
        server.files |= {"aria.png": face("#356", "#eb9", "#a42"), "vesh.png": face("#213", "#9b9", "#505")}
        await server.play(SETUP)
        await send_form(server, "ann", await server.tap("ann", "Narrate"), words=PROSE)
        async with server.env.preview(server.stage.channel, viewers=[server.people["bea"]], layout="channel") as shown:
            channel = await photograph(shown.url, lambda page: page.get_by_text("Low first").last.wait_for())
        story = (await server.say("bea", "/encounter log format:story")).file
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "story.html")).write_bytes(story)
        page = await photograph(file.as_uri(), lambda page: page.locator("summary").last.click())
    both = Image.new("RGB", (2 * WIDTH + GAP, HEIGHT), "white")
    both.paste(channel)
    both.paste(page, (WIDTH + GAP, 0))
    both.save(DOCS / "story.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
