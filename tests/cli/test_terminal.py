"""The commands as a person meets them: another process, on a pseudo-terminal."""

import json
import signal
import sys

import pexpect
import pytest

import conlat
from tests.strategies import contranominal


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    children = []

    def spawn(*arguments):
        command = ["-m", "conlat", *arguments]
        children.append(
            pexpect.spawn(sys.executable, command, cwd=tmp_path, encoding="utf-8", timeout=90)
        )
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)


def converse(child, *turns):
    for awaited, reply in turns:
        child.expect_exact(awaited)
        child.sendline(reply)


def status_of(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_exploration_refuses_wrong_answers_and_loses_none(terminal, tmp_path):
    (tmp_path / "birds.csv").write_text(
        ",bird,flies,swims,dives,barks\nduck,1,1,1,1,0\nowl,1,1,0,0,0\n"
    )
    child = terminal("explore", "birds.csv")
    converse(
        child,
        ("Question 1. Does every object have {bird, flies}?", "maybe"),
        ("'maybe' is none of", "n"),
        ("Name a counterexample:", "企鹅"),
        ("All its attributes", "bird, flies"),
        ("'企鹅' is no counterexample: it must lack part of the conclusion", "n"),
        ("Name a counterexample:", "企鹅"),
        ("All its attributes", "bird，swims，dives"),
        ("Question 2. Does every object have {bird}?", "y"),
    )
    third = "Question 3. Does every object with {bird, swims} have {dives}?"
    converse(child, (third, "n"))
    child.expect_exact("Name a counterexample:")
    child.sendintr()
    assert status_of(child) == 130
    assert "Traceback" not in child.before

    child = terminal("explore", "birds.csv")
    converse(
        child,
        (third, "n"),
        ("Name a counterexample:", "swan"),
        ("All its attributes", "bird, flies, swims"),
        ("Question 4. Does every object with {bird, dives} have {swims}?", "y"),
    )
    child.expect_exact("Question 5.")
    child.kill(signal.SIGKILL)
    status_of(child)

    child = terminal(
        "explore", "birds.exploration.conlat", "-o", "a.json", "--examples", "b.conlat"
    )
    converse(child, ("Question 5. Does every object with {bird, barks}", "y"))
    assert status_of(child) == 0
    assert len(json.loads((tmp_path / "a.json").read_text())["rules"]) == 3
    assert conlat.read(tmp_path / "b.conlat").objects == ("duck", "owl", "企鹅", "swan")


@pytest.mark.parametrize(
    ("command", "noun"), [("implications",) * 2, ("associations", "generators")]
)
def test_long_searches_show_progress_and_stop(terminal, tmp_path, command, noun):
    conlat.write(conlat.Context(contranominal(40)), tmp_path / "endless.conlat")
    child = terminal(command, "endless.conlat")
    child.expect_exact(f"{noun} in")
    child.sendintr()
    assert status_of(child) == 130
