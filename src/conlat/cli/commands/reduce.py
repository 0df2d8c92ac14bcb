"""``conlat reduce`` and ``conlat full-matrices``."""

import logging
from typing import Annotated, Literal

from cyclopts import Parameter

import conlat
from conlat.cli.options import OUTPUT, File, Limit, Output
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError


def reduce(
    file: File,
    /,
    *,
    clarify_only: Annotated[bool, Parameter(help="Only merge equal rows and columns.")] = False,
    explain: Annotated[
        bool, Parameter(help="Output all that was taken out, and why, instead of the context.")
    ] = False,
    arrows: Annotated[
        bool, Parameter(help="Output the arrow relations of the given context instead.")
    ] = False,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Shrink a context without changing the shape of its lattice, and explain what went.

    Example: `conlat reduce examples/animals.csv -o reduced.cxt`
    """
    from conlat.cli.printing import show

    if arrows and (explain or clarify_only):
        raise ConlatError("--arrows shows the context as it is; leave out the other flag")
    context = reading.context(file)
    if arrows:
        show(conlat.arrows(context), output)
        return
    reduction = conlat.clarify(context) if clarify_only else conlat.reduce(context)
    show(reduction.account if explain else reduction.context, output)
    text = reduction.account.title() if explain else repr(reduction.account)
    logging.getLogger("conlat").info("%s", text + " (--explain lists all)" * text.endswith("\n..."))


def full_matrices(
    file: File,
    /,
    *,
    side: Annotated[
        Literal["attribute", "object"],
        Parameter(
            metavar="SIDE", help="Greatest attribute full matrices (the default), or object ones."
        ),
    ] = "attribute",
    no_reduce: Annotated[bool, Parameter(help="Take the context as it is.")] = False,
    limit: Limit = None,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Find the concepts of a small context by greatest full matrices, step by step.

    Example: `conlat full-matrices examples/animals.csv --side object`
    """
    from conlat.api.output import json_writer, output_format, table_writers, write_with
    from conlat.cli.lesson import Lesson

    lesson, path = Lesson(reading.context(file), side, not no_reduce, limit), output.output or "-"
    writers = table_writers(lesson.to_rows) | {
        "table": lambda file: file.write(lesson.text().encode()),
        "json": json_writer(lesson.to_json),
    }
    write_with(writers, output_format(path, output.format), path)


COMMANDS = [reduce, full_matrices]
