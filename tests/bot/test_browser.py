"""The browser demo in Chromium, played as a newcomer would."""

import re
import signal
from contextlib import asynccontextmanager
from itertools import product

import pytest
from playwright.async_api import expect

from bot.demo import fights
from bot.demo.browser import page_of, set_the_scene
from bot.demo.stage import open_stage
from tests.loopback.host import until
from tests.support.chromium import CHROMIUM, open_browser
from tests.support.game import seeded

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="it needs Chromium: apt-get install chromium-headless-shell")

DESKTOP, PHONE = {"width": 1_280, "height": 800}, {"width": 390, "height": 844}
MOST_TAPS = 30


class Newcomer:
    def __init__(self, page):
        self.page, self.cards = page, page.locator("article.channel-message")
        self.newest = self.cards.last

    async def loaded(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def tap(self, control):
        """Only what is on the screen already, with no scrolling. Gives the text of the answer."""
        count = await self.cards.count()
        await expect(control).to_be_in_viewport()
        await control.click()
        await self.cards.nth(count).wait_for()
        await self.loaded()
        return await self.newest.inner_text()

    async def tap_first(self):
        return await self.tap(self.newest.locator("button.component-button").first)

    async def choose(self, label):
        await self.newest.get_by_role("combobox").click()
        return await self.tap(self.newest.get_by_role("option", name=label))

    async def win(self):
        for _ in range(MOST_TAPS):
            answer = await self.tap_first()
            assert "Only you can see this" not in answer
            if "Victory for the party" in answer:
                break
        assert "The fight is over" in await self.tap_first()


@asynccontextmanager
async def open_window():
    """Its tabs cost less than a window each."""
    async with open_browser("--disable-remote-fonts") as browser:  # 30 MB, which cost more than a fight
        yield await browser.new_context(reduced_motion="reduce")


@asynccontextmanager
async def arriving(window, url, screen):
    async with await window.new_page() as page:
        await page.set_viewport_size(screen)
        await page.goto(url)
        newcomer = Newcomer(page)
        await newcomer.loaded()
        await expect(newcomer.cards.get_by_text("Viewing as")).to_be_in_viewport()
        yield newcomer


@asynccontextmanager
async def opening(window, game, screen, post=False):
    async with open_stage(seeded(1), live=True) as stage:
        await set_the_scene(stage, game, post)
        async with page_of(stage) as url, arriving(window, url, screen) as newcomer:
            yield stage, newcomer


async def test_every_game_is_won_with_the_first_button_at_both_widths_and_by_post():
    async with open_window() as window:
        for game, screen in product(fights.SCENES, (DESKTOP, PHONE)):
            async with opening(window, game, screen) as (_, newcomer):
                await expect(newcomer.cards.first.locator("img.embed-image[src]")).to_be_visible()
                await newcomer.win()

        async with opening(window, "quad", PHONE, post=True) as (stage, newcomer):
            assert "It is in" in await newcomer.tap_first()
            await stage.env.advance_time(fights.DEADLINE_SECONDS * 3 / 4)
            await expect(newcomer.cards.get_by_text("By standing order")).to_be_visible()
            await expect(newcomer.newest).to_contain_text("Round 2")


async def test_the_command_serves_a_spell_and_a_second_player_and_stops_at_ctrl_c(host):
    demo = await host.launch("demo", "--browser", "--game", "quint")
    await until(lambda: "Ctrl+C" in host.log or demo.returncode is not None)
    url = re.search(r"http://127\.0\.0\.1\S+", host.log)[0]
    async with open_window() as window, arriving(window, url, DESKTOP) as newcomer:
        await newcomer.tap(newcomer.newest.get_by_role("button", name="Cast a spell"))
        await newcomer.choose("Slumber")
        await newcomer.newest.get_by_role("combobox").click()
        await newcomer.newest.get_by_role("option", name="Town Guard").click()
        assert "Aria casts Slumber" in await newcomer.tap(newcomer.newest.get_by_role("button", name="Apply"))

        await newcomer.page.locator("#viewer-picker").select_option(label=fights.ALLY)
        await expect(newcomer.cards.filter(has_text="Only you can see this")).to_have_count(0)
        await newcomer.loaded()
        assert "Maul" in await newcomer.tap_first()
    demo.send_signal(signal.SIGINT)
    assert await demo.wait() == 0
