"""LaTeX tables compile, alone and within a document, and stay on the page."""

import shutil
import subprocess

import numpy as np

import conlat
from tests.conftest import unavailable

SPECIAL = {"g_1": ["a_b", "50%"], "[h]": ["R&D"]}
LONG_NAMES = [f"the answer to question {number}" for number in range(9)]
WIDE = np.random.default_rng(0).random((50, 9)) < 0.5


def compiled(path, engine="pdflatex"):
    """Return the log of a run that succeeds."""
    if not shutil.which(engine):
        unavailable(f"needs {engine}")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    return path.with_suffix(".log").read_text(errors="replace")


def document(folder, packages, *names):
    inputs = "\n\n".join(rf"\input{{{name}}}" for name in names)
    path = folder / "paper.tex"
    path.write_text(
        rf"\documentclass{{article}}{packages}\begin{{document}}{inputs}\typeout{{THE END}}"
        r"\end{document}"
    )
    return path


def test_a_table_compiles_alone_and_in_a_document_without_packages(tmp_path):
    conlat.write(conlat.Context(SPECIAL), tmp_path / "context.tex")
    conlat.write(conlat.implications(SPECIAL), tmp_path / "rules.tex")
    conlat.write(conlat.Context(WIDE, attributes=LONG_NAMES), tmp_path / "wide.tex")
    assert "1 page" in compiled(tmp_path / "rules.tex")
    assert "THE END" in compiled(document(tmp_path, "", "context", "rules", "wide"))


def test_long_and_wide_tables_stay_on_the_page(tmp_path):
    context = conlat.Context(WIDE, attributes=LONG_NAMES)
    conlat.write(context, tmp_path / "context.tex")
    conlat.write(conlat.association_rules(context, min_support=4), tmp_path / "rules.tex")
    conlat.write(conlat.lattice(context, min_support=9), tmp_path / "lattice.tex", format="tabular")
    conlat.draw(conlat.lattice(context, min_support=14), tmp_path / "figure.tex", labels="full")
    packages = r"\usepackage{tikz,longtable}"
    log = compiled(document(tmp_path, packages, "context", "rules", "lattice", "figure"))
    assert "THE END" in log
    assert "Overfull" not in log


def test_chinese_tables_and_pictures_compile(tmp_path):
    if not shutil.which("kpsewhich") or subprocess.run(["kpsewhich", "ctex.sty"]).returncode:
        unavailable("needs ctex")
    context = conlat.Context({"鸭": ["会飞", "年龄（岁）>=3"], "鹰": ["会飞"]})
    conlat.write(conlat.implications(context), tmp_path / "rules.tex")
    conlat.draw(context, tmp_path / "figure.tex")
    for name in ("rules.tex", "figure.tex"):
        assert "Missing character" not in compiled(tmp_path / name, "xelatex")
