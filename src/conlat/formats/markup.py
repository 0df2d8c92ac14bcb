"""Users' text in XML."""

import re

from conlat.errors import ConlatError

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def check_xml(text: str, format: str) -> str:
    """Return a text, unless it holds a character that XML has no way to write."""
    if found := _FORBIDDEN.search(text):
        raise ConlatError(
            f"{format} cannot hold the character {found[0]!r} in {text!r}; "
            "rename it, or write .json or .conlat"
        )
    return text
