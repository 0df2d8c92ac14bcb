"""The HTML page: one file that holds its data, its style and its scripts, and needs no network."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from conlat.drawing import style

_SCRIPTS = (
    "dom", "lattice", "arrange", "scenes", "picture", "canvas",
    "details", "table", "search", "triadic", "explorer", "main",
)  # fmt: skip
_LOOK = {
    "colours": style.COLOURS,
    "font": style.FONT_FAMILY,
    "fontSize": style.FONT_SIZE,
    "legendSize": style.LEGEND_SIZE,
    "lineHeight": style.LINE_HEIGHT,
    "baseline": style.BASELINE,
    "outline": style.OUTLINE,
    "litEdge": style.LIT_EDGE,
    "leaderDashes": style.LEADER_DASHES,
    "backingOpacity": style.BACKING_OPACITY,
}


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def page(title: str, data: dict[str, Any]) -> str:
    """Write the page around what `page.data` made."""
    text = json.dumps(data | {"look": _LOOK}, ensure_ascii=False, separators=(",", ":"))
    return Template(_source("page.html")).substitute(
        title=escape(title),
        colours=" ".join(f"--{name}: {colour};" for name, colour in style.COLOURS.items()),
        style=_source("page.css"),
        # Without a "<", no name can end the element that holds the data.
        data=text.replace("<", "\\u003c").encode(errors="backslashreplace").decode(),
        script="\n".join(_source(f"{name}.js") for name in _SCRIPTS),
    )
