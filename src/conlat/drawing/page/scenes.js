// Scenes made in the browser. A scene is {nodes, edges, edgeWidth, labels, legend}, just as the
// one that comes with the page; edges and labels name nodes by their `id` in the lattice.

const RADIUS = 6;
const MOST_NEIGHBOURS = 8;
const MOST_WORDS = 6;
const LINE_WIDTH = 110;
const LINE = look.fontSize * look.lineHeight;

const ruler = html("canvas").getContext("2d");
ruler.font = `${look.fontSize}px ${look.font}`;
const widthOf = (lines) => Math.max(0, ...lines.map((line) => ruler.measureText(line).width));

/** Shorten a list, and fill lines with it. */
function linesOf(words, lineWidth = LINE_WIDTH) {
  const rest = words.length - MOST_WORDS;
  const shown = rest > 1 ? [...words.slice(0, MOST_WORDS), `+${numeral(rest)} more`] : words;
  const lines = [];
  for (const whole of shown) {
    const letters = [...whole.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")];
    const word = letters.length > 32 ? `${letters.slice(0, 31).join("")}…` : letters.join("");
    const longer = `${lines.at(-1)}, ${word}`;
    if (lines.length && widthOf([longer]) <= lineWidth) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line, number) => (number + 1 < lines.length ? `${line},` : line));
}

const nodeAt = (id, x, y, halves = []) => ({ id, x, y, radius: RADIUS, halves, lit: false });

/** A label whose anchor is at `x`, and whose top is at `top`. */
function labelAt(node, colour, lines, x, top, anchor = "middle") {
  const width = widthOf(lines);
  const left = x - width * { start: 0, middle: 0.5, end: 1 }[anchor];
  const box = [left, top, left + width, top + lines.length * LINE];
  return { node: node.id, colour, lines, box, anchor, italic: false };
}

/** A whole formal lattice, with reduced labels. Its columns are wide enough for any of them. */
function wholeScene(lattice) {
  const { x, y, edges } = arrange(lattice);
  const written = range(lattice.size).map((id) =>
    lattice.parts
      .map(({ field, labels }) => [field, linesOf(lattice.words(field, setAt(labels, id)))])
      .filter(([, lines]) => lines.length),
  );
  const texts = written.flat().map(([, lines]) => lines);
  const column = Math.max(36, ...texts.map((lines) => widthOf(lines) / 2 + 8));
  const row = Math.max(
    2 * Math.max(1, ...texts.map((lines) => lines.length)) * LINE + 5 * RADIUS,
    (0.6 * column * (Math.max(...x) - Math.min(...x))) / (Math.max(...y) || 1),
  );
  const nodes = written.map((own, id) => nodeAt(id, x[id] * column, y[id] * row, own.map(([f]) => f)));
  const labels = nodes.flatMap((node) =>
    written[node.id].map(([field, lines]) => {
      const offset = field === "intent" ? -RADIUS - 3 - lines.length * LINE : RADIUS + 3;
      return labelAt(node, field, lines, node.x, node.y + offset);
    }),
  );
  const legend = [["intent", "up"], ["extent", "down"]].map(([colour, way]) => ({
    colour,
    text: `${capitalized(lattice.axes[colour].noun)}s: a node has those on it and on every path ${way}.`,
  }));
  return { nodes, edges, edgeWidth: 1, labels, legend };
}

/** A concept's covers on one side that have enough support, the largest first. */
function coversOf(lattice, side, node, threshold) {
  const { supports } = lattice;
  const covers = lattice[side][node].filter((cover) => supports[cover] >= threshold);
  return covers.sort((one, other) => supports[other] - supports[one]);
}

function addNeighbours(scene, lattice, centre, ids, direction) {
  const texts = ids.map((id) => [
    linesOf(lattice.change(centre, id)),
    [numeral(lattice.supports[id])],
  ]);
  const column = Math.max(70, ...texts.map((both) => widthOf(both.flat()) + 16));
  const y = direction * Math.max(150, 0.25 * column * ids.length);
  ids.forEach((id, place) => {
    const node = nodeAt(id, (place - (ids.length - 1) / 2) * column, y);
    const [change, support] = texts[place];
    const top = direction < 0 ? y - RADIUS - 3 - (change.length + 1) * LINE : y + RADIUS + 3;
    scene.nodes.push(node);
    scene.edges.push(direction < 0 ? [centre, id] : [id, centre]);
    scene.labels.push(
      labelAt(node, "intent", change, node.x, top),
      labelAt(node, "extent", support, node.x, top + change.length * LINE),
    );
  });
}

/** One concept between its covers, which are labelled with how they differ from it. */
function neighbourhoodScene(lattice, centre, threshold) {
  const node = nodeAt(centre, 0, 0);
  const intent = lattice.partsOf("intent").flatMap((part) => {
    const words = lattice.words("intent", lattice.members(part, centre));
    return part.sign === "negative" ? words.map((word) => `${word} (negative)`) : words;
  });
  const lines = linesOf(intent, 3 * LINE_WIDTH);
  const labels = [
    labelAt(node, "intent", lines, 45, (-lines.length * LINE) / 2, "start"),
    labelAt(node, "extent", [numeral(lattice.supports[centre])], -45, -LINE / 2, "end"),
  ];
  const legend = [
    { colour: "intent", text: "The chosen concept's intent, and how each neighbour's differs." },
    { colour: "extent", text: "Numbers are supports." },
  ];
  const scene = { nodes: [node], edges: [], edgeWidth: 1, labels, legend };
  for (const [side, direction] of [["above", -1], ["below", 1]]) {
    const covers = coversOf(lattice, side, centre, threshold);
    addNeighbours(scene, lattice, centre, covers.slice(0, MOST_NEIGHBOURS), direction);
    if (covers.length > MOST_NEIGHBOURS) {
      const text = `The ${MOST_NEIGHBOURS} largest of ${numeral(covers.length)} neighbours ${side} are drawn.`;
      legend.push({ colour: "note", text });
    }
  }
  return scene;
}
