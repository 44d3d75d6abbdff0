"""Draws a message of the simulated Discord at a phone's width. Needs Chromium and the `screenshots` dependency group.

simcord's preview page lays the message out. Its own capture can use only a browser that Playwright downloaded, at one
pixel to a CSS pixel, so the page is opened here.
"""

import math
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright
from simcord.results import ResponseMessage

WIDTH = 390
_TALLEST = 4000
_PIXELS_PER_CSS_PIXEL = 2
# Wide enough for the preview's own toolbar and sidebar beside the message.
_WINDOW = {"width": 1000, "height": _TALLEST + 200}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@asynccontextmanager
async def phone():
    """A `Phone` on the Chromium that is on the PATH, or else on Playwright's own."""
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, _BROWSERS)), None)
        async with await playwright.chromium.launch(executable_path=program, args=[_LOOPBACK_ONLY]) as browser:
            yield Phone(browser)


class Phone:
    def __init__(self, browser):
        self._browser = browser

    async def draw(self, sim, user, message, path):
        """Writes a PNG of the message as it now is for `user`, and returns its height in CSS pixels."""
        sim.env.backend.bot_user.name = "Highlander"
        stored = sim.env.backend.get_message(message.channel_id, message.id)
        channel = sim.channel_by_id(message.channel_id)
        size = {"display": "fixed", "width": WIDTH, "height": _TALLEST}
        async with (
            sim.env.preview(channel, viewers=[user.actor], **size) as preview,
            await self._browser.new_page(viewport=_WINDOW, device_scale_factor=_PIXELS_PER_CSS_PIXEL) as page,
        ):
            await preview.show(ResponseMessage(sim.env, stored))
            await page.goto(preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready", timeout=120_000)
            status = await page.evaluate("() => window.simcordPreview")
            assert status["complete"], f"part of the message was not drawn: {status['diagnostics']}"
            drawn = page.get_by_role("article", name="Focused message")
            await drawn.screenshot(path=path)
            return math.ceil((await drawn.bounding_box())["height"])
