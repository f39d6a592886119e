"""Chromium: a page goes in, and its visual token layer comes out."""

from vexspider.browser.download import Download
from vexspider.browser.renderer import USER_AGENT, Renderer

__all__ = ["USER_AGENT", "Download", "Renderer"]
