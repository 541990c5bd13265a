// Fetches and unpacks the viewer and the campus. It is part of the front page, so that it starts at once.

/**
 * The site's large files, as src/io/site/index.rs names them.
 * @typedef {{ script: string, unpacker: string, program: string, pack: string, bytes: number }} Parts
 */

/** @param {string} name */
export async function get(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/**
 * What src/io/site/unpacker.rs exports.
 * @typedef {{ memory: WebAssembly.Memory, input(length: number): number, step(): number, output(): number }} Unpacker
 */

/**
 * Unpacks a file as it arrives.
 * @param {Promise<WebAssembly.Module>} unpacker
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function unpacked(unpacker, name, count) {
  const [response, instance] = await Promise.all([get(name), unpacker.then((own) => WebAssembly.instantiate(own))]);
  const { memory, input, step, output } = /** @type {Unpacker} */ (instance.exports);
  /**
   * @param {Uint8Array} chunk
   * @param {TransformStreamDefaultController} onward
   */
  function feed(chunk, onward) {
    const place = input(chunk.length);
    new Uint8Array(memory.buffer).set(chunk, place);
    for (let length; (length = step()); ) {
      if (length < 0) throw new Error(`${name} is damaged`);
      onward.enqueue(new Uint8Array(memory.buffer, output(), length).slice());
    }
    count(chunk.length);
  }
  return response.body?.pipeThrough(new TransformStream({ transform: feed, flush: (onward) => feed(new Uint8Array(), onward) }));
}

/**
 * The viewer's module, ready to be started, and the campus for it.
 * @param {Parts} parts
 * @param {(share: number) => void} onProgress
 */
export async function load(parts, onProgress) {
  let fetched = 0;
  const count = (/** @type {number} */ bytes) => onProgress((fetched += bytes) / parts.bytes);
  const unpacker = get(parts.unpacker).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  const asProgram = { headers: { "Content-Type": "application/wasm" } };
  const [viewer, program, pack] = await Promise.all([
    import(`./${parts.script}`),
    WebAssembly.compileStreaming(unpacked(unpacker, parts.program, count).then((bytes) => new Response(bytes, asProgram))),
    unpacked(unpacker, parts.pack, count).then((bytes) => new Response(bytes).arrayBuffer()),
  ]);
  await viewer.default({ module_or_path: program });
  return { viewer, pack: new Uint8Array(pack) };
}
