"""Membership functions, which turn raw numbers into degrees."""

import inspect
import logging
import math
import numbers
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, TypeAlias

import numpy as np

from conlat.core.cells import as_number, folded, heads_names, is_missing
from conlat.core.crosstable import NamesColumn, object_names
from conlat.core.display import counted
from conlat.core.grid import Grid
from conlat.core.names import Names
from conlat.errors import ConlatError, unknown
from conlat.theories.fuzzy.grids import (
    Cells,
    Choose,
    as_degree,
    as_measure,
    is_mostly_text,
    numbers_in,
)

Membership: TypeAlias = Callable[[np.ndarray], np.ndarray]
"""Maps a column of numbers to their degrees, or to NaN where a number has none."""

DEFAULT_LEVELS = 5
_MOST_POINTS = 10
"""Whole numbers from 0 to this look like the answers to a questionnaire."""


@dataclass(frozen=True, repr=False)
class _Named:
    """A membership function that prints as it was written."""

    text: str
    function: Membership
    steps: int | None = None
    """How many steps a chain needs to hold every degree, if that is known."""
    answers: tuple[str, ...] = ()
    """The words that stand for 0, 1, 2, ..., if the cells are words."""

    def __call__(self, values: Any) -> np.ndarray:
        values = list(map(self.read, values)) if self.answers else values
        return self.function(np.asarray(values, float))

    def read(self, text: str) -> float | None:
        """Return the number of an answer, NaN if there is none, or None for another word."""
        if (plain := _plain(text)) in self.answers:
            return self.answers.index(plain)
        return np.nan if is_missing(text) else None

    def __repr__(self) -> str:
        return self.text


def _plain(answer: object) -> str:
    return " ".join(folded(str(answer)).split())


def _call_text(name: str, *arguments: object) -> str:
    """Spell a call whose arguments must be numbers."""
    text = f"{name}({', '.join(f'{a:g}' if isinstance(a, float) else repr(a) for a in arguments)})"
    if not all(isinstance(a, numbers.Real) and not math.isnan(a) for a in arguments):
        raise ConlatError(f"{text}: the arguments must be numbers")
    return text


