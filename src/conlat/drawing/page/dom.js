// Small helpers. Names only ever enter the document as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const range = (length) => Array.from({ length }, (_, index) => index);
const numeral = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });
const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
const folded = (text) => text.normalize("NFKC").toLowerCase();

const data = JSON.parse(byId("data").textContent);
const look = data.look;

function assign(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else element.setAttribute(name, value);
  }
  for (const child of children) element.append(child);
  return element;
}

function html(tag, attributes = {}, children = []) {
  return assign(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, children = []) {
  return assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function download(filename, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The item with the least key, or undefined if there is none. */
function least(items, key) {
  return items.reduce((best, item) => (key(item) < key(best) ? item : best), items[0]);
}
