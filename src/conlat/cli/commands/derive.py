"""``conlat derive``."""

from typing import Annotated

from cyclopts import Parameter

from conlat.cli.options import NAMES, OUTPUT, File, Output
from conlat.cli.query import Kind
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError


def derive(
    file: File,
    /,
    *,
    objects: Annotated[list[str] | None, NAMES, Parameter(help="Start from these objects.")] = None,
    attributes: Annotated[
        list[str] | None, NAMES, Parameter(help="Start from these attributes.")
    ] = None,
    negative: Annotated[
        list[str] | None,
        NAMES,
        Parameter(help="The negative part, where what you start from is a pair."),
    ] = None,
    kind: Kind = "formal",
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Apply the operators of a kind to some objects or attributes, and print the concept.

    Example: `conlat derive examples/animals.csv --attributes flies,swims --kind aep`
    """
    from conlat import threeway
    from conlat.cli.printing import show_facts

    if (objects is None) == (attributes is None):
        raise ConlatError("give either --objects or --attributes")
    context, names = reading.context(file), tuple(objects or attributes or ())
    side = names if negative is None else threeway.Pair(names, tuple(negative))
    steps = [("objects", "intent"), ("attributes", "extent")]
    concept = {}
    for start, field in steps if attributes is None else steps[::-1]:
        side = threeway.derive(context, kind=kind, **{start: side})
        concept[field] = side._asdict() if isinstance(side, threeway.Pair) else side
    show_facts(dict(sorted(concept.items())), output)


COMMANDS = [derive]
