"""Completes a scale from a column's data: its kind, its values, its edges."""

import logging
import math
import re
from dataclasses import replace
from decimal import Decimal

import numpy as np

from conlat.core.cells import CROSSES, TICKS, as_number, folded, heads_names, yes_or_no
from conlat.core.grid import first_repeat
from conlat.errors import ConlatError
from conlat.tables.scales import YES_NO, Scale
from conlat.tables.values import Values

FEW_VALUES, QUANTILES, MAX_BINS = 10, 4, 10_000
"""Up to the first, `auto` takes repeated numbers as categories; past it, it makes so many bins."""
_ORDERED = ("ordinal", "interordinal", "biordinal")
_QUANTITY = re.compile(r"[$€£¥]?\s*-?[\d.,]+\s*[^\d]*")


def fitted(scale: Scale, values: Values) -> Scale:
    """Return a scale that leaves nothing to the data."""
    if scale.kind == "auto":
        scale = _chosen(values)
    if scale.kind in ("boolean", "drop") or scale.values is not None or scale.edges is not None:
        return scale
    if scale.kind == "bins" or scale.width or scale.quantiles:
        return replace(scale, edges=_edges(scale, values), width=None, quantiles=None)
    if scale.kind == "dichotomic" and _is_boolean(values):
        return replace(scale, values=YES_NO)
    if values.is_numeric or (scale.kind in _ORDERED and not _are_dates(values)):
        remedy = 'list the values from lowest to highest, as in values = ["low", "high"]'
        numbers = values.require_numbers(remedy)
        found = np.unique(numbers[~np.isnan(numbers)]).tolist()
    else:
        found = sorted({word for word in values.categories if word is not None})
        _check_spelling(found, values)
    if scale.kind == "dichotomic" and len(found) > 2:
        raise values.grid.error(
            f"column {values.name!r} has {len(found):,} values, "
            "too many for a dichotomic scale; use nominal"
        )
    return replace(scale, values=found)


def _check_spelling(words: list[str], values: Values) -> None:
    """Speak up where two values may be one, typed in two ways."""
    plain = [" ".join(folded(word).rstrip(".。").split()) for word in words]
    if repeat := first_repeat(plain):
        logging.getLogger("conlat").warning(
            "Column %r holds both %r and %r, which count as two values.",
            values.name,
            *(words[at] for at in repeat),
        )


def _are_dates(values: Values) -> bool:
    """ISO dates sort as their texts do."""
    return all(word is None or re.match(r"\d{4}-\d\d-\d\d", word) for word in values.categories)


def _is_boolean(values: Values) -> bool:
    if len(values.column.values) > FEW_VALUES:
        return False
    words = {folded(word) for word in values.categories if word is not None}
    has_rival_marks = words & TICKS and words & CROSSES
    return not has_rival_marks and all(yes_or_no(word) is not None for word in words)


def _chosen(values: Values) -> Scale:
    if _is_boolean(values):
        return Scale("boolean")
    if not values.is_numeric:
        _check_words(values)
    if is_left_out(values):
        return Scale("drop")
    if not values.is_numeric:
        return Scale("nominal")
    numbers = values.require_numbers()
    numbers = numbers[~np.isnan(numbers)]
    few = min(max(len(values.grid) // 2, 2), FEW_VALUES)
    is_few = len(np.unique(numbers[:1000])) <= few and len(np.unique(numbers)) <= few
    return Scale("nominal" if is_few else "bins")


def is_left_out(values: Values) -> bool:
    """Tell whether a column that the user gave no scale should go, and say so."""
    if is_idle := _identifies_rows(values):
        logging.getLogger("conlat").warning(
            "Column %r only tells the rows apart, so it is left out; to keep it, give it a scale.",
            values.name,
        )
    return is_idle


def _identifies_rows(values: Values) -> bool:
    """Serial numbers, addresses and time stamps would give attributes that say nothing."""
    if heads_names(values.name):
        return len(values.grid) > 2 and values.are_distinct
    return len(values.grid) > 2 * FEW_VALUES and not values.is_numeric and values.are_distinct


def _check_words(values: Values) -> None:
    """Speak up where a slip has made words of a column of numbers."""
    words = {code: word for code, word in enumerate(values.categories) if word is not None}
    odd = [code for code, word in words.items() if as_number(word) is None]
    quantities = sum(bool(_QUANTITY.fullmatch(word)) for word in words.values())
    if odd and 2 * quantities > len(words):
        remedy = "correct it, empty it if it is unknown, or scale this column as nominal"
        if len(words) - len(odd) > FEW_VALUES:
            raise values.error(odd[0], f"which is not a number as most others are; {remedy}")
        notice = values.error(odd[0], "which is not a plain number, so the column is nominal")
        logging.getLogger("conlat").warning("%s.", notice)


def _edges(scale: Scale, values: Values) -> list[float]:
    numbers = values.require_numbers()[values.column.codes]
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers):
        return []
    least, most = float(numbers.min()), float(numbers.max())
    bins = (most - least) / scale.width if scale.width else scale.quantiles or QUANTILES
    if bins > MAX_BINS:
        raise ConlatError(f"column {values.name!r} would have over {MAX_BINS:,} bins; make fewer")
    if scale.width:
        # In decimals, so that a width of 0.1 has an edge at 0.3.
        width = Decimal(str(scale.width))
        first, last = (math.floor(Decimal(str(end)) / width) for end in (least, most))
        return [float(step * width) for step in range(first + 1, last + 1)] or [
            float(first * width)
        ]
    numbers.sort()
    edges = numbers[np.arange(1, bins) * len(numbers) // int(bins)]
    # Where the least value fills a whole bin, that bin ends at the next value.
    following = numbers[min(int(np.searchsorted(numbers, least, "right")), len(numbers) - 1)]
    return sorted({_readable(edge, numbers) for edge in np.maximum(edges, following).tolist()})


def _readable(edge: float, numbers: np.ndarray) -> float:
    """Round an edge as far as moves at most one in a thousand of the sorted numbers across it."""
    rank = np.searchsorted(numbers, edge)
    for digits in range(12):
        if abs(np.searchsorted(numbers, round(edge, digits)) - rank) <= len(numbers) // 1000:
            return round(edge, digits)
    return edge
