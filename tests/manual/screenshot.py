"""Takes the README's picture: the real bot in the browser demo's page. It needs Chromium and an emoji font."""

import asyncio

from bot.demo import fights
from bot.demo.browser import page_of
from bot.demo.stage import open_stage
from tests.manual.generate import DOCS
from tests.support.chromium import open_page
from tests.support.game import seeded


async def main():
    async with open_stage(seeded(3)) as stage:
        for who, line in fights.READY_TO_PLAY:
            await stage.type(who, line)
        await stage.tap(fights.PLAYER, "Attack")
        view = {"viewport": {"width": 800, "height": 1_200}, "device_scale_factor": 1.5}
        async with page_of(stage) as url, open_page(url, **view) as page:
            messages = page.locator("article.channel-message")
            await messages.last.get_by_role("button", name="Pass").wait_for()
            await page.wait_for_timeout(1_000)  # for the fonts
            top = await messages.filter(has_text="Tracker").first.bounding_box()
            last = await messages.last.bounding_box()
            clip = top | {"height": last["y"] + last["height"] - top["y"]}
            await page.screenshot(path=DOCS / "screenshot.png", clip=clip)


if __name__ == "__main__":
    asyncio.run(main())
