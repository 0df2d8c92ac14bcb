"""``conlat info``."""

from dataclasses import asdict
from typing import Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import OUTPUT, File, Output, refuse_unused
from conlat.cli.query import QUERY, Query
from conlat.cli.reading import READING, Reading

_TARGET = 1_000_000


def info(
    file: File,
    /,
    *,
    estimate: Annotated[
        bool, Parameter(help="Estimate the number of concepts, in about a second.")
    ] = False,
    target: Annotated[
        int,
        Parameter(
            metavar="N", help="With --estimate: suggest a support for about this many (1,000,000)."
        ),
    ] = _TARGET,
    query: Query = QUERY,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Describe a context, or a stored result.

    Example: `conlat info examples/animals.csv --estimate --target 10`
    """
    from conlat.api.output import output_format
    from conlat.cli.printing import show_facts

    if not estimate:
        refuse_unused("without --estimate", query, target=target != _TARGET)
    value = reading.value(file)
    facts = _facts(value)
    if estimate:
        guess = conlat.estimate(value, target=target, **query.options())
        is_json = output_format(output.output or "-", output.format) == "json"
        facts["estimate"] = asdict(guess) if is_json else str(guess)
    show_facts(facts, output)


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
