"""Checks on the numbers that a user gives as options."""

import numbers
import sys
from typing import Any

from conlat.errors import ConlatError


def is_number(value: Any) -> bool:
    """Tell whether a value is a real number, of Python or NumPy. A boolean or NaN is not."""
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and bool(value == value)


def whole_number(name: str, value: object, least: int = 0) -> int:
    """Check that an option is an integer of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise ConlatError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def positive_number(name: str, value: Any) -> float:
    """Check that an option is a finite number above 0."""
    if not (is_number(value) and 0 < value <= sys.float_info.max):
        raise ConlatError(f"{name} must be a positive number, not {value!r}")
    return float(value)


def share(name: str, value: Any, noun: str = "share") -> float:
    """Check that an option is a number from 0 to 1."""
    if not (is_number(value) and 0 <= value <= 1):
        raise ConlatError(f"{name} must be a {noun} from 0 to 1, such as 0.9, not {value!r}")
    return float(value)
