// The thumb stick, and presses that a browser would not count as clicks.

import { set } from "./dom.js";

/** Milliseconds after which a browser takes a press for something else. */
const LONG_PRESS = 350;

/**
 * @param {HTMLElement} stick
 * @param {(push: number[]) => void} onPush Rightward and downward, with the rim at 1.
 */
export function followStick(stick, onPush) {
  /** @type {{ id: number, ring: DOMRect } | undefined} */
  let thumb;
  /** @param {number[]} push */
  const tell = (push) => {
    const reach = 50 / Math.max(1, Math.hypot(...push));
    push.forEach((part, i) => stick.style.setProperty(["--x", "--y"][i], `${part * reach}%`));
    onPush(push);
  };
  /** @param {PointerEvent} event */
  const move = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== thumb?.id) return;
    const { x, y, width } = thumb.ring;
    tell([clientX - x, clientY - y].map((offset) => (2 * offset) / width - 1));
  };
  stick.addEventListener("pointerdown", (event) => {
    if (thumb) return;
    // It stays where the thumb found it, even if a sheet then moves it.
    thumb = { id: event.pointerId, ring: stick.getBoundingClientRect() };
    stick.setPointerCapture(event.pointerId);
    move(event);
  });
  addEventListener("pointermove", move);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (event.pointerId !== thumb?.id) return;
      thumb = undefined;
      tell([0, 0]);
    });
  }
}

/**
 * A browser makes no click of a long press, or of a tap while another finger is down, so this does.
 * @param {HTMLElement} area
 */
export function followPresses(area) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** Whether the last press has had its click, so that the browser's own would be a second. */
  let isSpent = false;
  const controlAt = (/** @type {EventTarget | null} */ target) =>
    target instanceof Element ? target.closest("button, .toggle, [role=option]") : null;
  addEventListener("pointerdown", (event) => {
    isSpent = false;
    down.set(event.pointerId, event);
    if (event.target instanceof HTMLInputElement) set(event.target, "data-held", event.target.type === "range");
  }, true);
  addEventListener("keydown", () => (isSpent = false), true);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      const [press, fingers] = [down.get(event.pointerId), down.size];
      down.delete(event.pointerId);
      if (press?.target instanceof Element) set(press.target, "data-held", false);
      if (!press || type === "pointercancel" || press.pointerType === "mouse") return;
      const control = controlAt(press.target);
      const isOdd = !press.isPrimary || fingers > 1 || event.timeStamp - press.timeStamp > LONG_PRESS;
      if (isOdd && control instanceof HTMLElement && control === controlAt(document.elementFromPoint(event.x, event.y))) {
        control.click();
        isSpent = true;
        setTimeout(() => (isSpent = false), LONG_PRESS);
      }
    }, true);
  }
  addEventListener("click", (event) => {
    if (!isSpent) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  area.addEventListener("contextmenu", (event) => controlAt(event.target) && event.preventDefault());
}
