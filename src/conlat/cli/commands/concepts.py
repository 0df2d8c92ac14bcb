"""``conlat concepts``."""

import conlat
from conlat.cli.options import OUTPUT, RUNNING, CountOnly, File, Output, Running
from conlat.cli.query import QUERY, Query
from conlat.cli.reading import READING, Reading


def concepts(
    file: File,
    /,
    *,
    count: CountOnly = False,
    query: Query = QUERY,
    reading: Reading = READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """List the concepts of a context.

    Example: `conlat concepts animals.csv --min-support 25% --where 'not swims' -o concepts.json`
    """
    from conlat.cli.printing import show

    options = query.options() | running.options()
    context = reading.context(file)
    if count:
        print(conlat.count(context, **options))
    else:
        show(conlat.stream(context, **options), output)


COMMANDS = [concepts]
