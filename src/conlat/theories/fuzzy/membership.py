"""Membership functions, which turn raw numbers into degrees."""

import inspect
import math
import numbers
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from conlat.core.cells import as_number, folded, is_missing
from conlat.errors import ConlatError, unknown

Membership: TypeAlias = Callable[[np.ndarray], np.ndarray]
"""Maps a column of numbers to their degrees, or to NaN where a number has none."""


@dataclass(frozen=True, repr=False)
class NamedMembership:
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

    return NamedMembership(text, degrees)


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
    return NamedMembership(f"likert({', '.join(words)})", lambda ranks: ranks / steps, steps, words)


def _likert_range(low: int, high: int) -> Membership:
    text = _call_text("likert", low, high)
    if low % 1 or high % 1:
        raise ConlatError(f"{text}: give the two ends of the answers, as in likert(1, 5)")

    def degrees(values: np.ndarray) -> np.ndarray:
        is_answer = (values == np.rint(values)) & (min(low, high) <= values)
        is_answer &= values <= max(low, high)
        return np.where(is_answer, np.abs(values - low) / abs(high - low), np.nan)

    return NamedMembership(text, degrees, int(abs(high - low)))


def _trapezoid(text: str, a: float, b: float, c: float, d: float) -> Membership:
    if not a <= b <= c <= d:
        raise ConlatError(f"{text}: give the corners in rising order")
    return NamedMembership(
        text, lambda x: np.minimum(_ramp(x, a, b), _ramp(-x, -d, -c)).astype(float)
    )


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
