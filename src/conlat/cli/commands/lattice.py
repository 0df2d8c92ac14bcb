"""``conlat lattice``."""

import conlat
from conlat.cli.drawing import DRAWING, Drawing, check_size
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
    drawing: Drawing = DRAWING,
) -> None:
    """Build the concept lattice, and draw it or list its concepts and covers.

    Example: `conlat lattice animals.csv -o animals.svg`
    """
    from conlat.cli.printing import show

    options = query.options() | running.options()
    context = reading.context(file)
    if count:
        print(conlat.count(context, **options))
    else:
        check_size(output, conlat.stream, context, options)
        show(conlat.lattice(context, **options), output, **drawing.options())


COMMANDS = [lattice]
