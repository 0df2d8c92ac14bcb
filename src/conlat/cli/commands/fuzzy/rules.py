"""``conlat fuzzy implications`` and ``conlat fuzzy generators``."""

import conlat
from conlat.cli.commands.fuzzy.options import CHAIN, TABLE_READING, Chain, TableReading
from conlat.cli.options import OUTPUT, RUNNING_HERE, CountOnly, File, Output, RunningHere
from conlat.cli.rule_options import PREMISES, Basis, Premises


def implications(
    file: File,
    /,
    *,
    basis: Basis = "canonical",
    count: CountOnly = False,
    premises: Premises = PREMISES,
    chain: Chain = CHAIN,
    reading: TableReading = TABLE_READING,
    running: RunningHere = RUNNING_HERE,
    output: Output = OUTPUT,
) -> None:
    """Find a basis of the fuzzy implications. They use globalization, whatever the logic.

    Example: `conlat fuzzy implications examples/planets.csv --levels 5 --min-support 1`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options()
    found = conlat.fuzzy.implications(chain.context(file, reading), basis=basis, **options)
    show_or_count(found, count, output)


def generators(
    file: File,
    /,
    *,
    count: CountOnly = False,
    premises: Premises = PREMISES,
    chain: Chain = CHAIN,
    reading: TableReading = TABLE_READING,
    running: RunningHere = RUNNING_HERE,
    output: Output = OUTPUT,
) -> None:
    """List the minimal generators: the smallest fuzzy sets that yield each closure.

    Example: `conlat fuzzy generators examples/planets.csv --max-premise 2`
    """
    from conlat.cli.printing import show_or_count

    options = premises.options() | running.options()
    found = conlat.fuzzy.minimal_generators(chain.context(file, reading), **options)
    show_or_count(found, count, output)
