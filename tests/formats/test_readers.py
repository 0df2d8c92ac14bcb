"""Files as people save them, and the messages for those that are wrong."""

import gzip
import io
import json
import random
import sys
import zipfile

import numpy as np
import openpyxl
import pytest

import conlat
from conlat.formats import fimi, grids, spans
from conlat.formats.source import Source

BIRDS = conlat.Context({"duck": ["flies", "swims"], "owl": ["flies"]})
CSV = ",flies,swims\nduck,1,1\nowl,1,0\n"
CXT = "B\n\n2\n2\n\nduck\nowl\nflies\nswims\nXX\nX.\n"
SLF = "[Lattice]\n2\n2\n[Objects]\nduck\nowl\n[Attributes]\nflies\nswims\n[relation]\n1 1 \n1 0 \n"


@pytest.fixture
def read(tmp_path):
    def run(content, name="k.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return conlat.read(tmp_path / name, **options)

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("k.csv", CSV.replace(",", separator)) for separator in (";", "\t", ", ", "，")),
        *(("k.csv", corner + CSV) for corner in ('""', "bird", "\ufeff", "sep=,\n", "Birds\n\n")),
        ("k.csv", CSV[1:]),
        ("k.csv", "Birds,,\nExported by,me\n,Moves,\n" + CSV + ",,\n"),
        ("k.csv", CSV.replace("\n", ",\r")),
        ("k.CSV", ",flies,swims\nduck,ＴＲＵＥ,１.０\nowl, 是 ,否"),
        ("k.csv", ",flies,swims\nduck,x,×\nowl,X,\n"),
        ("k.csv", "Object,Attribute\nduck,flies\nduck,swims\nowl,flies\nowl,flies\n"),
        ("k.csv", CSV.encode("utf-16")),
        ("k.csv.gz", gzip.compress(CSV.encode())),
        ("k.ctx", CXT.replace("\n", "\r\n").replace("X", "x").rstrip()),
        *(
            ("k.cxt", CXT.replace("B\n\n2\n2\n\n", top))
            for top in ("B\nbirds\n2\n2\n", "B\n2\n2\n\n", "B\n7\n2\n2\n\n")
        ),
        ("k.txt", CXT),
        ("k.slf", SLF),
        ("k.oal", "duck: flies;swims;\r\nowl:flies"),
        ("k.json", json.dumps(BIRDS.to_dict())),
    ],
)
def test_dialects(read, name, content):
    assert read(content, name) == BIRDS


@pytest.mark.parametrize("encoding", ["gb18030", "big5"])
def test_chinese_files_from_excel(read, encoding):
    text = "動物,會飛,會游泳\n鴨子,是,是\n貓頭鷹,是,否\n"
    assert (
        read(text.encode(encoding)) == read(text) == read(text.encode(encoding), encoding=encoding)
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("k.csv", CSV + "hen,1\n", "line 4: the row has 2 cells, not 3"),
        ("k.csv", CSV + "hen,1,0,1\n", "line 4: the row has 4 cells, not 3"),
        ("k.csv", CSV + "\nhen,1,2\n", "line 5: column 'swims' holds '2'.*--scale"),
        ("k.csv", CSV + "hen,?,0\n", "line 4: column 'flies' holds '.', which means unknown"),
        ("k.csv", CSV + "duck,1,0\n", "line 4: the object 'duck' is also on line 2"),
        ("k.csv", CSV + ",1,0\n", "line 4: the object has no name"),
        ("k.csv", CSV + '"hen,1,0\n', "line 4: a quoted cell is not closed"),
        ("k.csv", CSV.replace("swims", "flies"), "line 1: columns 2 and 3 are both named 'flies'"),
        ("k.csv", CSV.replace("swims", ""), "line 1: column 3 has values but no name"),
        ("k.csv", "bird,,\nduck,1,0\nowl,0,1\n", "line 1: column 2 has values but no name"),
        ("k.csv", ",a,b\ng,√,×\n", "both √ and × are read as yes"),
        ("k.csv", "", "empty"),
        ("k.cxt", CXT[:-3], "line 10: the file ends early"),
        ("k.cxt", CXT[:-2], "line 11: expected a row of 2 cells"),
        ("k.cxt", CXT + "XX\n", "line 12: the file goes on"),
        ("k.cxt", CXT.replace("X.", "X?"), "line 11: column 'swims' holds '.'"),
        ("k.cxt", CXT.replace("owl", "duck"), "line 7: the object 'duck' is also on line 6"),
        ("k.cxt", "B\n\n1000000000000\n1000000000000\n\ng\n", "ends early"),
        ("k.slf", SLF.replace("2", "1000000000000"), "ends early"),
        ("k.oal", "duck flies", "line 1: expected object:attribute"),
        ("k.cex", "<ConceptualSystem>\n<Contexts>", "line 2: the XML is malformed"),
        ("k.cex", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("k.json", '{"g": ["a"],\n"h": [', "line 2: the JSON is malformed"),
        ("k.json", '{"g": ["a"], "g": []}', "'g' occurs twice"),
        ("k.json", '{"objects": ["g"], "properties": ["a"], "context": [[1]]}', "from 0 to 0"),
        pytest.param("k.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("k.csv.gz", gzip.compress(CSV.encode(), mtime=0)[:-9], "cut short"),
        ("k.xlsx", b"PK\3\4 and no more", "not a whole xlsx"),
        ("k.conlat", CSV, "not a .conlat file"),
    ],
)
def test_messages_give_file_line_and_cause(read, name, content, message):
    with pytest.raises(conlat.InputError, match=f"{name}.*{message}"):
        read(content, name)


def test_archives_that_unpack_without_end_are_refused(read):
    with pytest.raises(conlat.TooLargeError, match="unpacks"):
        read(gzip.compress(bytes(1 << 20)) * 10_000, "k.dat.gz")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(70 << 20))
    with pytest.raises(conlat.TooLargeError, match="unpacks"):
        read(packed.getvalue(), "k.xlsx")


