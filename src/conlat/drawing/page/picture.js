// A scene as SVG elements, which can be moved, lit, hidden and saved.

const { colours } = look;
const LIT = { stroke: colours.lit, "stroke-width": look.litEdge };

function nodeElement({ id, radius, halves, lit }) {
  const half = (field) => {
    const d = `M${-radius} 0a${radius} ${radius} 0 0 ${Number(field === "intent")} ${2 * radius} 0z`;
    return svg("path", { d, fill: colours[field] });
  };
  const outline = lit ? LIT : { stroke: colours.ink, "stroke-width": look.outline };
  return svg("g", { class: "node", "data-concept": id }, [
    svg("circle", { class: "halo", r: radius + 5, fill: "none", "pointer-events": "all" }),
    svg("circle", { r: radius, fill: lit ? colours.glow : colours.paper }),
    ...halves.map(half),
    svg("circle", { r: radius, fill: "none", ...outline }),
  ]);
}

/** A label, drawn relative to its node. */
function labelElement({ colour, lines, box, anchor, italic, leader }, node) {
  const [left, top, right, bottom] = box.map((value, side) => value - (side % 2 ? node.y : node.x));
  const x = { start: left, middle: (left + right) / 2, end: right }[anchor];
  const paper = { fill: colours.paper, "fill-opacity": look.backingOpacity };
  const ink = { fill: colours[colour], "text-anchor": anchor, "font-style": italic ? "italic" : "normal" };
  const dots = { stroke: colours[colour], "stroke-dasharray": look.leaderDashes };
  return svg("g", { class: "label", "data-concept": node.id, ...ink }, [
    svg("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: 4, ...paper }),
    leader ? svg("path", { d: `M0 0L${leader[0] - node.x} ${leader[1] - node.y}`, ...dots }) : "",
    ...lines.map((line, number) =>
      svg("text", { x, y: top + look.baseline * look.fontSize + number * LINE }, [line]),
    ),
  ]);
}

class Picture {
  constructor(scene) {
    this.legend = scene.legend;
    this.nodes = new Map(
      scene.nodes.map((node) => [node.id, { ...node, elements: [nodeElement(node)], edges: [] }]),
    );
    this.edges = scene.edges.map((ids) => {
      const [lower, upper] = ids.map((id) => this.nodes.get(id));
      const edge = { lower, upper, element: svg("line", lower.lit && upper.lit ? LIT : {}) };
      [lower, upper].forEach((end) => end.edges.push(edge));
      return edge;
    });
    const labels = scene.labels.map((label) => {
      const node = this.nodes.get(label.node);
      node.elements.push(labelElement(label, node));
      return node.elements.at(-1);
    });
    const stroke = { stroke: colours.edge, "stroke-width": scene.edgeWidth };
    this.element = svg("g", { "font-family": look.font, "font-size": look.fontSize }, [
      svg("g", stroke, this.edges.map((edge) => edge.element)),
      svg("g", {}, labels),
      svg("g", {}, [...this.nodes.values()].map((node) => node.elements[0])),
    ]);
    this.nodes.forEach((node) => this.redraw(node));
  }

  get shownNodes() {
    return [...this.nodes.values()].filter((node) => !node.hidden);
  }

  redraw(node) {
    for (const element of node.elements) assign(element, { transform: `translate(${node.x} ${node.y})` });
    for (const { lower, upper, element } of node.edges) {
      assign(element, { x1: lower.x, y1: lower.y, x2: upper.x, y2: upper.y });
    }
  }

  /** Move a node as far as the order allows: it stays between its covers, and off other nodes. */
  move(node, x, y) {
    for (const { lower, upper } of node.edges) {
      const gap = Math.min(2 * RADIUS, lower.y - upper.y);
      y = lower === node ? Math.max(y, upper.y + gap) : Math.min(y, lower.y - gap);
    }
    const isInTheWay = (other) =>
      other !== node && Math.hypot(other.x - x, other.y - y) < other.radius + node.radius + 2;
    if ([...this.nodes.values()].some(isInTheWay)) return;
    this.redraw(Object.assign(node, { x, y }));
  }

  /** Light a concept with the Sets of those above and below it; with no concept, clear that. */
  light(chosen, filter, ideal) {
    const mark = (element, ...ids) => {
      const [isAbove, isBelow] = [filter, ideal].map((set) => ids.every((id) => set.has(id)));
      element.classList.toggle("filter", isAbove);
      element.classList.toggle("ideal", isBelow);
      element.classList.toggle("chosen", isAbove && isBelow);
      element.classList.toggle("faded", chosen !== undefined && !isAbove && !isBelow);
    };
    for (const { id, elements } of this.nodes.values()) elements.forEach((one) => mark(one, id));
    for (const { lower, upper, element } of this.edges) mark(element, lower.id, upper.id);
  }

  hide(isHidden) {
    for (const node of this.nodes.values()) {
      node.hidden = isHidden(node.id);
      for (const element of node.elements) element.toggleAttribute("hidden", node.hidden);
    }
    for (const { lower, upper, element } of this.edges) {
      element.toggleAttribute("hidden", lower.hidden || upper.hidden);
    }
  }

  /** What is shown, with its legend, as an SVG file. */
  toSvg() {
    const box = this.element.getBBox();
    const drawing = this.element.cloneNode(true);
    drawing.querySelectorAll("[hidden], .halo").forEach((element) => element.remove());
    const [margin, pitch] = [12, look.legendSize * look.lineHeight];
    const notes = this.legend.map(({ text, colour }, number) => {
      const y = box.height + 3.5 * margin + number * pitch;
      return svg("text", { x: margin, y, fill: colours[colour] }, [text]);
    });
    const legendWidth = widthOf(this.legend.map(({ text }) => text)) * (look.legendSize / look.fontSize);
    const width = Math.ceil(Math.max(box.width, 1.15 * legendWidth) + 2 * margin);
    const height = Math.ceil(box.height + 3.5 * margin + notes.length * pitch);
    assign(drawing, { transform: `translate(${(width - box.width) / 2 - box.x} ${margin - box.y})` });
    const file = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, [
      svg("rect", { width, height, fill: colours.paper }),
      drawing,
      svg("g", { "font-family": look.font, "font-size": look.legendSize }, notes),
    ]);
    return new XMLSerializer().serializeToString(file);
  }
}
