"""The options of `learn` that say how a source is crawled beyond one page."""

from argparse import Namespace
from typing import Any

from pydantic import ValidationError

from vexspider.browser import Renderer
from vexspider.cli.output import UsageError
from vexspider.navigate.form import submission
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.navigation import Form
from vexspider.wrapper.store import Store


def with_navigation(arguments: Namespace, wrapper: Wrapper, store: Store, page: str) -> Wrapper:
    """The wrapper with all that the options say, but for the next control, which must be seen on the page."""
    if arguments.next is not None and not arguments.next.strip():
        raise UsageError("--next needs the text of the control, like --next Next or --next 2")
    given: dict[str, Any] = {"scroll": True} if arguments.scroll else {}
    if arguments.key:
        given["keys"] = list(dict.fromkeys(arguments.key))
    for argument in arguments.detail:
        field, _, name = argument.partition("=")
        if not name:
            raise UsageError(f"--detail {argument!r}: write it as FIELD=WRAPPER")
        if name == arguments.name or 1 not in store.load(name).taught_counts:
            raise UsageError(f"--detail {argument}: {name} must be another wrapper, learned from a page of one record")
        given["details"] = given.get("details", wrapper.navigation.details) | {field: name}
    update: dict[str, Any] = {}
    if arguments.query_form is not None:
        if arguments.query_url or not arguments.query_form:
            raise UsageError("--query-form needs the name of the form's text input, and no --query-url")
        given["form"] = Form(
            url=(arguments.start_url is not None and wrapper.start_url) or page, field=arguments.query_form
        )
        update = {"start_url": None, "query_url": None}
    changed = wrapper.model_copy(update=update | {"navigation": wrapper.navigation.model_copy(update=given)})
    try:
        return Wrapper.model_validate(changed.model_dump())
    except ValidationError as error:
        raise UsageError(first_fault(error)[1]) from error


async def check_form(renderer: Renderer, form: Form) -> None:
    page = await renderer.download(form.url)
    submission(page.url, page.html, page.encoding, form.field, "", renamed=False)
