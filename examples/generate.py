"""Make up the data of the guides: ``python examples/generate.py`` rewrites three files here."""

import csv
import random
from pathlib import Path

from xlsxwriter import Workbook

HERE = Path(__file__).parent
DEGREES = ["高中", "本科", "硕士", "博士"]
ANSWERS = ["Never", "Rarely", "Sometimes", "Often", "Always"]
HABITS = [
    ["pasta", "tomatoes", "parmesan"],
    ["bread", "butter", "jam"],
    ["coffee", "whole milk"],
    ["beer", "crisps"],
]
SUNDRIES = ["apples", "bananas", "eggs", "onions", "rice", "soap", "tea", "yoghurt"]


def staff(chance: random.Random) -> None:
    """Write a sheet with a title, serial numbers, an empty cell and a note."""
    rows: list[list[object]] = [["员工调查表"], []]
    rows.append(["序号", "姓名", "年龄（岁）", "学历", "月收入（元）", "已购房", "备注"])
    for number in range(1, 25):
        age, rank = chance.randint(23, 58), chance.choice([0, 1, 1, 2, 2, 3])
        pay = 2000 + 100 * age + 1500 * rank + 100 * chance.randint(0, 20)
        owns = "是" if pay > 9000 and age >= 30 else "否"
        remark = "待核实" if number == 7 else None
        known_pay = None if remark else pay
        rows.append([number, f"员工{number:02}", age, DEGREES[rank], known_pay, owns, remark])
    with Workbook(HERE / "staff.xlsx") as book:
        sheet = book.add_worksheet("员工")
        for line, row in enumerate([*rows, [], ["注：数据为随机生成"]]):
            sheet.write_row(line, 0, row)


def baskets(chance: random.Random) -> list[list[str]]:
    """List what shoppers buy: most of a habit or two, and a few sundries."""
    rows = []
    for _ in range(500):
        habits = chance.sample(HABITS, chance.choice([1, 1, 2]))
        usual = [item for habit in habits for item in habit if chance.random() < 0.85]
        rows.append(usual + chance.sample(SUNDRIES, chance.randint(0 if usual else 1, 2)))
    return rows


def questionnaire(chance: random.Random) -> list[list[str]]:
    """List answers as a survey tool exports them, two of them left empty."""
    rows = [["Timestamp", "I attend", "I take notes", "I ask", "I get lost", "Comments"]]
    for minute in range(40):
        zeal = chance.randint(1, 4)
        ranks = [rank + chance.randint(-1, 1) for rank in (zeal + 1, zeal, zeal - 1, 4 - zeal)]
        answers = [ANSWERS[min(max(rank, 0), 4)] for rank in ranks]
        answers[2] = "" if minute in (5, 21) else answers[2]
        rows.append([f"2026-03-02 10:{minute:02}", *answers, "Too fast" * (minute % 13 == 3)])
    return rows


if __name__ == "__main__":
    staff(random.Random(1))
    for make in baskets, questionnaire:
        with open(HERE / f"{make.__name__}.csv", "w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(make(random.Random(1)))
