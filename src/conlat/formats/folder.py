"""A folder of Parquet parts with a manifest. docs/large.md gives its layout."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from conlat.core.names import Names
from conlat.core.records import Members, Part, Record, Records
from conlat.core.sets import Lists, Selection, as_indices
from conlat.errors import InputError, optional
from conlat.formats.frames import write_tables
from conlat.runtime import memory

VERSION = 1
MANIFEST = "_manifest.parquet"
"""A table of no rows: polars refuses a folder that holds any other kind of file."""
UNFINISHED = ".unfinished"
"""Ends the folder's name until every part is there."""

pa, pq, pc = (
    optional(f"pyarrow{part}", "A folder of Parquet parts") for part in ("", ".parquet", ".compute")
)


def part_name(number: int) -> str:
    return f"part-{number:08}.parquet"


def write_manifest(folder: Path, schema: Any, head: Records[Any], about: dict[str, Any]) -> None:
    """Describe records like `head`; `about` has their "rows" in each part, "facts" and "job"."""
    parts = [
        {"field": part.field, "sign": part.sign, "names": part.names.to_state()}
        for part in head.parts
        if part.label in schema.names
    ]
    manifest = {"version": VERSION, "noun": head.noun, "parts": parts, **about}
    with (folder / MANIFEST).open("wb") as file:
        write_tables(file, schema, [], lambda: manifest)


def read_manifest(folder: Path) -> dict[str, Any]:
    if not folder.exists() and not Path(f"{folder}{UNFINISHED}").exists():
        raise InputError("there is no such folder", str(folder))
    if folder.name.endswith(UNFINISHED) or not folder.exists():
        raise InputError("it is unfinished; run the command that began it again", str(folder))
    if not (folder / MANIFEST).exists():
        raise InputError(
            f"this is a folder, and no finished result: it has no {MANIFEST}", str(folder)
        )
    try:
        manifest: dict[str, Any] = json.loads(
            pq.read_metadata(folder / MANIFEST).metadata[b"conlat"]
        )
        is_newer = manifest["version"] > VERSION
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"its manifest is damaged ({error})", str(folder)) from None
    if is_newer:
        raise InputError("a newer conlat wrote it; upgrade conlat", str(folder))
    return manifest


class Folder(Records[Record]):
    """Records in a folder, or some of them. A part is read when one of its records is asked for."""

    def __init__(self, path: Path, chosen: range | np.ndarray | None = None) -> None:
        self.path, self._manifest = path, read_manifest(path)
        self._starts = np.cumsum([0, *self._manifest["rows"]])
        self._chosen = range(self._starts[-1]) if chosen is None else chosen
        self._schema = pq.read_schema(path / MANIFEST)
        self._column = lru_cache(2 * len(self._schema))(self._read_column)
        self.noun = self._manifest["noun"]  # type: ignore[misc]
        self.stopped_by = self._manifest["facts"].get("stopped_by")
        present = {file.name for file in path.iterdir()}
        for name in map(part_name, range(len(self._manifest["rows"]))):
            if name not in present:
                raise InputError(f"{name} is missing", str(path))

    def __len__(self) -> int:
        return len(self._chosen)

    def __reduce__(self) -> tuple[Any, ...]:
        return Folder, (self.path, self._chosen)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        listed = self._manifest["parts"]
        return tuple(Part(p["field"], Names.from_state(p["names"]), p["sign"]) for p in listed)

    @property
    def facts(self) -> dict[str, Any]:
        return dict(self._manifest["facts"])

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return (*self.set_fields, *self._schema.names[len(self.parts) :])

    @cached_property
    def numbers(self) -> dict[str, np.ndarray]:
        """The scalar fields, which are read whole on first use."""
        names = self.fields[len(self.set_fields) :]
        memory.require(16 * len(self) * len(names), "The folder's numbers", "Take a slice first.")
        return {
            name: self._read(name, slice(None)).to_numpy(zero_copy_only=False) for name in names
        }

    @property
    def supports(self) -> np.ndarray:
        return self.numbers["support"]

    def values(self, field: str, selection: Selection = slice(None)) -> list[Any]:
        if field in self.set_fields:
            return super().values(field, selection)
        return self._read(field, selection).to_pylist()

    def members(self, part: Part, selection: Selection) -> Members:
        column = self._read(part.label, selection)
        is_graded = pa.types.is_map(column.type)
        items = pc.index_in(column.keys if is_graded else column.values, self._names[part.label])
        sets = Lists(column.offsets.to_numpy(), items.to_numpy(), len(part.names))
        return Members(sets, column.items.to_numpy() if is_graded else None)

    @cached_property
    def _names(self) -> dict[str, Any]:
        return {part.label: pa.array(list(part.names), pa.string()) for part in self.parts}

    def take(self, selection: Selection) -> "Folder":
        return Folder(
            self.path,
            self._chosen[selection] if isinstance(selection, slice) else self._rows(selection),
        )

    def _rows(self, selection: Selection) -> np.ndarray:
        indices, chosen = as_indices(selection, len(self)), self._chosen
        return (
            chosen.start + chosen.step * indices if isinstance(chosen, range) else chosen[indices]
        )

    def _read(self, label: str, selection: Selection) -> Any:
        rows = self._rows(selection)
        order = np.argsort(rows, kind="stable")
        pieces = [pa.array([], self._schema.field(label).type), *self._pieces(label, rows[order])]
        return pa.concat_arrays(pieces).take(np.argsort(order))

    def _pieces(self, label: str, rows: np.ndarray) -> Iterator[Any]:
        """Yield a column's values at some rising rows, a row group at a time."""
        for number, within in _split(rows, self._starts):
            for group, chosen in _split(within, self._groups(number)[1]):
                yield self._column(label, number, group).take(chosen)

    def _groups(self, number: int) -> tuple[Any, np.ndarray]:
        """Open a part; return it and where its row groups start."""
        try:
            file = pq.ParquetFile(self.path / part_name(number), page_checksum_verification=True)
        except (OSError, ValueError) as error:
            raise self._damaged(number, error) from None
        sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
        if sum(sizes) != self._manifest["rows"][number]:
            raise self._damaged(number, "it has other rows than the manifest says")
        return file, np.cumsum([0, *sizes])

    def _read_column(self, label: str, number: int, group: int) -> Any:
        try:
            return self._groups(number)[0].read_row_group(group, [label])[label].combine_chunks()
        except (OSError, ValueError, KeyError) as error:
            raise self._damaged(number, error) from None

    def _damaged(self, number: int, cause: object) -> InputError:
        return InputError(f"{part_name(number)} is damaged ({cause})", str(self.path))


def _split(rows: np.ndarray, starts: np.ndarray) -> Iterable[tuple[int, np.ndarray]]:
    """Share rising rows among the runs that begin at `starts`, counting from each run's start."""
    cuts = np.searchsorted(rows, starts)
    used = np.flatnonzero(np.diff(cuts)).tolist()
    return ((run, rows[cuts[run] : cuts[run + 1]] - starts[run]) for run in used)
