"""What `learn --like` says of the wrapper that it wrote."""

import shlex
from argparse import Namespace

from vexspider.cli.output import print_json, tell
from vexspider.cli.pages import passed_on
from vexspider.discover.like.teach import SURE, Learned


def as_json(learned: Learned) -> dict[str, object]:
    return {"sure": learned.is_sure, "fields": {name: round(own, 3) for name, own in learned.confidence.items()}}


def doubts_of(learned: Learned) -> list[str]:
    doubtful = [name for name, chance in learned.confidence.items() if chance < SURE]
    doubts = [f"not found: {', '.join(learned.missing)}"] * bool(learned.missing)
    return doubts + [f"in doubt: {', '.join(doubtful)}"] * bool(doubtful)


def sum_up_likeness(arguments: Namespace, learned: Learned) -> None:
    if arguments.json:
        print_json(as_json(learned))
    doubts = "; ".join(doubts_of(learned))
    if learned.is_sure:
        tell(f"It is sure of the fields that it found; {doubts}." if doubts else "It is sure of every field.")
    else:
        tell(f"This needs a look{'; ' * bool(doubts)}{doubts}.")
    if doubts or not learned.is_sure:
        typed = [word for field in arguments.field or () for word in ("--field", field)]
        typed += ["--example", str(arguments.example)] if arguments.example else []
        name = next(iter(learned.missing), None) or min(learned.confidence, key=learned.confidence.__getitem__)
        command = ["vexspider", "learn", arguments.name, arguments.page, *passed_on(arguments), "--replace"]
        command += ["--like", arguments.like, *typed, "--field", f"{name}=VALUE"]
        tell(f"To supply or overrule a field: {shlex.join(command)}")
