// Clocks that tick between the board's messages. Only the board decides that time is up.

import { all, html } from "./dom.js";

const TICK_MS = 100;
const LOW_MS = 5000;

/**
 * @param {string} label
 * @param {number} ms
 * @param {-1 | 0 | 1} direction Down, stopped, or up.
 * @param {boolean} limited
 */
export function clock(label, ms, direction, limited) {
  const element = html("span", { class: "clock", role: "timer", "aria-label": label, title: label });
  Object.assign(element.dataset, { ms, direction, limited, since: performance.now() });
  update(element);
  return element;
}

/** @param {HTMLElement} element */
function update(element) {
  const { ms, direction, since, limited } = element.dataset;
  const now = Math.max(0, Number(ms) + Number(direction) * (performance.now() - Number(since)));
  const shown = format(limited === "true" ? Math.ceil(now / 1000) : Math.floor(now / 1000));
  if (element.textContent !== shown) element.textContent = shown;
  element.classList.toggle("low", limited === "true" && now < LOW_MS);
}

/** @param {number} seconds */
function format(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

setInterval(() => all("#play:not([hidden]) .clock, #running .clock").forEach(update), TICK_MS);
