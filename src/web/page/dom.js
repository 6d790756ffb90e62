// Small helpers for building the page. Text always goes in as text nodes, never as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

const TOAST_MS = 4000;
const TOAST_MS_PER_LETTER = 40;

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const buttonById = (id) => /** @type {HTMLButtonElement} */ (byId(id));
/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));
/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));
/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children Those that are false or absent are skipped.
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/** @param {Record<string, () => void>} actions By the id of the element. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @type {Element | null} The button, or the label on the board, that the pointer is holding down. */
let pressed = null;
/** @type {Map<Element, () => void>} */
const postponed = new Map();

function release() {
  pressed = null;
  // The click comes after the release, in the same task.
  setTimeout(() => {
    const rebuilds = [...postponed.values()];
    postponed.clear();
    for (const rebuild of rebuilds) rebuild();
  });
}

document.addEventListener("pointerdown", (event) => {
  pressed = event.target instanceof Element ? event.target.closest("button, .label") : null;
});
for (const end of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(end, release);

/**
 * Rebuilds an element only when its data or the language has changed, and keeps the keyboard's place in it. A button
 * that was replaced between press and release would get no click, so the rebuilding waits for the release.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 * @returns {boolean} Whether it was rebuilt.
 */
export function refill(element, data, build) {
  const key = document.documentElement.lang + JSON.stringify(data);
  postponed.delete(element);
  if (drawnFrom.get(element) === key) return false;
  if (element.contains(pressed)) {
    postponed.set(element, () => refill(element, data, build));
    return false;
  }
  drawnFrom.set(element, key);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each === document.activeElement);
  fill(element, ...build());
  buttons()[focused]?.focus({ preventScroll: true });
  return true;
}

/** @type {number | undefined} */
let toastTimer;

let toastIsRefusal = false;

/**
 * @param {string} message
 * @param {boolean} isRefusal
 */
export function toast(message, isRefusal = false) {
  const element = byId("toast");
  // Only a popover shown after it stands above an open dialog.
  if (document.querySelector("dialog[open]")) element.togglePopover?.(false);
  element.togglePopover?.(true);
  element.textContent = message;
  toastIsRefusal = isRefusal;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), TOAST_MS + TOAST_MS_PER_LETTER * message.length);
}

/** Takes down a refusal that may have stopped being true. */
export function withdrawRefusal() {
  if (toastIsRefusal) fill(byId("toast"));
}

/**
 * Speaks through a screen reader, once for each change.
 * @param {string} message
 */
export const announce = (message) => refill(byId("announcer"), message, () => [message]);

/**
 * Whether keys and pasted text are meant for a control.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element && Boolean(target.closest("dialog, textarea, input:not([type=checkbox], [type=radio])"));
