"""Keeping secrets out of wrappers, logs and history."""

import re

SECRET = re.compile(r"(?i)passw|pwd|token|secret|api.?key|^key$|auth(?!or)|cookie|session|signature")
"""The names of arguments whose values are kept nowhere."""
_PARAMETER = re.compile(r"(?<=[?&])([\w.-]+)=[^&#\s]*(?<![:;,])")


def without_secrets(text: str) -> str:
    """The text with no login in any of its URLs, and no value of a parameter that is named like a secret."""
    text = re.sub(r"(?<=://)[^/\s]*@|(?<!\S)[^/\s:@]+:[^/\s]+@", "", text)
    return _PARAMETER.sub(lambda m: f"{m[1]}=***" if SECRET.search(m[1]) else m[0], text)
