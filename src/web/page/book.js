// The book: its moves on their cells, and its card.

import { translate } from "./causes.js";
import { confirmThen } from "./confirm.js";
import { button, buttonById, byId, html, inputById, onClicks, refill } from "./dom.js";
import * as draw from "./drawing.js";
import { text } from "./language.js";
import { changeSettings } from "./settings.js";
import { send } from "./socket.js";
import { cellName } from "./wording.js";

/** @import { KnownMove, Study } from "./types.js" */

/** The board has them all. */
const ROWS = 5;

/** @param {KnownMove} known */
function worth({ proven, winRate }) {
  if (proven?.[0] === "draw") return text("draw");
  if (proven) return text(`${proven[0]}In`, { plies: proven[1] ?? "" });
  return winRate === null ? "" : `${Math.round(100 * winRate)}%`;
}

/** @param {Study} study */
export function bookMarks({ book }) {
  return (book?.moves ?? []).map((known, rank) => {
    const tone = known.proven?.[0] ?? (rank === 0 && known.winRate !== null ? "best" : "other");
    const depth = known.proven || known.depth === null ? "" : text("book.depth", { depth: known.depth });
    const games = known.games ? `×${known.games}` : "";
    const [main = "", below = ""] = [known.label, worth(known), depth, games].filter(Boolean).map(String);
    return draw.known(known.cell, main, below, tone);
  });
}

/** @param {Study} study */
export function showBook({ book, board }) {
  const rows = (book?.moves ?? []).filter((known) => worth(known) || known.label || known.games).slice(0, ROWS);
  inputById("use-book").checked = Boolean(book);
  byId("book-count").textContent = book ? text("book.count", { count: book.moves.length }) : "";
  byId("book-comment").textContent = book?.trouble ? translate(book.trouble) : (book?.comment ?? "");
  buttonById("forget").disabled = !book?.moves.length;
  refill(byId("known"), rows, () =>
    rows.map((known) => {
      const depth = known.depth && text("book.depthWord", { depth: known.depth });
      const games = known.games && text("book.games", { count: known.games });
      return button(
        { class: "line" },
        () => send({ study: { play: known.cell } }),
        html("b", {}, cellName(board, known.cell)),
        html("b", { class: "rate" }, worth(known)),
        html("span", { class: "note" }, [depth, games, known.label].filter(Boolean).join(" · ")),
      );
    }),
  );
}

byId("use-book").addEventListener("change", () => changeSettings({ book: inputById("use-book").checked }));
onClicks({
  "save-book": () => send({ export: "db" }),
  forget: () => confirmThen(text("book.forgetSure"), text("book.forget"), () => send({ study: "forgetMoves" })),
});
