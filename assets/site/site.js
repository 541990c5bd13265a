// Shows the cover while the rest loads, and says so when the game cannot go on. With load.js it is part of the front
// page, and so imports nothing else until it knows that the browser can.

import { get, load } from "./load.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("campus"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
/** @type {{ parts: import("./load.js").Parts, words: Record<string, Record<string, string>> }} */
const { parts, words } = JSON.parse(element("site").textContent ?? "");

const preferred = [...new URLSearchParams(location.search).getAll("language"), ...navigator.languages];

/** Puts the cover and the masthead into the page's language. */
function translate() {
  const own = words[document.documentElement.lang] ?? Object.values(words)[0];
  for (const link of element("pages").children) link.setAttribute("href", link.id + own.ending);
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = own[node.getAttribute("data-word") ?? ""] ?? node.textContent;
  }
}

/** @param {string} status The message for the cover to show. */
function say(status) {
  element("status").dataset.word = status;
  translate();
}

/** The game makes the final choice, once it is there. */
function guessLanguage() {
  const plain = (/** @type {string} */ code) => code.split("-")[0];
  const offered = preferred.map((wanted) => Object.keys(words).find((code) => plain(code) === plain(wanted)));
  const lang = offered.find(Boolean);
  if (lang) Object.assign(document.documentElement, { lang, dir: words[lang].direction });
}

/**
 * @param {"failed" | "lost"} state
 * @param {string} message
 */
function stop(state, message) {
  // Whatever goes wrong once the graphics have gone is only the result of that.
  if (document.body.dataset.state === "lost") return;
  document.body.dataset.state = state;
  document.exitPointerLock?.();
  say(message);
  if (window === top) element("reload").focus();
}

/**
 * @param {string} message
 * @param {unknown} reason
 */
function fail(message, reason) {
  if (document.body.dataset.state !== "lost") console.error(reason);
  stop("failed", message);
}

/** Those pages take the game's own links. */
function fallBack() {
  const link = location.hash.slice(1) || location.search.slice(1);
  const isForPlace = ["place", "from", "to"].some((key) => new URLSearchParams(link).has(key));
  const page = (!isForPlace && element("tour")) || element("places");
  location.replace(`${page.getAttribute("href")}${link && `#${link}`}`);
}

function ready() {
  if (document.body.dataset.state) return;
  document.body.dataset.state = "walkable";
  performance.mark("walkable");
  // They stay first in line for a keyboard or a screen reader.
  canvas.before(element("pages"));
  say("cover-building");
  // In a frame, this would take the keyboard from the page round it.
  if (window === top) canvas.focus();
}

async function start() {
  guessLanguage();
  say("cover-loading");
  new MutationObserver(translate).observe(document.documentElement, { attributeFilter: ["lang"] });
  element("reload").addEventListener("click", () => location.reload());
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl || !window.WebAssembly || !window.TransformStream || !HTMLScriptElement.supports?.("importmap")) {
    return fallBack();
  }
  // As the shaders expect, and as Metal and Direct3D work; otherwise the browser has to reorder every triangle.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  // A phone takes the graphics from a page in the background. The address holds where the visitor was.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    stop("lost", "cover-lost");
  });
  canvas.addEventListener("webglcontextrestored", () => location.reload());

  // Where Chromium emulates a phone, this size ignores the phone's density. Without it, the engine works that out.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

  const [{ viewer, pack }, play] = await Promise.all([
    load(parts, (share) => (progress.value = 0.92 * share)),
    import("./page.js").then(({ prepare }) => prepare({ ready, get, fail: (reason) => fail("cover-crashed", reason) })),
  ]);
  say("cover-building");
  // The words have to be painted before the work holds up the page.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  await play(viewer, pack);
}

start().catch((error) => {
  if (error instanceof WebAssembly.CompileError) fallBack();
  else fail(location.protocol === "file:" ? "cover-needs-server" : "cover-failed", error);
});
