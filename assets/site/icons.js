// Signs, as strokes on a square of 24.

import { h } from "./dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
/** @type {Record<string, string>} */
const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  fly: "M21 4L3 11l7 3 3 7zM10 14l5-4.5",
  fold: "M6 9l6 6 6-6",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.2`,
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  map: "M3 6.5L9 4l6 2.5L21 4v13.5L15 20l-6-2.5L3 20zM9 4v13.5M15 6.5V20",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  next: "M6 6l9 6-9 6zM18 6v12",
  overview: "M12 4l9 5-9 5-9-5zM4 14.5l8 4.5 8-4.5",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5l10.5 6.5L8 18.5z",
  plus: "M5 12h14M12 5v14",
  previous: "M18 6l-9 6 9 6zM6 6v12",
  rotateLeft: "M5 9a7.5 7.5 0 1 1 0 6M4.5 4v5h5",
  rotateRight: "M19 9a7.5 7.5 0 1 0 0 6M19.5 4v5h-5",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.3 15.3L20 20",
  swap: "M8 19V5M4.5 8.5L8 5l3.5 3.5M16 5v14M12.5 15.5L16 19l3.5-3.5",
  time: `${RING}M12 7v5l3.5 2`,
  tour: "M6 21V4M6 5h12l-3 4 3 4H6",
  walk: "M12 4a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0M12.5 8l-1.5 6 3.5 3v4M11 14l-3 7M7.5 12l1-3 4-1 2 3.5 3 1",
};

/**
 * Nothing, for a name that has no sign.
 * @param {string | null} name
 */
export function icon(name) {
  const strokes = STROKES[name ?? ""];
  if (!strokes) return null;
  return h("svg", { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: strokes }));
}
