// Draws the view model into the regions of the page. site.css decides where each goes, and which there is room for.

/** @import { Button, Context, Send, View } from "./model" */
import { button, buttons, chips, closeButton, text } from "./blocks.js";
import { byId, h, patch, set } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { createPanorama } from "./panorama.js";
import { search } from "./search.js";
import { directions, panel, player, prompt, suggestions } from "./sheets.js";
import { createSounds } from "./sounds.js";

/**
 * @param {Context} context
 * @param {View["bar"]} view
 */
function bar(context, { modes, tools, shortcuts, menu, edits }) {
  const group = (/** @type {string} */ name, /** @type {Button[]} */ views) =>
    views.length > 0 && h("div", { class: name }, ...views.map((own) => button(context, own, true)));
  const groups = [group("modes", modes), group("tools", tools), group("shortcuts", shortcuts), group("last", menu ? [menu] : [])];
  return [
    edits.length > 0 && h("div", { id: "edits" }, buttons(context, edits)),
    h("div", { id: "bar", role: "group", "aria-label": context.words["page-bar"] }, ...groups),
  ];
}

/**
 * @param {Context} context
 * @param {View} view
 */
function draw(context, view) {
  const { failure, news, page, panorama } = view;
  const root = document.documentElement;
  set(root, "lang", page.language);
  set(root, "dir", page.direction);
  root.style.fontSize = page.textSize === 1 ? "" : `${page.textSize * 100}%`;
  set(byId("campus"), "aria-label", page.picture);
  if (document.title !== view.title) document.title = view.title;

  // The first is the one that a small screen shows.
  const sheets = [
    view.suggestions && suggestions(context, view.suggestions),
    view.card && panel(context, "card", view.card),
    view.directions && directions(context, view.directions, view.stepFree),
    view.tour && player(context, view.tour),
    view.nearby && panel(context, "nearby", view.nearby),
  ];
  const side = view.panel && panel(context, "panel", view.panel);
  const regions = {
    name: [page.name],
    finder: search(context, view),
    categories: [view.categories && chips(context, view.categories)],
    sheets,
    side: [side],
    failure: [failure && h("div", { class: "prompt" }, text("p", "warning", failure), closeButton(context, { do: "dismiss" }))],
    news: [text("p", "", news)],
    advice: [
      view.resume && prompt(context, "resume", view.resume),
      view.welcome && prompt(context, "welcome", view.welcome),
      view.panoramaOffer && button(context, view.panoramaOffer),
    ],
    tools: bar(context, view.bar),
    "photo-tools": [panorama && buttons(context, [panorama.close, ...panorama.controls])],
    spoken: [page.announcement],
  };
  for (const [id, children] of Object.entries(regions)) patch(byId(id), children);

  const front = side ?? sheets.find(Boolean);
  const states = {
    sheet: front && (front.attributes["data-folded"] ? "folded" : "open"),
    panel: !!side,
    searching: view.search.open,
    stick: view.stick,
  };
  set(document.body, "data-photo", !!panorama);
  for (const [name, state] of Object.entries(states)) set(byId("ui"), `data-${name}`, state);
}

/**
 * Another subject unfolds a sheet, and being led folds the directions.
 * @param {Set<string>} folded
 * @param {View} view
 * @param {View | undefined} last
 */
function refold(folded, view, last) {
  for (const id of /** @type {const} */ (["card", "panel", "nearby"])) {
    if (view[id]?.title !== last?.[id]?.title) folded.delete(id);
  }
  if (!view.tour) folded.delete("player");
  if (!view.suggestions) folded.delete("suggestions");
  if (view.directions?.leading === last?.directions?.leading) return;
  if (view.directions?.leading) folded.add("directions");
  else folded.delete("directions");
}

/**
 * Keeps the chosen result and the present step in sight as they move on.
 * @param {View} view
 * @param {View | undefined} last
 */
function scrollAlong(view, last) {
  const present = (/** @type {View | undefined} */ own) => own?.directions?.steps.findIndex((step) => step.state === "present");
  const show = (/** @type {string} */ selector) => document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  if (view.search.chosen !== last?.search.chosen) show("#results [aria-selected=true]");
  if (present(view) !== present(last) && present(view)) show(".steps .present");
}

/**
 * Returns the function that shows a view.
 * @param {Send} send
 * @param {() => void} onLayout Called when panels may have moved.
 */
export function createFace(send, onLayout) {
  /** @type {View | undefined} */
  let shown;
  /** @type {Set<string>} */
  const folded = new Set();
  const showPanorama = createPanorama(/** @type {HTMLCanvasElement} */ (byId("photo")), send);
  const playSounds = createSounds(send);

  /** @param {View} view */
  function show(view) {
    const last = shown;
    shown = view;
    refold(folded, view, last);
    keepingFocus(view, last, () => {
      draw({ send, words: view.page.words, folded, redraw: () => show(view) }, view);
      showPanorama(view.panorama);
    });
    playSounds(view.sounds);
    scrollAlong(view, last);
    onLayout();
  }
  return show;
}
