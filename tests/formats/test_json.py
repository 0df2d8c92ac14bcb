import pytest

import conlat


@pytest.mark.parametrize(
    "read", [conlat.read, conlat.fuzzy.read, conlat.triadic.read, conlat.read_implications]
)
def test_every_reader_names_the_file_of_a_repeated_key(read, tmp_path):
    path = tmp_path / "twice.json"
    path.write_text('{"rules": [], "rules": []}')
    with pytest.raises(conlat.InputError, match=r"twice\.json: the key 'rules' occurs twice"):
        read(path)
