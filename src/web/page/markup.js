// The study's labels and marks, and the dots on the moves that its tree has.

import { byId, inputById, refill, svg } from "./dom.js";
import * as draw from "./drawing.js";
import { choices, radios } from "./forms.js";
import { send, server } from "./socket.js";

/** @import { Cell, Shape, Study } from "./types.js" */

const SHAPES = ["label", "cross", "triangle", "circle", "square"];

let shape = "label";

/**
 * @template T
 * @param {[Cell, T][]} list
 * @param {Cell} cell
 */
const on = (list, cell) => list.find(([each]) => String(each) === String(cell))?.[1];

/**
 * A lone next move gets no dot, which would give a game away as it is stepped through.
 * @param {Study} study
 */
export function branchMarks({ line, depth }) {
  const { options = [], taken = 0 } = line[depth] ?? {};
  return (options.length > 1 ? options : []).map(({ cell, color }, turn) => {
    const look = { r: turn === taken ? 9 : 6.5, fill: color === "black" ? "#222" : "#fff", stroke: draw.GREEN };
    return cell && draw.at(cell, "branch", svg("circle", { ...look, "stroke-width": 2 }));
  });
}

/** @param {Study} study */
export function markupMarks({ board, labels, marks, line, depth }) {
  const stones = new Map(board.stones.map(({ cell, color }) => [String(cell), color]));
  const moves = new Set(line[depth]?.options.map(({ cell }) => String(cell)));
  return [
    ...labels.map(([cell, words]) => draw.label(cell, words, stones.get(String(cell)), moves.has(String(cell)))),
    ...marks.map(([cell, shape]) => draw.mark(cell, shape, stones.get(String(cell)), Boolean(on(labels, cell)))),
  ];
}

/**
 * A second click takes the same label or mark away. With no text typed, labels run A, B, C.
 * @param {Study} study
 * @param {Cell} cell
 */
export function annotate({ labels, marks }, cell) {
  if (shape !== "label") {
    send({ study: { mark: [cell, on(marks, cell) === shape ? null : /** @type {Shape} */ (shape)] } });
    return;
  }
  const [typed, old] = [inputById("label-text").value.trim(), on(labels, cell)];
  const unused = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => labels.every(([, words]) => words !== letter));
  send({ study: { label: [cell, old && (!typed || typed === old) ? "" : typed || (unused ?? "?")] } });
}

/** @param {boolean} shown */
export function showMarkupTools(shown) {
  byId("markup").hidden = !shown;
  refill(byId("shapes"), null, () => radios("shape", choices("shape", SHAPES), shape));
  Object.assign(inputById("label-text"), { maxLength: server.catalogue.labelChars, disabled: shape !== "label" });
}

byId("shapes").addEventListener("change", (event) => {
  shape = /** @type {HTMLInputElement} */ (event.target).value;
  showMarkupTools(true);
});
