"""The patterns that a cut calls by name, as `(?&code)`, so that its rule can be read."""

import re

from vexspider.page.values import AMOUNT, IDENTIFIER, JOINT, THOUSANDS

NAMED = {
    "amount": AMOUNT,
    "bracketed": r"\(((?:[^()]|\([^()]*\))++)\)",
    "code": IDENTIFIER,
    # A further code has more figures than "3M" or "21st", which start a name. The bounds keep the search linear.
    "codes": rf"(?>{IDENTIFIER})(?:(?:{JOINT.pattern})(?=(?:[^\d ]{{0,9}}\d){{3}})(?>{IDENTIFIER})){{0,20}}",
    "count": rf"{THOUSANDS}|\d[\d.,]*[kKM]?",
}
_CALL = re.compile(rf"\\.|\(\?&({'|'.join(NAMED)})\)")


def written_out(pattern: str) -> str:
    return _CALL.sub(lambda call: f"(?:{NAMED[call[1]]})" if call[1] else call[0], pattern)
