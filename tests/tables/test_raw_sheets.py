"""Spreadsheets and questionnaires as people keep them."""

import pandas as pd
import pytest

import conlat
from conlat import ConlatError, fuzzy

STAFF = "序号,姓名,年龄（岁）,学历\n1,赵伟,25,本科\n2,钱芳,41,硕士\n3,孙娜,41,本科\n"
SURVEY = "id,clear,hard\n101,Always,never\n102,sometimes ,\n103,never,Always\n"
OFTEN = "likert(never, sometimes, always)"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_names_are_preferred_to_serial_numbers(saved, caplog):
    context = conlat.scale(saved(STAFF))
    assert context.objects == ["赵伟", "钱芳", "孙娜"]
    assert context.attributes == ["年龄（岁）=25", "年龄（岁）=41", "学历=本科", "学历=硕士"]
    assert "'序号' only tells the rows apart" in caplog.text
    assert "序号=2" in conlat.scale(saved(STAFF), {"序号": "nominal"}, names="姓名").attributes


def test_a_column_of_distinct_words_is_left_out_of_a_long_table():
    table = {"n": [1, 2] * 15, "mail": [f"{at}@example.org" for at in range(30)]}
    assert conlat.scale(table).attributes == ["n=1", "n=2"]
    assert conlat.scale(table, {"mail": "nominal"}).shape == (30, 32)


@pytest.mark.parametrize("gap", ["\n", ",,,\n"])
def test_notes_under_a_table_are_no_objects(saved, caplog, gap):
    noted = saved(f"{STAFF}{gap}填表人：办公室,,,\n", "noted.csv")
    assert conlat.scale(noted) == conlat.read(noted, scale="auto") == conlat.scale(saved(STAFF))
    assert "line 6: skipped the notes" in caplog.text
    assert conlat.scale(saved(f"{STAFF}{gap}4,李敏,25,本科\n")).shape[0] == 4


def test_a_name_with_its_unit_needs_no_quotes():
    context = conlat.Context({"g": ["年龄（岁）>=30", "pay (USD)", "a"], "h": ["a"], "i": []})
    assert conlat.count(context, where="年龄（岁）>=30 and(pay (USD))") == 1
    assert conlat.count(context, where="a and not(pay (USD))") == 1


def test_answers_in_words_and_missing_ones(saved, caplog):
    path = saved(SURVEY)
    with pytest.raises(ConlatError, match=r"line 2: .*'Always'.*likert\(never"):
        fuzzy.scale(path)
    with pytest.raises(ConlatError, match=r"line 3: .*'hard' is empty.*--missing drop"):
        fuzzy.scale(path, default=OFTEN)
    with pytest.raises(ConlatError, match=r"line 3: .*'sometimes'.*add it to likert"):
        fuzzy.scale(path, default="likert(never, always)")
    complete = fuzzy.scale(path, default=OFTEN, missing="drop")
    assert (complete.objects, complete.levels) == (["101", "103"], 3)
    assert complete.intent(["101"]) == {"clear": 1}
    assert "Left out 1 of 3 objects" in caplog.text
    assert fuzzy.scale(path, default=OFTEN, missing=1).intent(["102"]) == {"clear": 0.5, "hard": 1}
    with pytest.raises(ConlatError, match="missing must be"):
        fuzzy.scale(path, default=OFTEN, missing=2)


def test_a_first_column_of_answers_is_not_names():
    frame = pd.DataFrame({"q1": ["否", "是", None], "q2": [10, 30, 20]})
    memberships = {"q1": fuzzy.likert("否", "是"), "q2": "likert(10, 20, 30)"}
    context = fuzzy.scale(frame, memberships, missing=0)
    assert [context.intent([name]) for name in "012"] == [{}, {"q1": 1, "q2": 1}, {"q2": 0.5}]


def test_min_max_warns_of_items_with_different_ranges(caplog):
    fuzzy.scale(pd.DataFrame({"a": [1, 3, 5], "b": [2, 3, 5]}))
    assert "1 to 5 in 'a', but 2 to 5 in 'b'" in caplog.text


def test_a_printed_cross_table_is_not_taken_for_baskets(tmp_path):
    conlat.write(conlat.read("examples/animals.csv"), tmp_path / "printed.txt")
    with pytest.raises(ConlatError, match="--format cxt"):
        conlat.read(tmp_path / "printed.txt")
    (tmp_path / "baskets.txt").write_text("X Y\nY X\n")
    assert conlat.read(tmp_path / "baskets.txt").shape == (2, 2)


def test_a_first_column_of_time_stamps_can_be_dropped(saved):
    path = saved("Timestamp,fun\n3/1 10:00,1\n3/1 10:00,5\n")
    assert fuzzy.scale(path, default="likert(1, 5)", drop="Timestamp").objects == ["1", "2"]


def test_baskets_between_commas(saved):
    path = saved('milk,bread\nwhole milk, eggs,"tea, green"\nbread\n\nmilk,milk,,\n')
    with pytest.raises(ConlatError, match="--input-format baskets"):
        conlat.read("examples/baskets.csv")
    assert list(conlat.read(path, format="baskets").to_dict().values()) == [
        ("milk", "bread"), ("whole milk", "eggs", "tea, green"), ("bread",), (), ("milk",)
    ]  # fmt: skip


def test_a_header_with_a_colon_on_the_command_line(saved, cli):
    path = saved("id,Q1: fun,age\n1,2,20\n2,,60\n")
    chosen = ["--membership", "Q1: fun=likert(2,1)", "--membership", "age:old=min_max"]
    status, out, _ = cli("fuzzy", "scale", path, *chosen, "--missing", "1", "--format", "csv")
    assert (status, out) == (0, ",Q1: fun,age=old\n1,0,0\n2,1,1\n")
