// The board's notices in the reader's language.

import { translate } from "./causes.js";
import { text } from "./language.js";

/** @import { Notice } from "./types.js" */

/**
 * A refusal holds only for the position in which it was given.
 * @param {Notice} notice
 */
export const isRefusal = ({ code }) =>
  !["opened", "puzzlesOpened", "restored", "merged", "setAside", "engineFailed"].includes(code);

/** @param {Notice} notice */
function detailOf(notice) {
  if (notice.code === "forbidden") return text(`foul.${notice.detail}`);
  if (notice.code === "opened") return notice.detail.map((note) => `(${translate(note)})`).join(" ");
  if (notice.code === "merged") return text("book.merged", { all: notice.detail[0], added: notice.detail[1] });
  if (notice.code === "setAside") return notice.detail.join(", ");
  return "detail" in notice ? translate(String(notice.detail)) : "";
}

/** @param {Notice} notice */
export function noticeText(notice) {
  const several = notice.code === "setAside" && notice.detail.length > 1;
  return text(`notice.${notice.code}${several ? ".several" : ""}`, { detail: detailOf(notice) });
}
