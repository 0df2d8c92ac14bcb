"""``conlat lattice``."""

import conlat
from conlat.cli.drawing import DRAWING, Drawing, check_size
from conlat.cli.options import (
    CONCEPT_OUTPUT,
    RUNNING,
    ConceptOutput,
    CountOnly,
    File,
    Running,
    refuse_unused,
)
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
    output: ConceptOutput = CONCEPT_OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """Build the concept lattice, and draw it or list its concepts and covers.

    Example: `conlat lattice examples/animals.csv -o animals.svg`
    """
    from conlat.cli.printing import show, show_count

    options = query.options() | running.options()
    context = reading.context(file)
    if count:
        refuse_unused("with --count", drawing)
        show_count(lambda: conlat.count(context, **options), output)
    else:
        check_size(output, conlat.stream, context, options)
        show(conlat.lattice(context, **options), output, **drawing.options())


COMMANDS = [lattice]
