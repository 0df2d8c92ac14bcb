"""Threads, forks, full disks, caps on memory and an installation that cannot be written to."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import conlat
from tests.robustness import work
from tests.strategies import contranominal

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses fork, rlimits and /dev/full")
ANIMALS = work.ROOT / "examples" / "animals.csv"


@pytest.fixture(scope="module")
def alone():
    return work.digests(work.inputs())


def test_threads_that_share_their_inputs_get_the_same_results(alone):
    inputs = work.inputs()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work.digests, [inputs] * 3)) == [alone] * 3


def test_threads_that_share_a_stream_get_each_batch_once():
    stream = conlat.stream(contranominal(20), workers=2)
    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(lambda _: sum(map(len, stream)), range(3))) == 2**20


def test_work_goes_on_when_no_thread_can_start(alone, monkeypatch, tmp_path):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert work.digests(work.inputs()) == alone
    path = tmp_path / "all.itemsets"
    conlat.write(conlat.stream(contranominal(17), workers=2), path)
    assert path.read_bytes().count(b"\n") == 2**17


def test_a_forked_child_works_and_never_waits_for_its_parents_threads(alone, tmp_path):
    done = work.python(f"""
import os, signal
from tests.strategies import contranominal

def everything(name):
    conlat.draw(conlat.lattice({str(ANIMALS)!r}), os.path.join({str(tmp_path)!r}, name))
    return work.digests(work.inputs())

before, begun = everything("parent.pdf"), conlat.stream(contranominal(30), workers=2)
for _ in range(5):
    next(begun)
if not os.fork():
    signal.alarm(60)
    print(everything("child.pdf") == before)
    try:
        sum(map(len, begun))
    except conlat.ConlatError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
""")
    assert done.stdout.startswith("True\nthis stream was begun before a fork"), done.stderr
    assert (tmp_path / "child.pdf").read_bytes() == (tmp_path / "parent.pdf").read_bytes()


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("extension", ["json", "csv.gz", "xlsx", "parquet", "conlat", "svg"])
def test_a_full_disk_leaves_the_old_file_and_no_draft(extension, tmp_path):
    lattice, path = conlat.lattice(ANIMALS), tmp_path / f"lattice.{extension}"
    conlat.write(lattice, path)
    old = path.read_bytes()
    with pytest.raises(conlat.ConlatError, match="cannot write"), files_of_at_most(50):
        conlat.write(lattice, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (old, [path])


@pytest.mark.parametrize("room", [0, 50, 1000])
def test_a_folder_goes_on_after_a_full_disk(room, tmp_path):
    context, folder = work.inputs()[0], f"{tmp_path}/parts/"
    conlat.write(conlat.stream(context), f"{tmp_path}/whole/")
    with pytest.raises(conlat.ConlatError, match="What is done is kept"), files_of_at_most(room):
        conlat.write(conlat.stream(context), folder)
    conlat.write(conlat.stream(context), folder)
    assert conlat.read(folder).values("intent") == conlat.concepts(context).values("intent")


@pytest.mark.parametrize("arguments", [["--version"], ["concepts", ANIMALS, "--count"]])
def test_a_full_standard_output_gets_one_message(arguments):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "conlat", *arguments],
            stdout=full, stderr=subprocess.PIPE, text=True, env=buffered,
        )  # fmt: skip
    last = done.stderr.splitlines()[-1]
    assert (done.returncode, last[:8], last[-23:]) == (1, "conlat: ", "No space left on device")


def test_an_installation_with_nowhere_to_cache_works_and_says_so(tmp_path):
    source, copy = Path(conlat.__file__).parent, tmp_path / "conlat"
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in each folder's place stops even the superuser, whom permissions do not.
    for folder in {path.parent for path in copy.rglob("*.py")}:
        (folder / "__pycache__").touch()
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], os.devnull)
    done = work.python(
        "print(conlat.Context([[1, 0], [1, 1]]).extent(['1']))",
        env=os.environ | homes | {"PYTHONPATH": str(tmp_path)},
    )
    assert done.stdout == "('1',)\n", done.stderr
    assert done.stderr.count("set NUMBA_CACHE_DIR to a writable folder") == 1
