// Keeps the keyboard's place when the control that had it is removed, hidden or disabled.

import { all } from "./dom.js";

/** @type {HTMLElement | null} The last control outside a dialog to have the focus. */
let holder = null;

/** Hands the focus to the nearest home that is on show: the board in Play, or else the view as a whole. */
export function rescueFocus() {
  if (!holder || document.querySelector("dialog[open]")) return;
  if (holder.getClientRects().length > 0 && !holder.matches(":disabled")) return;
  const home = all("[data-home]").find((element) => element.getClientRects().length > 0);
  home?.focus({ preventScroll: true });
}

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && !target.closest("dialog")) holder = target;
});
// Whoever clicks elsewhere has left the control on purpose.
document.addEventListener("pointerdown", () => document.querySelector("dialog[open]") || (holder = null), true);
document.addEventListener("close", rescueFocus, true);
