"""The cells of CSV and TSV text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from conlat.formats.source import Source
from conlat.formats.tabular import unguarded

_SEPARATORS = "\t;,|，"
"""In order of preference: a comma is likelier than a tab to be part of a name or a number."""
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_SAMPLE, _LONGEST_CELL = 1 << 18, 1 << 24


def separator_of(text: str) -> str:
    """Find the separator that splits the most lines into one same number of cells."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = re.split(r"[\r\n]+", re.sub(r'"[^"]*"', "", text[:_SAMPLE]))[:200]

    def agreement(separator: str) -> tuple[int, int]:
        counts = Counter(filter(None, (line.count(separator) for line in lines)))
        usual = max(counts, key=counts.__getitem__, default=0)
        # A header without a corner cell is one short.
        return counts[usual] + min(counts[usual - 1], 1), counts[usual]

    best = max(_SEPARATORS, key=agreement)
    return best if any(agreement(best)) else ","


def numbered_rows(source: Source, first_line: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield the line and the cells of each row, as they are asked for."""
    text = source.text
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    line = first_line = max(first_line, 2 if _EXCEL_HINT.match(text) else 1)
    lines = (found[0] for found in islice(_LINE.finditer(text), first_line - 1, None))
    reader = csv.reader(lines, delimiter=separator_of(text), skipinitialspace=True, strict=True)
    is_guarded = "'" in text
    try:
        for row in reader:
            if not (len(row) == 1 and row[0].startswith("```")):  # a fence, pasted along
                yield line, list(map(unguarded, row)) if is_guarded else row
            line = reader.line_num + first_line
    except csv.Error as error:
        cause = f'a quoted cell is not closed properly ({error}); write a quote within one as ""'
        raise source.error(cause, line) from None
