"""Sends a command's result where the user asked."""

from collections.abc import Callable
from typing import Any

from conlat.api.output import PICTURES, json_writer, output_format, table_writers, write, write_with
from conlat.cli.options import Output, refuse_unused
from conlat.core.lattice import Lattice
from conlat.core.records import as_text
from conlat.errors import ConlatError
from conlat.formats.source import is_folder

_NUMBER_FORMATS = ("table", "json", "jsonl", "csv", "tsv")
"""Those in which a bare integer is a whole document."""


def show(result: Any, output: Output, **options: Any) -> None:
    """Output a context, records, or a stream of records. The options are those of `write`."""
    no_extents = getattr(output, "no_extents", False)
    if no_extents and isinstance(result, Lattice) and is_picture(output):
        refuse_unused("on a picture, where --labels support does that", no_extents=True)
    write(result, output.output or "-", format=output.format, extents=not no_extents, **options)


def is_picture(output: Output) -> bool:
    """Tell whether a lattice would be drawn."""
    return output_format(output.output or "-", output.format) in PICTURES


def show_count(count: Callable[[], int], output: Output) -> None:
    """Output one integer. It is computed once the format is known to hold it."""
    path = output.output or "-"
    format = "a folder" if is_folder(path) else output_format(path, output.format)
    if format not in _NUMBER_FORMATS:
        raise ConlatError(f"--count gives one number, not {format}; leave it out, or write .txt")
    text = f"{count()}\n".encode()
    write_with({format: lambda file: file.write(text)}, format, path)


def show_or_count(result: Any, count: bool, output: Output, **options: Any) -> None:
    """Output some records, or only their number."""
    if count:
        show_count(result.__len__, output)
    else:
        show(result, output, **options)


def show_facts(facts: dict[str, Any], output: Output) -> None:
    """Output some named values: as one JSON object, or as a table with a row for each."""
    path = output.output or "-"
    format = output_format(path, output.format)
    rows = [[name, _cell(value)] for name, value in facts.items()]
    writers = table_writers(lambda: rows if format == "table" else [["name", "value"], *rows])
    write_with(writers | {"json": json_writer(lambda: facts)}, format, path)


def _cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return as_text(tuple(str(_cell(item)) for item in value))
    if isinstance(value, dict):
        return ", ".join(f"{name}: {as_text(_cell(item))}" for name, item in value.items())
    return value
