// Which view this tab shows. Each is an entry in the browser's history, so Back and a reload both find it.

import { replaceStudy } from "./confirm.js";
import { dialogById } from "./dom.js";
import { send, sendQuietly } from "./socket.js";

/** @typedef {"play" | "study" | "puzzle" | "games"} ViewName */

/** @returns {ViewName} */
const currentView = () => history.state?.view ?? "play";

/**
 * @param {ViewName} view
 * @returns {import("./types.js").Request}
 */
const showing = (view) => ({ show: view === "games" ? { games: 0 } : view });

/** @param {ViewName} view */
export function goTo(view) {
  if (send(showing(view)) && view !== currentView()) history.pushState({ view }, "");
}

/** Says whether the game can be seen, which decides whether its clock may run. */
export function reportAttention() {
  sendQuietly({ attention: dialogById("setup-dialog").open ? "settingUp" : document.hidden ? "away" : "looking" });
}

export function returnToView() {
  reportAttention();
  sendQuietly(showing(currentView()));
}

/** @param {number} id */
export function studyGame(id) {
  replaceStudy(() => {
    send({ studyGame: id });
    goTo("study");
  });
}

document.addEventListener("visibilitychange", reportAttention);
dialogById("setup-dialog").addEventListener("close", reportAttention);
window.addEventListener("popstate", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  returnToView();
});
// Another link pasted into this tab changes only the fragment, which alone would load nothing.
window.addEventListener("hashchange", () => location.hash && location.reload());
