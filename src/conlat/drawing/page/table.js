// The cross table, with the chosen concept's rectangle lit.

const MOST_SHOWN = { extent: 150, intent: 80 };

/** For one axis: the items to show, and the signs of the concept's parts that hold an item. */
function tableAxis(lattice, field, sets) {
  const parts = lattice.partsOf(field).filter((part) => sets.has(part));
  const signs = (item) => parts.filter((part) => sets.get(part).has(item)).map((part) => part.sign);
  let items = range(lattice.axes[field].names.length);
  const total = items.length;
  if (byId("gather").checked || total > MOST_SHOWN[field]) {
    items = [...new Set([...parts.flatMap((part) => [...sets.get(part).keys()]), ...items])];
  }
  return { ...lattice.axes[field], items: items.slice(0, MOST_SHOWN[field]), total, signs };
}

/** The class of a cell whose row and column are held with these signs; null is no sign. */
function litClass(...sides) {
  if (sides.some((signs) => !signs.length)) return "";
  return sides.some((signs) => signs[0] === "negative") ? "negative" : "positive";
}

/** `sets` has the chosen concept's set for each part, and is empty if none is chosen. */
function showTable(lattice, sets) {
  const [rows, columns] = ["extent", "intent"].map((field) => tableAxis(lattice, field, sets));
  const header = ({ names, signs }, item, scope, field) =>
    html("th", { scope, class: `${field} ${litClass(signs(item))}`, title: names[item] }, [
      html("span", {}, [names[item]]),
    ]);
  const columnSigns = columns.items.map(columns.signs);
  const line = (object) => {
    const [held, signs] = [setAt(lattice.table, object), rows.signs(object)];
    const cells = columns.items.map((item, place) => {
      const text = !held.has(item) ? "" : lattice.table.degrees ? numeral(held.get(item)) : "×";
      return html("td", { class: litClass(signs, columnSigns[place]) }, [text]);
    });
    return html("tr", {}, [header(rows, object, "row", "extent"), ...cells]);
  };
  const heads = columns.items.map((item) => header(columns, item, "col", "intent"));
  const areLong = columns.items.some((item) => columns.names[item].length > 3);
  byId("table").replaceChildren(
    html("table", {}, [
      html("thead", { class: areLong ? "turned" : "" }, [html("tr", {}, [html("th"), ...heads])]),
      html("tbody", {}, rows.items.map(line)),
    ]),
  );
  const cut = [rows, columns]
    .filter(({ items, total }) => items.length < total)
    .map(({ items, total, noun }) => `${items.length} of ${counted(total, noun)}`);
  byId("table-note").textContent = cut.length ? `Showing ${cut.join(" and ")}, the concept's first.` : "";
}
