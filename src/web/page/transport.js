// The WebSocket to the server, which comes back by itself after a drop. The static board replaces this file.

import { recall, remember } from "./memory.js";

const RETRY_MS = 500;
/** The server sends something every second. Lost Wi-Fi leaves the socket open, and shows only as silence. */
const SILENCE_MS = 3000;

export const hasServer = /** @type {boolean} */ (true);

/** @type {WebSocket | undefined} */
let socket;

/** An invitation's key stays in the address. The host's moves out of sight, lest it be copied for a guest. */
function route() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [invited, host] = [fragment.get("join"), fragment.get("host")];
  if (invited) return `guest/${encodeURIComponent(invited)}`;
  if (host) {
    remember("hostKey", host);
    history.replaceState(null, "", location.pathname);
  }
  return `host/${encodeURIComponent(host ?? recall("hostKey") ?? "none")}`;
}

const address = `ws://${location.host}/socket/${route()}`;

/**
 * @param {(message: import("./types.js").Message) => void} onMessage
 * @param {(phrase: string) => void} onTrouble Hears the key of the phrase for what is wrong, or "" once all is well.
 */
export function connect(onMessage, onTrouble) {
  const [own, listening] = [new WebSocket(address), new AbortController()];
  socket = own;
  // A dead socket would take minutes to report that it has closed, so it is not waited for.
  const hangUp = () => {
    listening.abort();
    clearTimeout(watchdog);
    own.close();
  };
  const retry = () => {
    hangUp();
    onTrouble("offline");
    setTimeout(() => connect(onMessage, onTrouble), RETRY_MS);
  };
  let watchdog = setTimeout(retry, SILENCE_MS);
  /** @param {MessageEvent<string>} event */
  const receive = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
    if (!data) return;
    const message = JSON.parse(data);
    if (message.turnedAway) hangUp();
    if (message.turnedAway || message.welcome) onTrouble("");
    onMessage(message);
  };
  own.addEventListener("message", receive, { signal: listening.signal });
  own.addEventListener("close", retry, { signal: listening.signal });
}

/**
 * @param {string | Blob} data
 * @returns {boolean} Whether it is on its way.
 */
export function transmit(data) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(data);
  return true;
}
