"""``conlat implications``, ``generators`` and ``associations``."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.options import (
    NAMES,
    OUTPUT,
    RUNNING,
    RUNNING_HERE,
    CountOnly,
    File,
    Output,
    Running,
    RunningHere,
    offering,
    parse_fraction,
)
from conlat.cli.reading import READING, Reading
from conlat.cli.rule_options import PREMISES, Basis, Premises


def implications(
    file: File,
    /,
    *,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: RunningHere = RUNNING_HERE,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the implications: the rules without exception.

    Example: `conlat implications examples/animals.csv --min-support 1 -o basis.json`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options()
    show_or_count(conlat.implications(reading.context(file), basis=basis, **options), count, output)


def generators(
    file: File,
    /,
    *,
    of: Annotated[
        list[str] | None, NAMES, Parameter(help="Only those with the closure of these attributes.")
    ] = None,
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: RunningHere = RUNNING_HERE,
    output: Output = OUTPUT,
) -> None:
    """List the minimal generators: the smallest sets of attributes that yield each intent.

    Example: `conlat generators examples/animals.csv --of flies,swims`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options()
    found = conlat.minimal_generators(reading.context(file), of=of, **options)
    show_or_count(found, count, output)


def associations(
    file: File,
    /,
    *,
    min_confidence: Annotated[
        str,
        Parameter(
            metavar="SHARE",
            help="The least share of a premise's objects: 90% or 0.9; by default 80%.",
        ),
    ] = "80%",
    basis: Annotated[
        str,
        Parameter(
            metavar="BASIS",
            help="non-redundant (the default), or luxenburger: the edges of the lattice.",
            completer=offering("non-redundant luxenburger"),
        ),
    ] = "non-redundant",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find association rules, with their support, confidence and lift.

    If FILE holds saved concepts, as from `conlat best`, these are just their rules.

    Example: `conlat associations examples/animals.csv --min-support 25% --min-confidence 90%`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options()
    options |= {
        "min_confidence": parse_fraction(min_confidence, "--min-confidence"),
        "basis": basis,
    }
    show_or_count(conlat.association_rules(reading.value(file), **options), count, output)


COMMANDS = [implications, generators, associations]
