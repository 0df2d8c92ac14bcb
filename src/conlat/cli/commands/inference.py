"""``conlat closure``, ``entails`` and ``equivalent``."""

from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import OUTPUT, File, Output
from conlat.cli.reading import READING, Reading
from conlat.cli.rule_options import names_in

if TYPE_CHECKING:
    from conlat.rules.implications import Verdict

Attributes = Annotated[str, Parameter(help="Attributes, as in a,b,c.")]
IsRules = Annotated[
    bool,
    Parameter(help="FILE holds implications, not a context: 'a, b -> c' lines, or a saved result."),
]


def _show_verdict(verdict: "Verdict", output: Output) -> None:
    from conlat.cli.printing import show_facts

    if output == OUTPUT:
        from conlat.core.display import printable

        print(printable(repr(verdict)))
    else:
        show_facts(vars(verdict), output)


def closure(
    file: File,
    /,
    *,
    attributes: Attributes,
    rules: IsRules = False,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """List all that some attributes imply, in a context or under given implications.

    Example: `conlat closure basis.json --rules --attributes flies,swims`
    """
    from conlat.cli.printing import show_facts

    names: Any = names_in(attributes)
    if rules:
        closed = conlat.read_implications(file, encoding=reading.encoding).closure(names)
    else:
        context = reading.context(file)
        closed = context.intent(context.extent(names))
    show_facts({"closure": closed}, output)


def entails(
    file: File,
    /,
    *,
    premise: Attributes = "",
    conclusion: Attributes,
    rules: IsRules = False,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Tell whether an implication holds, or name an object that refutes it.

    Example: `conlat entails animals.csv --premise flies --conclusion swims`
    """
    sides: list[Any] = [names_in(premise), names_in(conclusion)]
    if rules:
        verdict = conlat.read_implications(file, encoding=reading.encoding).entails(*sides)
    else:
        verdict = conlat.check_implication(reading.context(file), *sides)
    _show_verdict(verdict, output)


def equivalent(
    first: File,
    second: File,
    /,
    *,
    encoding: Annotated[
        str | None, Parameter(help="The text's encoding, such as gb18030; by default, detected.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Tell whether two files of implications say the same.

    Each has a line such as 'a, b -> c' for each implication, or is a .json or .conlat result.

    Example: `conlat equivalent basis.json mine.txt`
    """
    one, other = (conlat.read_implications(file, encoding=encoding) for file in (first, second))
    _show_verdict(one.equivalent(other), output)


COMMANDS = [closure, entails, equivalent]
