"""``conlat implications``, ``generators`` and ``associations``."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.options import OUTPUT, RUNNING, CountOnly, File, Output, Running, parse_share
from conlat.cli.reading import READING, Reading
from conlat.cli.rule_options import PREMISES, Basis, Premises, names_in, show_or_count
from conlat.errors import ConlatError


def implications(
    file: File,
    /,
    *,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the implications: the rules without exception.

    Example: `conlat implications animals.csv --min-support 1 -o basis.json`
    """
    options = premises.options() | running.options()
    show_or_count(conlat.implications(reading.context(file), basis=basis, **options), count, output)


def generators(
    file: File,
    /,
    *,
    of: Annotated[
        str | None, Parameter(help="Only those with the closure of these attributes: a,b,c.")
    ] = None,
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """List the minimal generators: the smallest sets of attributes that yield each intent.

    Example: `conlat generators animals.csv --of flies,swims`
    """
    options = premises.options() | running.options()
    found = conlat.minimal_generators(reading.context(file), of=names_in(of), **options)
    show_or_count(found, count, output)


def _confidence(text: str) -> float:
    try:
        if (share := parse_share(text)) <= 1:
            return share
    except ConlatError:
        pass
    raise ConlatError(f"--min-confidence takes a share, such as 90% or 0.9, not {text!r}")


def associations(
    file: File,
    /,
    *,
    min_confidence: Annotated[
        str, Parameter(help="The least share of a premise's objects: 90% or 0.9; by default 80%.")
    ] = "80%",
    basis: Annotated[
        str,
        Parameter(help="non-redundant (the default), or luxenburger: the edges of the lattice."),
    ] = "non-redundant",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find association rules, with their support, confidence and lift.

    Example: `conlat associations baskets.dat --min-support 5% --min-confidence 90%`
    """
    options = premises.options() | running.options()
    options |= {"min_confidence": _confidence(min_confidence), "basis": basis}
    show_or_count(conlat.association_rules(reading.context(file), **options), count, output)


COMMANDS = [implications, generators, associations]
