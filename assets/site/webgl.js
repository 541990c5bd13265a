// Drawing one shader over a whole canvas, which is all that the page needs of WebGL for itself.

const CORNERS = `#version 300 es
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  gl_Position = vec4(place, 0.0, 1.0);
}`;

/**
 * The shader has `place`, from -1 to 1, and the texture `picture`, and sets `colour`.
 * @param {HTMLCanvasElement} canvas
 * @param {string} shader
 */
export function fullCanvas(canvas, shader) {
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return null;
  const program = gl.createProgram();
  const head = "#version 300 es\nprecision highp float; in vec2 place; out vec4 colour; uniform sampler2D picture;\n";
  for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, CORNERS], [gl.FRAGMENT_SHADER, head + shader]])) {
    const stage = gl.createShader(kind);
    if (!stage) return null;
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  const draw = () => {
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
  return { gl, program, draw };
}

const SIDE = 512;
/** As many fetches as the layers of one pixel have at the low level. */
const TEST = `void main() {
  colour = vec4(0.0);
  for (int i = 1; i <= 8; i++) colour += texture(picture, place * 0.05 * float(i) + colour.xy * 0.01) / 8.0;
}`;
/** Milliseconds. Some browsers' clocks tick only once in each. */
const ENOUGH = 16;

/** The seconds that this device takes over each pixel of a test frame. */
export function secondsPerPixel() {
  const surface = fullCanvas(Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }), TEST);
  if (!surface) return Infinity;
  const { gl, draw } = surface;
  const noise = crypto.getRandomValues(new Uint8Array(128 * 128 * 4));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 128, 128, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise);
  // Without blending, a GPU may skip every layer but the last.
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  /** @param {number} layers */
  const time = (layers) => {
    const start = performance.now();
    for (let i = 0; i < layers; i++) draw();
    // This waits until they have been drawn.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
  // The first also compiles the shader.
  time(1);
  let [layers, taken] = [1, time(1)];
  while (taken < ENOUGH && layers < 1024) taken = time((layers *= 2));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return taken / 1000 / layers / SIDE ** 2;
}
