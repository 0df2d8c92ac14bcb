"""``conlat fuzzy implications`` and ``conlat fuzzy generators``."""

from conlat.cli.fuzzy_options import DEGREES, TABLE_READING, Degrees, TableReading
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
    from conlat.api import fuzzy_implications

    options = premises.options() | running.options()
    found = fuzzy_implications.implications(degrees.context(file, reading), basis=basis, **options)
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
    from conlat.api.fuzzy_implications import minimal_generators

    options = premises.options() | running.options()
    show_or_count(minimal_generators(degrees.context(file, reading), **options), count, output)
