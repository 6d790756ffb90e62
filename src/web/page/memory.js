// Small things that this browser remembers. A browser may refuse storage, and the page then does without.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Whatever matters is in the board's own storage, which reports its failures.
  }
}
