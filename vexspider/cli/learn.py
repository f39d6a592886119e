"""`vexspider learn`."""

import asyncio
import re
import shlex
from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from vexspider.browser import Renderer
from vexspider.cli.like import sum_up_likeness
from vexspider.cli.navigation import check_form, with_links, with_navigation
from vexspider.cli.output import Exit, Progress, UsageError, complain, counted, tell
from vexspider.cli.pages import passed_on, warn_of
from vexspider.cli.preview import print_preview
from vexspider.cli.questions import ask, ask_about, quoted, tell_of_leftovers
from vexspider.discover.like.choice import siblings_named
from vexspider.discover.like.meaning import Siblings
from vexspider.errors import PageError, WrapperError
from vexspider.health.redaction import without_secrets
from vexspider.learn.example import Example, examples_from_fields, load_examples, specs_of
from vexspider.learn.readback import Change
from vexspider.reader.address import url_of
from vexspider.reader.kept import KeptPages
from vexspider.reader.logins import Logins
from vexspider.reader.offers import FeedOffer
from vexspider.reader.teaching import TeachingResult, draft, teach
from vexspider.reader.visit import started
from vexspider.wrapper.file import first_fault
from vexspider.wrapper.model import FieldSpec, Options, Wrapper
from vexspider.wrapper.revisions import Revisions
from vexspider.wrapper.store import Store


def run(arguments: Namespace) -> int:
    store = Store(arguments.wrappers)
    url = url_of(arguments.page)
    wrapper = _starting_point(arguments, store, url)
    siblings = _siblings(arguments, store)
    if siblings:
        wrapper = wrapper.model_copy(update={"fields": {name: own.spec for name, own in siblings.meanings.items()}})
    if arguments.example:
        examples = load_examples(arguments.example, wrapper.fields)
    else:
        examples = examples_from_fields(arguments.field, wrapper.fields) if arguments.field else []
    if siblings and len(examples) > 1:
        raise UsageError("beside --like, --example takes one record")
    settings = {"options": _options(arguments, wrapper), "fields": _fields(arguments, wrapper, examples)}
    wrapper = wrapper.model_copy(update=settings | _addresses(arguments) | _fetching(arguments, wrapper))
    wrapper = fit_to_share(with_navigation(arguments, wrapper, store, url))
    checked = {url_of(page): page for page in arguments.check}
    access = Logins(arguments.access).of(arguments.name)

    async def go(progress: Progress) -> TeachingResult:
        async with started(Renderer(access=access)) as renderer:
            if arguments.query_form and wrapper.navigation.form:
                await check_form(renderer, wrapper.navigation.form)
            lesson = await teach(
                renderer,
                wrapper,
                url,
                examples,
                correct=arguments.correct,
                records=arguments.records,
                next_text=arguments.next,
                render=None if wrapper.is_feed else arguments.render,
                check=list(checked),
                like=siblings,
                progress=progress.show,
            )
            return replace(lesson, wrapper=await with_links(renderer, lesson.wrapper, arguments.follow, url, progress))

    with Progress() as progress:
        lesson = asyncio.run(go(progress))
    how = "corrected" if arguments.correct else "given a layout" if arguments.add_layout else "learned anew"
    revisions = Revisions(store, arguments.name)
    revision = revisions.add(lesson.wrapper, without_secrets(f"{how} from {arguments.page}"))
    if not arguments.json:
        print_preview(lesson.reading.records, lesson.likeness.confidence if lesson.likeness else None)
    if revision:
        tell(f"This is revision {revision}; see {revisions.diff_file(revision)}.")
    if arguments.keep and lesson.layer:
        kept = KeptPages(store, arguments.name).add(lesson.layer, lesson.reading)
        tell(f"Kept the page and its records for `vexspider test`; look over {kept}.")
    _sum_up(arguments, store, lesson, {**checked, url: arguments.page})
    return Exit.HEALTHY


def _siblings(arguments: Namespace, store: Store) -> Siblings | None:
    if arguments.like is None:
        if not arguments.example and not arguments.field:
            raise UsageError("one of the arguments --example --field --like is required (see `vexspider learn --help`)")
        if arguments.json:
            raise UsageError("--json goes with --like")
        return None
    if arguments.records:
        raise UsageError("--records goes with an example, and not with --like")
    if arguments.add_layout or arguments.correct or arguments.engine not in (None, "default"):
        raise UsageError("--like learns a new wrapper by the default engine: to add a layout, use `vexspider repair`")
    return siblings_named(arguments.like, store, [arguments.name])


