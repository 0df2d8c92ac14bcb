"""How wide text is, and where its lines break."""

import math
import textwrap
from collections.abc import Iterable
from unicodedata import east_asian_width

from conlat.core.display import printable, text_width

# The viewer picks the font, so widths in ems are those of DejaVu Sans, the widest that is likely.
_ASCII_WIDTHS = {
    0.33: " ',./:;IJ\\ijl|",
    0.41: "!()-[]frt",
    0.53: '"*?_`csz',
    0.63: "$0123456789EFLPSTYabdeghknopquvxy{}",
    0.71: "ABCKNRUVXZ",
    0.83: "#&+<=>DGHMOQ^w~",
    0.99: "%@Wm",
}
_WIDTHS = {char: width for width, chars in _ASCII_WIDTHS.items() for char in chars}
_LINE_EMS, _LONGEST_LINE, _LONGEST_NAME = 9.5, 22, 80


def is_wide(char: str) -> bool:
    """Tell whether a character is as wide as it is high, as Chinese ones are."""
    return east_asian_width(char) in "WF"


def ems(text: str) -> float:
    """Estimate a width generously, in units of the font size."""
    return sum(
        _WIDTHS.get(char) or (1.05 if is_wide(char) else 0.72 if char.islower() else 0.9)
        for char in text
    )


def shortened(name: str) -> str:
    """Make a name printable, and cut the middle out of a very long one."""
    name, half = printable(name), _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def _broken(word: str, cells: int) -> list[str]:
    """Break a long name into lines of about one length, at its spaces if it has enough."""
    even = len(word) // math.ceil(cells / _LONGEST_LINE) + 3
    longest = max(map(len, word.split()), default=0)
    width = max(even, longest) if cells == len(word) and longest <= 2 * _LONGEST_LINE else even
    return textwrap.wrap(word, width, break_on_hyphens=False)


def wrap(words: Iterable[str], line_ems: float = _LINE_EMS) -> tuple[str, ...]:
    """Fill lines with words. Only a word too long for any line is broken."""
    lines: list[str] = []
    for word in words:
        if (cells := text_width(word)) > _LONGEST_LINE:
            lines += _broken(word, cells)
        elif lines and ems(f"{lines[-1]} {word}") <= line_ems:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
