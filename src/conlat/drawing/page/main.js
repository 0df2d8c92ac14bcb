// Starts the page.

if (data.triadic) new Slicer(data.triadic, new Explorer());
else new Explorer().load(new Lattice(data), data.scene);
