"use strict";
// Panoramas are drawn by script on a plain canvas, since a computer with no GPU may offer no WebGL.

const TAU = 2 * Math.PI;
// In the page's language.
const WORDS = JSON.parse(document.querySelector(".stops").dataset.words);
// Radians from the bottom of a view to its top.
const FIELD = { least: 0.3, usual: 1.05, upright: 1.25, most: 1.6 };
// The most pixels drawn while a view moves, and once it rests.
const PIXELS = { moving: 300e3, resting: 1.2e6 };
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function decode(image, scale) {
  const [columns, rows] = [image.naturalWidth, image.naturalHeight].map((side) => Math.max(2, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width: columns + 1, height: rows });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  // The first column again after the last, so that blending crosses the seam.
  for (const left of [0, columns]) context.drawImage(image, left, 0, columns, rows);
  const texels = new Int32Array(context.getImageData(0, 0, columns + 1, rows).data.buffer);
  canvas.width = 0;
  return { columns, rows, texels, lens: lensOf(image) };
}

// A picture twice as wide as it is high is the whole sphere; any other is a cylinder.
function lensOf(image) {
  const aspect = image.naturalWidth / image.naturalHeight;
  return Math.abs(aspect - 2) < 0.05
    ? { highest: Math.PI / 2, above: (up, out) => Math.atan2(up, out) / Math.PI }
    : { highest: Math.atan(Math.PI / aspect), above: (up, out) => ((up / out) * aspect) / TAU };
}

// The nearest view that stays within the picture.
function limited({ heading, pitch, field }, { highest }) {
  field = Math.min(clamp(field, FIELD.least, FIELD.most), 1.96 * highest);
  const limit = highest - field / 2;
  return { heading: ((heading % TAU) + TAU) % TAU, pitch: clamp(pitch, -limit, limit), field };
}

