"""``conlat concepts``."""

import conlat
from conlat.cli.options import CONCEPT_OUTPUT, RUNNING, ConceptOutput, CountOnly, File, Running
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
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """List the concepts of a context.

    Example:
    `conlat concepts examples/animals.csv --min-support 25% --where 'not swims' -o concepts.json`
    """
    from conlat.cli.printing import show, show_count

    options = query.options() | running.options()
    context = reading.context(file)
    if count:
        show_count(lambda: conlat.count(context, **options), output)
    else:
        show(conlat.stream(context, **options), output)


COMMANDS = [concepts]
