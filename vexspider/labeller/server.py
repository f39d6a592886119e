"""The labeller's web server. It answers only its own page, on 127.0.0.1, and only with the token."""

import asyncio
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from typing import Any

import orjson
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError, validate_call

from vexspider.errors import VexspiderError
from vexspider.labeller import export
from vexspider.labeller.asking import AnswerNeededError
from vexspider.labeller.editor import EDITS, Editor
from vexspider.labeller.examples import row_at
from vexspider.labeller.pages import LOADS, Pages
from vexspider.labeller.reach import REACHES, Reach
from vexspider.labeller.result import DraftResult
from vexspider.labeller.review import details_of, review_of
from vexspider.labeller.session import STEPS, Session
from vexspider.labeller.sheets import choice_view, data_sheet, page_sheet
from vexspider.labeller.threads import in_thread, unless_stopped
from vexspider.labeller.view import repairs_view, session_view
from vexspider.wrapper.file import first_fault

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STATIC = files(__package__) / "static"
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_FORMATS = {"json": ("application/json", export.as_json), "csv": ("text/csv", export.as_csv)}


@asynccontextmanager
async def serving(session: Session) -> AsyncIterator[str]:
    """Serves a session that has started, on a free port. Gives the address to open."""
    server = _Server(session)
    runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        server.port = runner.addresses[0][1]
        yield f"http://{HOST}:{server.port}/?token={server.token}"
    finally:
        server.interrupt()
        await runner.cleanup()
        await session.close()


