"""The three axes of a triadic context, which the code numbers 0, 1 and 2."""

from collections.abc import Iterable
from typing import TypeAlias

from conlat.errors import ConlatError, unknown

NOUNS = ("object", "attribute", "condition")
FIELDS = ("extent", "intent", "modus")

Axis: TypeAlias = str | int
"""A side's name, its elements' name, or its number in the papers: "extent", "objects" or 1."""
Some: TypeAlias = Iterable[object] | None
"""Names along one axis, or None if that axis is not given."""

_NUMBERS = {
    spelling: axis
    for spellings in (FIELDS, [f"{noun}s" for noun in NOUNS], "123")
    for axis, spelling in enumerate(spellings)
}


def axis_number(axis: Axis, *also: str) -> int:
    """Turn what a user calls an axis into 0, 1 or 2. An error suggests `also` too."""
    if str(axis) not in _NUMBERS:
        raise unknown("axis", axis, [*also, *_NUMBERS])
    return _NUMBERS[str(axis)]


def others(axis: int) -> tuple[int, int]:
    """Return the other two axes, in order."""
    return (1, 2) if axis == 0 else (0, 3 - axis)


def given_axes(verb: str, count: int, sets: tuple[Some, Some, Some]) -> list[int]:
    """Return the axes for which a caller gave names, which must be `count` of them."""
    given = [axis for axis, names in enumerate(sets) if names is not None]
    if len(given) != count:
        amount = "one" if count == 1 else "two"
        raise ConlatError(f"{verb} needs exactly {amount} of objects=, attributes= and conditions=")
    return given
