"""The changes that a person can make to a draft. Each method gives the new draft, or refuses with one line."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from vexspider.errors import ExampleError
from vexspider.extract.exclusions import exclusions_of, with_exclusions
from vexspider.health.redaction import without_secrets
from vexspider.labeller.choices import Choice, choices_at, kind_at, narrowed, value_at
from vexspider.labeller.draft import Draft
from vexspider.labeller.examples import collide, seed_of, with_rejection, with_value
from vexspider.labeller.renaming import pruned, renamed
from vexspider.labeller.result import DraftResult
from vexspider.labeller.spots import Spot
from vexspider.learn.places import Place
from vexspider.navigate.control import control_at, find_next
from vexspider.reader.teaching import check_status
from vexspider.wrapper.checks import check_field_name
from vexspider.wrapper.model import FieldSpec, Options
from vexspider.wrapper.part import Part

EDITS = ("mark", "reject", "forget", "rename", "remove", "describe", "tune", "lead_on", "stay", "scroll", "start_here")
_HOLDS = {"text": "texts", "link": "links", "image": "images"}


class Pointed(Part):
    """A click on a spot of a snapshot, or a drag from there over a span of the layer's text."""

    sheet: str
    spot: NonNegativeInt
    span: tuple[int, int] | None = None


class Editor:
    def __init__(self, now: DraftResult) -> None:
        self._now = now
        self._draft = now.draft
        self._page = now.draft.snapshot.page

    def choices(self, pointed: Pointed) -> list[Choice]:
        return choices_at(self._page, self._spot(pointed), pointed.span)

    def mark(
        self,
        pointed: Pointed,
        name: Annotated[str, Field(max_length=100)],
        choice: NonNegativeInt = 0,
        part: str | None = None,
        example: NonNegativeInt | None = None,
    ) -> Draft:
        """Name one of the choices at a place, or the `part` of its text."""
        check_status(self._draft.snapshot.url, self._page.layer.status)
        name, place = _checked(name), self._place(pointed, choice, part)
        draft, kind = self._draft, kind_at(place)
        if name not in draft.base.fields:
            draft = replace(draft.with_field(name, FieldSpec(type=kind)), guessed=draft.guessed | {name})
        spec = draft.base.fields[name]
        if (held := spec.type if spec.is_url else "text") != kind:
            raise ExampleError(f"{name} holds {_HOLDS[held]}: choose one of those, or another name")
        draft = draft.with_field(name, spec.model_copy(update={"selector": None, "pattern": None}))
        draft = draft.with_marks(with_value(self._now, name, place, spec.many, example))
        for other in self._lists_at(place) & (draft.guessed - {name}):
            draft = draft.as_list(other, False)
        return pruned(draft)

    def reject(self, row: NonNegativeInt, name: str | None = None, index: NonNegativeInt = 0) -> Draft:
        """A record of the table is none, or one value of its field `name` is wrong."""
        if name is not None:
            self._spec(name)
        return pruned(self._draft.with_marks(with_rejection(self._now, row, name, index)))

    def forget(self, example: NonNegativeInt | None = None) -> Draft:
        """Drop an example of this page, or else every rejection."""
        draft, marks = self._draft, self._now.marks
        if example is not None:
            examples = marks.examples[:example] + marks.examples[example + 1 :]
            return pruned(draft.with_marks(replace(marks, examples=examples)))
        layouts = [
            layout.model_copy(update={"template": with_exclusions(layout.template, ())})
            if layout.template and exclusions_of(layout.template)
            else layout
            for layout in draft.base.layouts
        ]
        return replace(draft.with_base(layouts=layouts), marks=tuple(replace(m, rejections=()) for m in draft.marks))

    def rename(self, name: str, to: Annotated[str, Field(max_length=100)]) -> Draft:
        self._spec(name)
        if (to := _checked(to)) != name and to in self._draft.base.fields:
            raise ExampleError(f"there is a field {to} already")
        return renamed(self._draft, {each: each for each in self._draft.base.fields} | {name: to})

    def remove(self, name: str) -> Draft:
        self._spec(name)
        return renamed(self._draft, {each: each for each in self._draft.base.fields if each != name})

    def describe(self, name: str, parse: Literal["price", "number", "date"] | None, many: bool) -> Draft:
        """Say what type a field's values are emitted as, and whether a record may have several."""
        spec = self._spec(name)
        if parse and spec.is_url:
            raise ExampleError(f"only a text can be parsed, and {name} is an address")
        if many and name in self._draft.base.navigation.details:
            raise ExampleError(f"{name} leads to a detail page, so a record has only one")
        draft = self._draft.with_field(name, spec.model_copy(update={"parse": parse}))
        return draft if many == spec.many else replace(draft.as_list(name, many), guessed=draft.guessed - {name})

    def tune(self, options: Options) -> Draft:
        return self._draft.with_base(options=options)

    def lead_on(self, pointed: Pointed | None = None) -> Draft:
        """Mark the next-page control: the one pointed at, or else the one that seems to be it."""
        layer, table = self._page.layer, self._now.table
        if not table:
            raise ExampleError("name a record's values first: the control is known by where it stands beside them")
        likely = find_next(layer, table)
        hint = f"did you mean {likely.text!r}?" if likely else "teach it on a page that has a next one"
        if (element := self._spot(pointed).element if pointed else likely.element if likely else None) is not None:
            control = control_at(layer, table, element)
            link = next((layer.hrefs[each] for each in layer.ancestors(element) if each in layer.hrefs), None)
            found = find_next(layer, table, control)
            if found and (found.text == control.text or (link and found.url == link)):
                return self.stay().with_marks(replace(self._now.marks, control=element))
        raise ExampleError(f"that does not lead to a next page; {hint}")

    def stay(self) -> Draft:
        """Follow no next-page control."""
        return self._draft.with_navigation(next=None).without_controls()

    def scroll(self, on: bool) -> Draft:
        return self._draft.with_navigation(scroll=on)

    def start_here(self) -> Draft:
        url = self._draft.snapshot.url
        if without_secrets(url) != url:
            raise ExampleError(
                "this address seems to hold a secret, which no wrapper may: give the login with --access"
            )
        return self._draft.with_base(start_url=url)

    def _spec(self, name: str) -> FieldSpec:
        if name not in self._draft.base.fields:
            raise ExampleError(f"there is no field {name!r}")
        return self._draft.base.fields[name]

    def _spot(self, pointed: Pointed) -> Spot:
        snapshot = self._draft.snapshot
        if pointed.sheet != snapshot.key or pointed.spot >= len(snapshot.spots):
            raise ExampleError("that is not on the page that is now shown")
        return snapshot.spots[pointed.spot]

    def _place(self, pointed: Pointed, choice: int, part: str | None) -> Place:
        choices = self.choices(pointed)
        if choice >= len(choices):
            raise ExampleError("there is no value there to name")
        place = choices[choice].place
        if part is None or kind_at(place) != "text":
            return place
        value, part = value_at(self._page, place), " ".join(part.split())
        if not part or (offset := value.find(part)) < 0:
            raise ExampleError(f"the value must be a part of {value[:80]!r}: cut it at its ends only")
        return narrowed(self._page, place, (place.span[0] + offset, place.span[0] + offset + len(part)))

    def _lists_at(self, place: Place) -> set[str]:
        """The lists that have the place among several values of a record."""
        rows = range(len(self._now.table.rows) if self._now.table else 0)
        fields = self._draft.base.fields
        seeds = [seed_of(self._now, row) for row in rows] if any(spec.many for spec in fields.values()) else []
        lists = ((name, places) for seed in seeds for name, places in seed.items() if len(places) > 1)
        return {name for name, places in lists if any(collide(self._page, each, place) for each in places)}


def _checked(name: str) -> str:
    if not name.strip():
        raise ExampleError("give the field a name, such as title or price")
    try:
        return check_field_name(name.strip())
    except ValueError as error:
        raise ExampleError(str(error)) from error
