// How the page stops a busy worker. Shared memory needs headers that a static host may not send, and terminating the
// worker would lose its transposition table. But a worker can see at any time whether a blob's URL has been revoked.

export const newToken = () => URL.createObjectURL(new Blob([""]));

/** @param {string} token */
export const revoke = (token) => URL.revokeObjectURL(token);

/** @param {string} token */
function canRead(token) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", token, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @type {string | undefined} Never revoked. If a host's policy forbids blobs, searches must not all stop at once. */
let control;

/** @param {string} token */
export const isRevoked = (token) => !canRead(token) && canRead((control ??= newToken()));
