"""A LaTeX table that fits the page. Its file compiles by itself, and can also be input."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from conlat.core.display import text_width
from conlat.core.records import as_text
from conlat.formats import tex

_SAMPLE = 20_000
"""The rows that decide the layout and the fonts. Any further ones are streamed."""
_LINE, _GAP, _PAGE = 68, 3, 36
"""Roughly, in an article: the characters in a line and between columns, and the lines in a page."""
_UNBROKEN = 14
"""A column of up to so many characters is never wrapped."""
_MARKS = {"", "×"}

# LaTeX makes \@nodocument a \relax at \begin{document}.
_OPENING = r"""% Compile this file by itself, or \input it.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\conlatend{{}}\else
\documentclass{{article}}
\usepackage[a4paper,margin=2cm]{{geometry}}
{fonts}
\usepackage{{graphicx,longtable}}
\pagestyle{{empty}}
\def\conlatend{{\end{{document}}}}
\begin{{document}}
\fi
\begingroup\noindent"""
_BREAKABLE = r"""% With the longtable package, this breaks across pages.
\ifdefined\longtable\def\conlattable{longtable}\else\def\conlattable{tabular}\fi"""
_TURNABLE = r"""% With the graphicx package, the header stands upright.
\providecommand\rotatebox[2]{#2}\setlength\tabcolsep{3pt}%"""


class _Column:
    """What the first rows of a column hold."""

    def __init__(self, header: Any, cells: Sequence[Any]) -> None:
        texts = set(map(as_text, cells))
        self.is_marks = texts <= _MARKS
        self.is_numbers = not any(isinstance(cell, str) for cell in cells)
        self.is_chinese = any(text_width(char) > 1 for char in set(as_text(header)).union(*texts))
        self.longest = max(map(text_width, texts), default=0)
        self.width = max(self.longest, text_width(as_text(header)))
        self.share: float | None = None
        """The part of the line that it wraps within, if it does."""

    @property
    def specification(self) -> str:
        if self.share:
            return rf"p{{\dimexpr{self.share:.2f}\linewidth-2\tabcolsep}}"
        return "c" if self.is_marks else "r" if self.is_numbers else "l"

    def cell(self, value: Any) -> str:
        return r"\raggedright " * bool(self.share) + tex.escape(as_text(value))


def _room(columns: Sequence[_Column]) -> int:
    return sum(column.width + _GAP for column in columns)


def _wrap(columns: Sequence[_Column]) -> None:
    """Share among the long columns what the others leave of the line."""
    long = [column for column in columns if column.longest > _UNBROKEN]
    left = max(1 - (_room(columns) - _room(long)) / _LINE, 0.2 * len(long))
    # Roots keep one long cell from starving the other columns.
    weights = [column.width**0.5 for column in long]
    for column, weight in zip(long, weights, strict=True):
        column.share = left * weight / sum(weights)


def lines(rows: Iterator[Sequence[Any]]) -> Iterator[str]:
    """Set a header and rows. Long sets wrap, and the header of a wide cross table is turned."""
    header, first = next(rows), list(islice(rows, _SAMPLE))
    columns = [_Column(name, [row[at] for row in first]) for at, name in enumerate(header)]
    overflow = max(_room(columns) / _LINE, 1)
    is_turned = overflow > 1 and all(column.is_marks for column in columns[1:])
    if overflow > 1 and not is_turned:
        _wrap(columns)
    is_long = len(first) * (1 if is_turned else overflow) > _PAGE
    environment = r"\conlattable" if is_long else "tabular"
    # \raggedright takes \\ for itself.
    end = r" \tabularnewline" if columns[-1].share else r" \\"

    yield _OPENING.format(fonts=tex.fonts(any(column.is_chinese for column in columns)))
    yield from [_BREAKABLE] * is_long + [_TURNABLE] * is_turned
    side, *others = (column.specification for column in columns)
    yield rf"\begin{{{environment}}}{{{side}|{''.join(others)}}}"
    names = [tex.escape(as_text(name)) for name in header]
    if is_turned:
        names[1:] = (rf"\rotatebox{{90}}{{{name}}}" for name in names[1:])
    yield " & ".join(names) + end + r" \hline" + r"\csname endhead\endcsname" * is_long
    for row in chain(first, rows):
        yield " & ".join(map(_Column.cell, columns, row)) + end
    yield rf"\end{{{environment}}}\endgroup\conlatend"
