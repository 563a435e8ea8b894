import re
import signal

import pytest
from playwright.async_api import expect

from tests.loopback.host import until
from tests.support.chromium import CHROMIUM, open_page


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed (on Debian: apt-get install chromium)")
async def test_the_browser_demo_is_played_as_a_player_and_as_the_gm(host):
    demo = await host.launch("demo", "--browser")
    await until(lambda: "Ctrl+C" in host.log or demo.returncode is not None)
    async with open_page(re.search(r"http://127\.0\.0\.1\S+", host.log)[0]) as page:
        newest = page.locator("article.channel-message").last
        await page.get_by_role("button", name=re.compile("Attack (Town Guard|Common Fighter)")).last.click()
        await expect(newest).to_contain_text(re.compile(r"To hit \d+ vs 75%"))

        await newest.get_by_role("button", name="Autoplay NPCs").click()
        await expect(newest).to_contain_text("Only you can see this")

        await page.locator("#viewer-picker").select_option(label="gm")
        await expect(newest).to_contain_text("To hit")
        await newest.get_by_role("button", name="Autoplay NPCs").click()
        await expect(newest).to_contain_text(re.compile("Autopilot.*Aria is up", re.DOTALL))
    demo.send_signal(signal.SIGINT)
    assert await demo.wait() == 0
