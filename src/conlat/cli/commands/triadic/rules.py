"""``conlat triadic implications``."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.commands.triadic.options import TRIADIC_READING, TriadicReading
from conlat.cli.options import NAMES, OUTPUT, RUNNING_HERE, CountOnly, File, Output, RunningHere
from conlat.cli.rule_options import PREMISES, Basis, Premises


def implications(
    file: File,
    /,
    *,
    conditions: Annotated[
        list[str] | None, NAMES, Parameter(help="The conditions that they hold under.")
    ] = None,
    attributes: Annotated[
        list[str] | None,
        NAMES,
        Parameter(help="Instead, the attributes that implications among conditions hold under."),
    ] = None,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: TriadicReading = TRIADIC_READING,
    running: RunningHere = RUNNING_HERE,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the implications among attributes under some conditions, or the reverse.

    Example: `conlat triadic implications examples/shopping.csv --conditions Mon,Wed`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options() | {"basis": basis}
    found = conlat.triadic.implications(
        reading.context(file), conditions=conditions, attributes=attributes, **options
    )
    show_or_count(found, count, output)
