// The Study view.

import { BoardView } from "./board.js";
import { bookMarks, showBook } from "./book.js";
import { showComment } from "./comment.js";
import { announce, button, buttonById, byId, fill, html, inputById, onClicks, refill } from "./dom.js";
import * as draw from "./drawing.js";
import { showRecord, startFiles } from "./files.js";
import { choices, radios } from "./forms.js";
import { text } from "./language.js";
import { annotate, branchMarks, markupMarks, showMarkupTools } from "./markup.js";
import { showMoves } from "./moves.js";
import { betterMove, showReview } from "./review.js";
import { settings } from "./settings.js";
import { send, server } from "./socket.js";
import { cellName, disc, lastMove, openingName, sideName } from "./wording.js";

/** @import { Best, Board, Cell, Ending, Study } from "./types.js" */

const TOOLS = ["move", "black", "white", "erase", "mark", "exclude"];

const board = new BoardView("study-board", pick);
let tool = "move";

/** @param {Cell} cell */
function pick(cell) {
  const study = server.state?.study;
  if (!study) return;
  if (tool === "move") send({ study: String(cell) === String(betterMove(study)) ? "tryBetter" : { play: cell } });
  else if (tool === "mark") annotate(study, cell);
  else if (tool === "exclude") send({ study: { exclude: cell } });
  else send({ study: { put: [cell, tool === "black" || tool === "white" ? tool : null] } });
}

/**
 * The worth of a move to the side that makes it.
 * @param {Best} best
 */
function worth({ winRate, forced }) {
  if (forced === null) return `${Math.round(100 * winRate)}%`;
  return text(forced > 0 ? "winIn" : "lossIn", { plies: Math.abs(forced) });
}

/** @param {Study} study */
function showBoard(study) {
  const inHand = tool === "black" || tool === "white" ? tool : tool === "move" ? study.board.toMove : null;
  const better = betterMove(study);
  board.show(study.board, inHand, [
    ...branchMarks(study),
    ...bookMarks(study),
    ...markupMarks(study),
    ...study.best.map((best, rank) => draw.badge(best.moves[0], "best", worth(best), rank ? draw.BLUE : draw.GREEN)),
    ...study.excluded.map((cell) => draw.badge(cell, "excluded", "✕", "#6b6358")),
    better && draw.ring(better, "better"),
  ]);
  showMarkupTools(tool === "mark");
}

/**
 * @param {Board} board
 * @param {Ending} ending
 */
function outcomeText(board, { winner, reason }) {
  const who = winner ? text("wins", { side: sideName(board, winner) }) : text("draw");
  return reason ? `${who} ${text(`reason.${reason}`)}` : who;
}

/** @param {Study} study */
function showStatus({ board, ending, result, black, white }) {
  const color = ending ? ending.winner : board.toMove;
  const headline = color ? text(ending ? "wins" : "toMove", { side: sideName(board, color) }) : text("draw");
  const facts = [
    ending?.reason && text(`reason.${ending.reason}`),
    (black || white) && `${black ?? "?"} – ${white ?? "?"}`,
    result && text("result", { result: outcomeText(board, result) }),
    !ending && board.named && openingName(board.named),
  ];
  const detail = html("span", { class: "detail" }, facts.filter(Boolean).join(" · "));
  byId("study-status").classList.toggle("banner", Boolean(ending));
  fill(byId("study-status"), color && disc(board, color), html("b", {}, headline), detail);
  announce(`${lastMove(board)} ${headline}`);
}

/** @param {Study} study */
function showAnalysis({ analysing, best, board, searchDepth, nodes }) {
  const count = new Intl.NumberFormat(document.documentElement.lang, { notation: "compact" }).format(nodes);
  inputById("analyse").checked = analysing;
  byId("depth").textContent = best.length ? text("effort", { depth: searchDepth, nodes: count }) : "";
  byId("lines").classList.toggle("live", analysing);
  byId("lines").style.setProperty("--lines", String(settings.lines));
  refill(byId("lines"), best, () =>
    best.map((line) => {
      const [first, ...rest] = line.moves.map((cell) => cellName(board, cell));
      const source = line.bookDepth === null ? "" : `${text("book.from", { depth: line.bookDepth })} `;
      return button(
        { class: "line" },
        () => send({ study: { play: line.moves[0] } }),
        html("b", {}, first),
        html("b", { class: "rate" }, worth(line)),
        html("span", { class: "note" }, source + rest.join(" ")),
      );
    }),
  );
}

/** @param {Study} study */
function errandText({ errand, review, solved, board }) {
  if (errand === "solve") return text("solving");
  if (errand && review) return text("reviewing", { done: review.moves.length, total: review.total || "…" });
  if (!solved) return "";
  const line = solved.kind === "win" ? solved.line.map((cell) => cellName(board, cell)).join(" ") : "";
  return text(`solved.${solved.kind}`, { side: sideName(board, board.toMove), line });
}

/** @param {Study} study */
function showErrand(study) {
  const words = errandText(study);
  byId("errand").hidden = !words;
  byId("halt").hidden = !study.errand;
  refill(byId("errand-text"), words, () => [words]);
  buttonById("solve").disabled = Boolean(study.ending);
  buttonById("review").disabled = !study.line.some(({ options, taken }) => options[taken].cell);
}

/** @param {Study} study */
export function showStudy(study) {
  refill(byId("tools"), null, () => radios("tool", choices("tool", TOOLS), tool));
  showBoard(study);
  showStatus(study);
  showAnalysis(study);
  showBook(study);
  showErrand(study);
  showReview(study, () => board.reveal());
  showMoves(study);
  showComment(study);
  showRecord(study);
}

onClicks({
  solve: () => send({ study: "solve" }),
  review: () => send({ study: "review" }),
  halt: () => send({ study: "halt" }),
  "other-side": () => send({ study: "otherSide" }),
});
byId("analyse").addEventListener("change", () => send({ study: { analyse: inputById("analyse").checked } }));
byId("tools").addEventListener("change", (event) => {
  tool = /** @type {HTMLInputElement} */ (event.target).value;
  if (server.state?.study) showBoard(server.state.study);
});
startFiles(board);
