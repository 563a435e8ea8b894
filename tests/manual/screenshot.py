"""Takes the README's picture of `/fight`, Join and a turn's buttons, in the browser demo's page. It needs Chromium."""

import asyncio
import io

from PIL import Image

from bot.demo.browser import page_of
from bot.demo.fights import GM, PLAYER
from bot.demo.stage import open_stage
from tests.manual.generate import DOCS
from tests.support.chromium import open_page
from tests.support.game import seeded

MARGIN = 18
VIEW = {"viewport": {"width": 430, "height": 3_000}, "device_scale_factor": 1.5}
CAPTION = """(message, words) => {
    const caption = Object.assign(document.createElement("div"), {textContent: words});
    caption.style = "position: absolute; top: 4px; left: 72px; font-size: 21px; font-weight: 700; color: #f1c40f";
    Object.assign(message.style, {position: "relative", paddingTop: "44px", paddingBottom: "12px"});
    message.append(caption);
}"""


def side_by_side(pictures):
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures) + 2 * MARGIN
    whole, left = Image.new("RGB", size, pictures[0].getpixel((pictures[0].width - 1, 0))), 0
    for picture in pictures:
        whole.paste(picture, (left, MARGIN))
        left += picture.width
    return whole


async def newest_card(stage, caption):
    async with page_of(stage) as url, open_page(url, **VIEW) as page:
        message = page.locator("article.channel-message").last
        await message.wait_for()
        await page.wait_for_function("() => window.simcordPreview.ready")
        await message.evaluate(CAPTION, caption)
        picture = Image.open(io.BytesIO(await message.screenshot())).convert("RGB")
    return picture.crop((MARGIN, 0, *picture.size))  # without the sidebar's shadow


async def main():
    async with open_stage(seeded(3)) as stage:
        await stage.type(GM, "/fight foes:two town guards system:quint")
        opened = await newest_card(stage, "1. /fight foes:two town guards")
        await stage.tap(PLAYER, "Join")
        joining = await newest_card(stage, "2. Tap Join")
        await stage.tap(PLAYER, "Play Duellist")
        await stage.tap(GM, "Begin")
        await stage.tap(GM, "Attack")
        turn = await newest_card(stage, "3. Tap a button")
    side_by_side([opened, joining, turn]).save(DOCS / "screenshot.png")


if __name__ == "__main__":
    asyncio.run(main())
