// The worker that holds the board's state, so that a large record never freezes the page.

import { load, save } from "./database.js";
import { instantiate } from "./module.js";

/**
 * @typedef {object} Step As src/wasm/state.rs writes it.
 * @property {object[]} orders
 * @property {string} network
 * @property {[string, string | null][]} changes
 * @property {string[]} messages
 * @property {number | null} wakeMs
 */

/** @type {import("./module.js").Call} */
let call;
/** @type {number | undefined} */
let alarm;

/**
 * A queue of asynchronous work, done in order.
 * @returns {(work: () => Promise<void>) => void}
 */
function queue() {
  let last = Promise.resolve();
  return (work) => (last = last.then(work).catch(reportError));
}

/** Events do not wait for the disk, though their messages do. */
const [takeIn, giveOut] = [queue(), queue()];

/** @param {Step} step */
function carryOut({ orders, network, changes, messages, wakeMs }) {
  clearTimeout(alarm);
  if (wakeMs !== null) alarm = setTimeout(() => call("wake", "", carryOut), Math.ceil(wakeMs));
  if (orders.length > 0) postMessage({ orders });
  giveOut(async () => postMessage({ trouble: await save(changes), network, messages }));
}

/** @param {WebAssembly.Module} module */
async function start(module) {
  const seed = [...crypto.getRandomValues(new Uint8Array(32))];
  call = await instantiate(module);
  call("start", JSON.stringify({ documents: await load(), seed }), carryOut);
}

/** @param {MessageEvent<WebAssembly.Module | Blob | string | [ticket: object, finding: unknown]>} event */
self.onmessage = ({ data }) =>
  takeIn(async () => {
    if (data instanceof WebAssembly.Module) await start(data);
    else if (data instanceof Blob) call("upload", await bytesOf(data), carryOut);
    else if (typeof data === "string") call("ask", data, carryOut);
    else call("found", JSON.stringify(data), carryOut);
  });

/**
 * A file that has gone since it was chosen is refused as an empty one is.
 * @param {Blob} file
 */
const bytesOf = (file) => file.arrayBuffer().catch(() => "{}");
