import pytest

from conlat import fuzzy


@pytest.mark.parametrize("options", [{}, {"names": "姓名"}, {"keep": ["数学"]}])
def test_names_after_serial_numbers_name_the_objects(options, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("序号,姓名,数学\n1,甲,60\n2,乙,80\n3,丙,100\n", "utf-8")
    context = fuzzy.scale(path, **options)
    assert (list(context.objects), list(context.attributes)) == (["甲", "乙", "丙"], ["数学"])
