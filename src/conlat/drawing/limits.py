"""How large a lattice may be drawn, and what to tell the user whose lattice is larger."""

import math
from bisect import bisect_left
from collections.abc import Callable

from conlat.errors import TooLargeError

READABLE = 100
MOST_IN_NOTEBOOK, MOST_WHOLE_ON_PAGE, MOST_IN_PICTURE, MOST_ON_PAGE = 200, 1_000, 10_000, 100_000


def most_concepts(format: str | None) -> int:
    return MOST_ON_PAGE if format == "html" else MOST_IN_PICTURE


def too_large(
    format: str | None, size: str, count: Callable[[int, int], int], greatest_support: float
) -> TooLargeError:
    """Return the error for a lattice of `size` concepts, with the supports that would do.

    ``count(support, most)`` counts the concepts that reach a support; it may stop past `most`.
    """

    def remedy(most: int) -> str | None:
        supports = range(math.floor(greatest_support) + 1)
        least = bisect_left(supports, True, key=lambda support: count(support, most) <= most)
        left = least in supports and count(least, most)
        return f"--min-support {least} leaves {left:,}" if left else None

    most = most_concepts(format)
    remedies = dict.fromkeys(filter(None, map(remedy, (most, READABLE))))
    advice = ", and ".join(remedies) + " (min_support= in Python)" if remedies else "Ask for fewer"
    if format == "html":
        return TooLargeError(f"a page holds {most:,} concepts, and there are {size}. {advice}.")
    return TooLargeError(
        f"a picture holds {most:,} concepts, and there are {size}. {advice}. "
        f"An .html page holds {MOST_ON_PAGE:,}."
    )
