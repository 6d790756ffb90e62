// The study's line of moves, with the alternatives at each fork, and the ways to walk along it.

import { confirmThen } from "./confirm.js";
import { button, buttonById, byId, html, inputById, isTyping, onClicks, refill } from "./dom.js";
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
  const { line, depth, board } = study;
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
  buttonById("study-undo").disabled = !study.canUndo;
  buttonById("study-redo").disabled = !study.canRedo;
}

/** Whether the focus got to where it is by a click. */
let byPointer = false;

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const steps = STEP_KEYS[event.key];
  // A keyboard user needs the arrows to choose in a list or among tools. After a click they step.
  const choosing = !byPointer && event.target instanceof Element && event.target.matches("select, [type=radio]");
  if (!steps || isTyping(event) || choosing || event.defaultPrevented || event.altKey || !server.state?.study) return;
  event.preventDefault();
  send({ study: { step: steps } });
}

/** Only a bare last move goes without a question. */
function prune() {
  const study = server.state?.study;
  if (!study) return;
  const { options, taken } = study.line[study.depth - 1];
  const hasNotes = Boolean(inputById("comment").value) || study.labels.length + study.marks.length > 0;
  const question = study.depth < study.line.length ? "sure" : !options[taken].color ? "setUp" : hasNotes && "notes";
  const act = () => send({ study: "prune" });
  if (question) confirmThen(text(`prune.${question}`), text("delete"), act);
  else act();
}

for (const [id, step] of Object.entries(STEP_BUTTONS))
  byId(id).addEventListener("click", () => send({ study: { step } }));
onClicks({
  prune,
  promote: () => send({ study: "promote" }),
  "study-undo": () => send({ study: "undo" }),
  "study-redo": () => send({ study: "redo" }),
});
document.addEventListener("pointerdown", () => (byPointer = true));
document.addEventListener("keydown", ({ key }) => key === "Tab" && (byPointer = false));
document.addEventListener("keydown", stepByKey);
