// The static board's line to its state, which runs in a worker of this page. It replaces the WebSocket's file.

import { SITE } from "./database.js";
import { Engine } from "./engine.js";
import { download } from "./module.js";
import { fetchNetwork } from "./networks.js";
import { keepForOffline } from "./offline.js";

/** @import { Message } from "./types.js" */
/** @typedef {"play" | "study" | "puzzle"} Lane */
/** @typedef {{ stop: Lane } | { search: { ticket: { lane: Lane }, query: object, network: string | null } }} Order */

export const hasServer = /** @type {boolean} */ (false);

export const module = download("fivefold.wasm").then(WebAssembly.compile);
const engines = { play: new Engine(module), study: new Engine(module), puzzle: new Engine(module) };
const state = new Worker("state-worker.js", { type: "module" });
let running = false;
/** The network of the game on the board. */
let prepared = "";

/**
 * Fetches a game's network before the engine's clock is running. The first goes ahead of the offline copy.
 * @param {string} network
 */
async function prepare(network) {
  if (network === prepared) return;
  const isFirst = !prepared;
  prepared = network;
  await fetchNetwork(network).catch(() => {});
  if (isFirst) keepForOffline();
}

/** @param {Order} order */
function obey(order) {
  if ("stop" in order) return engines[order.stop].stop();
  const { ticket, query, network } = order.search;
  engines[ticket.lane].start({
    call: "search",
    argument: query,
    network,
    onResult: (finding) => state.postMessage([ticket, finding]),
    onFailure: () => state.postMessage([ticket, "failed"]),
  });
}

function shutDown() {
  running = false;
  state.terminate();
  for (const engine of Object.values(engines)) engine.close();
}

/**
 * @param {(message: Message) => void} onMessage
 * @param {(phrase: string) => void} onTrouble Hears the key of the phrase for what is wrong, or "" once all is well.
 */
export function connect(onMessage, onTrouble) {
  /** @param {string} phrase */
  const fail = (phrase) => {
    shutDown();
    onTrouble(phrase);
  };
  // Two tabs would overwrite each other's games, so the board is in the one that was opened or used last.
  const giveWay = () => {
    shutDown();
    onMessage({ turnedAway: "elsewhere" });
    for (const use of ["focus", "click"]) window.addEventListener(use, () => location.reload());
  };
  state.onerror = () => fail("crashed");
  state.onmessage = ({ data: { orders = [], messages = [], network, trouble } }) => {
    if (!running) return;
    if (trouble === "elsewhere") return giveWay();
    if (trouble !== undefined) onTrouble(trouble);
    if (network) prepare(network);
    orders.forEach(obey);
    for (const message of messages) onMessage(JSON.parse(message));
  };
  /** @param {WebAssembly.Module} compiled */
  const start = (compiled) => {
    const tabs = new BroadcastChannel(SITE);
    tabs.onmessage = giveWay;
    tabs.postMessage("opened");
    running = true;
    state.postMessage(compiled);
  };
  onTrouble("loading");
  module.then(start, (error) => fail(error instanceof WebAssembly.CompileError ? "oldBrowser" : "notLoaded"));
}

/**
 * @param {string | Blob} data
 * @returns {boolean} Whether it is on its way.
 */
export function transmit(data) {
  if (running) state.postMessage(data);
  return running;
}
