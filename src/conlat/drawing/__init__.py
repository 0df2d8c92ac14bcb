"""From a lattice to a layout, to one `Diagram`, to any of its outputs."""
