"""The ``conlat fuzzy`` commands on contexts and concepts."""

from typing import Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.commands.fuzzy.options import (
    DEGREES,
    TABLE_READING,
    Degrees,
    TableReading,
    parse_memberships,
)
from conlat.cli.drawing import DRAWING, Drawing, check_size
from conlat.cli.options import (
    OUTPUT,
    RUNNING,
    CountOnly,
    File,
    MinSupport,
    Output,
    Running,
    parse_share,
)


def concepts(
    file: File,
    /,
    *,
    count: CountOnly = False,
    min_support: MinSupport = "0",
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
) -> None:
    """List the fuzzy concepts. A support is the sum of an extent's degrees.

    Example: `conlat fuzzy concepts planets.csv --levels 5 --min-support 25%`
    """
    from conlat.cli.printing import show

    options = {"min_support": parse_share(min_support), **running.options()}
    context = degrees.context(file, reading)
    if count:
        print(conlat.fuzzy.count(context, **options))
    else:
        show(conlat.fuzzy.stream(context, **options), output)


def lattice(
    file: File,
    /,
    *,
    count: CountOnly = False,
    min_support: MinSupport = "0",
    max_depth: Annotated[
        int | None, Parameter(help="Stop after this layer; the top concept is layer 1.")
    ] = None,
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    running: Running = RUNNING,
    output: Output = OUTPUT,
    drawing: Drawing = DRAWING,
) -> None:
    """Build the fuzzy concept lattice: the concepts, their covers and their depths.

    Example: `conlat fuzzy lattice planets.csv --levels 11 --max-depth 3 -o top.svg`
    """
    from conlat.cli.printing import show

    options = {"min_support": parse_share(min_support), **running.options()}
    context = degrees.context(file, reading)
    if count and max_depth is None:
        print(conlat.fuzzy.count(context, **options))
        return
    if max_depth is None:
        check_size(output, conlat.fuzzy.stream, context, options)
    found = conlat.fuzzy.lattice(context, max_depth=max_depth, **options)
    print(len(found)) if count else show(found, output, **drawing.options())


def scale(
    file: File,
    /,
    *,
    membership: Annotated[
        list[str] | None,
        Parameter(
            help="`[COLUMN[:LABEL]=]FUNCTION`, where FUNCTION is `min_max`, `min_max(low,high)`, "
            "`likert(low,high)`, `triangular(a,b,c)`, `trapezoidal(a,b,c,d)` or `none`. Without a "
            "column it serves all others, in place of `min_max`. May be repeated."
        ),
    ] = None,
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    output: Output = OUTPUT,
) -> None:
    """Turn raw numbers into degrees. They are rounded to L5, or to the chain of Likert answers.

    Example: `conlat fuzzy scale survey.csv --membership "likert(1,6)" -o degrees.csv`
    """
    from conlat.cli.printing import show

    chosen, default = parse_memberships(membership or [])
    context = conlat.fuzzy.scale(
        file, chosen, default=default, levels=degrees.levels, **reading.options()
    )
    show(context.using(logic=degrees.logic, hedge=degrees.hedge), output)


def cut(
    file: File,
    /,
    *,
    alpha: Annotated[float, Parameter(help="The least degree that makes a cross.")],
    degrees: Degrees = DEGREES,
    reading: TableReading = TABLE_READING,
    output: Output = OUTPUT,
) -> None:
    """Write the α-cut: the ordinary context of the cells that reach a degree.

    Example: `conlat fuzzy cut planets.csv --alpha 0.5 -o planets.cxt`
    """
    from conlat.cli.printing import show

    show(degrees.context(file, reading).cut(alpha), output)
