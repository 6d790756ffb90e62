// Keeps the site in the browser for use with no network, and offers a new version once that is all there.

import { button, byId, html } from "./dom.js";
import { text } from "./language.js";

/** @param {ServiceWorker} waiting */
function offerUpdate(waiting) {
  const update = () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    if (waiting.state === "installed") waiting.postMessage("takeOver");
    else location.reload();
  };
  document.getElementById("update")?.remove();
  const words = html("span", { "data-text": "update.ready" }, text("update.ready"));
  const offer = button({ "data-text": "update" }, update, text("update"));
  byId("trouble").after(html("p", { id: "update", role: "status" }, words, offer));
}

/** Browsers allow this only over HTTPS or on localhost. Elsewhere the board works, but needs the network to open. */
export async function keepForOffline() {
  try {
    const workers = navigator.serviceWorker;
    // There is a controller from the second visit on.
    workers.controller?.postMessage("fetchTheRest");
    const registration = await workers.register("service-worker.js");
    const look = () => workers.controller && registration.waiting && offerUpdate(registration.waiting);
    const watch = () => registration.installing?.addEventListener("statechange", look);
    registration.addEventListener("updatefound", watch);
    watch();
    look();
    // An installed board may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
    // In a plain tab Firefox would interrupt with a question.
    if (matchMedia("(display-mode: standalone)").matches) await navigator.storage.persist();
  } catch (error) {
    console.warn("The board cannot be kept for offline use.", error);
  }
}
