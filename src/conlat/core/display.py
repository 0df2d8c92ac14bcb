"""Small tables as aligned text and as HTML."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from itertools import islice
from unicodedata import combining, east_asian_width

MAX_ROWS, MAX_COLUMNS, MAX_NAMES = 40, 30, 8
"""How much of a context or a result its `repr` shows."""


def printable(text: str) -> str:
    """Spell out line breaks and terminal controls, so that a name stays one line of text."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char == "\u3000" else repr(char)[1:-1] for char in text
    )


def text_width(text: str) -> int:
    """Count terminal cells: a Chinese character takes two."""
    if text.isascii():
        return len(text)
    return sum(map(_char_width, text))


@cache
def _char_width(char: str) -> int:
    return 0 if combining(char) else 1 + (east_asian_width(char) in "WF")


def counted(number: int, noun: str) -> str:
    """Write "1 concept" or "1,024 concepts"."""
    return f"{number:,} {noun}" + "s" * (number != 1)


def text_table(rows: Sequence[Sequence[str]], widest: int = 60) -> str:
    """Align rows in columns. A cell longer than `widest` pushes only its own row aside."""
    cells = [[(text, text_width(text)) for text in map(printable, row)] for row in rows]
    widths = [min(max(width for _, width in column), widest) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            text + " " * (room - width) for (text, width), room in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def html_table(caption: str, rows: Sequence[Sequence[str]]) -> str:
    """Write a table whose first row and first column are headers."""
    lines = [f"<table><caption>{escape(caption)}</caption>"]
    for number, row in enumerate(rows):
        tags = ["td" if number and column else "th" for column in range(len(row))]
        cells = (f"<{tag}>{escape(text)}</{tag}>" for tag, text in zip(tags, row, strict=True))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    # The class keeps a notebook's MathJax from reading a name between dollar signs as TeX.
    return '<div class="tex2jax_ignore mathjax_ignore">' + "\n".join(lines) + "</table></div>"


def abridged(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """Cut a table with a header and names to `MAX_ROWS` and `MAX_COLUMNS`, marking each cut."""
    table = [
        [*row[: MAX_COLUMNS + 1], *["..."] * (len(row) > MAX_COLUMNS + 1)]
        for row in islice(rows, MAX_ROWS + 2)
    ]
    if len(table) > MAX_ROWS + 1:
        table[-1] = ["..."] + [""] * (len(table[0]) - 1)
    return table


class ShownAsTable:
    """Prints as a title and a table, in a terminal and in a notebook."""

    def title(self) -> str:
        """Say in one line what this is."""
        raise NotImplementedError

    def _preview(self) -> Iterable[Sequence[str]]:
        """Give the table, or its corner with a row and a column more than `abridged` keeps."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{self.title()}\n{text_table(abridged(self._preview()))}".rstrip()

    def _repr_html_(self) -> str:
        return html_table(self.title(), abridged(self._preview()))
