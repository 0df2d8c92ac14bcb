"""What the labels say, and the legend that tells how to read them."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from conlat.core.display import text_width
from conlat.core.lattice import Lattice
from conlat.core.records import Members, Part, as_text
from conlat.drawing.members import all_members, introduced, is_graded
from conlat.drawing.order import Order
from conlat.drawing.text import shortened, wrap

FIELDS = ("intent", "extent")
"""The first is written above a node, and the second below it."""
LABELS = {
    "reduced": {"intent": "reduced", "extent": "reduced"},
    "full": {"intent": "full", "extent": "full"},
    "counts": {"intent": "counts", "extent": "counts"},
    "support": {"intent": "reduced", "extent": "counts"},
    "none": {},
}
"""For each choice of labels, the style of each field."""


class Caption(NamedTuple):
    """A label before it has a place."""

    node: int
    field: str
    lines: tuple[str, ...]


class Note(NamedTuple):
    """A sentence of the legend, in the colour of a field if it is about one."""

    text: str
    field: str | None = None


class Allowance(NamedTuple):
    """How much of a set a label may show."""

    names: int
    characters: float

    def shown(self, words: list[str], total: int) -> int:
        """Count the words to show. Leaving out just one would save nothing."""
        lengths = accumulate(len(word) + 2 for word in words[: self.names])
        fitting = max(sum(length <= self.characters for length in lengths), 1)
        return total if total <= fitting + 1 else fitting


def _words(part: Part, members: Members, allowance: Allowance) -> Iterator[list[str]]:
    sets, degrees = members
    for start, end in pairwise(sets.starts.tolist()):
        shown = slice(start, min(end, start + allowance.names + 1))
        words = list(map(shortened, part.names.pick(sets.items[shown])))
        if degrees is not None:
            graded = zip(words, degrees[shown].tolist(), strict=True)
            words = [as_text({word: degree})[1:-1] for word, degree in graded]
        count = allowance.shown(words, end - start)
        yield words[:count] + [f"+{end - start - count:,} more"] * (count < end - start)


def _sizes(members: Members) -> Iterator[list[str]]:
    sets, degrees = members
    for start, end in pairwise(sets.starts.tolist()):
        yield [f"{end - start:,}" if degrees is None else as_text(float(degrees[start:end].sum()))]


def _listed(items: list[list[str]], opening: str = "", closing: str = "") -> list[str]:
    """Put commas between items, each of some words, and brackets around them all."""
    words = [word for *first, last in items for word in (*first, f"{last},")]
    words[0] = opening + words[0]
    words[-1] = words[-1][:-1] + closing
    return words


def _braced(members: list[str]) -> list[str]:
    """Write a set. A short one is a single word, so that lines break between sets."""
    words = _listed([[word] for word in members], "{", "}") if members else ["∅"]
    return [whole] if text_width(whole := " ".join(words)) <= 20 else words


def _written(sides: tuple[list[str], ...], style: str) -> list[str]:
    """Write a set or a pair of sets as papers do. A lone reduced set needs no braces."""
    if style == "reduced" and len(sides) == 1:
        return _listed([[word] for word in sides[0]])
    items = list(sides)
    if style != "counts":
        items = list(map(_braced, sides))
    return items[0] if len(items) == 1 else _listed(items, "(", ")")


def captions(lattice: Lattice, order: Order, labels: str, most: int | None) -> list[Caption]:
    """Write the labels, with `most` names to a set, or else what the diagram has room for."""
    allowance = Allowance(most, math.inf) if most else Allowance(8, 110 if order.size <= 30 else 42)

    def column(part: Part, style: str) -> Iterator[list[str]]:
        is_reduced = style == "reduced"
        for batch in introduced(lattice, order, part) if is_reduced else all_members(lattice, part):
            yield from _sizes(batch) if style == "counts" else _words(part, batch, allowance)

    return [
        Caption(node, field, wrap(_written(sides, style)))
        for field, style in LABELS[labels].items()
        for node, sides in enumerate(
            zip(*(column(p, style) for p in lattice.parts if p.field == field), strict=True)
        )
        if style != "reduced" or any(sides)
    ]


def _reading(part: Part, style: str) -> str:
    place = "Above" if part.field == FIELDS[0] else "Below"
    if style == "reduced":
        way = "down" if part.grows_upward else "up"
        return f"{part.names.noun.capitalize()}s: a node has those on it and on every path {way}."
    what = f"the size of its {part.field}" if style == "counts" else f"its {part.field}"
    return f"{place} a node: {what} ({part.names.noun}s)."


def legend(lattice: Lattice, labels: str) -> list[Note]:
    """Say how to read the labels."""
    if not (styles := LABELS[labels]) or not len(lattice):
        return []
    parts = {part.field: part for part in lattice.parts}
    notes = [Note(_reading(parts[field], style), field) for field, style in styles.items()]
    if any(part.sign for part in lattice.parts):
        notes.append(Note("A pair is (positive, negative)."))
    if (style := styles["intent"]) != "counts" and any(
        is_graded(lattice, part) for part in lattice.parts
    ):
        greatest = "; the greatest degree counts" if style == "reduced" else ""
        notes.append(Note(f"0.5/a is a to degree 0.5{greatest}."))
    return notes
