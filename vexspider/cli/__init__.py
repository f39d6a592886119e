"""The `vexspider` command. Each subcommand is a module with a `run`, imported only when it is called."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vexspider.cli.arguments import parse
from vexspider.cli.output import Exit, UsageError, complain
from vexspider.errors import VexspiderError

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        command, arguments = parse(sys.argv[1:] if argv is None else argv)
        gc.disable()  # imports make many objects, and no garbage
        module = import_module(f"{__name__}.{command.replace('-', '_')}")
        gc.freeze()
        gc.set_threshold(20_000)  # pages make many too, and few cycles
        gc.enable()
        code = int(module.run(arguments))
        sys.stdout.flush()
        return code
    except VexspiderError as error:
        complain("ERROR", str(error))
        return Exit.USAGE if isinstance(error, UsageError) else Exit.ERROR
    except BrokenPipeError:  # `head` has seen enough; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.HEALTHY
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
