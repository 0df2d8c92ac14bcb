"""``conlat info``."""

from conlat.cli.options import OUTPUT, File, Output
from conlat.cli.reading import READING, Reading


def info(file: File, /, *, reading: Reading = READING, output: Output = OUTPUT) -> None:
    """Describe a context.

    Example: `conlat info animals.csv --format json`
    """
    from conlat.cli.printing import show_facts

    context = reading.context(file)
    objects, attributes = context.shape
    facts = {"objects": objects, "attributes": attributes, "crosses": context.crosses}
    show_facts(facts | {"density": context.density}, output)


COMMANDS = [info]
