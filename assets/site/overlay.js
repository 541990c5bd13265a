// Draws what lies over the picture and moves with it: labels, pins, the minimap and the full map.
// src/ui/model/overlay/views.rs has the same types. A point is a sixteenth of a rem, so all of it follows the size of text.

/**
 * @typedef {[number, number]} Point
 * @typedef {{ key: number, text: string, at: Point, lit: boolean, opacity: number }} LabelView
 * @typedef {{ number: number, name: string, isNamed: boolean, at: Point, lit: boolean, target: unknown }} PinView
 * @typedef {{ line?: Point[], polygon?: Point[], circle?: [Point, number] }} Form
 * @typedef {{ form: Form, fill: string | null, stroke: [number, string] | null }} Shape
 * @typedef {{ key: number, min: Point, max: Point }} PictureView
 * @typedef {{ name: string, north: string, pictures: PictureView[], shapes: Shape[] }} ChartView
 * @typedef {{ label: string, icon: string | null, hint: string, action: unknown }} MapButton
 * @typedef {{ chart: ChartView, labels: LabelView[], scale: [number, string], buttons: MapButton[], keys: string,
 *   aimedAt: string }} MapView
 * @typedef {{ labels: LabelView[], pins: PinView[], shapes: Shape[], cursor: string, minimap: ChartView | null,
 *   map: MapView | null }} OverlayView
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const SIGNS = { plus: "+", minus: "−", close: "×" };
/** Pixels that a press may wander and still be a click. */
const SLACK = 8;

/** @param {number} points */
const rem = (points) => `${(points / 16).toFixed(3)}rem`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} className
 */
const child = (parent, tag, className) => parent.appendChild(Object.assign(document.createElement(tag), { className }));

/**
 * Writes only what has changed, so that a screen reader does not hear it again.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps one child of `parent` for each item, and keeps it for as long as the item's key lasts.
 * @template Item
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => Child} make
 * @param {(element: Child, item: Item) => void} update
 */
function keyed(parent, keyOf, make, update) {
  /** @type {Map<unknown, Child>} */
  let shown = new Map();
  return (/** @type {Item[]} */ items) => {
    const before = shown;
    shown = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? parent.appendChild(make(item))]));
    before.forEach((element, key) => shown.has(key) || element.remove());
    items.forEach((item) => update(/** @type {Child} */ (shown.get(keyOf(item))), item));
  };
}

/**
 * @param {HTMLElement} element
 * @param {{ at: Point, lit: boolean }} view
 */
function stand(element, { at, lit }) {
  element.style.translate = at.map(rem).join(" ");
  element.classList.toggle("lit", lit);
}

/**
 * Search and the lists name the same places to a screen reader, and hold still while it reads.
 * @param {Element} parent
 */
function labelLayer(parent) {
  const layer = child(parent, "div", "overlay-labels");
  layer.ariaHidden = "true";
  const make = () => Object.assign(document.createElement("span"), { dir: "auto" });
  return keyed(layer, (/** @type {LabelView} */ label) => label.key, make, (element, label) => {
    write(element, label.text);
    stand(element, label);
    element.style.opacity = String(label.opacity);
  });
}

/** @param {Element} parent */
function shapeLayer(parent) {
  const svg = parent.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "overlay-shapes");
  svg.ariaHidden = "true";
  return (/** @type {Shape[]} */ shapes) => {
    while (svg.childElementCount > shapes.length) svg.lastChild?.remove();
    shapes.forEach(({ form: { line, polygon, circle }, fill, stroke }, i) => {
      const path = svg.children[i] ?? svg.appendChild(document.createElementNS(SVG, "path"));
      const [[x, y], radius] = circle ?? [[0, 0], 0];
      const ring = `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.01z`;
      path.setAttribute("d", circle ? ring : `M${(line ?? polygon)?.join(" ")}${polygon ? "z" : ""}`);
      const edge = stroke ? `stroke:var(--map-${stroke[1]});stroke-width:${stroke[0]}` : "";
      path.setAttribute("style", `fill:${fill ? `var(--map-${fill})` : "none"};${edge}`);
    });
  };
}

/**
 * Turns a mouse and fingers on the map into its actions.
 * @param {HTMLElement} element
 * @param {(event: { clientX: number, clientY: number }) => Point} position
 * @param {(action: object) => void} ask
 */
function followGestures(element, position, ask) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {PointerEvent | undefined} */
  let click;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, position(event));
    click = down.size === 1 ? event : undefined;
  });
  element.addEventListener("pointermove", (event) => {
    const [to, from] = [position(event), down.get(event.pointerId)];
    if (!from) return event.pointerType === "mouse" && ask({ point: to });
    if (click && Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < SLACK) return;
    click = undefined;
    down.set(event.pointerId, to);
    const other = [...down.values()].find((own) => own !== to);
    const apart = (/** @type {Point} */ [x, y]) => (other ? Math.max(1, Math.hypot(x - other[0], y - other[1])) : 1);
    ask({ pan: to.map((own, i) => (own - from[i]) / down.size) });
    if (other) ask({ zoom: { by: apart(to) / apart(from), at: to.map((own, i) => (own + other[i]) / 2) } });
  });
  element.addEventListener("pointerup", (event) => down.delete(event.pointerId) && click && ask({ choose: position(event) }));
  element.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  element.addEventListener("pointerleave", () => ask({ point: null }));
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A touchpad's pinch comes as a wheel with Ctrl, in much smaller steps.
    ask({ zoom: { by: Math.exp(-Math.max(-300, Math.min(300, pixels)) / (event.ctrlKey ? 100 : 300)), at: position(event) } });
  }, { passive: false });
}

