// The window on a picture: panning, zooming, and dragging or choosing nodes, by pointer or by key.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.3;
const KEY_STEP = 10;
const CLICK_SLACK = 4;

class Canvas {
  /** `choose` is called with a concept's index, or with undefined for none. */
  constructor(choose) {
    this.choose = choose;
    this.element = byId("canvas");
    this.layer = this.element.appendChild(svg("g"));
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onkeydown = (event) => this.key(event);
    this.element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => this.fit();
    new ResizeObserver(() => this.isFitted && this.fit()).observe(this.element);
  }

  show(scene) {
    this.picture = new Picture(scene);
    this.layer.replaceChildren(this.picture.element);
    const notes = scene.legend.map(({ text, colour }) => html("p", { class: colour }, [text]));
    byId("legend").replaceChildren(...notes);
    this.fit();
  }

  view(x, y, scale) {
    Object.assign(this, { x, y, scale, isFitted: false });
    assign(this.layer, { transform: `translate(${x} ${y}) scale(${scale})` });
  }

  centreOn(x, y, scale) {
    const { width, height } = this.element.getBoundingClientRect();
    this.view(width / 2 - x * scale, height / 2 - y * scale, scale);
  }

  fit() {
    const { width, height } = this.element.getBoundingClientRect();
    const box = this.picture.element.getBBox();
    const scale = Math.min(1.6, (0.92 * width) / (box.width + 1), (0.92 * height) / (box.height + 1));
    this.centreOn(box.x + box.width / 2, box.y + box.height / 2, scale || 1);
    this.isFitted = true;
  }

  /** Zoom about a point of the window, by default its middle. */
  zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const ratio = Math.min(8, Math.max(0.005, this.scale * factor)) / this.scale;
    this.view(x - (x - this.x) * ratio, y - (y - this.y) * ratio, this.scale * ratio);
  }

  wheel(event) {
    event.preventDefault();
    const { left, top } = this.element.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(ZOOM_STEP ** (-pixels / 120), event.clientX - left, event.clientY - top);
  }

  /** Mark a concept, and pan to it if it is out of sight. */
  light(chosen, filter, ideal) {
    this.picture.light(chosen, filter, ideal);
    this.chosen = this.picture.nodes.get(chosen);
    if (!this.chosen) return;
    const { x, y } = this.chosen;
    const [left, top] = [this.x + x * this.scale, this.y + y * this.scale];
    const isSeen = left > 0 && top > 0 && left < this.element.clientWidth && top < this.element.clientHeight;
    if (!isSeen) this.centreOn(x, y, this.scale);
  }

  press(down) {
    if (down.button || !down.isPrimary) return;
    const node = this.picture.nodes.get(Number(down.target.closest("[data-concept]")?.dataset.concept));
    const { x, y } = node ?? this;
    let isDragging = false;
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = ({ clientX, clientY, isPrimary }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      isDragging ||= Math.hypot(dx, dy) > CLICK_SLACK;
      if (!isDragging || !isPrimary) return;
      if (node) this.picture.move(node, x + dx / this.scale, y + dy / this.scale);
      else this.view(x + dx, y + dy, this.scale);
    };
    this.element.onpointerup = this.element.onpointercancel = () => {
      this.element.onpointermove = this.element.onpointerup = this.element.onpointercancel = null;
      if (!isDragging) this.choose(node?.id);
    };
  }

  /** The nearest cover up or down, or the nearest node to one side. */
  neighbour(from, dx, dy) {
    const covers = from.edges.map(({ lower, upper }) => (lower === from ? upper : lower));
    const ahead = (dy ? covers : this.picture.shownNodes).filter(
      (node) => !node.hidden && (node.x - from.x) * dx + (node.y - from.y) * dy > 0,
    );
    return least(ahead, (node) => Math.abs(node.x - from.x) + (dx ? 50 : 0.1) * Math.abs(node.y - from.y));
  }

  arrow(dx, dy, isShifted) {
    const from = this.chosen;
    if (isShifted && from) this.picture.move(from, from.x + dx * KEY_STEP, from.y + dy * KEY_STEP);
    else if (isShifted) this.view(this.x - 5 * dx * KEY_STEP, this.y - 5 * dy * KEY_STEP, this.scale);
    else {
      const next = from ? this.neighbour(from, dx, dy) : least(this.picture.shownNodes, ({ y }) => y);
      if (next) this.choose(next.id);
    }
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.arrow(...ARROWS[event.key], event.shiftKey);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.fit();
    else if (event.key === "Escape") this.choose(undefined);
    else return;
    event.preventDefault();
  }
}
