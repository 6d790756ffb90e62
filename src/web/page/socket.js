// The page's end of the line to the board's state: what came last, and the ways to ask.

import { toast } from "./dom.js";
import { text } from "./language.js";
import { transmit } from "./transport.js";

/** @import { Address, Catalogue, Request, State, Upload } from "./types.js" */

/** Views are drawn only after the welcome, which brings the catalogue. */
export const server = {
  catalogue: /** @type {Catalogue} */ ({}),
  state: /** @type {State | null} */ (null),
  /** The key of the phrase for what is wrong with the line or the browser's storage, or "". */
  trouble: "",
};

/** @param {string | Blob} data */
function deliver(data) {
  const sent = transmit(data);
  if (!sent) toast(text(server.trouble || "offline"), true);
  return sent;
}

/** @param {Request} request */
export const send = (request) => deliver(JSON.stringify(request));

/**
 * For what the page says of its own accord, and says again after each welcome.
 * @param {Request} request
 */
export const sendQuietly = (request) => transmit(JSON.stringify(request));

/**
 * The request lapses if the game or the turn has passed by the time that it arrives.
 * @param {Address} address
 * @param {Request} request
 */
export const sendFor = (address, request) => send({ for: [address, request] });

/**
 * @param {Partial<Upload>} header
 * @param {Blob | string} file
 */
export function upload(header, file) {
  const [body, limit] = [new Blob([file]), server.catalogue.uploadBytes];
  if (body.size > limit) toast(text("open.tooLarge", { limit: limit / 2 ** 20 }));
  else deliver(new Blob([JSON.stringify(header), "\n", body]));
}
