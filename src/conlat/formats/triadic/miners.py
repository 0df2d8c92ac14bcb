"""The JSON of Lattice Miner, and the lines ``object attribute c1,c2`` of triadic-miner."""

import logging
import re
from itertools import chain, compress, groupby, islice
from typing import Any, BinaryIO

from conlat.core.display import counted
from conlat.core.grid import Column, Grid
from conlat.errors import ConlatError
from conlat.formats.json_context import parse
from conlat.formats.source import Source
from conlat.runtime.memory import collector_paused
from conlat.theories.triadic.axes import NOUNS
from conlat.theories.triadic.context import TriadicContext

NOTHING = "ø"
"""How triadic-miner prints an empty set."""
_COMMA = re.compile(r"\s*[,，]\s*")


def _listed(value: Any, length: int | None, place: str, source: Source) -> list[Any]:
    if not isinstance(value, list):
        raise source.error(
            f"{place} must be a list; a triadic JSON file has the lists objects, attributes, "
            "conditions and relations"
        )
    if length is not None and len(value) != length:
        raise source.error(f"{place} has {counted(len(value), 'item')}, not {length:,}; give each")
    return value


@collector_paused()
def read_json(source: Source) -> TriadicContext:
    """Read Lattice Miner's layout, where ``relations[object][attribute]`` lists conditions."""
    content = parse(source, parse_int=str, parse_float=str)
    content = content if isinstance(content, dict) else {}
    axes = [_listed(content.get(f"{noun}s"), None, f'"{noun}s"', source) for noun in NOUNS]
    triples: list[tuple[Any, ...]] = []
    for at, row in enumerate(
        _listed(content.get("relations"), len(axes[0]), '"relations"', source)
    ):
        if set(map(type, _listed(row, len(axes[1]), f"relations[{at}]", source))) - {list}:
            for column, held in enumerate(row):
                _listed(held, None, f"relations[{at}][{column}]", source)
        for column in compress(range(len(row)), row):
            triples += [(axes[0][at], axes[1][column], condition) for condition in row[column]]
    if set(map(type, chain(*axes, chain.from_iterable(triples)))) - {str}:
        raise source.error("each object, attribute and condition must be a string or a number")
    try:
        return TriadicContext(triples, *axes)
    except ConlatError as error:
        raise source.error(str(error)) from None


@collector_paused()
def read_lines(source: Source) -> TriadicContext:
    """Read triadic-miner's lines."""
    rows, lines = list[Any](), []
    for line, text in enumerate(source.lines(), 1):
        if not (words := (_COMMA.sub(",", text) if "," in text or "，" in text else text).split()):
            continue
        if len(words) != 3:
            raise source.error(
                f"the line has {counted(len(words), 'column')}, not 3; write it like "
                "`object attribute c1,c2`, or use CSV if names hold spaces",
                line,
            )
        for condition in filter(None, words[2].split(",")):
            row = words[0], words[1], condition
            rows.append([name * (name != NOTHING) for name in row] if NOTHING in row else row)
            lines.append(line)
    if not rows:
        raise source.error("the file is empty; it needs lines like `object attribute c1,c2`")
    columns = [Column.of(cells) for cells in zip(*rows, strict=True)]
    return TriadicContext(Grid(list(NOUNS), columns, lines, source.name))


def write_lines(context: TriadicContext, file: BinaryIO) -> None:
    """Write triadic-miner's lines."""
    for names in context.axes:
        for name in names:
            if name in ("", NOTHING) or re.search(r"[\s,，]", name):
                raise ConlatError(
                    f"a .data file cannot hold the {names.noun} {name!r}; write .csv instead"
                )
    has_lone = False
    for pair, rows in groupby(islice(context.to_rows(), 1, None), lambda row: row[:2]):
        words = *pair, ",".join(row[2] for row in rows)
        has_lone |= not all(words)
        file.write(f"{' '.join(word or NOTHING for word in words)}\n".encode())
    if has_lone:
        logging.getLogger("conlat").warning(
            "Lines with %s keep unused elements and the order; delete them for triadic-miner.",
            NOTHING,
        )
