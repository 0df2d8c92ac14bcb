// The panel that shows the chosen concept in full.

/** A heading and a list, of which `most` items are made at first, and more on request. */
function listing(heading, kind, items, render, most) {
  const list = html("ul", { class: kind });
  const extend = (from, to) => {
    for (const item of items.slice(from, to)) list.append(html("li", {}, [render(item)]));
    if (items.length <= to) return;
    const onclick = () => {
      list.lastChild.remove();
      extend(to, 5 * to);
      assign(list.children[to].firstChild, { tabindex: 0 }).focus();
    };
    list.append(html("li", {}, [html("button", { onclick }, [`${numeral(items.length - to)} more…`])]));
  };
  extend(0, most);
  return [html("h2", {}, [`${heading} (${numeral(items.length)})`]), list];
}

const wordListing = (heading, kind, words) =>
  listing(heading, kind, words, (word) => html("span", {}, [word]), 100);

function showHint(text) {
  byId("details").replaceChildren(html("p", { class: "quiet" }, [text]));
}

/** `sets` has the concept's set for each part; `covers` is {above, below}, to offer as buttons. */
function showDetails(lattice, node, sets, covers, choose) {
  const numbers = Object.entries(lattice.numbers).map(([name, all]) => `${name} ${numeral(all[node])}`);
  const button = (cover) => {
    const text = `${linesOf(lattice.change(node, cover)).join(" ")} (${numeral(lattice.supports[cover])})`;
    const onclick = () => {
      choose(cover);
      byId("canvas").focus();
    };
    return html("button", { onclick }, [text]);
  };
  byId("details").replaceChildren(
    html("p", { class: "quiet" }, [[`Concept ${node}`, ...numbers].join(" · ")]),
    ...["intent", "extent"].flatMap((field) =>
      lattice.partsOf(field).flatMap((part) => {
        const heading = capitalized(field) + (part.sign ? `, ${part.sign}` : "");
        return wordListing(heading, field, lattice.words(field, sets.get(part)));
      }),
    ),
    ...lattice.extras(sets).flatMap(([heading, words]) => wordListing(heading, "", words)),
    ...Object.entries(covers).flatMap(([side, ids]) => listing(`Just ${side}`, "", ids, button, 12)),
  );
}
