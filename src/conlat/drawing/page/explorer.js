// Keeps the diagram, the details, the table and the controls showing the same concept.

const NO_SCENE = { nodes: [], edges: [], edgeWidth: 1, labels: [], legend: [] };

class Explorer {
  constructor() {
    this.canvas = new Canvas((node) => this.choose(node));
    this.search = new Search((field, item) => this.find(field, item));
    byId("support").oninput = () => this.restrict(Number(byId("support").value));
    byId("gather").onchange = () => showTable(this.lattice, this.sets);
    byId("download-svg").onclick = () => download("lattice.svg", "image/svg+xml", this.canvas.picture.toSvg());
    byId("download-positions").onclick = () => download("positions.json", "application/json", this.positions());
  }

  /** Show a lattice: whole if it has a scene, and otherwise around one concept at a time. */
  load(lattice, scene) {
    this.lattice = lattice;
    this.isLocal = !scene && lattice.size > 0;
    this.chosen = this.isLocal ? lattice.first : undefined;
    this.search.load(lattice.axes);
    assign(byId("support"), {
      max: lattice.supports.reduce((one, other) => Math.max(one, other), 0),
      step: lattice.supports.every(Number.isInteger) ? 1 : 0.01,
    });
    byId("download-positions").hidden = !scene;
    this.canvas.show(scene ?? NO_SCENE);
    this.restrict(0);
  }

  /** Hide the concepts with less support than this. */
  restrict(threshold) {
    const { supports, size } = this.lattice;
    const isHidden = (node) => supports[node] < threshold;
    const kept = supports.filter((support) => support >= threshold).length;
    byId("support").value = this.threshold = threshold;
    byId("support-value").textContent = `${numeral(threshold)} (${numeral(kept)} of ${numeral(size)})`;
    if (!this.isLocal) this.canvas.picture.hide(isHidden);
    this.choose(isHidden(this.chosen) ? undefined : this.chosen);
  }

  find(field, item) {
    const node = this.lattice.labelled(field, item);
    if (node !== undefined && this.lattice.supports[node] < this.threshold) this.restrict(0);
    this.choose(node);
    if (node === undefined) showHint(`No concept here holds ${this.lattice.axes[field].names[item]}.`);
    else if (this.canvas.scale < 0.6) this.canvas.centreOn(this.canvas.chosen.x, this.canvas.chosen.y, 1);
  }

  choose(asked) {
    const { lattice, threshold } = this;
    const node = (this.chosen = this.isLocal ? (asked ?? this.chosen) : asked);
    const chosen = node === undefined ? [] : [node];
    this.sets = new Map(chosen.flatMap(() => lattice.parts.map((part) => [part, lattice.members(part, node)])));
    if (this.isLocal) this.canvas.show(neighbourhoodScene(lattice, node, threshold));
    this.canvas.light(node, reachable(lattice.above, chosen), reachable(lattice.below, chosen));
    showTable(lattice, this.sets);
    if (node === undefined) {
      showHint("Click a node for its full extent and intent. Drag a node to move it, or the paper to pan.");
      return;
    }
    const sides = this.isLocal ? ["above", "below"] : [];
    const covers = Object.fromEntries(sides.map((side) => [side, coversOf(lattice, side, node, threshold)]));
    showDetails(lattice, node, this.sets, covers, (cover) => this.choose(cover));
  }

  /** The file that conlat's `draw` takes as `positions`, where y grows upward. */
  positions() {
    const nodes = [...this.canvas.picture.nodes.values()];
    const [left, bottom] = [Math.min(...nodes.map(({ x }) => x)), Math.max(...nodes.map(({ y }) => y))];
    const rounded = (value) => Number(value.toFixed(2));
    const entries = nodes.map(({ id, x, y }) =>
      JSON.stringify({ intent: this.lattice.intentValue(id), x: rounded(x - left), y: rounded(bottom - y) }),
    );
    return `{"positions": [\n${entries.join(",\n")}\n]}\n`;
  }
}
