// One instance of the WebAssembly module, as src/wasm/abi.rs lays it out.

/** @typedef {(name: string, argument: string | ArrayBuffer, onResult?: (result: any) => void) => void} Call */

/**
 * @param {WebAssembly.Module} module
 * @param {() => boolean} [isStopped]
 * @returns {Promise<Call>}
 */
export async function instantiate(module, isStopped = () => false) {
  /** @type {(result: any) => void} */
  let listener;
  // Addresses arrive as signed numbers, and the buffer is replaced whenever the memory grows.
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => string} */
  const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const host = {
    monotonic_ms: () => performance.now(),
    date_ms: () => Date.now(),
    is_stopped: isStopped,
    take_json: (start, length) => listener(JSON.parse(textAt(start, length))),
    take_panic: (start, length) => console.error(textAt(start, length)),
  };
  /** @type {any} */
  const exports = (await WebAssembly.instantiate(module, { host })).exports;
  return (name, argument, onResult = () => {}) => {
    const bytes = typeof argument === "string" ? new TextEncoder().encode(argument) : new Uint8Array(argument);
    bytesAt(exports.fivefold_argument(bytes.length), bytes.length).set(bytes);
    listener = onResult;
    exports[`fivefold_${name}`]();
  };
}

/** @param {string} path */
export async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.arrayBuffer();
}
