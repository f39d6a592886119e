"""Chromium: a page goes in, and its visual token layer comes out."""

from vexspider.browser.chromium import find_chromium
from vexspider.browser.download import Download
from vexspider.browser.live import LivePage
from vexspider.browser.renderer import USER_AGENT, Renderer

__all__ = ["USER_AGENT", "Download", "LivePage", "Renderer", "find_chromium"]
