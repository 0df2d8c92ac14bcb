"""``conlat derive``."""

from typing import Annotated

from cyclopts import Parameter

from conlat.cli.options import OUTPUT, File, Output
from conlat.cli.query import Kind
from conlat.cli.reading import READING, Reading
from conlat.cli.rule_options import names_in
from conlat.errors import ConlatError


def derive(
    file: File,
    /,
    *,
    objects: Annotated[str | None, Parameter(help="Start from these objects: a,b,c.")] = None,
    attributes: Annotated[str | None, Parameter(help="Start from these attributes.")] = None,
    negative: Annotated[
        str | None, Parameter(help="The negative part, where what you start from is a pair.")
    ] = None,
    kind: Kind = "formal",
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Apply the operators of a kind to some objects or attributes, and print the concept.

    Example: `conlat derive animals.csv --attributes flies,swims --kind aep`
    """
    from conlat import threeway
    from conlat.cli.printing import show_facts

    if (objects is None) == (attributes is None):
        raise ConlatError("give either --objects or --attributes")
    context, names = reading.context(file), tuple(names_in(objects or attributes) or ())
    side = names if negative is None else threeway.Pair(names, tuple(names_in(negative) or ()))
    steps = [("objects", "intent"), ("attributes", "extent")]
    concept = {}
    for start, field in steps if attributes is None else steps[::-1]:
        side = threeway.derive(context, kind=kind, **{start: side})
        concept[field] = side._asdict() if isinstance(side, threeway.Pair) else side
    show_facts(dict(sorted(concept.items())), output)


COMMANDS = [derive]