/**
 * @param {HTMLCanvasElement} canvas The picture, over which it lies.
 * @param {HTMLElement} corner Where the minimap stands, or the map's buttons.
 * @param {(action: unknown) => void} send Takes a `UiAction`.
 */
export function createOverlay(canvas, corner, send) {
  const root = Object.assign(document.createElement("div"), { className: "overlay" });
  canvas.after(root);
  const ask = (/** @type {object} */ action) => send({ do: "map", with: action });
  /** @type {Map<number, HTMLCanvasElement>} */
  const pictures = new Map();
  let scale = 1;
  const ruler = child(root, "div", "overlay-ruler");
  new ResizeObserver(() => (scale = ruler.getBoundingClientRect().width / 16 || 1)).observe(ruler);

  /** @type {(element: Element) => (event: { clientX: number, clientY: number }) => Point} */
  const fromMiddle = (element) => (event) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [(event.clientX - x - width / 2) / scale, (event.clientY - y - height / 2) / scale];
  };

  /** @param {HTMLElement} element */
  function chart(element) {
    const middle = child(element, "div", "chart-middle");
    const take = (/** @type {PictureView} */ { key }) => {
      const picture = pictures.get(key) ?? document.createElement("canvas");
      pictures.delete(key);
      return picture;
    };
    const lay = keyed(child(middle, "div", ""), (own) => own.key, take, (picture, { min, max }) => {
      Object.assign(picture.style, { translate: min.map(rem).join(" "), width: rem(max[0] - min[0]), height: rem(max[1] - min[1]) });
    });
    const [labels, shapes, north] = [labelLayer(middle), shapeLayer(middle), child(element, "span", "chart-north")];
    north.ariaHidden = "true";
    return (/** @type {ChartView | null | undefined} */ view, /** @type {LabelView[]} */ names = []) => {
      element.hidden = !view;
      element.ariaLabel = view?.name ?? null;
      write(north, view?.north ?? "");
      lay(view?.pictures ?? []);
      labels(names);
      shapes(view?.shapes ?? []);
    };
  }

  const [labels, shapes] = [labelLayer(root), shapeLayer(root)];
  const map = Object.assign(child(root, "div", "chart"), { id: "map", role: "img", hidden: true });
  const drawMap = chart(map);
  followGestures(map, fromMiddle(map), ask);
  // The keys stay with the game, which moves the map by them.
  map.addEventListener("mousedown", (event) => event.preventDefault());
  map.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  const [bar, spoken] = [child(map, "span", "chart-scale"), child(root, "p", "overlay-unseen")];
  spoken.role = "status";

  const minimap = Object.assign(child(corner, "div", "chart"), { id: "minimap", role: "img", hidden: true });
  const drawMinimap = chart(minimap);
  minimap.addEventListener("click", (event) => ask({ stroll: fromMiddle(minimap)(event) }));

  const tools = child(corner, "div", "chart-buttons");
  const makeButton = (/** @type {MapButton} */ { action }) =>
    Object.assign(document.createElement("button"), { type: "button", onclick: () => send(action) });
  const buttons = keyed(tools, (own) => own.icon, makeButton, (element, { label, icon, hint }) => {
    write(element, SIGNS[icon ?? ""] ?? label);
    Object.assign(element, { ariaLabel: label, title: `${label} (${hint})` });
  });

  // The list has the same places for a keyboard, in an order that holds still.
  const makePin = (/** @type {PinView} */ { target }) => {
    const pin = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
    pin.append(document.createElement("b"), " ", document.createElement("bdi"));
    pin.addEventListener("click", () => send({ do: "openCard", with: target }));
    return pin;
  };
  const pins = keyed(child(root, "div", "overlay-pins"), (own) => JSON.stringify(own.target), makePin, (element, pin) => {
    write(element.children[0], String(pin.number));
    write(element.children[1], pin.name);
    element.children[1].className = pin.isNamed ? "" : "overlay-unseen";
    element.title = pin.isNamed ? "" : pin.name;
    stand(element, pin);
  });

  return {
    /** CSS pixels in a point. */
    get scale() {
      return scale;
    },

    /**
     * Comes before the first view that has it.
     * @param {number} key
     * @param {number} width
     * @param {Uint8Array} bytes
     */
    picture(key, width, bytes) {
      const image = new ImageData(new Uint8ClampedArray(bytes), width);
      const picture = Object.assign(document.createElement("canvas"), { width, height: image.height });
      picture.getContext("2d")?.putImageData(image, 0, 0);
      pictures.set(key, picture);
    },

    /** @param {string} json */
    draw(json) {
      /** @type {OverlayView} */
      const view = JSON.parse(json);
      const [wasOpen, held] = [!map.hidden, document.activeElement];
      canvas.dataset.cursor = map.dataset.cursor = view.cursor;
      labels(view.labels);
      shapes(view.shapes);
      pins(view.pins);
      drawMinimap(view.minimap);
      drawMap(view.map?.chart, view.map?.labels);
      buttons(view.map?.buttons ?? []);
      write(bar, view.map?.scale[1] ?? "");
      bar.style.width = rem(view.map?.scale[0] ?? 0);
      write(spoken, view.map ? view.map.aimedAt || `${view.map.chart.name}. ${view.map.keys}` : "");
      if ((view.map && !wasOpen) || !held?.isConnected) canvas.focus({ preventScroll: true });
    },
  };
}
