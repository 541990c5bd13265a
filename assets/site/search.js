// The search field and its list, as a combobox.

/** @import { Action, Context, View } from "./model" */
import { blocks, buttons, closeButton, line, text } from "./blocks.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {KeyboardEvent} event
 * @returns {Action | undefined}
 */
function actionOf({ key, ctrlKey, metaKey, shiftKey }) {
  return {
    ArrowDown: { do: "stepResult", with: 1 },
    ArrowUp: { do: "stepResult", with: -1 },
    Enter: { do: "result", with: ctrlKey || metaKey ? "show" : shiftKey ? "go" : "walk" },
    Escape: { do: "closeSearch" },
  }[key];
}

/**
 * The field keeps its own text, since the game hears of each letter a frame late.
 * @param {Context} context
 * @param {View} view
 */
export function search(context, { search: view, stepFree }) {
  const { send, words } = context;
  const hasResults = view.results.length > 0;
  const field = h("input", {
    id: "search",
    type: "search",
    role: "combobox",
    placeholder: view.heading ?? view.placeholder,
    "aria-label": view.heading ?? view.placeholder,
    "aria-autocomplete": "list",
    "aria-expanded": hasResults,
    "aria-controls": hasResults ? "results" : null,
    "aria-activedescendant": hasResults ? `result-${view.chosen}` : null,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => send({ do: "type", with: target.value }),
    onkeydown(/** @type {KeyboardEvent} */ event) {
      const action = actionOf(event);
      if (!action || event.isComposing) return;
      event.preventDefault();
      send(action);
    },
  });
  const results = view.results.map(({ name, detail, distance }, i) => {
    const onclick = () => send({ do: "chooseResult", with: i });
    const attributes = { id: `result-${i}`, class: "line", role: "option", "aria-selected": i === view.chosen, onclick };
    return h("li", attributes, ...line(name, detail, distance));
  });
  const hint = view.hint && h("kbd", { "aria-hidden": true }, view.hint);
  return [
    h("div", { class: "field" }, icon("search"), field, view.open ? closeButton(context, { do: "closeSearch" }) : hint),
    text("p", "note", view.note),
    hasResults && h("ul", { id: "results", class: "lines", role: "listbox", "aria-label": words["page-results"] }, ...results),
    view.buttons.length > 0 && h("footer", {}, buttons(context, view.buttons), ...blocks(context, stepFree.controls.slice(0, 1))),
  ];
}
