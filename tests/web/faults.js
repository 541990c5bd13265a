// What is wrong with the page as it stands, for tests/web/visit.rs. axe-core has been loaded before it.

(async () => {
  /** @type {(selector: string) => Element[]} */
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((own) => own.checkVisibility({ visibilityProperty: true }));
  const name = (/** @type {Element} */ own) => own.id || own.ariaLabel || own.textContent;
  /** @type {string[]} */
  const faults = [];
  const screen = shown("#screen")[0]?.getBoundingClientRect();
  const panels = shown("#top, .sheet, .prompt, #bar, #edits, #stick, #corner > *, #ui > .credits, #photo-tools > *");
  const boxes = panels.map((own) => own.getBoundingClientRect());
  boxes.forEach((box, i) => {
    const beyond = Math.max(screen.left - box.left, screen.top - box.top, box.right - screen.right, box.bottom - screen.bottom);
    if (beyond > 1) faults.push(`${name(panels[i])} is off the screen`);
    const spills = !panels[i].matches("#minimap, #stick") && panels[i].scrollWidth > panels[i].clientWidth + 1;
    if (spills) faults.push(`${name(panels[i])} is too narrow for what it holds`);
    boxes.slice(0, i).forEach((other, j) => {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      if (Math.min(across, down) > 1) faults.push(`${name(panels[i])} covers ${name(panels[j])}`);
    });
  });
  const atHand = ".sheet > header button, footer > .buttons:first-child > :first-child, #bar button, #search";
  for (const control of shown("dialog[open]").length > 0 ? [] : shown(atHand)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push(`${name(control)} is out of reach`);
  }

  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  /** @type {{ violations: { id: string, nodes: { html: string }[] }[] }} */
  const { violations } = await Reflect.get(window, "axe").run({ runOnly, resultTypes: ["violations"], preload: false });
  return [...faults, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)];
})();
