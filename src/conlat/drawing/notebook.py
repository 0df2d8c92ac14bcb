"""What a notebook shows for a lattice."""

from conlat.core.lattice import Lattice
from conlat.drawing.compose import compose
from conlat.drawing.limits import MOST_IN_NOTEBOOK
from conlat.drawing.options import Options
from conlat.drawing.svg import svg


def picture(lattice: Lattice) -> str | None:
    """Return SVG, unless a table would tell more."""
    return svg(compose(lattice, Options())) if 0 < len(lattice) <= MOST_IN_NOTEBOOK else None
