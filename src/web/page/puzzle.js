// The Puzzles view.

import { BoardView } from "./board.js";
import { replaceStudy } from "./confirm.js";
import { announce, buttonById, byId, fill, html, inputById, onClicks } from "./dom.js";
import * as draw from "./drawing.js";
import { text } from "./language.js";
import { goTo } from "./navigation.js";
import { send, server, upload } from "./socket.js";
import { cellName, disc, lastMove, sideName } from "./wording.js";

/** @import { Puzzle } from "./types.js" */

const board = new BoardView("puzzle-board", (cell) => send({ puzzle: { play: cell } }));

/** @param {Puzzle} puzzle */
const mayAttack = ({ stage }) => ["attack", "hinting"].includes(stage);

/** @param {Puzzle} puzzle */
function showBoard(puzzle) {
  const { attacker, sequel, hint, moves } = puzzle;
  const colors = /** @type {const} */ ([attacker, attacker === "black" ? "white" : "black"]);
  const marks = sequel.map((cell, ply) => draw.ghost(cell, colors[ply % 2], moves + ply + 1));
  board.show(puzzle.board, mayAttack(puzzle) ? attacker : null, [...marks, hint && draw.ring(hint, "hint")], true);
}

/** @param {Puzzle} puzzle */
function showStatus({ board, stage, attacker, byFours, length, flaw, moves, hint }) {
  const values = {
    side: sideName(board, attacker),
    cell: board.last ? cellName(board, board.last) : "",
    means: text(byFours ? "puzzle.byFours" : "puzzle.byThreats"),
  };
  const key = stage === "attack" && moves > 0 ? "goOn" : stage;
  const headline = text(`puzzle.${key}`, values);
  const task = key === "attack" && length ? text("puzzle.inMoves", { ...values, length }) : "";
  const story = task || text(key === "refuted" ? `flaw.${flaw ?? "holds"}` : `puzzle.${key}.detail`, values);
  const detail = hint ? text("hint.found", { advice: cellName(board, hint) }) : story;
  const status = byId("puzzle-status");
  status.classList.toggle("banner", stage === "solved");
  status.classList.toggle("failed", stage === "refuted");
  fill(status, disc(board, attacker), html("b", {}, headline), html("span", { class: "detail" }, detail));
  announce(`${lastMove(board)} ${headline}. ${detail}`);
}

/** @param {Puzzle} puzzle */
function showControls(puzzle) {
  const { stage, moves, index, count, solved, grade, difficulty, source, rule, builtIn } = puzzle;
  buttonById("take-back").disabled = moves === 0 || stage === "solved";
  buttonById("puzzle-again").disabled = moves === 0;
  buttonById("puzzle-hint").disabled = !mayAttack(puzzle) || stage === "hinting";
  byId("take-back").classList.toggle("primary", stage === "refuted");
  byId("next-puzzle").classList.toggle("primary", stage === "solved");
  byId("built-in").hidden = builtIn;
  byId("puzzle-count").textContent = text("puzzle.of", { count });
  const number = Object.assign(inputById("puzzle-number"), { max: String(count) });
  if (document.activeElement !== number) number.value = String(index + 1);
  const facts = [text(`rule.${rule}`), difficulty && text(`difficulty.${difficulty}`), grade && text(`grade.${grade}`)];
  byId("puzzle-facts").textContent = [...facts, !builtIn && source].filter(Boolean).join(" · ");
  Object.assign(byId("puzzle-progress"), { max: count, value: solved });
  byId("puzzle-solved").textContent = text("puzzle.progress", { solved, count });
}

/** @param {Puzzle} puzzle */
export function showPuzzle(puzzle) {
  showBoard(puzzle);
  showStatus(puzzle);
  showControls(puzzle);
}

onClicks({
  "take-back": () => send({ puzzle: "takeBack" }),
  "puzzle-again": () => send({ puzzle: { go: server.state?.puzzle?.index ?? 0 } }),
  "puzzle-hint": () => send({ puzzle: "hint" }),
  "next-puzzle": () => send({ puzzle: "next" }),
  "built-in": () => send({ puzzle: "builtIn" }),
  "open-puzzles": () => inputById("puzzle-file").click(),
  "study-puzzle": () => replaceStudy(() => send("studyPuzzle") && goTo("study")),
});
byId("puzzle-number").addEventListener("change", () => {
  const number = inputById("puzzle-number");
  if (number.value && number.reportValidity()) send({ puzzle: { go: Number(number.value) - 1 } });
});
byId("puzzle-file").addEventListener("change", () => {
  const file = inputById("puzzle-file").files?.[0];
  inputById("puzzle-file").value = "";
  if (file) upload({ content: "puzzles" }, file);
});
