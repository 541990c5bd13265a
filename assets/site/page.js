// Starts the game, and does for it what only a page can. src/plugins/web_page lists what the two tell each other.

/** @import { Action, Game, View } from "./model" */
import { byId, h, patch, set } from "./dom.js";
import { createFace } from "./face.js";
import { followKeys } from "./focus.js";
import { createOverlay } from "./overlay.js";
import { followPresses, followStick } from "./touch.js";
import { secondsPerPixel } from "./webgl.js";

const SETTINGS = "campus-roam/settings";
/** Frames that are drawn before more is fetched, since taking it in would hold up the first steps. */
const SETTLING = 12;
/** What labels have to keep clear of. */
const SOLID = "#top, #categories, .sheet, .prompt, #bar, #edits, #stick, #corner > *, #news p";

const canvas = /** @type {HTMLCanvasElement} */ (byId("campus"));
const options = new URLSearchParams(location.search);
/** @type {{ messages: string[], actions: string[] }} */
const waiting = { messages: [], actions: [] };
/** @type {Game | undefined} */
let game;
/** @type {Record<string, string>} */
let words = {};

/** @param {object} message A `FromPage`. */
function tell(message) {
  waiting.messages.push(JSON.stringify(message));
  game?.wake();
}

/** @param {Action} action */
function send(action) {
  waiting.actions.push(JSON.stringify(action));
  game?.wake();
}

/** @param {URL | Location} address */
const asked = (address) => address.hash.slice(1) || address.search.slice(1);

/**
 * @template Result
 * @param {(storage: Storage) => Result} work
 */
function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    // A browser may deny storage to a frame or a private window. Settings then last for the visit.
    return null;
  }
}

/** @param {string} link */
async function copy(link) {
  const value = `${location.origin}${location.pathname}#${link}`;
  try {
    await navigator.clipboard.writeText(value);
    tell({ news: words["page-copied"] });
  } catch {
    // Over plain HTTP, or in a frame, a page may have no clipboard.
    const dialog = /** @type {HTMLDialogElement} */ (byId("share"));
    const field = h("label", { id: "share-title" }, words["page-copy"], h("input", { readonly: true, dir: "ltr", value }));
    patch(dialog, [h("form", { method: "dialog" }, field, h("button", { class: "primary" }, words["page-done"]))]);
    dialog.showModal();
    dialog.querySelector("input")?.select();
  }
}

/** What the page does for each `ToPage`. @type {Record<string, (detail: never) => unknown>} */
const obey = {
  address: (/** @type {[string, object]} */ [link, entry]) => history.replaceState(entry, "", `#${link}`),
  newEntry: (/** @type {[string, object]} */ [link, entry]) => history.pushState(entry, "", `#${link}`),
  back: () => history.back(),
  copy,
  remember: (/** @type {string} */ text) => withStorage((storage) => storage.setItem(SETTINGS, text)),
  fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
    else tell({ news: words["page-no-full-screen"] });
  },
  tooSlow() {
    options.set("quality", "low");
    location.replace(`?${options}${location.hash}`);
  },
};

function followHistory() {
  // An entry that the game has written has a state. Going to one also changes the hash, which is then old news.
  let returnedTo = "";
  addEventListener("popstate", ({ state }) => {
    returnedTo = state ? location.href : "";
    if (state) tell({ returned: [asked(location), state] });
  });
  // The game may have written the visitor's place over the address by the time that this is heard.
  addEventListener("hashchange", ({ newURL }) => newURL !== returnedTo && tell({ link: asked(new URL(newURL)) }));
  tell(history.state ? { returned: [asked(location), history.state] } : { link: asked(location) });
}

/** @param {boolean} touch Whether a finger is expected. */
function followPointer(touch) {
  set(document.body, "data-touch", touch);
  addEventListener("pointerdown", ({ pointerType }) => {
    const isFinger = pointerType !== "mouse";
    if (isFinger !== document.body.hasAttribute("data-touch")) tell({ touch: isFinger });
    set(document.body, "data-touch", isFinger);
  }, true);
  for (const type of ["pointerlockchange", "pointerlockerror"]) {
    document.addEventListener(type, () => tell({ captured: document.pointerLockElement === canvas }));
  }
  for (const type of ["contextmenu", "wheel"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  followStick(byId("stick"), (stick) => tell({ stick }));
  followPresses(byId("ui"));
}

/** Keeps the interface above an on-screen keyboard, and returns the function that tells the game where its panels are. */
function followLayout() {
  let told = "";
  const report = () => {
    const boxes = [...document.querySelectorAll(SOLID)].map((own) => own.getBoundingClientRect()).filter((box) => box.height > 0);
    const panels = boxes.map((box) => [box.left, box.top, box.right, box.bottom].map(Math.round));
    if (told !== String(panels)) tell({ panels });
    told = String(panels);
  };
  const fit = () => {
    if (!visualViewport) return;
    // A visitor who has pinched the page larger wants it left as it is.
    const { offsetTop, height } = visualViewport.scale > 1.01 ? { offsetTop: 0, height: innerHeight } : visualViewport;
    Object.assign(byId("screen").style, { top: `${offsetTop}px`, height: `${height}px` });
  };
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, fit);
  const watcher = new ResizeObserver(report);
  for (const id of ["screen", "sheets", "corner"]) watcher.observe(byId(id));
  return report;
}

/**
 * Measures the device, which can be done while the viewer is on its way, and returns the function that starts the game.
 * @param {{ ready: () => void, fail: (reason: unknown) => void, get: (name: string) => Promise<Response> }} cover
 */
export function prepare({ ready, fail, get }) {
  const pace = options.has("quality") ? 0 : secondsPerPixel();
  const settled = new Promise((resolve) => {
    obey.ready = async () => {
      ready();
      for (let i = 0; i < SETTLING; i++) await new Promise(requestAnimationFrame);
      resolve(null);
    };
  });
  obey.fetch = async (/** @type {string} */ name) => {
    await settled;
    // The game says so when a file is empty.
    const bytes = await get(name).then((response) => response.arrayBuffer(), () => []);
    game?.put(name, new Uint8Array(bytes));
  };

  /**
   * @param {{ start: (page: object, pack: Uint8Array) => Promise<Game> }} viewer
   * @param {Uint8Array} pack
   */
  return async (viewer, pack) => {
    const touch = matchMedia("(pointer: coarse)").matches;
    const show = createFace(send, followLayout());
    followKeys();
    followPointer(touch);
    tell({ remembered: withStorage((storage) => storage.getItem(SETTINGS)) ?? "" });
    followHistory();
    // What the game says waits for the end of its frame, so that nothing the page does calls back into it.
    const page = {
      canvas,
      overlay: createOverlay(canvas, byId("corner"), (action) => send(/** @type {Action} */ (action))),
      touch,
      languages: [...options.getAll("language"), ...navigator.languages],
      calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
      quality: options.get("quality") ?? undefined,
      scale: Number(options.get("scale")) || undefined,
      testFrame: () => pace * canvas.clientWidth * canvas.clientHeight * Math.min(devicePixelRatio, 2) ** 2,
      next: () => waiting.messages.shift(),
      nextAction: () => waiting.actions.shift(),
      show: (/** @type {string} */ text) => queueMicrotask(() => {
        /** @type {View} */
        const view = JSON.parse(text);
        words = view.page.words;
        show(view);
      }),
      hear: (/** @type {string} */ text) => queueMicrotask(() => {
        const message = JSON.parse(text);
        obey[message.say](/** @type {never} */ (message.with));
      }),
      fail,
    };
    game = await viewer.start(page, pack);
  };
}