class _Server:
    """The page is at `/?token=TOKEN`, and all else under `/TOKEN/`. A cookie would be sent to every local port."""

    def __init__(self, session: Session) -> None:
        self.token = secrets.token_hex(16)
        self.port = 0
        self._session = session
        self._turn = asyncio.Lock()
        self._stop = threading.Event()

    def interrupt(self) -> None:
        """Give up what is being worked out for the last step."""
        self._stop.set()
        self._stop = threading.Event()

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard])
        application.add_routes(
            [
                web.get("/", self._index),
                web.get("/{token}/static/{file}", self._static),
                web.get("/{token}/view", self._view),
                web.get("/{token}/whole", self._whole),
                web.get("/{token}/sheet", self._snapshot),
                web.get("/{token}/data", self._data),
                web.get("/{token}/review", self._review),
                web.get("/{token}/repairs", self._repairs),
                web.get("/{token}/details", self._details),
                web.get(r"/{token}/tiles/{sheet}/{number:\d{1,6}|cover}", self._tile),
                web.get("/{token}/records.{format:json|csv}", self._download),
                web.post("/{token}/choices", self._choices),
                web.post("/{token}/send", self._send),
                web.post(f"/{{token}}/do/{{action:{'|'.join((*EDITS, *REACHES, *LOADS, *STEPS))}}}", self._do),
            ]
        )
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            response = await handler(request) if self._admits(request) else _refusal(403, "open the printed address")
        except web.HTTPException as error:
            response = _refusal(error.status, error.reason)
        except ValidationError as error:
            place, cause = first_fault(error)
            response = _refusal(400, f"{'.'.join(map(str, place))}: {cause}")
        except AnswerNeededError as error:
            response = _json({"error": str(error), "answers": error.answers}, 409)
        except VexspiderError as error:
            response = _refusal(422, str(error))
        except Exception as error:  # the draft is as it was, and one step that fails should not end the sitting
            response = _refusal(500, f"that step failed, and nothing was changed: {error!r}")
        response.headers.update(_HEADERS)
        return response

    def _admits(self, request: web.Request) -> bool:
        host = request.headers.get("Host")
        given = request.query.get("token", "") if request.path == "/" else request.path[1:].partition("/")[0]
        return (
            host in (f"{HOST}:{self.port}", f"localhost:{self.port}")
            and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and secrets.compare_digest(given.encode(errors="replace"), self.token.encode())
        )

    async def _index(self, _: web.Request) -> web.Response:
        page = (_STATIC / "index.html").read_text(encoding="utf-8")
        return web.Response(text=page.replace('"static/', f'"{self.token}/static/'), content_type="text/html")

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["file"]
        file = next((file for file in _STATIC.iterdir() if file.name == name), None)
        if not file or not (content_type := _TYPES.get(name.rpartition(".")[2])):
            raise web.HTTPNotFound
        return web.Response(body=file.read_bytes(), content_type=content_type, charset="utf-8")

    async def _view(self, request: web.Request) -> web.Response:
        """With `partial`, here and in a step, the first records of a long page will do."""
        if "partial" not in request.query:
            await self._session.complete()
        async with self._turn:
            return _json(await session_view(self._session))

    async def _whole(self, _: web.Request) -> web.Response:
        """The view with all records, or null if a step has been asked for meanwhile, which then need not wait."""
        stop = self._stop
        await self._session.complete(stop)
        return _json(None if stop.is_set() else await session_view(self._session))

    async def _snapshot(self, _: web.Request) -> web.Response:
        draft = self._session.now.draft
        return _json(page_sheet(draft.snapshot, draft.base.viewport))

    async def _data(self, _: web.Request) -> web.Response:
        return _json(await in_thread(data_sheet, self._session.now.draft.snapshot))

    async def _review(self, _: web.Request) -> web.Response:
        return _json(await unless_stopped(self._stop, partial(review_of, self._session.now)))

    async def _repairs(self, _: web.Request) -> web.Response:
        return _json(await repairs_view(self._session))

    async def _details(self, _: web.Request) -> web.Response:
        return _json(await details_of(self._session))

    async def _tile(self, request: web.Request) -> web.Response:
        snapshot, number = self._session.now.draft.snapshot, request.match_info["number"]
        image = snapshot.screenshots.cover if number == "cover" else await snapshot.screenshots.image(int(number))
        if request.match_info["sheet"] != snapshot.key or not image:
            raise web.HTTPNotFound
        return web.Response(body=image, content_type="image/jpeg")

    async def _download(self, request: web.Request) -> web.Response:
        await self._session.complete()
        content_type, written = _FORMATS[request.match_info["format"]]
        headers = {"Content-Disposition": "attachment"}
        body = written(self._session.now)
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=headers)

    async def _choices(self, request: web.Request) -> web.Response:
        now = self._session.now
        choices = _call(Editor(now).choices, await _arguments(request))
        return _json([choice_view(now.draft.snapshot, choice) for choice in choices])

    async def _send(self, request: web.Request) -> web.Response:
        await self._session.complete()
        records = export.records_of(self._session.now)

        async def send(address: str) -> None:
            await export.send(records, address)

        await _call(send, await _arguments(request))
        return _json({"sent": len(records)})

    async def _do(self, request: web.Request) -> web.Response:
        """With a `version`, the step is about that view's rows, and is refused if another has come since."""
        action, arguments, session = request.match_info["action"], await _arguments(request), self._session
        if action != "save":
            self.interrupt()
        async with self._turn:
            if arguments.pop("version", session.history.version) != session.history.version:
                return _refusal(409, "the table has changed meanwhile: look at it again")
            if session.now.is_partial and _needs_all_records(session.now, action, arguments):
                await session.complete()
            if action in (*EDITS, *REACHES):
                sure = arguments.pop("sure", False) is True
                method = getattr((Editor if action in EDITS else Reach)(session.now), action)
                await session.edit(await in_thread(_call, method, arguments), sure)
            elif action in LOADS:
                await session.change(await _call(getattr(Pages(session.now, session.loader), action), arguments))
            else:
                await _call(getattr(session, action), arguments)
            if "partial" not in request.query:
                await session.complete()
            return _json(await session_view(session))


def _needs_all_records(now: DraftResult, action: str, arguments: dict[str, Any]) -> bool:
    """A click outside the records that are known so far may yet be in one."""
    if action != "mark":
        return action in ("lead_on", "open_next")
    choices = _call(Editor(now).choices, {"pointed": arguments.get("pointed")})
    return not any(choice.place and row_at(now, choice.place) is not None for choice in choices[:1])


def _call(method: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """The arguments come from outside, so they are checked against the method's annotations."""
    return validate_call(method)(**arguments)


async def _arguments(request: web.Request) -> dict[str, Any]:
    try:
        arguments = orjson.loads(await request.read())
    except orjson.JSONDecodeError:
        arguments = None
    if request.content_type != "application/json" or not isinstance(arguments, dict):
        raise web.HTTPBadRequest(reason="send a JSON object")
    return arguments


def _json(value: object, status: int = 200) -> web.Response:
    return web.json_response(value, status=status)


def _refusal(status: int, message: str) -> web.Response:
    return _json({"error": message}, status)
