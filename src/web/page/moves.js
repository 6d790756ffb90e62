// The study's line of moves, with the alternatives at each fork, and the ways to walk along it.

import { confirmThen } from "./confirm.js";
import { button, buttonById, byId, html, inputById, onClicks, refill, svg } from "./dom.js";
import * as draw from "./drawing.js";
import { text } from "./language.js";
import { send, server } from "./socket.js";
import { cellName } from "./wording.js";

/** @import { Board, Study, Branch } from "./types.js" */

const FAR = 1_000_000;
/** @type {Record<string, number | undefined>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -FAR, End: FAR };
const STEP_BUTTONS = { "go-first": -FAR, "go-back": -1, "go-forward": 1, "go-last": FAR };

/**
 * @param {Board} board
 * @param {Branch} node
 */
const nodeName = (board, { color, cell }) => (cell ? cellName(board, cell) : text(color ? "pass" : "setUp"));

/**
 * Dots on the moves that the tree has from here, where it forks.
 * @param {Study} study
 */
export function branchMarks({ line, depth }) {
  const { options, taken } = line[depth] ?? { options: [] };
  if (options.length < 2) return [];
  return options.map(({ cell, color }, turn) => {
    const look = { r: turn === taken ? 9 : 6.5, fill: color === "black" ? "#222" : "#fff", stroke: draw.GREEN };
    return cell && draw.at(cell, "branch", svg("circle", { ...look, "stroke-width": 2 }));
  });
}

/** @param {Study} study */
function entries({ line, depth, board }) {
  let number = 0;
  return line.map(({ options, taken }, index) => {
    const go = (/** @type {number} */ turn) => () => send({ study: { branch: [index + 1, turn] } });
    const label = options[taken].cell && html("span", { class: "note" }, String(++number));
    const others = options.map(
      (node, turn) =>
        turn !== taken && button({ class: "other", title: text("variation") }, go(turn), nodeName(board, node)),
    );
    const main = button(
      { "aria-current": String(index + 1 === depth) },
      go(taken),
      label,
      nodeName(board, options[taken]),
    );
    return html("li", { class: options.length > 1 ? "branch" : "" }, main, ...others);
  });
}

/** @param {Study} study */
export function showMoves(study) {
  const { line, depth, comment, board } = study;
  const list = byId("moves");
  if (refill(list, [line, depth, board.width, board.height], () => entries(study))) {
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  }
  for (const [id, steps] of Object.entries(STEP_BUTTONS)) {
    buttonById(id).disabled = depth === (steps < 0 ? 0 : line.length);
  }
  buttonById("promote").disabled = line.every(({ taken }) => taken === 0);
  buttonById("prune").disabled = depth === 0;
  const box = Object.assign(inputById("comment"), { placeholder: text("comment") });
  box.maxLength = server.catalogue.commentChars;
  if (document.activeElement !== box) box.value = comment;
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const steps = STEP_KEYS[event.key];
  const typing =
    event.target instanceof Element && event.target.closest("dialog, textarea, select, input:not(#analyse)");
  if (!steps || typing || event.defaultPrevented || event.altKey || !server.state?.study) return;
  event.preventDefault();
  send({ study: { step: steps } });
}

function prune() {
  const study = server.state?.study;
  const act = () => send({ study: "prune" });
  if (study && study.depth < study.line.length) confirmThen(text("prune.sure"), text("delete"), act);
  else act();
}

for (const [id, step] of Object.entries(STEP_BUTTONS))
  byId(id).addEventListener("click", () => send({ study: { step } }));
onClicks({ prune, promote: () => send({ study: "promote" }) });
byId("comment").addEventListener("change", () => send({ study: { comment: inputById("comment").value } }));
document.addEventListener("keydown", stepByKey);
