"""``conlat convert``."""

from conlat.cli.drawing import DRAWING, Drawing
from conlat.cli.options import CONCEPT_OUTPUT, ConceptOutput, File, Target
from conlat.cli.reading import READING, Reading


def convert(
    file: File,
    destination: Target = None,
    /,
    *,
    reading: Reading = READING,
    drawing: Drawing = DRAWING,
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """Write a context, or a stored result, in another format.

    Example: `conlat convert examples/trails.csv trails.cxt --scale auto`
    """
    from conlat.cli.printing import show

    output = output.to(destination)
    show(reading.value(file), output, **drawing.options())


COMMANDS = [convert]
