"""``conlat explore``."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import NAMES, OUTPUT, Output, PathText, refuse_unused
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError


def _start(file: str | None, attributes: list[str] | None, reading: Reading) -> tuple[Any, str]:
    """Return what to explore, and where its session belongs by default."""
    from conlat.api.exploration import is_saved

    if (file is None) == (attributes is None):
        raise ConlatError(
            "give either a file of examples, or --attributes a,b,c to start from none"
        )
    if file is None:
        refuse_unused("without a file of examples", replace(reading, encoding=None))
        return conlat.Context({}, attributes=attributes), "exploration.conlat"
    if file == "-":
        raise ConlatError("the answers come from standard input, so the examples need a file")
    if is_saved(file) and isinstance(saved := conlat.read(file), conlat.Exploration):
        return saved, file
    return reading.context(file), f"{Path(file).stem}.exploration.conlat"


def explore(
    file: Annotated[
        PathText | None,
        Parameter(help="The examples so far, or a saved session.", allow_leading_hyphen=True),
    ] = None,
    /,
    *,
    attributes: Annotated[
        list[str] | None, NAMES, Parameter(help="Start from no examples, with these attributes.")
    ] = None,
    background: Annotated[
        PathText | None,
        Parameter(metavar="FILE", help="A file of known implications, such as 'a, b -> c' lines."),
    ] = None,
    session: Annotated[
        PathText | None,
        Parameter(
            metavar="FILE",
            help="Where answers are saved; by default NAME.exploration.conlat, here.",
        ),
    ] = None,
    examples: Annotated[
        PathText | None,
        Parameter(metavar="FILE", help="A file to write the context to, with its counterexamples."),
    ] = None,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Complete a context by answering questions: accept each implication, or refute it.

    Each answer is saved at once, and the same command resumes. The result is the accepted
    implications.

    Example: `conlat explore examples/animals.csv --examples completed.csv`
    """
    from conlat.api.exploration import open_exploration
    from conlat.cli.dialogue import Dialogue
    from conlat.cli.printing import show

    source, default_session = _start(file, attributes, reading)
    session = session or default_session
    known = conlat.read_implications(background, encoding=reading.encoding) if background else None
    exploration = open_exploration(source, known, session)
    Dialogue(exploration, session).run()
    if examples:
        conlat.write(exploration.context, examples)
    show(exploration.implications, output)


COMMANDS = [explore]
