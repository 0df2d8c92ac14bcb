"""``conlat triadic``."""

from cyclopts import App

from conlat.cli.commands.triadic import concepts, rules

triadic = App(
    name="triadic",
    help="Objects that have attributes under conditions.\n\n"
    "Example: `conlat triadic concepts examples/shopping.csv --min-sizes 1,1,1`",
)
triadic.command(concepts.concepts)
triadic.command(concepts.info)
triadic.command(concepts.convert)
triadic.command(concepts.slice_, name="slice")
triadic.command(concepts.induced)
triadic.command(concepts.candidates)
triadic.command(concepts.neighbours)
triadic.command(rules.implications)

COMMANDS = [triadic]
