"""The machine's own Chromium, driven by Playwright."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

_BUILDS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the quickest first
CHROMIUM = next(filter(None, map(shutil.which, _BUILDS)), None)
_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer", "--disable-smooth-scrolling"]

expect.set_options(timeout=30_000)


@asynccontextmanager
async def open_browser(*flags):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=[*_FRUGAL, *flags])
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_page(url, **options):
    async with open_browser() as browser:
        page = await browser.new_page(**options)
        await page.goto(url)
        yield page
