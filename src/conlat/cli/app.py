"""The tree of commands, as `conlat --help` shows it."""

from importlib import import_module
from pkgutil import iter_modules

from cyclopts import App, Group, Parameter

from conlat import __version__
from conlat.cli import commands
from conlat.cli.overwriting import spare_inputs

TASKS = {
    "Concepts and lattices": "info concepts lattice convert update",
    "Rules": "implications associations rules explore",
    "Other theories": "fuzzy triadic",
    "Summaries": "best measures structure aoc factors",
    "Smaller contexts": "reduce reducts full-matrices",
    "Single questions": "derive closure entails equivalent generators",
    "About conlat": "--help --version --install-completion",
}
"""The main commands come first."""

app = App(
    name="conlat",
    help="Formal Concept Analysis: from a table to its concepts, lattice, rules and picture.\n\n"
    "Example: `conlat lattice examples/animals.csv -o animals.svg`",
    version=__version__,
    default_parameter=Parameter(negative=(), show_default=False),
    suppress_keyboard_interrupt=False,
    result_action="return_value",
)
for _module in iter_modules(commands.__path__):
    for _command in import_module(f"{commands.__name__}.{_module.name}").COMMANDS:
        app.command(_command)
for _name in app:
    for _leaf in (app[_name], *(app[_name][_inner] for _inner in app[_name])):
        if getattr(_leaf.default_command, "__module__", "").startswith(commands.__name__):
            _leaf.validator = [spare_inputs]
app.register_install_completion_command(help="Set up Tab completion for your shell.")

for _rank, (_task, _names) in enumerate(TASKS.items()):
    _group = Group(_task, sort_key=_rank)
    for _place, _name in enumerate(_names.split()):
        app[_name].group, app[_name].sort_key = _group, _place
