// Panels, directions and the tour's player. On a small screen each is a sheet that folds to its title and its buttons.

/** @import { Context, Directions, Panel, Prompt, Tour, View } from "./model" */
/** @import { Child, Tree } from "./dom.js" */
import { blocks, button, buttons, choice, closeButton, line, range, text } from "./blocks.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @type {(child: Child) => boolean} */
const takesFocus = (child) =>
  !!child && typeof child !== "string" && (/^(a|button|input|select)$/.test(child.tag) || child.children.some(takesFocus));

/**
 * @param {Context} context
 * @param {string} id
 * @param {{ title: string, under?: Child, close: Tree, body: Child[], footer?: Child[], subject?: string }} parts
 *   With another `subject`, the body begins again at its top.
 */
function sheet({ folded, words, redraw }, id, { title, under, close, body, footer = [], subject = "" }) {
  const isFolded = folded.has(id);
  const onclick = () => {
    if (!folded.delete(id)) folded.add(id);
    redraw();
  };
  const label = words[isFolded ? "page-unfold" : "page-fold"];
  const fold = { type: "button", class: "bare folder", "aria-label": label, "aria-expanded": !isFolded, onclick };
  // Keys can scroll only what has the focus or holds it.
  const reachable = body.some(takesFocus) ? {} : { tabindex: 0, role: "group", "aria-labelledby": `${id}-title` };
  const heading = h("h2", { id: `${id}-title`, tabindex: -1 }, h("bdi", {}, title));
  const hasBody = body.some(Boolean);
  return h(
    "section",
    { key: id, id, class: "sheet", "aria-labelledby": `${id}-title`, "data-folded": isFolded },
    h("header", {}, h("div", {}, heading, under), hasBody && h("button", fold, icon("fold")), close),
    hasBody && h("div", { key: subject, class: "body", ...reachable }, ...body),
    footer.some(Boolean) && h("footer", {}, ...footer),
  );
}

/**
 * @param {Context} context
 * @param {string} id
 * @param {Panel} view
 */
export function panel(context, id, view) {
  return sheet(context, id, {
    title: view.title,
    subject: view.title,
    under: text("p", "note", view.subtitle),
    close: closeButton(context, view.close),
    body: blocks(context, view.blocks),
    footer: blocks(context, view.footer),
  });
}

/**
 * @param {Context} context
 * @param {Prompt} view
 */
export function suggestions(context, view) {
  const rows = view.buttons.map(({ label, action }) => ({ label, detail: "", note: "", chosen: false, action }));
  const body = blocks(context, [{ kind: "list", with: rows }]);
  return sheet(context, "suggestions", { title: view.text, close: closeButton(context, view.close), body });
}

/**
 * @param {Context} context
 * @param {Directions} view
 * @param {View["stepFree"]} stepFree
 */
export function directions(context, view, stepFree) {
  const { send, words } = context;
  const ends = view.ends.map(({ label, name, action }) =>
    h("button", { type: "button", class: "end", onclick: () => send(action) }, h("small", {}, label), " ", text("span", "", name)),
  );
  const steps = view.steps.map((step) => {
    const attributes = { class: `line ${step.state}`, "aria-current": step.state === "present" ? "step" : null };
    return h("li", attributes, ...line(step.text, "", step.distance));
  });
  const next = view.steps.find((step) => step.state !== "done");
  return sheet(context, "directions", {
    title: view.remaining ?? words.directions,
    under: text("p", "gist", next ? [next.text, next.distance].filter(Boolean).join(" · ") : view.note),
    close: closeButton(context, { do: "closeDirections" }),
    body: [
      h("div", { class: "ends" }, ...ends, button(context, view.swap)),
      text("p", view.remaining ? "note" : "text", view.note),
      h("div", { class: "row" }, ...blocks(context, stepFree.controls)),
      ...view.warnings.map((warning) => text("p", "warning", warning)),
      steps.length > 0 && h("ol", { key: "steps", class: "lines steps", "aria-label": words["page-steps"] }, ...steps),
    ],
    footer: [buttons(context, [view.walk, view.copyLink])],
  });
}

/**
 * @param {Context} context
 * @param {Tour} view
 */
export function player(context, view) {
  const { send, words } = context;
  const name = { "aria-label": words["page-timeline"], "aria-valuetext": view.position };
  const seek = range({ ...name, min: 0, max: 1, step: 0.01, value: view.progress }, (to) => send({ do: "seekTour", with: to }));
  const dots = view.stops.map((share) => h("i", { style: `inset-inline-start: ${share * 100}%` }));
  // The photo is there unseen on the way, so that it has loaded on arrival.
  const photo = view.photo && h("img", { key: view.photo, src: view.photo, alt: view.title, hidden: !view.stopped });
  return sheet(context, "player", {
    title: view.title,
    subject: view.position,
    under: text("p", "note", view.position),
    close: closeButton(context, view.leave.action, view.leave.label),
    body: [
      text("p", "text", view.text),
      photo,
      view.panorama && buttons(context, [view.panorama]),
      view.tours && choice(context, view.tours),
    ],
    footer: [buttons(context, view.controls), h("div", { class: "timeline" }, h("div", {}, ...dots), seek)],
  });
}

/**
 * A line of advice, with what it offers.
 * @param {Context} context
 * @param {string} id
 * @param {Prompt} view
 */
export function prompt(context, id, view) {
  const offers = view.buttons.length > 0 && buttons(context, view.buttons);
  return h("div", { key: id, id, class: "prompt" }, h("div", {}, text("p", "", view.text), offers), closeButton(context, view.close));
}
