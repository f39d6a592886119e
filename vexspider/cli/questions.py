"""What `learn` asks where its example leaves something open, each with the command that answers it."""

import shlex
from argparse import Namespace
from collections.abc import Sequence

from vexspider.cli.output import counted, tell
from vexspider.cli.pages import passed_on
from vexspider.learn.check import Question
from vexspider.learn.doubt import Doubt
from vexspider.learn.readback import QUOTED


def quoted(values: Sequence[str]) -> str:
    """A long value keeps both its ends, since that is where two readings differ."""
    half = QUOTED // 2
    short = (value if len(value) <= QUOTED else f"{value[:half]}…{value[-half:]}" for value in values)
    return " · ".join(map(repr, short)) or "nothing"


def ask(arguments: Namespace, page: str, question: Question, *, must_answer: bool = False) -> None:
    """`page` is as it was typed."""
    values = {name: [cell.value for cell in cells] for name, cells in question.row.items()}

    def command(answer: Sequence[str]) -> str:
        given = (values | {question.field: list(answer) or [""]}).items()
        fields = [word for name, own in given for value in own for word in ("--field", f"{name}={value}")]
        return shlex.join(["vexspider", "learn", arguments.name, page, *passed_on(arguments), "--correct", *fields])

    taken = values.get(question.field, [])
    ways = f"It is read as {quoted(taken)}. If {quoted(question.other)} is right:"
    tell(f"{question.field}: on {page}, a record can be read in two ways. {ways}")
    tell(f"  {command(question.other)}")
    if must_answer:
        tell("If it is right as it is read:")
        tell(f"  {command(taken)}")


def tell_of_leftovers(count: int, sample: Sequence[str] = ()) -> None:
    such = f", such as {quoted(sample)}" * bool(sample)
    tell(f"Left out: {counted(count, 'block')} like the records{such}. If that is wrong, teach one with --correct.")


def ask_about(arguments: Namespace, doubt: Doubt, records: int) -> None:
    """`records` is how many are read."""

    def command(count: int) -> str:
        again = ["--replace"] * (not arguments.replace)
        return shlex.join(["vexspider", "learn", *again, "--records", str(count), *arguments.words])

    if doubt.question:
        ask(arguments, arguments.page, doubt.question, must_answer=doubt.is_grave)
        return
    if doubt.is_left_over:
        tell_of_leftovers(doubt.records - records, doubt.odd)
    else:
        odd = f"{'with' if doubt.records > records else 'without'} {quoted(doubt.odd)}"
        tell(f"The page can also be read as {counted(doubt.records, 'record')}, {odd}. If that is right:")
        tell(f"  {command(doubt.records)}")
    if doubt.is_grave:
        tell(f"If the page has {counted(records, 'record')}, as it is read:")
        tell(f"  {command(records)}")
