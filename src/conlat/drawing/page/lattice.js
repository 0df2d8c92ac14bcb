// A lattice of any theory. A set is a Map from a name's position to its degree, 1 if it is crisp.

/** Set `index` of a family, which is {starts, items, degrees}. */
function setAt({ starts, items, degrees }, index) {
  const set = new Map();
  for (let at = starts[index]; at < starts[index + 1]; at++) set.set(items[at], degrees?.[at] ?? 1);
  return set;
}

function reachable(neighbours, starts) {
  const reached = new Set(starts);
  for (const node of reached) for (const next of neighbours[node]) reached.add(next);
  return reached;
}

class Lattice {
  /**
   * `parts` are {field, sign, up, labels}: a concept's set is the union of the `labels` on it and
   * below it (if `up`) or above it. A part without labels is a formal extent, read off the `table`.
   */
  constructor({ axes, numbers, above, parts, table }) {
    Object.assign(this, { axes, numbers, above, parts, table });
    this.size = above.length;
    this.supports = numbers.support;
    this.below = above.map(() => []);
    above.forEach((uppers, node) => uppers.forEach((upper) => this.below[upper].push(node)));
  }

  /** The concept to start from: a maximal one, with the greatest support. */
  get first() {
    const maximal = range(this.size).filter((node) => !this.above[node].length);
    return least(maximal, (node) => -this.supports[node]);
  }

  partsOf(field) {
    return this.parts.filter((part) => part.field === field);
  }

  members(part, node) {
    if (!part.labels) return this.objectsWith(this.members(this.partsOf("intent")[0], node));
    const union = new Map();
    for (const source of reachable(part.up ? this.below : this.above, [node])) {
      if (part.labels.starts[source] === part.labels.starts[source + 1]) continue;
      for (const [item, degree] of setAt(part.labels, source)) {
        union.set(item, Math.max(degree, union.get(item) ?? 0));
      }
    }
    return new Map([...union].sort(([one], [other]) => one - other));
  }

  objectsWith(intent) {
    const { starts, items } = this.table;
    const extent = new Map();
    for (let object = 0; object + 1 < starts.length; object++) {
      let held = 0;
      for (let at = starts[object]; at < starts[object + 1]; at++) held += intent.has(items[at]);
      if (held === intent.size) extent.set(object, 1);
    }
    return extent;
  }

  /** The concept that a name labels, with its greatest degree; undefined if none holds it. */
  labelled(field, item) {
    for (const { labels } of this.partsOf(field)) {
      if (!labels) return this.objectConcept(item);
      const degree = (node) => setAt(labels, node).get(item) ?? 0;
      const node = least(range(this.size).filter(degree), (holder) => -degree(holder));
      if (node !== undefined) return node;
    }
  }

  objectConcept(object) {
    const row = setAt(this.table, object);
    const { labels } = this.partsOf("intent")[0];
    const asksMore = (node) => [...setAt(labels, node).keys()].some((item) => !row.has(item));
    const lacking = reachable(this.below, range(this.size).filter(asksMore));
    return least(range(this.size).filter((node) => !lacking.has(node)), (n) => this.supports[n]);
  }

  /** A set's members as papers write them: "a", or "0.5/a". */
  words(field, set) {
    const { names } = this.axes[field];
    return [...set].map(([item, degree]) => (degree < 1 ? `${numeral(degree)}/` : "") + names[item]);
  }

  /** How a concept's intent differs from that of its neighbour `origin`. */
  change(origin, node) {
    return this.partsOf("intent").flatMap((part) => {
      const [before, after] = [origin, node].map((one) => this.members(part, one));
      const gained = [...after].filter(([item, degree]) => degree !== before.get(item));
      const lost = [...before].filter(([item]) => !after.has(item));
      const suffix = part.sign === "negative" ? " (negative)" : "";
      const mark = ([item]) => (!after.has(item) ? "− " : before.has(item) ? "→ " : "+ ");
      return [...gained, ...lost].map((one) => mark(one) + this.words("intent", [one]) + suffix);
    });
  }

  /** An intent as conlat's JSON has it, which names a concept in a file of positions. */
  intentValue(node) {
    const { names } = this.axes.intent;
    const sides = this.partsOf("intent").map((part) => {
      const named = [...this.members(part, node)].map(([item, degree]) => [names[item], degree]);
      return [part.sign, this.table.degrees ? Object.fromEntries(named) : named.map(([n]) => n)];
    });
    return sides.length === 1 ? sides[0][1] : Object.fromEntries(sides);
  }

  /** Further sets to show for a concept, as [heading, words]. */
  extras() {
    return [];
  }
}
