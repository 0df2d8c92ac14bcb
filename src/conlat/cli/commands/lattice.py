"""``conlat lattice``."""

import conlat
from conlat.cli.options import OUTPUT, RUNNING, CountOnly, File, Output, Running
from conlat.cli.query import QUERY, Query
from conlat.cli.reading import READING, Reading


def lattice(
    file: File,
    /,
    *,
    count: CountOnly = False,
    query: Query = QUERY,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """Build the concept lattice: the concepts and their covers.

    Example: `conlat lattice animals.csv --format json`
    """
    from conlat.cli.printing import show

    options = query.options() | running.options()
    context = reading.context(file)
    if count:
        print(conlat.count(context, **options))
    else:
        show(conlat.lattice(context, **options), output)


COMMANDS = [lattice]
