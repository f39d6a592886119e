"""The options of `learn` that say how a source is crawled beyond one page."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from vexspider.browser import Renderer
from vexspider.cli.output import Progress, UsageError, counted, tell
from vexspider.navigate.form import submission
from vexspider.navigate.links import addresses_of, links_like
from vexspider.plan.document import HtmlDocument
from vexspider.reader.address import url_of
from vexspider.reader.teaching import check_status
from vexspider.reader.visit import read_download
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.navigation import Form, Sitemap
from vexspider.wrapper.store import Store


def with_navigation(arguments: Namespace, wrapper: Wrapper, store: Store, page: str) -> Wrapper:
    """The wrapper with all that the options say, but for the next control, which must be seen on the page."""
    if arguments.next is not None and not arguments.next.strip():
        raise UsageError("--next needs the text of the control, like --next Next or --next 2")
    given: dict[str, Any] = {own: True for own in ("scroll", "newest_first", "newest_only") if getattr(arguments, own)}
    if arguments.sitemap is not None or arguments.match is not None:
        given["sitemap"] = _sitemap(arguments, wrapper.navigation.sitemap)
    if arguments.follow and (arguments.query_form or not wrapper.start_url or given.get("sitemap")):
        raise UsageError("--follow is for the links on the start page, so it goes with no sitemap and no search alone")
    if arguments.key:
        given["keys"] = list(dict.fromkeys(arguments.key))
    for argument in arguments.detail:
        field, _, name = argument.partition("=")
        if not name:
            raise UsageError(f"--detail {argument!r}: write it as FIELD=WRAPPER")
        if name == arguments.name:
            raise UsageError(f"--detail {argument}: {name} must be another wrapper, learned from such a page")
        if 1 not in store.load(name).taught_counts:
            tell(f"{name} reads a list, so a crawl gives an item for each record behind {field}.")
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


def _sitemap(arguments: Namespace, stored: Sitemap | None) -> Sitemap:
    if arguments.sitemap is None and not stored:
        raise UsageError("--match chooses among the addresses of a sitemap: add --sitemap URL")
    given = stored.model_dump() if stored else {}
    given |= {} if arguments.sitemap is None else {"url": url_of(arguments.sitemap)}
    try:
        return Sitemap.model_validate(given | ({} if arguments.match is None else {"match": arguments.match}))
    except ValidationError as error:
        raise UsageError(f"--match: {first_fault(error)[1]}") from error


async def with_links(
    renderer: Renderer, wrapper: Wrapper, examples: Sequence[str], page: str, progress: Progress
) -> Wrapper:
    """The first example is a link on the start page, and each further one is on the page that the last leads to."""
    steps, url = [], wrapper.start_url or page
    for example in examples:
        download = await renderer.download(url, feed=False)
        check_status(url, download.status)
        document = HtmlDocument(download.url, download.html, download.encoding)
        links, following = links_like(document, example)
        has_records = not wrapper.is_feed and (
            url == page or (await read_download(renderer, wrapper, download)).verdict.reads_as_taught
        )
        steps.append(links.model_copy(update={"records": has_records}))
        found = addresses_of(links, document)
        shown = ", ".join(found if len(found) < 4 else [found[0], "…", found[-1]])
        progress.wipe()
        tell(f"A crawl follows {counted(len(found), 'link')} like {links.text!r} on {url}: {shown}")
        url = following
    navigation = wrapper.navigation.model_copy(update={"follow": steps})
    return wrapper.model_copy(update={"navigation": navigation}) if steps else wrapper


async def check_form(renderer: Renderer, form: Form) -> None:
    page = await renderer.download(form.url)
    submission(page.url, page.html, page.encoding, form.field, "", renamed=False)
