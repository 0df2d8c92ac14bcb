"""Records of any theory as Arrow tables, Parquet files and Python columns."""

from itertools import pairwise
from typing import Any, BinaryIO

import numpy as np

from conlat.core.records import Members
from conlat.errors import optional
from conlat.formats.export import COVERS, Batch, Export
from conlat.formats.results import to_json

_ROW_GROUP_BYTES = 32 << 20


def labels(export: Export) -> list[str]:
    """Name the columns."""
    covers = [COVERS] * (export.lattice is not None)
    return [*(part.label for part in export.parts), *export.numbers, *covers]


def python_columns(export: Export) -> dict[str, Any]:
    """Return each column: an array, or a list of tuples of names or of {name: degree}."""
    batches = [export.contents(batch) for batch in export.batches()]
    batches = batches or [export.contents(Batch(export.head, slice(0, 0), 0))]
    columns: dict[str, Any] = {}
    for place, label in enumerate(labels(export)):
        pieces: list[Any] = [contents[place] for contents in batches]
        if label in export.numbers:
            columns[label] = np.concatenate(pieces)
        else:
            names = export.parts[place].names if place < len(export.parts) else None
            columns[label] = [members for piece in pieces for members in _python_sets(piece, names)]
    return columns


def _python_sets(members: Members, names: Any) -> list[Any]:
    sets, degrees = members
    items = tuple(sets.items.tolist()) if names is None else names.pick(sets.items)
    spans = pairwise(sets.starts.tolist())
    if degrees is None:
        return [items[start:end] for start, end in spans]
    graded = list(zip(items, degrees.tolist(), strict=True))
    return [dict(graded[start:end]) for start, end in spans]


class Arrow:
    """Makes Arrow tables of batches. A set is a list of names, or a map from names to degrees."""

    def __init__(self, export: Export, purpose: str) -> None:
        self._export, self.pa = export, optional("pyarrow", purpose)
        self._names = [self.pa.array(list(part.names), self.pa.string()) for part in export.parts]
        self.empty = self.table(Batch(export.head, slice(0, 0), 0))

    def table(self, batch: Batch) -> Any:
        contents = self._export.contents(batch)
        arrays = [self._array(content, place) for place, content in enumerate(contents)]
        return self.pa.table(arrays, labels(self._export))

    def _array(self, content: Members | np.ndarray, place: int) -> Any:
        pa = self.pa
        if not isinstance(content, Members):
            return (
                pa.array(content.tolist(), pa.string())
                if content.dtype.kind in "OUT"
                else pa.array(content)
            )
        sets, degrees = content
        starts = sets.starts.astype(np.int32)
        items = self._names[place].take(sets.items) if place < len(self._names) else sets.items
        if degrees is None:
            return pa.ListArray.from_arrays(starts, items)
        return pa.MapArray.from_arrays(starts, items, degrees.astype(float))

    def whole(self) -> Any:
        return self.pa.concat_tables([self.empty, *self._export.map(self.table)])


def write_parquet(export: Export, file: BinaryIO) -> None:
    """Write a row for each record, and the facts as JSON under the metadata key "conlat"."""
    maker = Arrow(export, "Writing Parquet")
    with optional("pyarrow.parquet", "Writing Parquet").ParquetWriter(
        file, maker.empty.schema
    ) as writer:
        group, size = [maker.empty], 0
        for table in export.map(maker.table):
            group.append(table)
            if (size := size + table.nbytes) > _ROW_GROUP_BYTES:
                writer.write_table(maker.pa.concat_tables(group))
                group, size = [maker.empty], 0
        writer.write_table(maker.pa.concat_tables(group))
        writer.add_key_value_metadata({"conlat": to_json(export.facts())})
