"""Records of any theory as text: JSON, JSON Lines, CSV, itemsets, GraphML and tables to read."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any, BinaryIO

import numpy as np

from conlat.core.cells import cell_text
from conlat.core.records import Members, Part, as_text
from conlat.formats.export import COVERS, Batch, Export
from conlat.formats.markup import check_xml
from conlat.formats.tabular import csv_cell
from conlat.formats.template import Slot, Template

_ENCODER = json.JSONEncoder(ensure_ascii=False, default=lambda value: value.tolist())
_PAIRS_AT_ONCE = 1 << 16


def to_json(value: Any) -> str:
    """Write a value as JSON, which has only null for infinity and NaN."""
    is_finite = not isinstance(value, float) or math.isfinite(value)
    return _ENCODER.encode(value) if is_finite else "null"


class _Line:
    """Builds a `Template` from left to right."""

    def __init__(self, export: Export, opening: str = "") -> None:
        self._export, self._slots, self._text = export, list[Slot](), opening

    def text(self, text: str) -> None:
        self._text += text

    def slot(self, **details: Any) -> None:
        self._slots.append(Slot(self._text, **details))
        self._text = ""

    def json_set(self, part: Part, quoted: Callable[[str], str] = str) -> None:
        """Add a JSON array of names, or an object from names to degrees."""
        is_graded = self._export.is_graded(part)
        self.text("[{"[is_graded])
        names = (quoted(to_json(name)) for name in part.names)
        self.slot(
            separator=", ", names=names, spell=lambda degree: f": {degree}", is_graded=is_graded
        )
        self.text("]}"[is_graded])

    def indices(self) -> None:
        self.text("[")
        self.slot(separator=", ")
        self.text("]")

    def end(self, text: str) -> Template:
        return Template(self._slots, self._text + text)


def _lines(export: Export, template: Template, covers: bool = True) -> Iterator[memoryview]:
    return export.map(
        lambda batch: template.fill(export.contents(batch, covers=covers), batch.size)
    )


def _pairs(covers: np.ndarray, before: str, between: str, after: str) -> Iterator[memoryview]:
    template = Template([Slot(before), Slot(between)], after)
    for start in range(0, len(covers), _PAIRS_AT_ONCE):
        some = covers[start : start + _PAIRS_AT_ONCE]
        yield template.fill([some[:, 0], some[:, 1]], len(some))


def _json_object(export: Export, opening: str) -> _Line:
    line, comma = _Line(export, opening + "{"), ""
    for field, grouped in groupby(export.parts, lambda part: part.field):
        parts = list(grouped)
        line.text(f"{comma}{to_json(field)}: ")
        for part in parts:
            if part.sign:
                line.text(("{" if part is parts[0] else ", ") + f"{to_json(part.sign)}: ")
            line.json_set(part)
        line.text("}" if parts[0].sign else "")
        comma = ", "
    for name in export.numbers:
        line.text(f"{comma}{to_json(name)}: ")
        line.slot(spell=to_json)
        comma = ", "
    return line


def _write_array(name: str, pieces: Iterator[memoryview], file: BinaryIO) -> None:
    """Write pieces whose every element opens with a comma."""
    file.write(f"{to_json(name)}: [".encode())
    file.write(next(pieces, b"")[1:])
    file.writelines(pieces)
    file.write(b"\n], ")


def write_json(export: Export, file: BinaryIO) -> None:
    """Write one object: the records, a lattice's covers, then the facts."""
    template = _json_object(export, ",\n").end("}")
    file.write(b"{")
    _write_array(f"{export.head.noun.split()[-1]}s", _lines(export, template, covers=False), file)
    if export.lattice is not None:
        _write_array("covers", _pairs(export.lattice.covers, ",\n[", ", ", "]"), file)
    file.write(f"{to_json(export.facts())[1:]}\n".encode())


def write_jsonl(export: Export, file: BinaryIO) -> None:
    """Write one object for each record, on a line of its own."""
    line = _json_object(export, "")
    if export.lattice is not None:
        line.text(f', "{COVERS}": ')
        line.indices()
    file.writelines(_lines(export, line.end("}\n")))