// Two packed colours, with `share` from 0 to 256.
function blend(a, b, share) {
  const rest = 256 - share;
  const redBlue = (Math.imul(a & 0xff00ff, rest) + Math.imul(b & 0xff00ff, share)) >>> 8;
  const green = ((a & 0xff00) * rest + (b & 0xff00) * share) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

function project({ columns, rows, texels, lens }, { heading, pitch, field }, width, height) {
  // Pixels between the rays that are worked out exactly.
  const SPAN = 8;
  const picture = new ImageData(width, height);
  const pixels = new Int32Array(picture.data.buffer);
  const focal = height / 2 / Math.tan(field / 2);
  for (let y = 0; y < height; y++) {
    const rise = height / 2 - y - 0.5;
    const up = rise * Math.cos(pitch) + focal * Math.sin(pitch);
    const ahead = focal * Math.cos(pitch) - rise * Math.sin(pitch);
    let [u, v] = [0, 0];
    for (let end = 0; end < width + SPAN; end += SPAN) {
      const side = end + 0.5 - width / 2;
      const nextU = (2.5 + (heading + Math.atan2(side, ahead)) / TAU) * columns - 0.5;
      const nextV = clamp((0.5 - lens.above(up, Math.sqrt(side * side + ahead * ahead))) * rows - 0.5, 0, rows - 1.01);
      const [stepU, stepV] = [(nextU - u) / SPAN, (nextV - v) / SPAN];
      for (let x = end - SPAN; end > 0 && x < end && x < width; x++, u += stepU, v += stepV) {
        const at = (v | 0) * (columns + 1) + ((u | 0) % columns);
        const across = (u * 256) & 255;
        const upper = blend(texels[at], texels[at + 1], across);
        const lower = blend(texels[at + columns + 1], texels[at + columns + 2], across);
        pixels[y * width + x] = blend(upper, lower, (v * 256) & 255) | 0xff000000;
      }
      u = nextU;
      v = nextV;
    }
  }
  return picture;
}

// A decoded panorama takes tens of megabytes, so a viewer far from the screen keeps only a small still.
// Those are drawn one at a time, which leaves the page free to scroll.
const wantingStills = new Set();
setInterval(() => {
  const [viewer] = wantingStills;
  if (wantingStills.delete(viewer) && !viewer.near) viewer.draw(PIXELS.moving);
}, 300);

class Viewer {
  constructor(frame) {
    const { heading, pitch } = frame.dataset;
    this.image = frame.querySelector("img");
    // Nobody knows which way a photo faces.
    this.knowsNorth = heading !== undefined;
    const field = frame.clientWidth < frame.clientHeight ? FIELD.upright : FIELD.usual;
    this.first = { heading: Number(heading ?? 0), pitch: Number(pitch ?? 0), field };
    this.view = this.first;
    this.canvas = Object.assign(document.createElement("canvas"), { tabIndex: 0 });
    // This role has a screen reader pass the arrow keys on.
    this.canvas.setAttribute("role", "application");
    this.canvas.setAttribute("aria-roledescription", WORDS.role);
    this.canvas.setAttribute("aria-label", this.image.alt);
    this.canvas.setAttribute("aria-describedby", "keys");
    this.facing = Object.assign(document.createElement("span"), { className: "facing", dir: "auto", textContent: "360°" });
    frame.replaceChildren(this.canvas, this.facing, this.controls(frame));
    this.followPointer();
    this.followKeys();

    const refresh = () => {
      if (this.near) return this.look(this.view, PIXELS.resting);
      this.texture = undefined;
      wantingStills.add(this);
    };
    const approach = (entries) => {
      this.near = entries.at(-1).isIntersecting;
      refresh();
    };
    new IntersectionObserver(approach, { rootMargin: "25%" }).observe(frame);
    new ResizeObserver(refresh).observe(frame);
    this.image.addEventListener("load", refresh);
  }

  controls(frame) {
    const fill = () => (document.fullscreenElement ? document.exitFullscreen() : frame.requestFullscreen());
    const buttons = [
      [WORDS.left, "M11 3 5 9l6 6", () => this.nudge(-TAU / 8, 0, 1)],
      [WORDS.right, "M7 3l6 6-6 6", () => this.nudge(TAU / 8, 0, 1)],
      [WORDS.out, "M3 9h12", () => this.nudge(0, 0, 1.25)],
      [WORDS.in, "M3 9h12M9 3v12", () => this.nudge(0, 0, 0.8)],
    ];
    if (document.fullscreenEnabled) buttons.push([WORDS.fullScreen, "M2 7V2h5m4 0h5v5m0 4v5h-5m-4 0H2v-5", fill]);
    const bar = Object.assign(document.createElement("div"), { className: "controls" });
    for (const [title, icon, onclick] of buttons) {
      const innerHTML = `<svg viewBox="0 0 18 18" aria-hidden="true"><path d="${icon}"/></svg>`;
      bar.append(Object.assign(document.createElement("button"), { title, ariaLabel: title, innerHTML, onclick }));
    }
    return bar;
  }

  followPointer() {
    const { canvas } = this;
    let last;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      last = event;
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== last?.pointerId) return;
      const { heading, pitch, field } = this.view;
      const perPixel = (2 * Math.tan(field / 2)) / canvas.clientHeight;
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      this.look({ heading: heading - right * perPixel, pitch: pitch + down * perPixel, field });
      last = event;
    };
    canvas.onpointerup = canvas.onpointercancel = () => (last = undefined);
  }

  followKeys() {
    const STEP = TAU / 24;
    const moves = {
      ArrowLeft: [-STEP, 0, 1], ArrowRight: [STEP, 0, 1], ArrowUp: [0, STEP / 2, 1], ArrowDown: [0, -STEP / 2, 1],
      "+": [0, 0, 0.8], "=": [0, 0, 0.8], "-": [0, 0, 1.25],
    };
    this.canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.altKey || event.metaKey) return;
      if (event.key === "Home") this.view = this.first;
      else if (!moves[event.key]) return;
      this.nudge(...(moves[event.key] ?? [0, 0, 1]));
      event.preventDefault();
    };
  }

  nudge(right, up, zoom) {
    const { heading, pitch, field } = this.view;
    this.look({ heading: heading + right, pitch: pitch + up, field: field * zoom });
    document.getElementById("spoken").textContent = this.facing.textContent;
  }

  look(view, pixels = PIXELS.moving) {
    if (!this.image.naturalWidth) return;
    this.view = limited(view, lensOf(this.image));
    const turn = this.view.heading / TAU;
    this.facing.textContent = this.knowsNorth
      ? WORDS.facing[Math.round(turn * 8) % 8]
      : turn ? WORDS.turned.replace("#", Math.round(turn * 360)) : WORDS.photo;
    cancelAnimationFrame(this.nextFrame);
    clearTimeout(this.rest);
    this.nextFrame = requestAnimationFrame(() => {
      this.draw(pixels);
      if (pixels < PIXELS.resting) this.rest = setTimeout(() => this.draw(PIXELS.resting), 200);
    });
  }

  draw(pixels) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!width || !height || !this.image.complete) return;
    const texture = this.near ? (this.texture ??= decode(this.image, 1)) : decode(this.image, 0.5);
    const scale = Math.min(devicePixelRatio, Math.sqrt(pixels / width / height));
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    const picture = project(texture, limited(this.view, texture.lens), canvas.width, canvas.height);
    canvas.getContext("2d").putImageData(picture, 0, 0);
  }
}

document.querySelectorAll(".panorama").forEach((frame) => new Viewer(frame));

// The map and the list mark the stop that is being read.
const reading = new IntersectionObserver(
  (entries) => {
    const stop = entries.find((entry) => entry.isIntersecting)?.target;
    for (const link of stop ? document.querySelectorAll("nav.route a") : []) {
      link.ariaCurrent = link.hash === `#${stop.id}` ? "step" : null;
    }
  },
  { rootMargin: "-35% 0px -64%" },
);
document.querySelectorAll(".stop").forEach((stop) => reading.observe(stop));
