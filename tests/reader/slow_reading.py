"""What a worker does in place of its own reading, if a test puts it there."""

import os
import re

from vexspider.layer import Layer
from vexspider.reader.worker import _read_sent


def read_sent(wrapper, layer, limits):
    """A page at /slow never ends, in one call into C. One at /fatal ends the process."""
    url = Layer.from_json(layer).url
    if url.endswith("/slow"):
        re.match(r"(a+)+b", "a" * 100)
    if url.endswith("/fatal"):
        os._exit(1)
    return _read_sent(wrapper, layer, limits)
