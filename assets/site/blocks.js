// Draws the vocabulary of src/ui/model/blocks.rs.

/** @import { Action, Block, Button, Choice, Context, Row, Slider } from "./model" */
/** @import { Tree } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A name from the map may run the other way from the page.
 * @param {string} tag
 * @param {string} className
 * @param {string | null} words
 */
export const text = (tag, className, words) => (words ? h(tag, { class: className || null }, h("bdi", {}, words)) : null);

/**
 * A button's sign stands for its label, unless it is `captioned`.
 * @param {Context} context
 * @param {Button} view
 */
export function button({ send }, view, captioned = false) {
  const sign = icon(view.icon);
  const isBare = sign && !captioned;
  const attributes = {
    type: "button",
    class: [view.primary && "primary", isBare && "bare"].filter(Boolean).join(" ") || null,
    title: isBare || view.hint ? [view.label, view.hint && `(${view.hint})`].join(" ").trim() : null,
    "aria-label": isBare ? view.label : null,
    "aria-pressed": view.pressed,
    // Unlike `disabled`, this does not drop the focus.
    "aria-disabled": view.enabled ? null : true,
    onclick: () => view.enabled && send(view.action),
  };
  return h("button", attributes, sign, !isBare && h("span", {}, view.label));
}

/**
 * @param {Context} context
 * @param {Action} action
 */
export function closeButton(context, action, label = context.words.close) {
  return button(context, { label, icon: "close", hint: "", primary: false, pressed: null, enabled: true, action });
}

/**
 * @param {Context} context
 * @param {(Button | null)[]} views
 */
export const buttons = (context, views) => h("div", { class: "buttons" }, ...views.map((own) => own && button(context, own)));

/**
 * @param {Record<string, string | number>} attributes With `value` last, so that the limits are set before it.
 * @param {(value: number) => void} onMove
 */
export function range(attributes, onMove) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => onMove(target.valueAsNumber);
  return h("input", { type: "range", oninput, ...attributes });
}

/**
 * @param {Context} context
 * @param {Slider} view
 */
function slider({ send }, { label, dial, value, range: [min, max], step, reading }) {
  const input = range({ "aria-valuetext": reading, min, max, step, value }, (to) => send({ do: "set", with: [dial, to] }));
  return h("label", { class: "slider" }, h("span", {}, label), h("bdi", { "aria-hidden": true }, reading), input);
}

/**
 * @param {Context} context
 * @param {Choice} view
 */
export function choice({ send }, { label, options }) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => send(options[target.selectedIndex].action);
  const list = h("select", { onchange }, ...options.map((own) => h("option", { selected: own.pressed === true }, own.label)));
  return h("label", { class: "choice" }, h("span", {}, label), list);
}

/**
 * @param {Context} context
 * @param {Choice} view
 */
export function chips(context, { label, options }) {
  return h("div", { class: "chips", role: "group", "aria-label": label }, ...options.map((own) => button(context, own, true)));
}

/**
 * What a line of a list holds.
 * @param {string} label
 * @param {string} detail
 * @param {string} note
 */
export function line(label, detail, note) {
  return [h("span", { class: "name" }, text("span", "", label), detail && " ", text("small", "", detail)), " ", text("small", "aside", note)];
}

/**
 * @param {Context} context
 * @param {Row} view
 */
function row({ send }, { label, detail, note, chosen, action }) {
  const attributes = { class: "line", "aria-current": chosen || null };
  const contents = line(label, detail, note);
  if (!action) return h("li", attributes, ...contents);
  return h("li", {}, h("button", { type: "button", onclick: () => send(action), ...attributes }, ...contents));
}

/**
 * @param {Context} context
 * @param {Block} view
 * @returns {Tree | null}
 */
function block(context, view) {
  switch (view.kind) {
    case "heading":
      return text("h3", "", view.with);
    case "text":
    case "note":
    case "warning":
      return text("p", view.kind, view.with);
    case "status":
      return text("p", view.with.good ? "status good" : "status", view.with.text);
    case "rule":
      return h("hr", {});
    case "facts":
      return h("dl", {}, ...view.with.flatMap(([name, value]) => [h("dt", {}, name), text("dd", "", value)]));
    case "image":
      return h("img", { key: view.with.file, src: view.with.file, alt: view.with.alt });
    case "links": {
      const link = (/** @type {string} */ href) => ({ href, target: /^http/i.test(href) ? "_blank" : null, rel: "noopener" });
      return h("ul", { class: "links" }, ...view.with.map((own) => h("li", {}, h("a", link(own.address), h("bdi", {}, own.label)))));
    }
    case "buttons":
      return buttons(context, view.with);
    case "toggle": {
      const { label, pressed, action } = view.with;
      const box = h("input", { type: "checkbox", checked: pressed === true, onchange: () => context.send(action) });
      return h("label", { class: "toggle" }, box, label);
    }
    case "slider":
      return slider(context, view.with);
    case "choice":
      return choice(context, view.with);
    case "chips":
      return chips(context, view.with);
    case "list":
      return h("ul", { class: "lines" }, ...view.with.map((own) => row(context, own)));
    case "row":
      return h("div", { class: "row" }, ...blocks(context, view.with));
  }
}

/**
 * @param {Context} context
 * @param {Block[]} views
 */
export const blocks = (context, views) => views.map((own) => block(context, own));
