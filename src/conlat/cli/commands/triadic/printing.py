"""Outputs the short lists that the triadic commands inspect."""

from collections.abc import Sequence
from typing import Any

from conlat.api.output import json_writer, output_format, table_writers, write_with
from conlat.cli.options import Output
from conlat.core.records import as_text


def show_tuples(
    key: str, fields: Sequence[str], rows: Sequence[Sequence[Any]], output: Output
) -> None:
    """Output some tuples as a table, or as a JSON list under `key`."""
    path = output.output or "-"
    writers = table_writers(lambda: [fields, *([*map(as_text, row)] for row in rows)])
    as_json = json_writer(lambda: {key: [dict(zip(fields, row, strict=True)) for row in rows]})
    write_with(writers | {"json": as_json}, output_format(path, output.format), path)
