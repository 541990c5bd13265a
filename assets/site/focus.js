// Where the keyboard's focus goes. The game hears keys only while the picture has it, so letters typed elsewhere are
// never commands.

/** @import { View } from "./model" */
import { byId, set } from "./dom.js";

/** Whether the visitor last used a key, and not the mouse or a finger. */
let byKeys = false;
let awaitsKey = false;
/** What had the focus before a panel or a photo took it. @type {Element | null} */
let opener = null;

const field = () => /** @type {HTMLInputElement} */ (byId("search"));
/** @param {Element | null} element */
const isShown = (element) => element instanceof HTMLElement && element.getClientRects().length > 0;
/** @param {Element | null | undefined} element */
const focus = (element) => element instanceof HTMLElement && element.focus({ preventScroll: element.id === "campus" });

/** A small screen hides the field behind a sheet unless it is wanted. */
function focusField() {
  set(byId("ui"), "data-typing", true);
  field().focus();
}

/**
 * Draws a view, and then sees that the focus is on what has opened, and is not lost with what has closed.
 * @param {View} view
 * @param {View | undefined} last
 * @param {() => void} draw
 */
export function keepingFocus(view, last, draw) {
  const [held, canvas] = [document.activeElement, byId("campus")];
  const [wasInside, sheet] = [byId("ui").contains(held), held?.closest(".sheet")];
  const wasInFinder = byId("finder").contains(held);
  draw();
  awaitsKey = view.awaitsKey;
  if (!last) return;
  const isNew = view.panorama ? !last.panorama : view.panel && view.panel.title !== last.panel?.title;
  if (isNew && byKeys) {
    if (!last.panel) opener = held;
    // In a photo the arrow keys look around, so they stay with the game.
    return focus(view.panorama ? canvas : byId("panel-title"));
  }
  if (view.search.focusCount !== last.search.focusCount) {
    if (!view.search.query) field().value = "";
    if (view.search.focused) return focusField();
    if (wasInFinder) return focus(canvas);
  }
  if (last.panorama && !view.panorama && byKeys && isShown(opener)) return focus(opener);
  if (!wasInside || isShown(held)) return;
  const titles = [sheet?.querySelector("h2"), sheet?.id === "panel" ? opener : null, document.querySelector("#sheets h2")];
  focus((byKeys && titles.find((own) => isShown(own ?? null))) || canvas);
}

/** @param {KeyboardEvent} event */
function passToGame(event) {
  event.preventDefault();
  const { key, code, ctrlKey, metaKey, shiftKey, type } = event;
  // The focus may have moved by the time that the key comes up. Ctrl alone is part of the next key.
  const types = type === "keydown" && !["Control", "Meta"].includes(key) ? ["keydown", "keyup"] : [type];
  for (const own of types) byId("campus").dispatchEvent(new KeyboardEvent(own, { key, code, ctrlKey, metaKey, shiftKey }));
}

/** Shares the keys out between the game, the page and the browser. */
export function followKeys() {
  const [canvas, ui] = [byId("campus"), byId("ui")];
  // Before the game hears of the key, so that the letters after a slash are not taken for commands.
  addEventListener("keydown", (event) => {
    if (!event.isTrusted) return;
    byKeys = true;
    if (event.key === "Tab") set(document.body, "data-tabbing", true);
    if (event.target !== canvas) {
      const isEscape = event.key === "Escape" && event.target !== field() && !document.querySelector("dialog[open]");
      if ((awaitsKey && event.key !== "Tab") || isEscape || ["F1", "F10"].includes(event.key)) passToGame(event);
      return;
    }
    if (!(event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F[2-9]|F1[12])$/.test(event.key))) event.preventDefault();
    if (event.key === "F11") event.stopPropagation();
    if (event.key === "/" && !awaitsKey && !document.body.hasAttribute("data-photo")) {
      event.stopPropagation();
      document.exitPointerLock?.();
      focusField();
      field().select();
    }
  }, true);
  addEventListener("keyup", (event) => {
    if (event.isTrusted && event.target !== canvas && ["Control", "Meta"].includes(event.key)) passToGame(event);
  });
  ui.addEventListener("focusin", (event) => event.target === field() && set(ui, "data-typing", true));
  ui.addEventListener("focusout", (event) => event.target === field() && set(ui, "data-typing", false));
  addEventListener("pointerdown", () => {
    byKeys = false;
    set(document.body, "data-tabbing", false);
  }, true);

  // Someone with a mouse in one hand goes on walking with the other, so a click leaves the keys with the game.
  ui.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("#finder :is(button, label, li)")) event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("button, input");
    const byMouse = !byKeys && !document.body.hasAttribute("data-touch");
    if (control && byMouse && control === document.activeElement && control !== field()) focus(canvas);
  });
}
