import io
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import conlat
from benchmarks.local_cluster import local_cluster
from conlat.formats import native
from conlat.runtime.bundles import Bundled

rng = np.random.default_rng(0)
TABLE = rng.random((400, 60)) < 0.3
SMALL = TABLE[:30, :12]
CUBE = rng.random((14, 14, 14)) < 0.5
DEGREES = rng.integers(5, size=(14, 6)) / 4


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("dask"), 2) as processes:
        yield processes


@pytest.fixture(scope="module")
def client(cluster):
    with Client(cluster.address, set_as_default=False) as connected:
        yield connected


def stored(result):
    file = io.BytesIO()
    native.write(result, file)
    return file.getvalue()


JOBS = {
    "ordinary": lambda **run: conlat.concepts(TABLE, **run),
    "limited": lambda **run: conlat.concepts(TABLE, limit=100_000, **run),
    "constrained": lambda **run: conlat.concepts(TABLE, where="(1 | 2) & !3 | 4 & 5", **run),
    "covers": lambda **run: conlat.lattice(TABLE, min_support=4, **run),
    "three-way": lambda **run: conlat.lattice(SMALL, kind="oe", **run),
    "triadic": lambda **run: conlat.triadic.concepts(CUBE, **run),
    "fuzzy": lambda **run: conlat.fuzzy.concepts(DEGREES, **run),
    "fuzzy covers": lambda **run: conlat.fuzzy.lattice(DEGREES, **run),
    "fuzzy layers": lambda **run: conlat.fuzzy.lattice(DEGREES, max_depth=5, **run),
}


@pytest.mark.parametrize("name", JOBS)
def test_every_theory_gives_what_threads_give(client, name, monkeypatch):
    monkeypatch.setattr(Bundled, "seconds_after", lambda *_: 1e-6)  # every task splits
    expected = stored(JOBS[name]())
    assert stored(JOBS[name](cluster=client)) == expected
    assert not client.run_on_scheduler(lambda dask_scheduler: [
        name for name in dask_scheduler.worker_plugins if name.startswith("conlat")
    ])  # fmt: skip


def test_the_command_takes_an_address(cluster, cli):
    arguments = ["concepts", "examples/animals.csv", "--format", "json"]
    assert cli(*arguments, "--cluster", cluster.address)[:2] == cli(*arguments)[:2]


def test_workers_write_their_own_parts(client, tmp_path):
    conlat.write(conlat.stream(TABLE, cluster=client), f"{tmp_path}/out/", extents=False)
    assert np.array_equal(conlat.read(tmp_path / "out").supports, conlat.concepts(TABLE).supports)


def test_a_killed_worker_loses_and_repeats_nothing(cluster, client):
    table = np.random.default_rng(1).random((800, 100)) < 0.3
    batches = conlat.stream(table, cluster=client)
    received = [next(batches).supports for _ in range(3)]
    cluster.workers[0].kill()
    cluster.add_worker()
    received += [batch.supports for batch in batches]
    assert len(received) > 6
    assert np.array_equal(np.concatenate(received), conlat.concepts(table).supports)


def test_a_worker_of_another_version_is_refused(tmp_path):
    package = shutil.copytree(Path(conlat.__file__).parent, tmp_path / "other/conlat")
    source = (package / "__init__.py").read_text()
    (package / "__init__.py").write_text(source.replace(f'"{conlat.__version__}"', '"0.0.1"'))
    with local_cluster(tmp_path, 0) as other:
        other.add_worker(PYTHONPATH=str(package.parent))
        for _ in ("joins after the job began", "is there before"):
            with pytest.raises(conlat.ConlatError, match=r"has conlat 0\.0\.1"):
                conlat.count(SMALL, cluster=other.address)


def test_a_scheduler_that_dies_gets_a_clear_error(tmp_path):
    with local_cluster(tmp_path, 1) as doomed:
        batches = conlat.stream(~np.eye(40, dtype=bool), cluster=doomed.address)
        next(batches)
        doomed.scheduler.kill()
        with pytest.raises(conlat.ConlatError, match="lost the connection"):
            sum(1 for _ in batches)


def test_an_unreachable_scheduler_gets_a_clear_error(cli):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        status, out, err = cli("concepts", "examples/animals.csv", "--count", "--cluster", address)
    assert (status, out) == (1, "")
    assert f"cannot reach a Dask scheduler at {address}" in err
