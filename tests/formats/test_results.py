"""Every format of results says what the records themselves do."""

import csv
import json
import struct
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import conlat
from conlat.core.records import Pair
from conlat.formats import native
from conlat.formats.target import atomic_write

TABLE = np.random.default_rng(0).random((12, 5)) < 0.5
CONTEXT = conlat.Context(TABLE, attributes=["a b", 'ü & "x"', "a<b\n", "=1+1", "长" * 70])
SAMPLE = Path(__file__).with_name("version1.conlat")


def plain(value):
    if isinstance(value, Pair):
        return {"positive": list(value.positive), "negative": list(value.negative)}
    return list(value) if isinstance(value, tuple) else value


def as_json(result):
    return [{name: plain(value) for name, value in each.to_dict().items()} for each in result]


@pytest.mark.parametrize(
    "make",
    [
        lambda: conlat.concepts(CONTEXT),
        lambda: conlat.concepts(CONTEXT, min_support=99),
        lambda: conlat.concepts(CONTEXT, kind="ae"),
        lambda: conlat.fuzzy.concepts([[0, 0.5, 1], [1, 1, 0.5]]),
        lambda: conlat.implications(CONTEXT),
    ],
)
def test_any_records(tmp_path, make):
    result = make()
    for extension in ("json", "jsonl", "csv", "parquet", "graphml", "conlat", "xlsx", "itemsets"):
        conlat.write(result, tmp_path / f"r.{extension}")
    expected = as_json(result)
    assert json.loads((tmp_path / "r.json").read_bytes())[f"{result.noun}s"] == expected
    assert list(map(json.loads, (tmp_path / "r.jsonl").read_bytes().splitlines())) == expected
    assert as_json(conlat.read(tmp_path / "r.conlat")) == expected
    with open(tmp_path / "r.csv", newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    nodes = [node for _, node in nx.read_graphml(tmp_path / "r.graphml").nodes(data=True)]
    stored = pq.read_table(tmp_path / "r.parquet").to_pylist(maps_as_pydicts="strict")
    for part in result.parts:
        sets = [each[part.field][part.sign] if part.sign else each[part.field] for each in expected]
        assert [json.loads(row[part.label]) for row in rows] == sets
        assert [json.loads(node[part.label]) for node in nodes] == sets
        assert [row[part.label] for row in stored] == sets
        assert list(map(plain, conlat.to_frame(result)[part.label])) == sets
    assert len((tmp_path / "r.itemsets").read_bytes().splitlines()) == len(result)


def test_covers(tmp_path):
    lattice = conlat.lattice(CONTEXT)
    covers = sorted(map(tuple, lattice.covers.tolist()))
    for extension in ("json", "graphml"):
        conlat.write(lattice, tmp_path / f"l.{extension}")
    assert json.loads((tmp_path / "l.json").read_bytes())["covers"] == lattice.covers.tolist()
    assert sorted(nx.read_graphml(tmp_path / "l.graphml", int).edges) == covers
    assert sorted(conlat.to_networkx(lattice).edges) == covers
    below = conlat.to_frame(lattice, "polars")["lower_covers"]
    assert sorted((lower, upper) for upper, row in enumerate(below) for lower in row) == covers


def test_a_stream_is_written_in_order_by_any_number_of_threads(tmp_path):
    table, path = ~np.eye(16, dtype=bool), tmp_path / "r.itemsets"
    found = conlat.concepts(table)
    rows = zip(found.values("intent"), found.values("support"), strict=True)
    expected = "".join(f"{' '.join(intent)} ({support})\n" for intent, support in rows)
    for result, workers in [(found, 1), (found, 3), (conlat.stream(table), 3)]:
        conlat.write(result, path, workers=workers)
        assert path.read_text() == expected


def test_command_line(cli, tmp_path):
    out = cli(
        "concepts", "examples/animals.csv", "--format", "json", "--limit", 1, "--no-extents"
    ).out
    assert list(json.loads(out).items()) == [
        ("concepts", [{"intent": [], "support": 7}]),
        ("stopped_by", "limit"),
        ("complete", False),
    ]
    table = cli("concepts", "examples/animals.csv").out
    assert len(table.splitlines()) == 1 + conlat.count("examples/animals.csv")
    cli("concepts", "examples/animals.csv", "-o", tmp_path / "c.conlat")
    assert cli("convert", tmp_path / "c.conlat").out == table
    assert "choose from" in cli("concepts", "examples/animals.csv", "-o", tmp_path / "c.doc").err


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_contexts_go_to_frames_and_back(library):
    context = conlat.Context({"007": ["a"], "2": [], "z": ["b", "a"]})
    frame = conlat.to_frame(context, library)
    assert conlat.Context(frame) == context
    assert conlat.count(frame) == 3
    assert conlat.Context(context.to_scipy(), context.objects, context.attributes) == context


def test_nulls_in_frames():
    assert conlat.Context(pd.DataFrame({"a": ["X", None]})).to_dict() == {"0": ("a",), "1": ()}
    with pytest.raises(conlat.InputError, match=r"row 2: column 'a'.*unknown"):
        conlat.Context(pl.DataFrame({"a": [1, 0, None]}))


def test_version_1_still_opens():
    lattice = conlat.read(SAMPLE)
    assert lattice.context == conlat.Context(
        {"鸭": ["flies", "swims"], "owl": ["flies"], "fish": ["swims"]}
    )
    assert (len(lattice), len(lattice.covers), lattice.bottom.extent) == (4, 4, ("鸭",))
    assert lattice.find(attributes=["flies"]).extent == ("鸭", "owl")


def test_damage_is_caught_or_harmless(tmp_path):
    data, expected, caught = SAMPLE.read_bytes(), as_json(conlat.read(SAMPLE)), 0
    for at in range(0, len(data), 5):
        (cut := tmp_path / f"cut{at}.conlat").write_bytes(data[:at])
        with pytest.raises(conlat.InputError):
            conlat.read(cut)
        (path := tmp_path / f"{at}.conlat").write_bytes(
            data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]
        )
        try:
            assert as_json(conlat.read(path)) == expected  # the byte was padding
        except conlat.InputError:
            caught += 1
    assert caught > len(data) // 10


def test_a_newer_version_and_a_faulty_writer(tmp_path):
    data, path = SAMPLE.read_bytes(), tmp_path / "k.conlat"
    path.write_bytes(data[:8] + struct.pack("<I", native.VERSION + 1) + data[12:])
    with pytest.raises(conlat.InputError, match="newer conlat"):
        conlat.read(path)
    context = conlat.Context(TABLE)
    context.rows.items[0] = 99
    conlat.write(context, path)
    with pytest.raises(conlat.InputError, match="damaged"):
        conlat.read(path)


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "k.csv").write_text("old")

    def interrupted():
        with atomic_write(path) as file:
            file.write(b"new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
