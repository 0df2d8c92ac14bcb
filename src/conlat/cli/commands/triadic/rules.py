"""``conlat triadic implications``."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.commands.triadic.options import TRIADIC_READING, TriadicReading
from conlat.cli.options import OUTPUT, RUNNING, CountOnly, File, Output, Running
from conlat.cli.rule_options import PREMISES, Basis, Premises, show_or_count


def implications(
    file: File,
    /,
    *,
    condition: Annotated[
        list[str] | None, Parameter(help="A condition that they hold under; may be repeated.")
    ] = None,
    attribute: Annotated[
        list[str] | None,
        Parameter(help="Instead, an attribute that implications among conditions hold under."),
    ] = None,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: TriadicReading = TRIADIC_READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the implications among attributes under some conditions, or the reverse.

    Example: `conlat triadic implications shopping.csv --condition Mon --condition Wed`
    """
    options = premises.options() | running.options() | {"basis": basis}
    found = conlat.triadic.implications(
        reading.context(file), conditions=condition, attributes=attribute, **options
    )
    show_or_count(found, count, output)