def _ramp(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """Rise from 0 at `start` to 1 at `end`; at once if they are equal."""
    if start == end or math.isinf(start):
        return (values >= end) | math.isinf(start)
    return np.clip((values - start) / (end - start), 0, 1)


def min_max(low: float | None = None, high: float | None = None) -> Membership:
    """Rise in a line from 0 at `low` to 1 at `high`, by default the column's own extremes.

    Beyond them the degree stays 0 or 1. With ``low > high`` it falls instead.

    >>> min_max()([10, 15, 30]).tolist(), min_max(20, 0)([10, 15, 30]).tolist()
    ([0.0, 0.25, 1.0], [0.5, 0.25, 0.0])
    """
    text = _call_text("min_max", *(end for end in (low, high) if end is not None))

    def degrees(values: np.ndarray) -> np.ndarray:
        start = values.min(initial=np.inf) if low is None else low
        end = values.max(initial=-np.inf) if high is None else high
        if len(values) and not 0 < abs(end - start) < np.inf:
            raise ConlatError(
                f"{text} has no range to span from {start:g} to {end:g}; "
                "give it two different, finite ends, or leave the column out"
            )
        return _ramp(values, start, end) if len(values) else values

    return _Named(text, degrees)


def likert(*answers: Any) -> Membership:
    """Spread the answers to an item evenly over [0, 1]. Any other is an error.

    Give the two ends of whole numbers, or every answer in words, from the lowest. The other way
    round, the item is reverse-keyed.

    >>> likert(1, 5)([1, 2, 5]).tolist(), likert(5, 1)([1, 2, 5]).tolist()
    ([0.0, 0.25, 1.0], [1.0, 0.75, 0.0])
    >>> likert("never", "sometimes", "always")(["Always", "sometimes"]).tolist()
    [1.0, 0.5]
    """
    words = tuple(map(_plain, answers))
    if len(words) < 2 or len(set(words)) < len(words) or not all(words):
        raise ConlatError(
            f"likert({', '.join(words)}): give the two ends of the answers, as in likert(1, 5), "
            "or each answer once, as in likert(never, sometimes, always)"
        )
    if len(words) == 2 and not all(isinstance(answer, str) for answer in answers):
        return _likert_range(*answers)
    steps = len(words) - 1
    return _Named(f"likert({', '.join(words)})", lambda ranks: ranks / steps, steps, words)


def _likert_range(low: int, high: int) -> Membership:
    text = _call_text("likert", low, high)
    if low % 1 or high % 1:
        raise ConlatError(f"{text}: give the two ends of the answers, as in likert(1, 5)")

    def degrees(values: np.ndarray) -> np.ndarray:
        is_answer = (values == np.rint(values)) & (min(low, high) <= values)
        is_answer &= values <= max(low, high)
        return np.where(is_answer, np.abs(values - low) / abs(high - low), np.nan)

    return _Named(text, degrees, int(abs(high - low)))


def _trapezoid(text: str, a: float, b: float, c: float, d: float) -> Membership:
    if not a <= b <= c <= d:
        raise ConlatError(f"{text}: give the corners in rising order")
    return _Named(text, lambda x: np.minimum(_ramp(x, a, b), _ramp(-x, -d, -c)).astype(float))


def triangular(a: float, b: float, c: float) -> Membership:
    """Rise from 0 at `a` to 1 at `b`, and fall back to 0 at `c`.

    >>> triangular(20, 40, 60)([10, 30, 40, 55]).tolist()
    [0.0, 0.5, 1.0, 0.25]
    """
    return _trapezoid(_call_text("triangular", a, b, c), a, b, b, c)


def trapezoidal(a: float, b: float, c: float, d: float) -> Membership:
    """Rise from 0 at `a` to 1 at `b`, stay 1 up to `c`, and fall to 0 at `d`.

    Infinite corners leave a side open.

    >>> trapezoidal(50, 70, math.inf, math.inf)([40, 60, 99]).tolist()
    [0.0, 0.5, 1.0]
    """
    return _trapezoid(_call_text("trapezoidal", a, b, c, d), a, b, c, d)


_MAKERS: dict[str, Any] = {it.__name__: it for it in (min_max, likert, triangular, trapezoidal)}


def membership_of(given: Any) -> Membership:
    """Accept a function, or its call as text, such as "triangular(20, 40, 60)"."""
    if callable(given):
        if given not in _MAKERS.values():
            return given
        given = given.__name__
    name, _, inside = folded(str(given)).removesuffix(")").partition("(")
    if (maker := _MAKERS.get(re.sub(r"min-?max", "min_max", name.strip()))) is None:
        raise unknown("membership function", name, _MAKERS)
    texts = inside.split(",") if inside.strip() else []
    arguments = [text if (number := as_number(text)) is None else number for text in texts]
    if maker is likert and len(texts) > 2:
        return likert(*texts)
    try:
        inspect.signature(maker).bind(*arguments)
    except TypeError:
        wanted = ", ".join(inspect.signature(maker).parameters)
        raise ConlatError(f"{given}: write {maker.__name__}({wanted})") from None
    return maker(*arguments)


def _attributes(column: str, choice: object) -> Iterator[tuple[str, Membership]]:
    if isinstance(choice, Mapping):
        for label, function in choice.items():
            yield f"{column}={label}", membership_of(function)
    elif choice is not None:
        yield column, membership_of(choice)


def _numbers(grid: Grid, place: int, function: Membership) -> np.ndarray:
    """Read a column for its function, with NaN where there is no answer."""
    if isinstance(function, _Named) and function.answers:
        # A frame's numbers are answers like any other here.
        column = grid.columns[place]._replace(numbers=None)
        worded = replace(grid, header=[grid.header[place]], columns=[column])
        return numbers_in(worded, 0, function.read, f"correct it, or add it to {function!r}")
    remedy = (
        "write a plain number, or leave the column out (--drop). "
        'For answers in words, list them in order, as in "likert(never, sometimes, always)"'
    )
    return numbers_in(grid, place, as_measure, remedy)


def _degrees(grid: Grid, place: int, function: Membership, fill: float | None) -> np.ndarray:
    name, values = grid.header[place], _numbers(grid, place, function)
    rows = np.flatnonzero(~np.isnan(values))
    if fill is None and len(rows) < len(values):
        cause = (
            f"the cell in column {name!r} is empty; fill it in, or give --missing drop to leave "
            "out such objects, or a degree as in --missing 0 (missing= in Python)"
        )
        raise grid.error(cause, int(np.argmax(np.isnan(values))))
    values = values[rows]
    try:
        apply = function.function if isinstance(function, _Named) else function
        degrees = np.asarray(apply(values), float)
    except ConlatError as error:
        raise grid.error(f"column {name!r}: {error}") from None
    if degrees.shape != values.shape:
        raise ConlatError(f"the function for {name!r} must map an array to as many degrees")
    if not (is_degree := (degrees >= 0) & (degrees <= 1)).all():
        row = int(np.argmin(is_degree))
        raise grid.error(
            f"the cell in column {name!r} is {values[row]:g}, which has no degree in [0, 1] under "
            f"{function!r}; correct the cell or the function",
            int(rows[row]),
        )
    filled = np.full(len(grid), fill, float)
    filled[rows] = degrees
    return filled


def _fill(missing: object) -> float | None:
    """Return the degree of an empty cell: NaN if its object goes, None if it is an error."""
    if missing in ("error", "drop"):
        return None if missing == "error" else np.nan
    if (degree := as_degree(str(missing))) is None or not 0 <= degree <= 1:
        raise ConlatError(f"missing must be error, drop or a degree such as 0, not {missing!r}")
    return degree


def _holds_names(grid: Grid, function: object) -> bool:
    """Tell whether the first column, for which there is this function, names the objects."""
    header, column = grid.header[0], grid.columns[0]
    if not header or heads_names(header):
        return True
    for _, first in _attributes(header, function):
        if isinstance(first, _Named) and first.answers and column.numbers is None:
            return is_mostly_text(column, first.read)
    return is_mostly_text(column, as_measure)


def _check_ranges(grid: Grid, places: list[int]) -> None:
    """Speak up where min_max would give one answer different degrees in different items."""
    ranges: dict[tuple[float, float], str] = {}
    for place in places:
        values = _numbers(grid, place, min_max())
        values = np.unique(values[~np.isnan(values)])
        if len(values) > 2 and np.isin(values, range(_MOST_POINTS + 1)).all():
            ranges.setdefault((values[0], values[-1]), grid.header[place])
    if len(ranges) > 1:
        spans = [f"{low:g} to {high:g} in {name!r}" for (low, high), name in ranges.items()]
        logging.getLogger("conlat").warning(
            "min_max spans each column's own values: %s, but %s. If these are answers on one "
            'scale, give its ends, as in "likert(1, 5)".',
            *spans[:2],
        )


def _complete(cells: Cells) -> Cells:
    """Leave out the objects that have an empty cell."""
    is_kept = ~np.isnan(cells.values).any(axis=1)
    if is_kept.all():
        return cells
    logging.getLogger("conlat").warning(
        "Left out %s of %s for an empty cell.",
        f"{int((~is_kept).sum()):,}",
        counted(len(is_kept), "object"),
    )
    objects = list(compress(cells.objects or (), is_kept))
    return Cells(cells.values[is_kept], objects, cells.attributes)


def fuzzify(
    grid: Grid,
    choices: Mapping[Any, object],
    default: object,
    names: NamesColumn,
    choose: Choose,
    missing: object,
) -> tuple[Cells, int]:
    """Apply to each column its chosen functions or the default; also suggest a chain's length."""
    chosen, fill = {str(column): choice for column, choice in choices.items()}, _fill(missing)
    for column in chosen.keys() - grid.header:
        raise unknown("column", column, filter(None, grid.header))
    if names is None:
        names = bool(grid.header) and _holds_names(grid, chosen.get(grid.header[0], default))
    objects, body = object_names(grid, names)
    body = body.take(choose(Names(body.header, "column")).tolist())
    made = [
        (name, function, place)
        for place, column in enumerate(body.header)
        for name, function in _attributes(column, chosen.get(column, default))
    ]
    values = np.empty((len(grid), len(made)))
    for at, (_, function, place) in enumerate(made):
        values[:, at] = _degrees(body, place, function, fill)
    _check_ranges(body, [place for _, function, place in made if repr(function) == "min_max()"])
    steps: list[Any] = [getattr(function, "steps", None) for _, function, _ in made]
    cells = _complete(Cells(values, objects, [name for name, _, _ in made]))
    return cells, math.lcm(*steps) + 1 if all(steps) else DEFAULT_LEVELS
