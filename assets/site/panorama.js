// Draws a panorama photo from where the view model's eye looks, and tells that of drags, pinches and the wheel.

/** @import { Panorama, Send } from "./model" */
import { set } from "./dom.js";
import { fullCanvas } from "./webgl.js";

const SHADER = `uniform vec2 angles, lens; uniform float cylinder;
void main() {
  const float PI = 3.14159265;
  vec2 seen = place * lens;
  float up = seen.y * cos(angles.y) + sin(angles.y), ahead = cos(angles.y) - seen.y * sin(angles.y);
  float outward = length(vec2(seen.x, ahead));
  float above = cylinder > 0.0 ? up / outward / cylinder : atan(up, outward) / PI;
  colour = vec4(texture(picture, vec2(fract(0.5 + (angles.x + atan(seen.x, ahead)) / (2.0 * PI)), 0.5 - above)).rgb, 1.0);
}`;

/**
 * @param {HTMLElement} element
 * @param {(by: number[], zoom: number) => void} look
 */
function followGestures(element, look) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
  });
  element.addEventListener("pointermove", (to) => {
    const from = down.get(to.pointerId);
    if (!from) return;
    const other = [...down.values()].find((own) => own !== from);
    const apart = (/** @type {PointerEvent} */ { x, y }) => (other ? Math.max(1, Math.hypot(x - other.x, y - other.y)) : 1);
    look([from.x - to.x, to.y - from.y].map((part) => part / element.clientHeight / down.size), apart(to) / apart(from));
    down.set(to.pointerId, to);
  });
  element.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  element.addEventListener("wheel", (event) => look([0, 0], Math.exp(-event.deltaY / 400)), { passive: true });
}

/**
 * Returns the function that shows a panorama, or none.
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function createPanorama(canvas, send) {
  /** @type {ReturnType<typeof fullCanvas>} */
  let surface = null;
  /** @type {Panorama | null} */
  let shown = null;
  let isLoaded = false;

  function draw() {
    if (!shown || !surface || !isLoaded) return;
    const { gl, program } = surface;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.ceil(side * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const reach = Math.tan(shown.fieldOfView / 2);
    gl.uniform2f(gl.getUniformLocation(program, "angles"), shown.heading, shown.pitch);
    gl.uniform2f(gl.getUniformLocation(program, "lens"), (reach * width) / height, reach);
    gl.uniform1f(gl.getUniformLocation(program, "cylinder"), shown.cylinder ?? 0);
    surface.draw();
  }

  /** @param {string} file */
  async function load(file) {
    const image = Object.assign(new Image(), { src: file });
    const isRead = await image.decode().then(() => true, () => false);
    if (shown?.file !== file) return;
    surface ??= fullCanvas(canvas, SHADER);
    if (!surface || !isRead) return send({ do: "panoramaRead", with: null });
    const { gl } = surface;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    send({ do: "panoramaRead", with: image.width / image.height });
    isLoaded = true;
    draw();
  }

  followGestures(canvas, (by, zoom) => send({ do: "lookRound", with: { by, zoom } }));
  new ResizeObserver(draw).observe(canvas);
  return (/** @type {Panorama | null} */ view) => {
    if (view && view.file !== shown?.file) {
      // A new size clears away the last photo.
      [isLoaded, canvas.width] = [false, 1];
      load(view.file);
    }
    shown = view;
    canvas.hidden = !view;
    set(canvas, "aria-label", view?.name);
    draw();
  };
}
