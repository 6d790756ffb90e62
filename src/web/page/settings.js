// The reader's settings. The browser keeps them for a guest and for the first paint; the board keeps the host's.

import { byId, formById } from "./dom.js";
import { choices, Form } from "./forms.js";
import { setLanguage, text } from "./language.js";
import { recall, remember } from "./memory.js";
import { sendQuietly, server } from "./socket.js";

/** @import { Settings, SettingsChange } from "./types.js" */

/** @type {Settings} */
export const settings = { language: "auto", theme: "auto", numbers: false, fouls: true, lines: 3, book: true };

const form = new Form(formById("settings"));

/**
 * @param {string} key
 * @returns {SettingsChange}
 */
function recalled(key) {
  try {
    return { ...JSON.parse(recall(key) ?? "{}") };
  } catch {
    return {};
  }
}

/** Changes that the board has yet to confirm. They outrank its copy, and outlast a lost connection and a reload. */
let unconfirmed = recalled("unconfirmedSettings");

/** @param {SettingsChange} changes */
function setUnconfirmed(changes) {
  unconfirmed = changes;
  remember("unconfirmedSettings", JSON.stringify(changes));
}

/** @param {SettingsChange} changes */
function apply(changes) {
  Object.assign(settings, changes);
  remember("settings", JSON.stringify(settings));
  const { language, theme, numbers, fouls, lines } = settings;
  document.documentElement.dataset.theme = theme;
  setLanguage(language);
  form.offer("language", [
    ["auto", text("language.auto")],
    ["en", "English"],
    ["zh", "中文"],
  ]);
  form.offer("theme", choices("theme", ["auto", "light", "dark"]));
  form.offer(
    "lines",
    Array.from({ length: server.catalogue.lines ?? lines }, (_, n) => [n + 1, String(n + 1)]),
  );
  form.set({ language, theme, lines });
  form.control("numbers").checked = numbers;
  form.control("fouls").checked = fouls;
}

/** @param {Settings} saved The board's copy. */
export function adoptSettings(saved) {
  const changes = Object.entries(unconfirmed);
  const waiting = changes.filter(([name, value]) => saved[/** @type {keyof Settings} */ (name)] !== value);
  if (waiting.length < changes.length) setUnconfirmed(Object.fromEntries(waiting));
  const wanted = { ...saved, ...unconfirmed };
  if (JSON.stringify(wanted) !== JSON.stringify(settings)) apply(wanted);
}

export function sendUnconfirmedSettings() {
  if (Object.keys(unconfirmed).length > 0 && !isVisitor()) sendQuietly({ settings: unconfirmed });
}

export const isVisitor = () => location.hash.includes("join=");

/** @param {SettingsChange} change */
export function changeSettings(change) {
  apply(change);
  if (!isVisitor()) setUnconfirmed({ ...unconfirmed, ...change });
  sendUnconfirmedSettings();
}

/** @param {() => void} redraw */
export function startSettings(redraw) {
  apply(recalled("settings"));
  byId("open-settings").addEventListener("click", () => {
    apply({});
    form.show({ lines: Boolean(server.state?.host) });
    form.open();
  });
  form.element.addEventListener("change", (event) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (event.target);
    const change = { [name]: type === "checkbox" ? checked : name === "lines" ? Number(value) : value };
    changeSettings(change);
    redraw();
  });
}