def _starting_point(arguments: Namespace, store: Store, url: str) -> Wrapper:
    if arguments.add_layout or arguments.correct:
        wrapper = store.load(arguments.name)
        if arguments.engine not in (None, wrapper.engine):
            raise UsageError(f"{arguments.name} uses the engine {wrapper.engine!r}: changing it needs --replace")
        return wrapper
    if store.is_own(arguments.name) and not arguments.replace:
        raise WrapperError(f"{store.path(arguments.name)} exists: pass --replace, --add-layout or --correct")
    return draft(arguments.engine or "default", None if arguments.query_url else url)


def _addresses(arguments: Namespace) -> dict[str, Any]:
    addresses = {}
    if arguments.start_url is not None:
        try:
            addresses["start_url"] = url_of(arguments.start_url)
        except PageError as error:
            raise UsageError(
                f"--start-url {arguments.start_url!r} is neither an http or https URL nor a file"
            ) from error
    if (query_url := arguments.query_url) is not None:
        if "{query}" not in query_url or not query_url.lower().startswith(("http://", "https://")):
            raise UsageError("--query-url needs a URL with {query} in it, like https://shop.example/search?q={query}")
        addresses["query_url"] = query_url
    return addresses


def _fetching(arguments: Namespace, wrapper: Wrapper) -> dict[str, Any]:
    is_feed = arguments.post is not None or arguments.render == "none"
    if wrapper.taught_counts and (is_feed or arguments.render) and is_feed != wrapper.is_feed:
        raise UsageError(
            f"{arguments.name} reads {'a feed' if wrapper.is_feed else 'pages'}: changing that needs --replace"
        )
    if is_feed and arguments.render not in (None, "none"):
        raise UsageError("--post is for a feed, which is not rendered")
    settings: dict[str, Any] = {"unfold": False} if arguments.keep_folded else {}
    settings |= {"render": "none"} if is_feed else {}
    return settings | ({} if arguments.post is None else {"post": arguments.post})


def fit_to_share(wrapper: Wrapper) -> Wrapper:
    """With no secret in its addresses, since a wrapper is shared and kept under version control."""
    form, sitemap = wrapper.navigation.form, wrapper.navigation.sitemap
    for url in filter(None, (wrapper.query_url, form.url if form else None, sitemap.url if sitemap else None)):
        if (shown := without_secrets(url)) != url:
            raise UsageError(f"{shown} seems to hold a secret, which no wrapper may: give the login with --access")
    if wrapper.start_url and without_secrets(wrapper.start_url) != wrapper.start_url:
        tell("The page's address seems to hold a secret, so the wrapper does not keep it as its start URL.")
        return wrapper.model_copy(update={"start_url": None})
    return wrapper


def _options(arguments: Namespace, wrapper: Wrapper) -> Options:
    given = {name: value for name in Options.model_fields if (value := getattr(arguments, name, None)) is not None}
    try:
        return Options.model_validate(wrapper.options.model_dump() | given)
    except ValidationError as error:
        place, cause = first_fault(error)
        raise UsageError(f"--{place[0]} {cause}") from error


def _fields(arguments: Namespace, wrapper: Wrapper, examples: list[Example]) -> dict[str, FieldSpec]:
    """The wrapper's fields and then the examples', with what the command line says about single ones."""
    fields = specs_of(wrapper.fields, examples)
    for option in ("parse", "order", "zone", "selector", "pattern"):
        for argument in getattr(arguments, option):
            name, _, value = argument.partition("=")
            if not value:
                raise UsageError(f"--{option} {argument!r}: write it as name=value")
            holder, key = _holder_of(fields, name)
            if not (spec := holder.get(key)):
                raise UsageError(f"--{option} {name}: the example has no such field; it has {', '.join(fields)}")
            if option == "parse" and spec.is_url:
                raise UsageError(f"--parse {name}: only a text can be parsed, and this is an address")
            if option in ("order", "zone") and spec.parse != "date":
                raise UsageError(f"--{option} {name}: it is for a field with --parse {name}=date")
            try:
                holder[key] = FieldSpec.model_validate(spec.model_dump() | {option: value})
            except ValidationError as error:
                raise UsageError(f"--{option} {name}: {first_fault(error)[1]}") from error
    return fields


