"""What a minimum support means."""

import math
import numbers
from decimal import Decimal

from conlat.errors import ConlatError


def objects_needed(min_support: object, objects: int) -> int:
    """Turn a number of objects, or a fraction of them, into a number of objects.

    A fraction is rounded up as the decimal that it prints as.

    >>> objects_needed(0.07, 100), objects_needed(7, 100)
    (7, 7)
    """
    if isinstance(min_support, numbers.Real) and not isinstance(min_support, bool):
        if isinstance(min_support, numbers.Integral):
            if int(min_support) >= 0:
                return int(min_support)
        elif 0 <= float(min_support) <= 1:
            return math.ceil(Decimal(str(min_support)) * objects)
    raise ConlatError(
        "min_support must be a number of objects (an int, 0 or more) or a fraction of them "
        f"(a float from 0 to 1), not {min_support!r}"
    )
