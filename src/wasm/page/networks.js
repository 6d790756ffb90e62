// The networks, which are fetched one rule at a time, so that a first game waits for only its own.

import { toast } from "./dom.js";
import { text } from "./language.js";
import { download } from "./module.js";

/** The service worker always keeps this one. */
const STAND_IN = "freestyle";

/** @type {Map<string, Promise<ArrayBuffer>>} */
const fetched = new Map();
/** @type {Set<string>} */
const missed = new Set();

/**
 * A download that failed is tried again the next time.
 * @param {string} name
 */
export function fetchNetwork(name) {
  const bytes = fetched.get(name) ?? download(`networks/${name}.net`);
  fetched.set(name, bytes);
  bytes.catch(() => fetched.delete(name));
  return bytes;
}

/**
 * Any network plays any rule correctly, since the search knows the rules. Another rule's only judges less well.
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
export async function networkOrStandIn(name) {
  try {
    return await fetchNetwork(name);
  } catch {
    const bytes = await fetchNetwork(STAND_IN);
    if (!missed.has(name)) toast(text("network.missing"));
    missed.add(name);
    return bytes;
  }
}
