"""``conlat convert``."""

from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

from conlat.cli.drawing import DRAWING, Drawing
from conlat.cli.options import OUTPUT, File, Output
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError

Target = Annotated[
    str | None, Parameter(help="The file to write, as with -o.", allow_leading_hyphen=True)
]


def convert(
    file: File,
    target: Target = None,
    /,
    *,
    reading: Reading = READING,
    drawing: Drawing = DRAWING,
    output: Output = OUTPUT,
) -> None:
    """Write a context, or a stored result, in another format.

    Example: `conlat convert survey.xlsx survey.cxt --scale auto`
    """
    from conlat.cli.printing import show

    if target and output.output:
        raise ConlatError("name the file to write once, with or without -o")
    show(reading.value(file), replace(output, output=target or output.output), **drawing.options())


COMMANDS = [convert]
