"""Takes the README's picture: the tracker's map beside a turn's card, in the browser demo's page. It needs Chromium."""

import asyncio
import io

from PIL import Image

from bot.demo import fights
from bot.demo.browser import page_of, set_the_scene
from bot.demo.stage import open_stage
from tests.manual.generate import DOCS
from tests.support.chromium import open_page
from tests.support.game import seeded

MARGIN = 18


def side_by_side(pictures):
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures) + 2 * MARGIN
    whole, left = Image.new("RGB", size, pictures[0].getpixel((pictures[0].width - 1, 0))), 0
    for picture in pictures:
        whole.paste(picture, (left, MARGIN))
        left += picture.width
    return whole


async def main():
    async with open_stage(seeded(3)) as stage:
        await set_the_scene(stage, "quad")
        for label in ("Attack", "Move", "Attack"):
            await stage.tap(fights.PLAYER, label)
        view = {"viewport": {"width": 480, "height": 3_000}, "device_scale_factor": 1.5}
        async with page_of(stage) as url, open_page(url, **view) as page:
            messages = page.locator("article.channel-message")
            await messages.last.get_by_role("button", name="Pass").wait_for()
            await page.wait_for_function("() => window.simcordPreview.ready")
            shots = [await message.screenshot() for message in (messages.first, messages.last)]
    pictures = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    unshadowed = [picture.crop((MARGIN, 0, *picture.size)) for picture in pictures]
    side_by_side(unshadowed).save(DOCS / "screenshot.png")


if __name__ == "__main__":
    asyncio.run(main())
