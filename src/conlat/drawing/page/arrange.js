// A layout in rows, for the lattices that only come to be in the browser: slices of triadic data.
// Columns are whole numbers, and the nodes of a row stay two apart.

const TOUCH_COST = 12;
const LENGTH_COST = 0.05;

function rowsOf(lattice) {
  const longest = (neighbours) => {
    const known = [];
    const length = (node) => (known[node] ??= Math.max(-1, ...neighbours[node].map(length)) + 1);
    return range(lattice.size).map(length);
  };
  const [depths, heights] = [longest(lattice.above), longest(lattice.below)];
  const span = Math.max(...depths);
  return depths.map((depth, node) => Math.floor((depth + span - heights[node]) / 2));
}

function byBarycentres(rows, neighbours) {
  const x = neighbours.map(() => 0);
  const centre = (node) => neighbours[node].reduce((sum, n) => sum + x[n], 0) / neighbours[node].length;
  for (let sweep = 0; sweep < 12; sweep++) {
    for (const row of sweep % 2 ? [...rows].reverse() : rows) {
      row.sort((one, other) => centre(one) - centre(other));
      row.forEach((node, place) => (x[node] = 2 * place - row.length + 1));
    }
  }
  return x;
}

/** Return what one node's edges cost: their crossings, their length and the nodes on them. */
function pricer(x, y, edges, neighbours) {
  const side = (a, b, n) => (x[b] - x[a]) * (y[n] - y[a]) - (y[b] - y[a]) * (x[n] - x[a]);
  const touches = (a, b, n) =>
    (y[n] - y[a]) * (y[n] - y[b]) < 0 && Math.abs(side(a, b, n) / (y[b] - y[a])) < 0.45;
  return (node) => {
    let cost = 0;
    for (const [a, b] of edges) cost += TOUCH_COST * touches(a, b, node);
    for (const end of neighbours[node]) {
      cost += (LENGTH_COST * (x[end] - x[node]) ** 2) / Math.abs(y[end] - y[node]);
      for (let n = 0; n < x.length; n++) cost += TOUCH_COST * touches(node, end, n);
      for (const [a, b] of edges) {
        cost += side(node, end, a) * side(node, end, b) < 0 && side(a, b, node) * side(a, b, end) < 0;
      }
    }
    return cost;
  };
}

/** Return each node's column `x` and row `y`, and the edges. */
function arrange(lattice) {
  const y = rowsOf(lattice);
  const nodes = range(lattice.size);
  const edges = nodes.flatMap((node) => lattice.above[node].map((upper) => [node, upper]));
  const neighbours = nodes.map((node) => [...lattice.above[node], ...lattice.below[node]]);
  const rows = range(Math.max(...y) + 1).map((row) => nodes.filter((node) => y[node] === row));
  const x = byBarycentres(rows, neighbours);
  const price = pricer(x, y, edges, neighbours);

  const tryColumn = (node, column) => {
    const others = rows[y[node]].filter((n) => n !== node && Math.abs(x[n] - column) < 2);
    if (others.some((other) => x[other] !== column)) return;
    const total = () => [node, ...others].reduce((sum, one) => sum + price(one), 0);
    const [home, before] = [x[node], total()];
    const put = (mine, theirs) => [node, ...others].forEach((n) => (x[n] = n === node ? mine : theirs));
    put(column, home);
    if (total() >= before) put(home, column);
  };
  for (let sweep = 0; sweep < 4; sweep++) {
    for (const node of nodes) {
      for (const shift of [-1, 1, -2, 2, -3, 3, -4, 4]) tryColumn(node, x[node] + shift);
    }
  }
  return { x, y, edges };
}
