"""``conlat fuzzy``."""

from cyclopts import App

from conlat.cli.commands.fuzzy import concepts, rules

fuzzy = App(
    name="fuzzy",
    help="Objects that have attributes to a degree.\n\n"
    "Example: `conlat fuzzy lattice examples/planets.csv --logic godel -o planets.svg`",
)
fuzzy.command(concepts.concepts)
fuzzy.command(concepts.lattice)
fuzzy.command(concepts.scale)
fuzzy.command(concepts.cut)
fuzzy.command(rules.implications)
fuzzy.command(rules.generators)

COMMANDS = [fuzzy]
