// The comment box. Each keystroke is remembered by the browser, with its node, until the board has confirmed it.

import { confirmThen } from "./confirm.js";
import { byId } from "./dom.js";
import { text } from "./language.js";
import { recall, remember } from "./memory.js";
import { sendQuietly, server } from "./socket.js";

/** @import { Draft, NodeAddress, Study } from "./types.js" */

/** A large library is written whole at each change, so typing is gathered. */
const PAUSE_MS = 400;
const MEMORY_KEY = `drafts:${location.pathname}`;

const box = /** @type {HTMLTextAreaElement} */ (byId("comment"));
/** @type {{ node: NodeAddress, comment: string } | undefined} What the board sent last. */
let shown;
/** @type {number | undefined} */
let timer;

/** @returns {Draft[]} */
function recalled() {
  try {
    return [...JSON.parse(recall(MEMORY_KEY) ?? "[]")];
  } catch {
    return [];
  }
}

const drafts = new Map(recalled().map((draft) => [String(draft.node), draft]));
const rememberDrafts = () => remember(MEMORY_KEY, JSON.stringify([...drafts.values()]));

export function sendDrafts() {
  clearTimeout(timer);
  for (const draft of drafts.values()) sendQuietly({ comment: draft });
}

function fitHeight() {
  box.style.minHeight = "";
  box.style.minHeight = `min(${box.scrollHeight + 2}px, 60vh)`;
}

function noteTyping() {
  if (!shown) return;
  drafts.set(String(shown.node), { node: shown.node, text: box.value });
  rememberDrafts();
  fitHeight();
  clearTimeout(timer);
  timer = setTimeout(sendDrafts, PAUSE_MS);
}

/**
 * @param {Draft} draft
 * @param {boolean} isKept
 */
export function settleDraft(draft, isKept) {
  if (drafts.get(String(draft.node))?.text !== draft.text) return;
  // Until the study is on show there is no other move to offer, and the draft is sent again then.
  if (!isKept && !server.state?.study) return;
  drafts.delete(String(draft.node));
  rememberDrafts();
  if (isKept || !draft.text) return;
  confirmThen(text("comment.orphan", { comment: draft.text }), text("comment.adopt"), () => {
    box.value = [shown?.comment, draft.text].filter(Boolean).join("\n");
    noteTyping();
  });
}

/** @param {Study} study */
export function showComment({ node, comment }) {
  const isOtherNode = String(node) !== String(shown?.node);
  const draft = drafts.get(String(node));
  if (isOtherNode) sendDrafts();
  // Writing to the box moves the caret, and breaks off an input method.
  if (isOtherNode || (!draft && comment !== shown?.comment && comment !== box.value)) {
    box.value = draft?.text ?? comment;
    fitHeight();
  }
  shown = { node, comment };
  box.maxLength = Math.max(server.catalogue.commentChars, comment.length);
}

box.addEventListener("input", noteTyping);
box.addEventListener("blur", sendDrafts);
window.addEventListener("pagehide", sendDrafts);
window.addEventListener("resize", fitHeight);
