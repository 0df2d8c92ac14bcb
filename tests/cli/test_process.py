"""What only a real process shows: start-up, terminals, signals, pipes and limits."""

import os
import signal
import subprocess
import sys

import pytest

import conlat
from tests.strategies import contranominal

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses terminals and rlimits")
COMMAND = [sys.executable, "-m", "conlat"]


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    path = tmp_path_factory.mktemp("inputs") / "contranominal.dat"
    path.write_text(
        "".join(" ".join(map(str, row.nonzero()[0])) + "\n" for row in contranominal(40))
    )
    conlat.lattice(path, limit=3)  # compiles, so that the processes start warm
    return path


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=100)


def test_importing_and_help_load_no_numba():
    code = "import sys, conlat.cli.main as m; m.main(['--help']); print('numba' in sys.modules)"
    assert python(code).stdout.endswith("False\n")


def test_long_work_shows_progress_and_stops_on_ctrl_c(endless):
    arguments = [*COMMAND[1:], "concepts", str(endless), "--count"]
    terminal = pexpect.spawn(COMMAND[0], arguments, timeout=60, env=os.environ | {"TERM": "xterm"})
    terminal.expect(r"\d concepts in \d")
    terminal.sendintr()
    assert b"Traceback" not in terminal.read()
    assert terminal.wait() == 128 + signal.SIGINT


def test_piped_work_shows_no_progress(endless):
    arguments = [*COMMAND, "concepts", endless, "--count", "--timeout", "0.8"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert done.stderr.splitlines()[-1].startswith("Incomplete: the timeout")
    assert "concepts in" not in done.stderr
    assert int(done.stdout) > 0


def test_a_closed_pipe_ends_quietly(endless):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "concepts", endless], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
        assert process.wait(60) == 0


@pytest.mark.parametrize("verb", ["concepts", "lattice"])
def test_a_memory_cap_gets_an_error_before_it_is_hit(endless, verb):
    done = python(f"""
import resource, psutil, conlat
conlat.lattice({str(endless)!r}, limit=3)
cap = psutil.Process().memory_info().vms + (900 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
conlat.{verb}({str(endless)!r}, workers=2)
""")
    assert "TooLargeError: The result" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("value", ["-3", "five", "120%", "nan"])
def test_a_bad_support_gets_one_message(cli, value):
    status, out, err = cli("concepts", "examples/animals.csv", f"--min-support={value}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "--min-support" in err
