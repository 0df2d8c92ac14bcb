"""Every public function meets arguments of the wrong type, and the smallest contexts."""

import inspect
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pytest

import conlat
from conlat import fuzzy, threeway, triadic
from tests import stored_examples as stored

FUNCTIONS = [
    pytest.param(module, function, id=f"{module.__name__}.{name}")
    for module in (conlat, fuzzy, threeway, triadic)
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name)) or name in ("Context", "Exploration")
]
WRONG = [None, -1, 1.5, float("nan"), 10**30, "x", b"x", [[1], None], {"a": None}, object()]
FILES = {conlat: "animals.csv", fuzzy: "planets.csv", triadic: "shopping.csv"}


def contexts_of(table):
    cube = table[:, :, None] if table.size else np.zeros((*table.shape, 0), bool)
    return {fuzzy: fuzzy.Context(table * 1.0), triadic: triadic.Context(cube)}


def parameters_of(function):
    every = inspect.signature(function).parameters.values()
    return [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def arguments_for(module, function, table):
    """Return a sensible value for each parameter that has no default."""
    plain, name = conlat.Context(table), function.__name__
    path = stored.EXAMPLES / FILES.get(module, "animals.csv")
    sensible = {
        "context": contexts_of(table).get(module, plain),
        "table": path if "scal" in name else table[..., None] if module is triadic else table,
        "path": {"write": "written.json", "draw": "drawn.svg"}.get(name, path),
        "decisions": ["0"],
        "rows": {"new": []},
        "columns": {"new": []},
        "names": ["0"],
        "expert": lambda question: True,
    }
    sensible |= dict.fromkeys(["premise", "conclusion"], ())
    lattice = conlat.lattice(plain)
    sensible |= dict.fromkeys(["source", "lattice", "value", "result", "before", "after"], lattice)
    named = parameters_of(function)
    needed = [each for each in named if each.default is each.empty]
    return {each.name: sensible.get(each.name, place) for place, each in enumerate(needed)}


def attempt(function, arguments):
    """Call a function and show its result. Anything but a `ConlatError` fails the test."""
    with suppress(conlat.ConlatError):
        result = function(**arguments)
        repr(list(result) if isinstance(result, Iterator) else result)
        return result


@pytest.mark.parametrize(("module", "function"), FUNCTIONS)
def test_a_wrong_type_raises_only_a_conlat_error(module, function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sensible = arguments_for(module, function, np.tri(3, dtype=bool))
    for name in [each.name for each in parameters_of(function)]:
        for wrong in WRONG:
            attempt(function, sensible | {name: wrong})


@pytest.mark.parametrize(("module", "function"), FUNCTIONS)
def test_the_smallest_contexts_give_results_that_can_be_stored(
    module, function, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    tables = [np.zeros(shape, bool) for shape in [(0, 0), (0, 2), (2, 0), (1, 1)]]
    for table in [*tables, np.ones((1, 1), bool)]:
        result = attempt(function, arguments_for(module, function, table))
        if hasattr(result, "to_state"):
            conlat.write(result, "result.conlat")
            assert repr(conlat.read("result.conlat")) == repr(result)


def test_answers_in_words_can_be_numbers_in_an_array():
    assert fuzzy.scale([[0], [5], [10]], "likert(0, 5, 10)").grades.tolist() == [[0], [1], [2]]
