"""The exceptions of conlat, and the one way to suggest a name."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from typing import Any


class ConlatError(Exception):
    """Any error that a user can cause. Its message says what, where and what to do."""


class InputError(ConlatError):
    """A file or a table that cannot be read."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        place = [part for part in (source, line and f"line {line}") if part]
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)
        self.cause, self.source, self.line = cause, source, line


class TooLargeError(ConlatError):
    """A result or an input that would not fit in memory, or is past a stated limit."""


def optional(module: str, purpose: str) -> Any:
    """Import a library that only some users need, or say how to get it."""
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise ConlatError(f"{purpose} needs {package}; run `pip install {package}`") from None


def unknown(noun: str, name: object, known: Iterable[str]) -> ConlatError:
    """Return the error for a mistyped name, with the nearest match among `known`."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(str(name).casefold(), by_folded, n=1, cutoff=0.5)
    if nearest:
        hint = f"did you mean {by_folded[nearest[0]]!r}?"
    elif by_folded:
        some = list(by_folded.values())[:8]
        hint = "choose from " + ", ".join(map(repr, some)) + ", ..." * (len(by_folded) > len(some))
    else:
        hint = "there are none"
    return ConlatError(f"unknown {noun} {name!r}; {hint}")
