"""Chromium: a page goes in, and its visual token layer comes out."""

from vexspider.browser.chromium import find_chromium, launch_options
from vexspider.browser.live import LivePage
from vexspider.browser.renderer import USER_AGENT, Download, Renderer

__all__ = ["USER_AGENT", "Download", "LivePage", "Renderer", "find_chromium", "launch_options"]
