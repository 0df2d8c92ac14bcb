"""Contexts in JSON: the layouts of conexp-clj, concepts and FCApy, and {object: attributes}."""

import json
from operator import itemgetter
from typing import Any, BinaryIO

from conlat.core.context import Context
from conlat.core.grid import first_repeat
from conlat.core.names import Names
from conlat.core.sets import Lists
from conlat.errors import InputError
from conlat.formats.results import to_json
from conlat.formats.source import Source

_LAYOUTS = '{"objects": [...], "attributes": [...], "incidence": [[object, attribute], ...]}'


def parse(source: Source, **options: Any) -> Any:
    """Parse JSON. A key that occurs twice is an error, since one of its values would be lost."""
    try:
        return json.loads(source.text, object_pairs_hook=_distinct, **options)
    except InputError as error:
        raise source.error(error.cause) from None
    except json.JSONDecodeError as error:
        cause = f"the JSON is malformed or cut short ({error.msg}, column {error.colno})"
        raise source.error(cause, error.lineno) from None
    except (RecursionError, ValueError):
        raise source.error("the JSON is nested too deeply, or has a number too long") from None


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs) and (
        repeat := first_repeat(key for key, _ in pairs)
    ):
        raise InputError(f"the key {pairs[repeat[0]][0]!r} occurs twice; rename one")
    return mapping


def read(source: Source) -> Context:
    """Read a context."""
    match parse(source):
        case {"objects": list(objects), "attributes": list(attributes), "incidence": list(pairs)}:
            return _from_pairs(objects, attributes, pairs)
        case {"objects": list(objects), "properties": list(attributes), "context": list(rows)}:
            return _from_indices(objects, attributes, rows)
        case [
            {"ObjNames": list(objects), "Params": {"AttrNames": list(attributes)}},
            {"Data": list(data)},
        ]:
            rows = [row.get("Inds") if isinstance(row, dict) else None for row in data]
            return _from_indices(objects, attributes, rows)
        case {"complete": bool()}:
            raise source.error(
                "this is a result, not a context; save results as .conlat to reopen them"
            )
        case dict(mapping) if not mapping.keys() & {"objects", "incidence"} and all(
            isinstance(row, list) for row in mapping.values()
        ):
            return Context({name: _names(row) for name, row in mapping.items()})
    raise source.error(f"this JSON is not a context; write {_LAYOUTS}, or {{object: [attributes]}}")


def _names(names: list[Any]) -> list[Any]:
    for name in names:
        if not isinstance(name, str | int | float):
            raise InputError(f"a name is a string or a number, not {to_json(name)[:60]}")
    return names


def _from_pairs(objects: list[Any], attributes: list[Any], pairs: list[Any]) -> Context:
    rows, columns = Names(_names(objects), "object"), Names(_names(attributes), "attribute")
    if set(map(type, pairs)) - {list} or set(map(len, pairs)) - {2}:
        pair = next(pair for pair in pairs if not isinstance(pair, list) or len(pair) != 2)
        raise InputError(f"an incidence is [object, attribute], not {to_json(pair)[:60]}")
    owners = rows.indices(map(itemgetter(0), pairs))
    items = columns.indices(map(itemgetter(1), pairs))
    return Context(Lists.from_pairs(owners, items, len(rows), len(columns)), rows, columns)


def _from_indices(objects: list[Any], attributes: list[Any], rows: list[Any]) -> Context:
    width = len(attributes)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or not all(type(at) is int and 0 <= at < width for at in row):
            raise InputError(f"row {number} must list attributes by number, from 0 to {width - 1}")
    return Context(Lists.of(rows, width), _names(objects), _names(attributes))


def write(context: Context, file: BinaryIO) -> None:
    """Write a context in conexp-clj's layout, with a line of pairs for each object."""
    file.write(f'{{"objects": {to_json(list(context.objects))},\n'.encode())
    file.write(f'"attributes": {to_json(list(context.attributes))},\n"incidence": ['.encode())
    attributes, comma = list(map(to_json, context.attributes)), ""
    for name, row in zip(map(to_json, context.objects), context.rows, strict=True):
        if row:
            file.write(
                (f"{comma}\n" + ", ".join(f"[{name}, {attributes[at]}]" for at in row)).encode()
            )
            comma = ","
    file.write(b"\n]}\n")
