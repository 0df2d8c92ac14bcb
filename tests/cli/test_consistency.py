"""One option has one name and one meaning, is never ignored, and is shown by an example."""

import inspect
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import conlat
from conlat.cli.app import TASKS, app
from tests.conftest import ROOT, unavailable


def walk(node, path=()):
    yield " ".join(path), node
    for name in node:
        if not name.startswith("-"):
            yield from walk(node[name], (*path, name))


COMMANDS = dict(walk(app))
PAGES = [
    page
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
    if re.search(r"^    conlat ", page.read_text(encoding="utf-8"), re.MULTILINE)
]


@cache
def options(command):
    node = COMMANDS[command]
    arguments = node.assemble_argument_collection() if node.default_command else ()
    return {it.name: it for it in arguments if it.show and it.name.startswith("--")}


def examples(command):
    text = COMMANDS[command].help.partition("Example:")[2]
    return [shlex.split(line) for line in re.findall(r"`conlat ([^`]*)`", text)]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS)
def test_the_example_in_each_help_works(cli, clone, monkeypatch, command):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\nq\n"))
    assert " ".join(examples(command)[-1]).startswith(command)
    for arguments in examples(command):
        outcome = cli(*arguments)
        assert outcome.status == 0, outcome.err
    assert outcome.out or len(list(clone.iterdir())) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_in_the_manual_are_well_formed(page):
    text = page.read_text(encoding="utf-8").replace("\\\n", "")
    for line in re.findall(r"^    conlat (.*)", text, re.MULTILINE):
        app.parse_args(shlex.split(line, comments=True), exit_on_error=False)


def test_every_command_is_listed_under_a_task():
    assert sorted(" ".join(TASKS.values()).split()) == sorted(set(app) - {"-h"})


def test_an_option_is_typed_the_same_way_everywhere():
    forms = defaultdict(set)
    for command in COMMANDS:
        for name, option in options(command).items():
            assert option.parameter.help, (command, name)
            assert option.is_flag() or option.parameter.metavar, (command, name)
            forms[name].add((option.parameter.metavar, option.token_count()))
        assert not options(command) or {"--output", "--format"} <= set(options(command))
    assert {name: found for name, found in forms.items() if len(found) > 1} == {}
    assert [name for name in forms if f"{name}s" in forms] == []


def test_a_keyword_has_one_default_in_every_function():
    defaults = defaultdict(set)
    for module in (conlat, conlat.fuzzy, conlat.triadic, conlat.threeway):
        for function in filter(inspect.isfunction, (getattr(module, it) for it in module.__all__)):
            for name, parameter in inspect.signature(function).parameters.items():
                if parameter.default not in (parameter.empty, None):
                    defaults[name].add(repr(parameter.default))
    # Each kind of rule has its own bases, and only `measure` must measure something.
    assert {name for name, found in defaults.items() if len(found) > 1} == {"basis", "measures"}


@pytest.mark.parametrize("command", [it for it in COMMANDS if "--count" in options(it)])
def test_a_count_goes_where_it_is_sent(cli, clone, command):
    example = examples(command)[-1]
    plain = [it for it in example[: (*example, "-o").index("-o")] if it != "--explain"]
    count = cli(*plain, "--count").out
    assert count.strip().isdecimal()
    assert cli(*plain, "--count", "--format", "json").out == count
    assert cli(*plain, "--count", "-o", "n.txt").out == ""
    assert Path("n.txt").read_text() == count
    assert "--count gives one number" in cli(*plain, "--count", "-o", "n.xlsx").err


@pytest.mark.parametrize(
    "line",
    [
        "lattice examples/animals.csv --count --labels=full",
        "lattice examples/animals.csv -o a.svg --no-extents",
        "fuzzy lattice examples/planets.csv --count --no-legend",
        "fuzzy implications examples/planets.csv --logic=godel",
        "implications examples/animals.csv --no-extents",
        "info examples/animals.csv --target=5",
        "info examples/animals.csv --kind=oe",
        "rules examples/weather.csv --decisions activity --check --min-support=2",
        "rules examples/weather.csv --decisions activity --check --limit=2",
        "rules examples/weather.csv --decisions activity --count --explain",
        "closure examples/known.txt --attributes flies --rules --drop=fur",
        "explore --attributes a,b --sheet=2",
        "update a.conlat --remove-objects fox --new-attributes",
        "triadic convert examples/shopping.csv a.csv -o=b.csv",
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cli, clone, line):
    outcome = cli(*line.split())
    assert outcome.status != 0
    assert line.split()[-1].partition("=")[0] in outcome.err


@pytest.mark.parametrize("names", ["flies,swims", "flies， swims", '"flies" --attributes swims'])
@pytest.mark.parametrize("command", ["derive", "closure"])
def test_names_may_stand_between_commas_or_in_repeated_options(cli, command, names):
    given = re.split(" (--attributes) ", names)
    assert "feathers" in cli(command, ROOT / "examples/animals.csv", "--attributes", *given).out


def test_tab_completes_in_bash(clone):
    pexpect = pytest.importorskip("pexpect")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if not (shutil.which("bash") and shutil.which("conlat", path=path)):
        unavailable("needs bash and the conlat command")
    home = os.environ | {"HOME": str(clone), "PATH": path, "TERM": "dumb", "PS1": "$ "}
    install = ["conlat", "--install-completion", "--shell", "bash"]
    subprocess.run(install, env=home, check=True, capture_output=True)
    with pexpect.spawn("bash", env=home, timeout=30, dimensions=(24, 200)) as shell:
        shell.send("conlat lat\texamples/anim\t--min-su\t2 --kind prop\t")
        shell.expect_exact("conlat lattice examples/animals.csv --min-support 2 --kind property")
        shell.send("\x15conlat fuzzy con\t--logic go\t-o examples/pl\t")
        shell.expect_exact("conlat fuzzy concepts --logic godel -o examples/planets.csv")
