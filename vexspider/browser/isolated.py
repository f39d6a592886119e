"""Running our scripts in an isolated world: they see the page's DOM, and none of what its own scripts redefine."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Self

from playwright.async_api import CDPSession, Error, Frame

_NAME = "vexspider"
_MOVED = ("context was destroyed", "Cannot find context", "target navigated")


def script(name: str) -> str:
    """The source of a JavaScript function that is kept beside this file."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def has_moved(error: Error) -> bool:
    """True if a call failed because the page went on to another document."""
    return any(sign in error.message for sign in _MOVED)


@dataclass(frozen=True)
class World:
    """Ours in one frame, whichever document that shows. Playwright offers none, so it is reached over CDP."""

    session: CDPSession
    frame_id: str

    @classmethod
    async def of_main_frame(cls, session: CDPSession) -> Self:
        return cls(session, (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"])

    async def context_id(self) -> int:
        """The browser makes the world once for each document."""
        made = await self.session.send("Page.createIsolatedWorld", {"frameId": self.frame_id, "worldName": _NAME})
        return int(made["executionContextId"])

    async def call(self, function: str, argument: object = None) -> Any:
        return await call(self.session, {"executionContextId": await self.context_id()}, function, argument)


async def call(session: CDPSession, target: dict[str, Any], function: str, argument: object = None) -> Any:
    """`target` names the context to run in, or the object that is `this`."""
    how = {"arguments": [{"value": argument}], "returnByValue": True, "awaitPromise": True}
    answer = await session.send("Runtime.callFunctionOn", {"functionDeclaration": function, **target, **how})
    if thrown := answer.get("exceptionDetails"):
        raise Error(thrown.get("exception", {}).get("description") or thrown["text"])
    return answer["result"].get("value")


async def evaluate(frame: Frame, function: str, argument: object = None) -> Any:
    """Call a function in the frame that shows a page: a live page's main frame, or the one that is laid out."""
    if frame.parent_frame:  # no script of the page has run
        return await frame.evaluate(function, argument)
    session = await frame.page.context.new_cdp_session(frame.page)
    result = await (await World.of_main_frame(session)).call(function, argument)
    await session.detach()
    return result
