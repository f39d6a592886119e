"""A public site for tests: the name `localhost` plays one, and 127.0.0.1 stays what it is."""

from vexspider.browser import public_proxy
from vexspider.browser.private import Network


def play_public(monkeypatch, *, on_connecting=True):
    real = Network.spaces

    async def spaces(network, host):
        return {"public"} if host == "localhost" else await real(network, host)

    monkeypatch.setattr(Network, "spaces", spaces)
    if on_connecting:
        monkeypatch.setattr(public_proxy, "_peer_is_public", lambda _: True)
