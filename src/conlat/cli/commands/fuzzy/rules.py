"""``conlat fuzzy implications`` and ``conlat fuzzy generators``."""

import conlat
from conlat.cli.commands.fuzzy.options import DEGREES, TABLE_READING, Degrees, TableReading
from conlat.cli.options import OUTPUT, RUNNING, CountOnly, File, Output, Running
from conlat.cli.rule_options import PREMISES, Basis, Premises, show_or_count


def implications(
    file: File,
    /,
    *,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the fuzzy implications. They use globalization, whatever the logic.

    Example: `conlat fuzzy implications grades.csv --levels 5 --min-support 1`
    """
    options = premises.options() | running.options()
    found = conlat.fuzzy.implications(degrees.context(file, reading), basis=basis, **options)
    show_or_count(found, count, output)


def generators(
    file: File,
    /,
    *,
    count: CountOnly = False,
    premises: Premises = PREMISES,
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """List the minimal generators: the smallest fuzzy sets that yield each closure.

    Example: `conlat fuzzy generators grades.csv --max-premise 2`
    """
    options = premises.options() | running.options()
    found = conlat.fuzzy.minimal_generators(degrees.context(file, reading), **options)
    show_or_count(found, count, output)
