// The board's documents in IndexedDB. Only the tab that read them last may write them.

/** Two copies of the site on one host may be of different versions, so each has its own. */
export const SITE = `fivefold:${new URL(".", import.meta.url).pathname}`;
const [DOCUMENTS, OWNER] = ["documents", "owner"];

const me = Math.random();
let claimed = false;
/** @type {IDBDatabase | undefined} */
let database;

/**
 * @param {(documents: IDBObjectStore, owner: IDBObjectStore) => void} work
 * @returns {Promise<void>}
 */
function transact(work) {
  return new Promise((resolve, reject) => {
    if (!database) throw new DOMException("there is no database", "NotAllowedError");
    const transaction = database.transaction([DOCUMENTS, OWNER], "readwrite");
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    work(transaction.objectStore(DOCUMENTS), transaction.objectStore(OWNER));
  });
}

/** @returns {Promise<Record<string, string>>} Empty if the browser refuses, and then every save fails. */
export async function load() {
  /** @type {Record<string, string>} */
  const texts = {};
  try {
    database = await new Promise((resolve, reject) => {
      const request = indexedDB.open(SITE, 1);
      request.onupgradeneeded = () => [DOCUMENTS, OWNER].forEach((name) => request.result.createObjectStore(name));
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    // A full disk refuses the claim but not the reading, and the claim is then made by the first save that works.
    await transact((_, owner) => owner.put(me, OWNER)).then(() => (claimed = true), console.error);
    await transact((documents) => {
      const [names, values] = [documents.getAllKeys(), documents.getAll()];
      values.onsuccess = () => names.result.forEach((name, index) => (texts[String(name)] = values.result[index]));
    });
  } catch {
    // Documents that could not be read must not be overwritten.
    database = undefined;
  }
  return texts;
}

/** @type {Map<string, string | null>} What could not be saved is tried again with the next change. */
const unsaved = new Map();

/**
 * Writes all of the changes or none.
 * @param {[name: string, text: string | null][]} changes A document with no text is removed.
 * @returns {Promise<string>} The key of the phrase for what went wrong, or "".
 */
export async function save(changes) {
  for (const [name, text] of changes) unsaved.set(name, text);
  if (unsaved.size === 0 && database) return "";
  let trouble = "";
  try {
    await transact((documents, owner) => {
      if (!claimed) owner.put(me, OWNER);
      const request = owner.get(OWNER);
      request.onsuccess = () => {
        if (request.result !== me) trouble = "elsewhere";
        else unsaved.forEach((text, name) => (text === null ? documents.delete(name) : documents.put(text, name)));
      };
    });
    claimed = true;
    unsaved.clear();
  } catch (error) {
    trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "storage.full" : "storage.refused";
  }
  return trouble;
}
