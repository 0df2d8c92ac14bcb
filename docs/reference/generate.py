"""A MkDocs hook that fills the two reference pages from the source."""

import inspect
from collections.abc import Iterator
from dataclasses import is_dataclass
from importlib import import_module

from cyclopts import App, Argument

from conlat.cli.app import TASKS, app

MARK = "<!-- generated -->"


def python_reference() -> Iterator[str]:
    for namespace in ("conlat", "conlat.threeway", "conlat.triadic", "conlat.fuzzy"):
        module = import_module(namespace)
        values = {name: getattr(module, name) for name in sorted(module.__all__)}
        for title, test in (("functions", inspect.isfunction), ("classes", inspect.isclass)):
            yield f"## `{namespace}`: {title}\n"
            yield from (_entry(f"{namespace}.{n}", it) for n, it in values.items() if test(it))
    yield "## Shared classes\n"
    for path in ("core.records.Records", "api.sinks.Stream", "sklearn.ConceptFeatures"):
        home, _, name = f"conlat.{path}".rpartition(".")
        yield f"::: {home}.{name}\n"


def _entry(name: str, value: type) -> str:
    options = f"heading: {name}, toc_label: {name.rpartition('.')[2]}"
    return f"::: {value.__module__}.{value.__qualname__}\n    options: {{{options}}}\n"


def command_reference() -> Iterator[str]:
    shared: dict[str, dict[str, str]] = {}
    for task, names in TASKS.items():
        if commands := [name for name in names.split() if not name.startswith("-")]:
            yield f"## {task}\n"
            for name in commands:
                yield from _command(f"conlat {name}", app[name], shared)
    yield "## Shared options\n"
    for group, rows in shared.items():
        yield f"### {group}\n\n{_table(list(rows.values()))}"


def _command(name: str, command: App, shared: dict[str, dict[str, str]]) -> Iterator[str]:
    """Describe a command. The options that it takes as a bundle are described once, in `shared`."""
    yield f"### `{name}`\n\n{inspect.cleandoc(command.help)}\n"
    if command.default_command:
        own, others = [], []
        arguments = command.assemble_argument_collection(default_parameter=app.default_parameter)
        bundled = {id(it) for top in arguments if is_dataclass(top.hint) for it in top.children}
        for argument in (it for it in arguments if it.show and not it.children):
            if id(argument) in bundled:
                group = argument.parameter.group[0].name.partition(" (")[0]
                shared.setdefault(group, {})[argument.name] = _row(argument)
                others.append(f"[`{argument.name}`](#{group.lower().replace(' ', '-')})")
            else:
                own.append(_row(argument))
        yield _table(own)
        yield f"Also {', '.join(others)}.\n"
    for sub in command:
        if not sub.startswith("-"):
            yield from _command(f"{name} {sub}", command[sub], shared)


def _row(argument: Argument) -> str:
    form = " ".join([", ".join(argument.names), argument.parameter.metavar or ""]).strip()
    choices = ", ".join(argument.get_choices() or ())
    notes = f" One of {choices}." * bool(choices) + " Required." * bool(argument.required)
    return f"| `{form}` | {argument.parameter.help}{notes} |"


def _table(rows: list[str]) -> str:
    return "\n".join(["| argument | meaning |", "|---|---|", *rows, ""])


def on_page_markdown(markdown: str, page, **_) -> str:
    pages = {"reference/python.md": python_reference, "reference/commands.md": command_reference}
    lines = pages.get(page.file.src_uri)
    return markdown.replace(MARK, "\n".join(lines())) if lines else markdown