def write_csv(export: Export, file: BinaryIO, separator: str = ",") -> None:
    """Write a row for each record. A set is a JSON array, which no spreadsheet runs."""
    header, line = list[str](), _Line(export)
    for part in export.parts:
        line.text(separator * bool(header) + '"')
        line.json_set(part, lambda text: text.replace('"', '""'))
        line.text('"')
        header.append(part.label)
    for name in export.numbers:
        line.text(separator * bool(header))
        line.slot(spell=csv_cell)
        header.append(name)
    if export.lattice is not None:
        line.text(separator + '"')
        line.indices()
        line.text('"')
        header.append(COVERS)
    file.write(f"{separator.join(map(csv_cell, header))}\n".encode())
    file.writelines(_lines(export, line.end("\n")))


def _item(name: str) -> str:
    return (
        name
        if re.fullmatch(r'(?![-=]>$|[!(])[^\s"|:]+', name) and name.isprintable()
        else to_json(name)
    )


def write_itemsets(export: Export, file: BinaryIO) -> None:
    """Write lines such as ``a b (12)``, or ``a -> b (12, 0.9)`` for rules."""
    line, field = _Line(export), None
    for part in export.parts:
        if field:
            line.text(" -> " if field != part.field == "conclusion" else " | ")
        field, sign = part.field, "!" * (part.sign == "negative")
        line.slot(
            separator=" ",
            names=[sign + _item(name) for name in part.names],
            spell=lambda degree: f":{cell_text(degree)}",
            is_graded=export.is_graded(part),
        )
    for place in range(len(export.numbers)):
        line.text(", " if place else " (")
        line.slot(spell=lambda value: _item(cell_text(value)))
    file.writelines(_lines(export, line.end(")\n" if export.numbers else "\n"), covers=False))


def write_graphml(export: Export, file: BinaryIO) -> None:
    """Write a node for each record, and an edge from each concept to each of its upper covers."""
    kinds = {"i": "long", "u": "long", "f": "double", "b": "boolean"}
    types = {part.label: "string" for part in export.parts}
    types |= {
        name: kinds.get(values.dtype.kind, "string") for name, values in export.numbers.items()
    }
    line = _Line(export, '<node id="')
    line.slot()
    line.text('">')
    head = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ]
    for place, (name, kind) in enumerate(types.items()):
        head.append(
            f'<key id="d{place}" for="node" attr.name="{escape(name)}" attr.type="{kind}"/>'
        )
        line.text(f'<data key="d{place}">')
        if place < len(export.parts):
            line.json_set(export.parts[place], _xml_text)
        else:
            line.slot(
                spell=lambda value: _xml_text(
                    value if isinstance(value, str) else json.dumps(value)
                )
            )
        line.text("</data>")
    template = line.end("</node>\n")

    def nodes(batch: Batch) -> memoryview:
        numbers = np.arange(batch.first, batch.first + batch.size)
        contents: list[Members | np.ndarray] = [numbers, *export.contents(batch, covers=False)]
        return template.fill(contents, batch.size)

    file.write("\n".join([*head, '<graph edgedefault="directed">\n']).encode())
    file.writelines(export.map(nodes))
    if export.lattice is not None:
        file.writelines(_pairs(export.lattice.covers, '<edge source="', '" target="', '"/>\n'))
    file.write(b"</graph>\n</graphml>\n")


def _xml_text(text: str) -> str:
    return escape(check_xml(text, "GraphML"), quote=False)


def table_rows(export: Export, most_objects: int | None = None) -> Iterator[Sequence[Any]]:
    """Yield a header and numbered rows for people to read, with sets written as papers do."""
    sets, lattice = list(dict.fromkeys(part.field for part in export.parts)), export.lattice
    yield ["", *sets, *export.numbers, *["lower covers"] * (lattice is not None)]
    for records, span, first in export.batches(1024):
        columns: list[Any] = [
            [
                as_text(value, most_objects if field == "extent" else None)
                for value in records.values(field, span)
            ]
            for field in sets
        ]
        columns += (records.values(name, span) for name in export.numbers)
        if lattice is not None:
            columns.append([", ".join(map(str, lower)) for lower in lattice.below.take(span)])
        yield from zip(range(first, first + span.stop - span.start), *columns, strict=True)
