// Finding a concept by the name of an object or an attribute.

const MOST_MATCHES = 12;

class Search {
  /** `pick` is called with the field and the position of a name. */
  constructor(pick) {
    this.pick = pick;
    [this.input, this.list, this.matches] = [byId("search"), byId("matches"), []];
    this.input.oninput = this.input.onfocus = () => this.update();
    this.input.onblur = () => this.open(false);
    this.input.onkeydown = (event) => this.key(event);
    document.onkeydown = (event) => {
      if (event.key !== "/" || event.target.type === "search") return;
      event.preventDefault();
      this.input.select();
    };
  }

  load(axes) {
    this.entries = Object.entries(axes).flatMap(([field, { noun, names }]) =>
      names.map((name, item) => ({ field, noun, name, item, key: folded(name) })),
    );
  }

  open(isOpen) {
    this.list.hidden = !isOpen;
    this.input.setAttribute("aria-expanded", isOpen);
  }

  update() {
    const query = folded(this.input.value.trim());
    this.matches = (query ? this.entries.filter(({ key }) => key.includes(query)) : [])
      .sort((a, b) => a.key.indexOf(query) - b.key.indexOf(query) || a.key.length - b.key.length)
      .slice(0, MOST_MATCHES);
    const options = this.matches.map(({ field, noun, name }, place) => {
      const onpointerdown = (event) => this.accept(place, event);
      return html("li", { id: `match-${place}`, role: "option", onpointerdown }, [
        html("span", { class: field }, [name]),
        html("span", { class: "quiet" }, [noun]),
      ]);
    });
    if (!options.length) options.push(html("li", { class: "quiet" }, ["No such name"]));
    this.list.replaceChildren(...options);
    this.open(Boolean(query));
    this.point(0);
  }

  point(place) {
    this.place = (place + this.matches.length) % this.matches.length;
    [...this.list.children].forEach((one, at) => one.setAttribute("aria-selected", at === this.place));
    this.input.setAttribute("aria-activedescendant", `match-${this.place}`);
  }

  accept(place, event) {
    event.preventDefault();
    if (!this.matches[place]) return;
    byId("canvas").focus();
    this.pick(this.matches[place].field, this.matches[place].item);
  }

  key(event) {
    if (event.isComposing) return; // Enter also ends the typing of a Chinese word
    if (event.key === "Enter") this.accept(this.place, event);
    else if (event.key === "Escape") byId("canvas").focus();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.point(this.place + ARROWS[event.key][1]);
    }
  }
}
