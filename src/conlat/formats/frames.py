"""Records of any theory as Arrow tables, Parquet files and Python columns."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import numpy as np

from conlat.core.records import Members
from conlat.errors import optional
from conlat.formats.export import COVERS, Batch, Export
from conlat.formats.results import to_json

_ROW_GROUP_BYTES, _MOST_CODED = 16 << 20, 2048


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
            columns[label] = [members for piece in pieces for members in piece.named(names)]
    return columns


class Arrow:
    """Makes Arrow tables of batches. A set is a list of names, or a map from names to degrees."""

    def __init__(self, export: Export, purpose: str, *, coded: bool = False) -> None:
        """Prepare; if `coded`, names stay numbers into a dictionary, which Parquet prefers."""
        self._export, self.pa, self._coded = export, optional("pyarrow", purpose), coded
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
        items = (
            self._named(sets.items, self._names[place]) if place < len(self._names) else sets.items
        )
        if degrees is None:
            return pa.ListArray.from_arrays(starts, items)
        return pa.MapArray.from_arrays(starts, items, degrees.astype(float))

    def _named(self, items: np.ndarray, names: Any) -> Any:
        # Parquet compares and stores a whole dictionary each time, so a long one is no gain.
        if self._coded and len(names) <= _MOST_CODED:
            return self.pa.DictionaryArray.from_arrays(items, names, safe=False)
        return names.take(items)

    def whole(self) -> Any:
        return self.pa.concat_tables([self.empty, *self._export.map(self.table)])


def write_tables(
    file: BinaryIO, schema: Any, tables: Iterable[Any], about: Callable[[], Any] | None = None
) -> None:
    """Write Parquet, and at the end what `about` gives, as JSON under the metadata key "conlat"."""
    pa, parquet = (optional(module, "Writing Parquet") for module in ("pyarrow", "pyarrow.parquet"))
    # The least and the greatest name in a column of sets help no query, and cost half the time.
    scalars = [field.name for field in schema if not pa.types.is_nested(field.type)]
    options = {"store_schema": False, "write_statistics": scalars, "write_page_checksum": True}
    with parquet.ParquetWriter(file, schema, **options) as writer:
        group, size = [], 0
        for table in tables:
            group.append(table)
            if (size := size + table.nbytes) > _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))
        if about:
            writer.add_key_value_metadata({"conlat": to_json(about())})


def write_parquet(export: Export, file: BinaryIO) -> None:
    """Write a row for each record, with the facts."""
    maker = Arrow(export, "Writing Parquet", coded=True)
    write_tables(file, maker.empty.schema, export.map(maker.table), export.facts)
