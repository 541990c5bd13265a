// Fetches the viewer and the campus that `parts` names, and then does for the game what only a page can.
// src/plugins/play/page.rs lists what the two tell each other.

import { get, load } from "./load.js";

const [canvas, search, cover, progress, status, tour, share, link] =
  ["campus", "search", "cover", "progress", "status", "tour", "share", "link"].map((id) => document.getElementById(id));
const asked = (address) => address.hash.slice(1) || address.search.slice(1);
const waiting = [];
const tell = (message) => waiting.push(JSON.stringify(message));
const SETTINGS = "campus-roam/settings";
let photos;

function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    // A browser may deny storage to a frame or a private window. Settings then last for the visit.
    return null;
  }
}

function fail(words, reason) {
  document.body.dataset.state = "failed";
  cover.classList.remove("lifted");
  progress.hidden = true;
  status.textContent = words;
  console.error(reason);
}

function fallBack(reason) {
  if (tour) location.replace(tour.href);
  else fail("This browser cannot show the campus in 3D.", reason);
}

const obey = {
  ready() {
    document.body.dataset.state = "walkable";
    performance.mark("walkable");
    cover.classList.add("lifted");
    // In a frame, this would take the keyboard from the page round it.
    if (window === top) canvas.focus();
  },
  title(text) {
    document.title = text;
  },
  address(text) {
    history.replaceState(null, "", `#${text}`);
  },
  async copy(text) {
    link.value = `${location.origin}${location.pathname}#${text}`;
    try {
      await navigator.clipboard.writeText(link.value);
      tell({ news: "Link copied" });
    } catch {
      // Over plain HTTP, or in a frame, a page may have no clipboard.
      share.showModal();
      link.select();
    }
  },
  field(box) {
    search.hidden = !box;
    box?.forEach((length, i) => (search.style[["left", "top", "width", "height"][i]] = `${length}px`));
  },
  resetField(focused) {
    search.value = "";
    if (focused) search.focus();
    else if (document.activeElement === search) canvas.focus();
  },
  focusField() {
    search.focus();
  },
  remember(text) {
    withStorage((storage) => storage.setItem(SETTINGS, text));
  },
  async fetch(name) {
    // The game says so when a photo is empty.
    const bytes = await get(name).then((response) => response.arrayBuffer(), () => []);
    photos.put(name, new Uint8Array(bytes));
  },
  fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
    else tell({ news: "This page cannot fill the screen here" });
  },
};

function listen() {
  // The game may have written the visitor's place over the address by the time that this is heard.
  addEventListener("hashchange", (event) => tell({ link: asked(new URL(event.newURL)) }));
  search.addEventListener("input", () => tell({ query: search.value }));
  search.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    tell({ searchKey: (event.ctrlKey || event.metaKey ? "Ctrl+" : event.shiftKey ? "Shift+" : "") + event.key });
  });
  // Before the game hears of the key, so that the letters after a slash are not taken for commands.
  addEventListener("keydown", (event) => {
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F[2-9]|F1[12])$/.test(event.key);
    if (event.target !== canvas) return;
    if (!isBrowsers) event.preventDefault();
    if (event.key === "/" || event.key === "F11") event.stopPropagation();
    if (event.key === "/") search.select(), search.focus();
  }, true);
  for (const kind of ["contextmenu", "wheel"]) {
    canvas.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
  }
  // A phone takes the graphics from a page in the background. The address holds where the visitor was.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => location.reload());
}

// The high quality level is for the graphics cards that are sure to keep up with it.
function isStrong(gl, touch) {
  const quality = new URLSearchParams(location.search).get("quality");
  const named = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return quality ? quality === "high" : !touch && /GeForce [RG]TX|Radeon (RX|Pro)|Apple M\d/.test(gl.getParameter(named));
}

async function start() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl || !window.WebAssembly || !window.DecompressionStream) return fallBack("no WebGL2 or WebAssembly");
  // As the shaders expect, and as Metal and Direct3D work; otherwise the browser has to reorder every triangle.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);

  // Where Chromium emulates a phone, this size ignores the phone's density. Without it, the engine works that out.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

  const { viewer, pack } = await load(parts, (share) => (progress.value = 0.92 * share));
  status.textContent = "Building the campus…";
  // The words have to be painted before the work holds up the page.
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));

  listen();
  tell({ remembered: withStorage((storage) => storage.getItem(SETTINGS)) ?? "" });
  tell({ link: asked(location) });
  const touch = matchMedia("(pointer: coarse)").matches;
  const page = {
    canvas,
    touch,
    calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
    fine: isStrong(gl, touch),
    next: () => waiting.shift(),
    hear(text) {
      const message = JSON.parse(text);
      // Later, so that nothing the page does calls back into the game in the middle of its frame.
      queueMicrotask(() => obey[message.say](message.with));
    },
    fail: (reason) => fail("Something went wrong. Reload the page to go on.", reason),
  };
  photos = await viewer.start(page, pack);
}

start().catch((error) => {
  if (error instanceof WebAssembly.CompileError) fallBack(error);
  else if (location.protocol === "file:") fail("A browser runs this only from a web server.", error);
  else fail("The campus could not be loaded. Reload the page to try again.", error);
});