def _holder_of(fields: dict[str, FieldSpec], name: str) -> tuple[dict[str, FieldSpec], str]:
    """The mapping that has a field such as `reviews.date`, and its name there."""
    for outer, spec in fields.items():
        if name not in fields and spec.fields and name.startswith(f"{outer}."):
            return _holder_of(spec.fields, name.removeprefix(f"{outer}."))
    return fields, name


def _sum_up(arguments: Namespace, store: Store, lesson: TeachingResult, pages: Mapping[str, str]) -> None:
    """`pages` has each address as it was typed."""
    name, wrapper, records = arguments.name, lesson.wrapper, len(lesson.reading.records)
    layouts = f", which now has {len(wrapper.taught_counts)} layouts" if arguments.add_layout else ""
    tell(f"Found {counted(records, 'record')}. Wrote {store.path(name)}{layouts}.")
    if wrapper.render == "live" and not arguments.render:
        tell("The source builds its records by script, so its pages are read live.")
    if stated := [name for name in wrapper.fields if name in wrapper.stated_fields - wrapper.shown_fields]:
        tell(
            "The source is a feed, and needs no browser."
            if wrapper.is_feed
            else f"Read from the page's data: {', '.join(stated)}."
        )
    if lesson.offer:
        _offer(arguments, lesson.offer)
    is_count_asked = bool(lesson.doubt and not lesson.doubt.question)
    if lesson.likeness:
        sum_up_likeness(arguments, lesson.likeness)
    elif records == 1 and not (arguments.records or is_count_asked):
        tell("If the page has more records than this one, teach a second one with --correct.")
    elif (table := lesson.reading.table) and not (arguments.records or is_count_asked):
        layout = wrapper.layouts[table.layout]
        if left := round((layout.look_alikes or 0) * layout.records):
            tell_of_leftovers(left)
    for field, (given, read) in lesson.longer_lists.items():
        tell(f"{field}: the example gives {given} of a run of {read} like items, and stands for the whole run.")
    _tell_of(lesson.changes)
    for url in lesson.unread:
        complain("WARNING", f"{pages[url]} does not have this layout, so it settled nothing")
    if doubt := lesson.doubt:
        ask_about(arguments, doubt, records)
    for url, question in lesson.questions:
        if not (doubt and doubt.question and doubt.question.field == question.field):
            ask(arguments, pages[url], question)
    warn_of(name, arguments.page, lesson.reading.verdict)
    if lesson.suggestion:
        tell(
            f"The list seems to go on. To follow it, learn again with --replace --next {shlex.quote(lesson.suggestion)}"
        )
    tell(f"Next: {crawl_command(arguments, wrapper)}")


def _tell_of(changes: Sequence[Change]) -> None:
    for field in dict.fromkeys(change.field for change in changes):
        own = [change for change in changes if change.field == field]
        old, new = quoted(own[0].old), quoted(own[0].new)
        tell(f"{field}: this also changes {counted(len(own), 'other record')}. One had {old}, and now has {new}.")


def _offer(arguments: Namespace, offer: FeedOffer) -> None:
    lacking = f" It does not have {', '.join(offer.lacking)} as the page shows them." if offer.lacking else ""
    tell(f"The page got its records from a feed, which is far cheaper to crawl.{lacking} To use that instead:")
    command = ["vexspider", "learn", arguments.name, without_secrets(offer.url), *passed_on(arguments), "--replace"]
    command += ["--post", offer.post] if offer.post is not None else []
    command += ["--example", str(arguments.example)] if arguments.example else []
    fields = [each for each in arguments.field or () if re.split("[:=]", each)[0].strip() not in offer.lacking]
    tell(f"  {shlex.join([*command, *(word for field in fields for word in ('--field', field))])}")


def crawl_command(arguments: Namespace, wrapper: Wrapper) -> str:
    searches = wrapper.query_url or wrapper.navigation.form
    query = [] if wrapper.start_url or wrapper.navigation.sitemap else ["-a", "query=WORDS" if searches else "url=URL"]
    options = shlex.join([*query, *passed_on(arguments), "-O"])
    return f"vexspider crawl {arguments.name} {options} {arguments.name}.jsonl"
