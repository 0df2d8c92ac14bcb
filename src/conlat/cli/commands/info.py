"""``conlat info``."""

from typing import Any

from conlat.cli.options import OUTPUT, File, Output
from conlat.cli.reading import READING, Reading


def info(file: File, /, *, reading: Reading = READING, output: Output = OUTPUT) -> None:
    """Describe a context, or a stored result.

    Example: `conlat info animals.csv --format json`
    """
    from conlat.cli.printing import show_facts

    show_facts(_facts(reading.value(file)), output)


def _facts(value: Any) -> dict[str, Any]:
    from conlat.api.inputs import as_context
    from conlat.core.context import Context
    from conlat.core.records import Records

    if not isinstance(value, Context | Records) and hasattr(value, "title"):
        return {"holds": value.title()}
    if isinstance(value, Records):
        facts = _facts(value.context) if hasattr(value, "context") else {}
        facts[f"{value.noun}s"] = len(value)
        covers = {"covers": len(value.covers)} if hasattr(value, "covers") else {}
        return facts | covers | value.facts
    context = as_context(value)
    objects, attributes = context.shape
    rows, columns = context.rows.sizes, context.columns.sizes
    return {
        "objects": objects,
        "attributes": attributes,
        "crosses": context.crosses,
        "density": context.density,
        "largest_row": int(rows.max(initial=0)),
        "largest_column": int(columns.max(initial=0)),
        "empty_rows": int((rows == 0).sum()),
        "empty_columns": int((columns == 0).sum()),
    }


COMMANDS = [info]