def test_sheets(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "k.xlsx"
    book.active.append(["notes"])
    sheet = book.create_sheet("数据")
    for row in [
        ["Birds"],
        [],
        [None, None, "flies", "swims"],
        [None, "duck", True, 1.0],
        [None, "owl", "x"],
    ]:
        sheet.append(row)
    book.save(path)
    assert conlat.read(path, sheet="数据") == conlat.read(path, sheet=2) == conlat.read(path)
    assert conlat.read(path) == BIRDS
    sheet["XFD1000000"] = 1
    book.save(path)
    with pytest.raises(conlat.TooLargeError, match="stray cells"):
        conlat.read(path, sheet=2)


def test_the_column_of_names(read):
    assert read("a,b\n1,0\n0,1\n").to_dict() == {"1": ("a",), "2": ("b",)}
    assert read("a,b\n1,0\n0,1\n", names=True).to_dict() == {"1": (), "0": ("b",)}
    assert read("flies,swims,bird\n1,1,duck\n1,0,owl\n", names="bird") == BIRDS
    assert read("007,1,0\n", header=False).to_dict() == {"007": ("2",)}


def test_pairs_without_a_header_take_both_options(read):
    text = "duck,flies\nduck,swims\nowl,flies\n"
    assert read(text, format="pairs", header=False) == BIRDS
    with pytest.raises(conlat.InputError, match="--no-header"):
        read(text, format="pairs")
    with pytest.raises(conlat.InputError, match="--input-format pairs"):
        read(text)


def test_drop_and_keep(read):
    remarked = ",flies,note,swims\nduck,1,wet,1\nowl,1,,0\n"
    assert read(remarked, drop="note") == read(remarked, keep=["flies", "swims"]) == BIRDS
    assert read(CXT, "k.cxt", drop=["flies"]) == BIRDS.keep(["swims"]) == BIRDS.drop("flies")
    assert read(remarked, scale="auto", drop=["note=wet"]) == BIRDS
    assert read(remarked, scale="auto", keep=["note"]).attributes == ["note=wet"]
    with pytest.raises(conlat.ConlatError, match="did you mean 'note'"):
        read(remarked, drop="notes")


def test_command_line(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CSV.encode()))))
    status, out, err = cli("info", "-", "--format", "json")
    assert (status, json.loads(out)["crosses"]) == (0, 3)
    assert "2 attributes (flies, swims)" in err
    out = cli("convert", "examples/animals.csv", "--keep", "fur,flies", "--format", "csv").out
    assert out.startswith(",fur,flies\nduck,0,1\n")
    assert cli("info", "absent.cxt") == (1, "", "conlat: absent.cxt: No such file or directory\n")


@pytest.mark.parametrize(
    "items",
    [["1", "20", "3", "0"], ["7", "007", "99999999999"], ["b", "a", "鸭"], ["999999999", "5"]],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_fimi_by_kernel_and_by_python(monkeypatch, items, end):
    draw = random.Random(0)
    rows = [draw.choices(items, k=draw.randrange(5)) for _ in range(60)] + [items]
    source = Source(
        "k.dat", end.join(draw.choice([" ", "\t", "  "]).join(row) + " " for row in rows).encode()
    )
    small = fimi.read(source)
    assert list(map(set, small.to_dict().values())) == list(map(set, rows))
    monkeypatch.setattr(fimi, "LARGE", 0)
    monkeypatch.setattr(fimi, "_BYTES_AT_ONCE", 50)
    assert fimi.read(source) == small


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("last", ["", ",,,,", "g,1", 'g,"1,2,3,4', "g,1,2,3,4,,", "g,1,2,3,4,5"])
def test_csv_by_kernel_and_by_python(monkeypatch, end, last):
    draw = random.Random(0)
    words = ["a", " a ", '"a"', '"x,""y"""', f'"p{end}q"', "", "鸭", "'=1", 'in"ch']
    rows = [
        f"g{row},{draw.choice(words)},{draw.choice([draw.gauss(0, 9), '?', '', row])},"
        f"{row:04},{row}" + draw.choice([""] * 20 + [end, f"{end} ,,,,", f"{end},"])
        for row in range(700)
    ]
    source = Source("k.csv", end.join(["Title", ",word,real,code,whole", *rows, last]).encode())

    def outcome():
        try:
            grid = grids.read_grid(source)
        except conlat.InputError as error:
            return str(error)
        return grid.header, list(grid.lines), list(grid.rows()), conlat.scale(source)

    expected = outcome()
    monkeypatch.setattr(spans, "LARGE", 0)
    assert outcome() == expected


def test_the_kernel_reads_decimals_to_the_last_bit():
    draw = random.Random(0)
    cells = [repr(draw.gauss(0, 10 ** draw.randint(-6, 17))) for _ in range(20_000)]
    cells += ["9007199254740993.0", "0.1", "5.", ".5", "-0", " 2 ", "123456789012345678.9"]
    ends = np.cumsum([len(cell) + 1 for cell in cells]) - 1
    starts = ends - [len(cell) for cell in cells]
    column = spans.column_of(f"{','.join(cells)}\n".encode(), starts, ends, str)
    assert column.numbers.tolist() == list(map(float, cells))
