// Fetches and unpacks the viewer and the campus. It is part of the front page, so that it starts at once.

/**
 * The site's large files, as src/io/site/index.rs names them.
 * @typedef {{ script: string, program: string, pack: string, bytes: number }} Parts
 */

/** @param {string} name */
export async function get(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @param {string} type
 * @param {(bytes: number) => void} count
 */
async function unpacked(name, type, count) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const stream = (await get(name)).body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/**
 * The viewer's module, ready to be started, and the campus for it.
 * @param {Parts} parts
 * @param {(share: number) => void} onProgress
 */
export async function load(parts, onProgress) {
  let fetched = 0;
  const count = (/** @type {number} */ bytes) => onProgress((fetched += bytes) / parts.bytes);
  const [viewer, program, pack] = await Promise.all([
    import(`./${parts.script}`),
    WebAssembly.compileStreaming(unpacked(parts.program, "application/wasm", count)),
    unpacked(parts.pack, "application/octet-stream", count).then((response) => response.arrayBuffer()),
  ]);
  await viewer.default({ module_or_path: program });
  return { viewer, pack: new Uint8Array(pack) };
}
