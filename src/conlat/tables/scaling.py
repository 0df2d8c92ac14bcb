"""The scales of a whole table: choosing them, applying them, and their TOML form."""

import json
import logging
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conlat.core.cells import cell_text, folded, heads_names
from conlat.core.context import Context
from conlat.core.crosstable import NamesColumn, names_in, names_place, without_names
from conlat.core.grid import Grid
from conlat.core.sets import Lists
from conlat.core.state import State, stored
from conlat.errors import ConlatError, InputError, unknown
from conlat.runtime import memory
from conlat.tables.fitting import fitted
from conlat.tables.scales import Scale
from conlat.tables.values import Values

_TOTAL = re.compile(r"(grand )?totals?:?|合计|总计|合計|總計")
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Scaling:
    """A scale for each column. Once fitted, it gives any rows the same attributes.

    Attributes
    ----------
    columns
        Each column's `Scale`.
    default
        The scale of the other columns.
    names
        The column that names the objects; True for the first, False for none, None to see.
    """

    columns: dict[str, Scale] = field(default_factory=dict)
    default: Scale = field(default_factory=Scale)
    names: NamesColumn = None

    @classmethod
    def of(
        cls, columns: Mapping[Any, Any], default: Any = "auto", names: NamesColumn = None
    ) -> "Scaling":
        """Check a user's choices; see `Scale.of`."""
        scales = {}
        for name, choice in columns.items():
            try:
                scales[cell_text(name)] = Scale.of(choice)
            except ConlatError as error:
                raise ConlatError(f"column {name!r}: {error}") from None
        return cls(scales, Scale.of(default), names)

    @classmethod
    def from_toml(cls, text: str, source: str | None = None) -> "Scaling":
        """Read what `to_toml` writes."""
        try:
            choices = tomllib.loads(text)
            for key in choices.keys() - {"names", "default", "columns"}:
                raise ConlatError(f"{key!r} is not names or default; put columns under [columns]")
            columns, names = choices.get("columns", {}), choices.get("names")
            if not isinstance(columns, dict) or not isinstance(names, str | bool | None):
                raise ConlatError("names is a column's name or false, and [columns] is a table")
            return cls.of(columns, choices.get("default", "auto"), names)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            hint = "a name with spaces or Chinese needs quotes"
            raise InputError(f"this is not TOML: {error}; {hint}", source) from None
        except ConlatError as error:
            raise InputError(str(error), source) from None

    def to_toml(self, most_values: int | None = None) -> str:
        """Write the choices as a file for ``--scale``. Leave out lists past `most_values`."""
        lines = [] if self.names is None else [f"names = {_toml(self.names)}"]
        lines += [f"default = {_toml(self.default)}", "", "[columns]"]
        for name, scale in self.columns.items():
            key, note = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _toml(name), ""
            if most_values is not None and len(scale.values or ()) > most_values:
                scale, note = replace(scale, values=None), f"  # {len(scale.values):,} values"
            lines.append(f"{key} = {_toml(scale)}{note}")
        return "\n".join(lines) + "\n"

    def to_state(self) -> State:
        return {"toml": self.to_toml()}

    @classmethod
    def from_state(cls, state: State) -> "Scaling":
        return cls.from_toml(stored(state, "toml", str))

    def __repr__(self) -> str:
        return self.to_toml(most_values=30).rstrip()

    def fit(self, grid: Grid) -> "Scaling":
        """Take from a table all that the choices leave open."""
        place = self._names_place(grid)
        table = without_names(grid, place)
        for name in self.columns:
            if name not in table.header and self.columns[name].kind != "drop":
                raise unknown("column", name, table.header)
        order = table.header
        if self.default.kind == "drop":  # a fitted scaling keeps its attributes' order
            order = [name for name in self.columns if name in table.header]
        places = {name: at for at, name in enumerate(table.header)}
        scales = {
            name: fitted(self.columns.get(name, self.default), Values(table, places[name]))
            for name in order
        }
        names = False if place is None else grid.header[place] or True
        return Scaling(scales, Scale("drop"), names)

    def _names_place(self, grid: Grid) -> int | None:
        if self.names is not None or not grid.columns or not grid.header[0]:
            return names_place(grid, self.names)
        first = Values(grid, 0)
        if first.name in self.columns or not first.are_distinct:
            return None
        if heads_names(first.name):
            return int(has_names_second(grid) and grid.header[1] not in self.columns)
        if first.is_numeric or None in first.categories or len(grid.columns) == 1:
            return None
        if grid.source is None:
            logging.getLogger("conlat").warning(
                "Column %r names the objects; to scale it instead, give names=False.", first.name
            )
        return 0

    def context(self, grid: Grid) -> Context:
        """Apply a fitted scaling."""
        for name, scale in self.columns.items():
            if name not in grid.header and scale.kind != "drop":
                raise grid.error(f"the scales need a column {name!r}; add it")
        names = self.names
        if isinstance(names, str) and names not in grid.header:
            names = grid.header[:1] == [""]
        if names is True and grid.source is None and grid.header[:1] != [""]:
            names = False  # new rows in a frame that has no index of its own
        objects = names_in(grid, names_place(grid, names))
        if len(objects) and _TOTAL.fullmatch(folded(str(objects[-1]))):
            notice = grid.error(
                f"{objects[-1]!r} is read as an object; delete it if it is a sum", len(grid) - 1
            )
            logging.getLogger("conlat").warning("%s.", notice)
        attributes: list[str] = []
        tables, levels, places = [], [], {name: at for at, name in enumerate(grid.header)}
        for name, scale in self.columns.items():
            if scale.kind != "drop":
                values, table = Values(grid, places[name]), scale.table(name)
                levels.append(scale.levels(values).take(values.column.codes))
                tables.append(
                    Lists(
                        table.starts, table.items + len(attributes), len(attributes) + table.width
                    )
                )
                attributes += scale.attributes(name)
        context = Context(_joined(tables, levels, len(grid)), objects, attributes)
        context.scaling = self
        return context


def has_names_second(grid: Grid) -> bool:
    """Tell whether names follow a column of serial numbers. They make the better labels."""
    if len(grid.columns) < 3 or not all(map(heads_names, grid.header[:2])):
        return False
    second = Values(grid, 1)
    return Values(grid, 0).is_numeric and second.are_distinct and None not in second.categories


def _joined(tables: list[Lists], levels: list[np.ndarray], count: int) -> Lists:
    """Give each row the attributes of its level in every column."""
    if not tables:
        return Lists(np.zeros(count + 1), [], 0)
    sizes = np.zeros(count, np.int32)
    for table, column in zip(tables, levels, strict=True):
        sizes += table.sizes.astype(np.int32).take(column)
    remedy = "Cut numbers into fewer bins, or drop some columns."
    memory.require(4 * int(sizes.sum()), "The scaled context", remedy)
    stack, firsts = Lists.concatenate(tables), np.cumsum([0, *map(len, tables[:-1])])
    rows = Lists.from_sizes(sizes, np.empty(sizes.sum(), np.int32), stack.width)
    step = max(_CELLS_AT_ONCE // len(tables), 64)
    for start in range(0, count, step):
        chosen = np.column_stack([column[start : start + step] for column in levels]) + firsts
        items = stack.take(chosen.ravel()).items
        rows.items[rows.starts[start] :][: len(items)] = items
    return rows


def _toml(value: Any) -> str:
    if isinstance(value, Scale):
        options = (f", {option} = {_toml(given)}" for option, given in value.options.items())
        return (
            f'{{ scale = "{value.kind}"{"".join(options)} }}'
            if value.options
            else f'"{value.kind}"'
        )
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    return cell_text(value)
