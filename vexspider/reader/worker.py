"""A process that reads layers for its parent, over its standard streams, until they close."""

import gc
import pickle
import signal
import struct
import sys
from contextlib import suppress

from vexspider.errors import RefusedError
from vexspider.layer import Layer
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper

HEADER = struct.Struct("!Q")
"""The size of the pickle that follows."""


def packed(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(body)) + body


def serve() -> None:
    """Each question is a wrapper's name, the wrapper if it is new, a layer and the limits.

    The answer is a reading, a refusal, or None on any other error.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent lets pages in flight finish
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # A reading makes many objects and few cycles; collecting at the usual rate is slower the longer the page.
    gc.freeze()
    gc.set_threshold(100_000)
    wrappers: dict[str, Wrapper] = {}
    answer = packed(None)
    while True:
        answers.write(answer)
        answers.flush()
        if not (header := questions.read(HEADER.size)):
            return
        name, wrapper, layer, limits = pickle.loads(questions.read(HEADER.unpack(header)[0]))
        wrappers[name] = wrapper or wrappers[name]
        try:
            answer = packed(read(wrappers[name], Layer.from_json(layer), limits))
        except Exception as error:
            answer = packed(error if isinstance(error, RefusedError) else None)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
