"""What an installation gets."""

import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.conftest import ROOT


def test_the_wheel_holds_every_file_of_the_package_and_nothing_else(tmp_path):
    source = ROOT / "src"
    files = {
        path.relative_to(source).as_posix()
        for path in (source / "conlat").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert {"conlat/py.typed", "conlat/drawing/page/page.html"} <= files
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == files
