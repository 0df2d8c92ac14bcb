// The triadic view: pick elements of one axis, and see the lattice of the other two under them all.
// There are too many such slices to prepare, so each is built here. Bit sets are BigInts.

const MOST_SLICE_CONCEPTS = 20000;
const MOST_SLICE_MILLISECONDS = 3000;
const MOST_DRAWN_WHOLE = 150;
const MOST_ELEMENTS = 200;

function familyOf(sets) {
  const starts = [0];
  for (const set of sets) starts.push(starts.at(-1) + set.length);
  return { starts, items: sets.flat(), degrees: null };
}

function itemsOf(bits) {
  const digits = bits.toString(2);
  const items = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1)) {
    items.push(digits.length - 1 - at);
  }
  return items.reverse();
}

/** Go down from the top: an extent's lower covers are its greatest proper cuts by a column. */
function conceptsOf(columns, height) {
  const extents = [(1n << BigInt(height)) - 1n];
  const known = new Map([[extents[0].toString(32), 0]]);
  const [above, objects, supports] = [[[]], [], []];
  const deadline = performance.now() + MOST_SLICE_MILLISECONDS;
  for (const [node, extent] of extents.entries()) {
    if (extents.length > MOST_SLICE_CONCEPTS || performance.now() > deadline) return undefined;
    const cuts = columns.map((column) => column & extent).filter((cut) => cut !== extent);
    const covers = [];
    // A superset is the greater number, so it comes first.
    for (const cut of cuts.sort((one, other) => (one < other) - (one > other))) {
      if (!covers.some((cover) => (cover & cut) === cut)) covers.push(cut);
    }
    for (const cover of covers) {
      const key = cover.toString(32);
      if (!known.has(key)) known.set(key, extents.push(cover) - 1);
      (above[known.get(key)] ??= []).push(node);
    }
    objects.push(itemsOf(covers.reduce((own, cover) => own & ~cover, extent)));
    supports.push(itemsOf(extent).length);
  }
  const attributes = extents.map(() => []);
  columns.forEach((column, item) => attributes[known.get(column.toString(32))].push(item));
  return { above, objects, attributes, supports };
}

class Slicer {
  constructor({ axes, triples }, explorer) {
    Object.assign(this, { axes, triples, explorer });
    byId("slicer").hidden = false;
    byId("axis").append(...axes.map(({ noun }, value) => html("option", { value }, [`${noun}s`])));
    byId("axis").value = 2;
    byId("axis").onchange = () => this.turn();
    byId("element-filter").oninput = () => this.offer();
    this.turn();
  }

  turn() {
    this.axis = Number(byId("axis").value);
    [this.rows, this.columns] = range(3).filter((axis) => axis !== this.axis);
    const { length } = this.axes[this.axis].names;
    this.picked = new Set(range(Math.min(1, length)));
    byId("element-filter").value = "";
    byId("element-filter").hidden = length <= 20;
    this.offer();
    this.slice();
  }

  /** List a checkbox for each element that is picked, or passes the filter. */
  offer() {
    const { names } = this.axes[this.axis];
    const query = folded(byId("element-filter").value);
    const passing = range(names.length).filter((item) => folded(names[item]).includes(query));
    const shown = [...new Set([...this.picked, ...passing.slice(0, MOST_ELEMENTS)])];
    const boxes = shown.sort((one, other) => one - other).map((item) => {
      const onchange = () => {
        if (!this.picked.delete(item)) this.picked.add(item);
        this.slice();
      };
      const box = html("input", { type: "checkbox", onchange });
      box.checked = this.picked.has(item);
      return html("label", {}, [box, " ", names[item]]);
    });
    const rest = passing.length - MOST_ELEMENTS;
    if (rest > 0) boxes.push(html("span", { class: "quiet" }, [`${numeral(rest)} more; filter them`]));
    byId("elements").replaceChildren(...boxes);
  }

  /** Each row's columns, under all the picked elements. */
  table() {
    const [elements, rows, columns] = [this.axis, this.rows, this.columns].map((a) => this.triples[a]);
    const counts = this.axes[this.rows].names.map(() => new Map());
    elements.forEach((element, at) => {
      const row = counts[rows[at]];
      if (this.picked.has(element)) row.set(columns[at], (row.get(columns[at]) ?? 0) + 1);
    });
    return counts.map((row) => [...row.keys()].filter((item) => row.get(item) === this.picked.size));
  }

  /** The third side of a concept of the slice: every element under which its rectangle holds. */
  thirdSide(extent, intent) {
    const { field, names } = this.axes[this.axis];
    const held = names.map(() => 0);
    this.triples[this.axis].forEach((element, at) => {
      held[element] += extent.has(this.triples[this.rows][at]) && intent.has(this.triples[this.columns][at]);
    });
    return [capitalized(field), names.filter((_, element) => held[element] === extent.size * intent.size)];
  }

  slice() {
    const axes = { extent: this.axes[this.rows], intent: this.axes[this.columns] };
    const table = this.table();
    const columns = axes.intent.names.map(() => 0n);
    table.forEach((row, object) => row.forEach((item) => (columns[item] |= 1n << BigInt(object))));
    const found = this.picked.size ? conceptsOf(columns, table.length) : undefined;
    const { above = [], objects = [], attributes = [], supports = [] } = found ?? {};
    const parts = [
      { field: "extent", sign: null, up: true, labels: familyOf(objects) },
      { field: "intent", sign: null, up: false, labels: familyOf(attributes) },
    ];
    const lattice = new Lattice({ axes, numbers: { support: supports }, above, parts, table: familyOf(table) });
    lattice.extras = (sets) => [this.thirdSide(...parts.map((part) => sets.get(part)))];
    const advice = this.picked.size ? "This slice is too large to build here; pick more." : "Pick at least one.";
    byId("slice-size").textContent = found ? counted(lattice.size, "concept") : advice;
    this.explorer.load(lattice, found && lattice.size <= MOST_DRAWN_WHOLE ? wholeScene(lattice) : null);
  }
}
