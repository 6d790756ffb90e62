// Links that carry a position or a game in their fragment, which no server is sent.

import { replaceStudy } from "./confirm.js";
import { all, dialogById, inputById, toast } from "./dom.js";
import { text } from "./language.js";
import { goTo } from "./navigation.js";
import { upload } from "./socket.js";

const VERSION = "1";

/** @param {import("./types.js").Link} link */
export function showLink({ rule, size, moves, at }) {
  const fragment = new URLSearchParams({ v: VERSION, rule, size, moves, ...(at !== null && { at: String(at) }) });
  inputById("position-link").value = `${location.origin}${location.pathname}#${fragment}`;
  dialogById("link-dialog").showModal();
}

/** Opens the position in the page's address, if there is one, and takes it out so that a reload does not repeat it. */
export function followLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [moves, at] = [fragment.get("moves"), fragment.get("at")];
  if (moves === null) return;
  history.replaceState(history.state, "", location.pathname);
  if ((fragment.get("v") ?? VERSION) !== VERSION) return toast(text("link.newer"));
  const header = { pasted: true, rule: fragment.get("rule"), size: fragment.get("size") };
  replaceStudy(() => {
    goTo("study");
    upload({ ...header, at: /^\d{1,9}$/.test(at ?? "") ? Number(at) : null }, moves);
  });
}

/** @param {HTMLInputElement} link */
async function copy(link) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    link.closest("dialog")?.close();
    toast(text("copied"));
  } catch {
    toast(text("copyByHand"));
  }
}

for (const each of all("[data-copy]")) each.addEventListener("click", () => copy(inputById(each.dataset.copy ?? "")));
