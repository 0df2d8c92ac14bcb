"""``conlat closure``, ``entails`` and ``equivalent``."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import conlat
from conlat.cli.options import NAMES, OUTPUT, File, Output, refuse_unused
from conlat.cli.reading import READING, Encoding, Reading

if TYPE_CHECKING:
    from conlat.rules.implications import Implications, Verdict

IsRules = Annotated[
    bool,
    Parameter(help="FILE holds implications, not a context: 'a, b -> c' lines, or a saved result."),
]


def _read_rules(file: str, reading: Reading) -> "Implications":
    refuse_unused("with --rules", replace(reading, encoding=None))
    return conlat.read_implications(file, encoding=reading.encoding)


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
    attributes: Annotated[list[str], NAMES, Parameter(help="Start from these attributes.")],
    rules: IsRules = False,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """List all that some attributes imply, in a context or under given implications.

    Example: `conlat closure examples/animals.csv --attributes flies,swims`
    """
    from conlat.cli.printing import show_facts

    if rules:
        closed = _read_rules(file, reading).closure(attributes)
    else:
        context = reading.context(file)
        closed = context.intent(context.extent(attributes))
    show_facts({"closure": closed}, output)


def entails(
    file: File,
    /,
    *,
    premise: Annotated[
        list[str] | None, NAMES, Parameter(help="The attributes on the left; by default none.")
    ] = None,
    conclusion: Annotated[list[str], NAMES, Parameter(help="The attributes on the right.")],
    rules: IsRules = False,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Tell whether an implication holds, or name an object that refutes it.

    Example: `conlat entails examples/animals.csv --premise flies --conclusion swims`
    """
    sides = premise or [], conclusion
    if rules:
        verdict = _read_rules(file, reading).entails(*sides)
    else:
        verdict = conlat.check_implication(reading.context(file), *sides)
    _show_verdict(verdict, output)


def equivalent(
    first: File,
    second: File,
    /,
    *,
    encoding: Encoding = None,
    output: Output = OUTPUT,
) -> None:
    """Tell whether two files of implications say the same.

    Each has a line such as 'a, b -> c' for each implication, or is a .json or .conlat result.

    Example: `conlat implications examples/animals.csv -o basis.json`, then
    `conlat equivalent basis.json examples/known.txt`
    """
    one, other = (conlat.read_implications(file, encoding=encoding) for file in (first, second))
    _show_verdict(one.equivalent(other), output)


COMMANDS = [closure, entails, equivalent]
