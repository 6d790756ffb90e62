// The board as SVG. Every style is an attribute, so that a saved picture looks the same without the style sheets.

import { svg } from "./dom.js";
import { text } from "./language.js";

/** @import { Board, Cell, Color } from "./types.js" */

/** The distance between two lines. Cell (x, y) is drawn at (x * STEP, y * STEP). */
export const STEP = 40;
const RADIUS = 18.6;
const LINE = "#4d3516";
/** @type {Record<string, string>} */
const FOUL_SIGNS = { overline: "6+", doubleFour: "4×4", doubleThree: "3×3" };
export const RED = "#c62a17";
export const GREEN = "#12705a";
export const BLUE = "#2b5c9e";

/** @param {Board} board */
export function viewBox({ width, height, ticTacToe }) {
  const margin = ticTacToe ? 0.7 * STEP : 1.15 * STEP;
  return { x: -margin, y: -margin, width: (width - 1) * STEP + 2 * margin, height: (height - 1) * STEP + 2 * margin };
}

/**
 * @param {Cell} cell
 * @param {string} kind
 * @param {import("./dom.js").Child[]} children
 */
export const at = ([x, y], kind, ...children) =>
  svg("g", { class: kind, "data-cell": `${x},${y}`, transform: `translate(${x * STEP} ${y * STEP})` }, ...children);

/**
 * @param {string} words
 * @param {string} fill
 * @param {number} size
 */
export const caption = (words, fill, size = 16) =>
  svg("text", { fill, "font-size": size, "font-weight": 600, dy: "0.36em" }, words);

/** @param {string} id A prefix for ids, since a gradient in a hidden board cannot serve a visible one. */
export function gradients(id) {
  /** @param {string[]} colors */
  const stops = (...colors) => colors.map((color, n) => svg("stop", { offset: n / 2, "stop-color": color }));
  const light = { cx: 0.36, cy: 0.3, r: 0.75 };
  return svg(
    "defs",
    {},
    svg("linearGradient", { id: `${id}-wood`, x2: 1, y2: 1 }, ...stops("#ebc686", "#e0b46c", "#d6a55c")),
    svg("radialGradient", { id: `${id}-black`, ...light }, ...stops("#6d6d6d", "#222222", "#070707")),
    svg("radialGradient", { id: `${id}-white`, ...light }, ...stops("#ffffff", "#f3f1ea", "#c4c0b4")),
  );
}

/**
 * @param {Board} board
 * @param {string} id
 */
export function surface(board, id) {
  const box = viewBox(board);
  const wood = svg("rect", { ...box, rx: box.width / 70, fill: `url(#${id}-wood)` });
  const markings = board.ticTacToe ? [fences()] : [grid(board), ...stars(board), ...coordinates(board)];
  return [wood, ...grain(box), ...markings];
}

/** @param {ReturnType<typeof viewBox>} box */
function grain({ x, y, width, height }) {
  const streaks = 70;
  return Array.from({ length: streaks }, (_, n) => {
    const wobble = Math.sin(n * n);
    const bend = (width / 90) * Math.sin(n / 5 + wobble / 3);
    const left = x + (width * (n + 2 + wobble / 2)) / (streaks + 3);
    return svg("path", {
      d: `M${left} ${y}c${bend} ${height / 3} ${-bend} ${height / 1.6} 0 ${height}`,
      fill: "none",
      stroke: "#8a5a1e",
      "stroke-width": (width / 400) * (1.3 + Math.cos(n * n * 3)),
      opacity: 0.045 + 0.03 * wobble,
    });
  });
}

function fences() {
  const [start, end] = [-0.45 * STEP, 2.45 * STEP];
  const d = [0.5 * STEP, 1.5 * STEP].map((n) => `M${n} ${start}V${end}M${start} ${n}H${end}`).join("");
  return svg("path", { class: "lines", d, stroke: LINE, "stroke-width": 1.2, "stroke-linecap": "round" });
}

/** @param {Board} board */
function grid({ width, height }) {
  const [right, bottom] = [(width - 1) * STEP, (height - 1) * STEP];
  const columns = Array.from({ length: width }, (_, x) => `M${x * STEP} 0V${bottom}`);
  const rows = Array.from({ length: height }, (_, y) => `M0 ${y * STEP}H${right}`);
  return svg(
    "g",
    { class: "lines", stroke: LINE, fill: "none" },
    svg("path", { d: [...columns, ...rows].join(""), opacity: 0.8 }),
    svg("rect", { width: right, height: bottom, "stroke-width": 2 }),
  );
}

/** @param {Board} board */
function stars({ width, height }) {
  const side = Math.min(width, height);
  const inset = side >= 13 ? 3 : 2;
  const [columns, rows] = [width, height].map((length) => [inset, (length - 1) / 2, length - 1 - inset]);
  // Small boards have the centre alone, middling ones the corners too, and large ones the sides as well.
  const fewest = side >= 19 ? 0 : side >= 9 ? 1 : 2;
  return columns.flatMap((x, column) =>
    rows.flatMap((y, row) => {
      const rank = column === 1 && row === 1 ? 2 : column !== 1 && row !== 1 ? 1 : 0;
      const shown = rank >= fewest && Number.isInteger(x) && Number.isInteger(y);
      return shown ? at([x, y], "star", svg("circle", { r: 3.6, fill: LINE })) : [];
    }),
  );
}

/** @param {Board} board */
function coordinates({ columns, rows }) {
  /** @type {(cell: Cell, label: string) => SVGElement} */
  const coordinate = (cell, label) => at(cell, "coordinate", caption(label, "#5f431c", 13));
  return [
    ...columns.map((label, x) => coordinate([x, rows.length - 0.2], label)),
    ...rows.map((label, y) => coordinate([-0.8, y], label)),
  ];
}

/**
 * A stone, or in tic-tac-toe an X or an O.
 * @param {Board} board
 * @param {Color} color
 * @param {string} id
 */
export function piece(board, color, id) {
  if (board.ticTacToe) {
    const pen = { fill: "none", "stroke-width": 4, "stroke-linecap": "round" };
    return color === "black"
      ? svg("path", { class: "cross", d: "M-10-10L10 10M10-10L-10 10", stroke: "#221d17", ...pen })
      : svg("circle", { class: "nought", r: 11, stroke: "#fffdf6", ...pen });
  }
  return svg(
    "g",
    {},
    svg("circle", { r: RADIUS, cx: 1, cy: 1.8, fill: "#2b1a05", opacity: 0.32 }),
    svg("circle", { r: RADIUS, fill: `url(#${id}-${color})` }),
  );
}

/**
 * @param {Board} board
 * @param {boolean} numbered
 * @param {string} id
 */
export function stones(board, numbered, id) {
  return board.stones.map(({ cell, color, number }) => {
    const last = String(cell) === String(board.last);
    const drawn = at(cell, `stone ${color}${last ? " last" : ""}`, piece(board, color, id));
    if (board.ticTacToe) {
      if (last) drawn.append(svg("circle", { r: 1.5, cx: 15, cy: -15, fill: RED }));
      return drawn;
    }
    const [plain, marked] = color === "black" ? ["#f4f1ea", "#ff8b78"] : ["#26221d", RED];
    if (numbered && number) drawn.append(caption(String(number), last ? marked : plain, number > 99 ? 14 : 17));
    else if (last) drawn.append(svg("circle", { r: 5, fill: "#e5432d" }));
    return drawn;
  });
}

/**
 * @param {Board} board
 * @param {boolean} numbered A stroke would hide the stones' numbers, so they get rings alone.
 */
export function winningLine({ line, ticTacToe }, numbered) {
  if (line.length === 0) return null;
  const pen = { class: "winning-line", fill: "none", stroke: "#e5432d", "stroke-linecap": "round" };
  const d = `M${[line[0], line[line.length - 1]].map(([x, y]) => `${x * STEP} ${y * STEP}`).join("L")}`;
  const rings = ticTacToe ? [] : line.map((cell) => at(cell, "winning", svg("circle", { r: RADIUS })));
  return svg(
    "g",
    { ...pen, "stroke-width": 3 },
    (ticTacToe || !numbered) && svg("path", { d, opacity: 0.75 }),
    ...rings,
  );
}

/** @param {Board} board */
export const fouls = (board) =>
  board.fouls.map(({ cell, foul }) =>
    at(
      cell,
      "foul",
      svg("title", {}, text(`foul.${foul}`)),
      svg("circle", { r: 15, fill: "#fbe9dc", stroke: RED, "stroke-width": 1.6 }),
      caption(FOUL_SIGNS[foul], RED, 12),
    ),
  );

/**
 * A coloured disc with a few letters on it.
 * @param {Cell} cell
 * @param {string} kind
 * @param {string} words
 * @param {string} fill
 */
export const badge = (cell, kind, words, fill) =>
  at(cell, kind, svg("circle", { r: 17, fill, stroke: "#fff", "stroke-width": 1.5 }), caption(words, "#fff", 13));

/**
 * @param {Cell} cell
 * @param {string} kind
 */
export const ring = (cell, kind) =>
  at(cell, kind, svg("circle", { r: 15, fill: "#12705a38", stroke: GREEN, "stroke-width": 3 }));

/**
 * The square in which an opening stone must go.
 * @param {[Cell, Cell]} corners
 */
export function zone([[left, top], [right, bottom]]) {
  const [x, y] = [(left - 0.5) * STEP, (top - 0.5) * STEP];
  const [width, height] = [(right - left + 1) * STEP, (bottom - top + 1) * STEP];
  const pen = { fill: "#12705a22", stroke: GREEN, "stroke-width": 2, "stroke-dasharray": "6 5" };
  return svg("rect", { class: "zone", x, y, width, height, rx: 10, ...pen });
}

/**
 * The largest size at which the words fit on a stone. Chinese letters are about twice as wide as Latin ones.
 * @param {string[]} letters
 * @param {number} largest
 */
export function fittingSize(letters, largest) {
  const width = letters.reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.62), 0);
  return Math.min(largest, 34 / width);
}

/**
 * A few letters, on a stone or on a patch that hides the lines. A long text is cut, and its tooltip has it whole.
 * @param {Cell} cell
 * @param {string} words
 * @param {Color | undefined} stone
 * @param {boolean} isMove The tree goes on with this move.
 */
export function label(cell, words, stone, isMove) {
  const letters = [...words].length > 6 ? [...[...words].slice(0, 5), "…"] : [...words];
  const patch = { black: "#222", white: "#f3f1ea" }[stone ?? "black"];
  // Square, lest it be taken for a white stone.
  const tile = { x: -17, y: -13, width: 34, height: 26, rx: 6, fill: isMove ? "#e3f0ea" : "#e8c07e" };
  const ink = stone === "black" ? "#fff" : stone || !isMove ? "#26221d" : GREEN;
  return at(
    cell,
    "label",
    svg("title", {}, words),
    stone ? svg("circle", { r: 13, fill: patch }) : svg("rect", tile),
    caption(letters.join(""), ink, fittingSize(letters, 19)),
  );
}

const SHAPES = {
  cross: "M-9-9L9 9M9-9L-9 9",
  triangle: "M0-13L12 8H-12z",
  circle: "M-11 0a11 11 0 0 0 22 0a11 11 0 0 0-22 0",
  square: "M-10-10H10V10H-10z",
};

/**
 * @param {Cell} cell
 * @param {import("./types.js").Shape} shape
 * @param {Color | undefined} stone
 * @param {boolean} isLabelled It then stands small in the corner.
 */
export function mark(cell, shape, stone, isLabelled) {
  const pen = { fill: "none", stroke: stone === "black" ? "#ff8b78" : RED, "stroke-linejoin": "round" };
  const place = { transform: isLabelled ? "translate(13 -13) scale(0.45)" : "", "stroke-width": isLabelled ? 5 : 3 };
  return at(cell, `mark ${shape}`, svg("path", { d: SHAPES[shape], ...pen, ...place }));
}

/**
 * A move that is expected, and not yet played.
 * @param {Cell} cell
 * @param {Color} color
 * @param {number} number
 */
export function ghost(cell, color, number) {
  const [fill, ink] = color === "black" ? ["#22222299", "#fff"] : ["#ffffffb0", "#26221d"];
  const pen = { stroke: RED, "stroke-width": 1.5, "stroke-dasharray": "4 3" };
  return at(cell, "ghost", svg("circle", { r: 16, fill, ...pen }), caption(String(number), ink));
}

/** @type {Record<string, string | undefined>} */
const TONES = { win: GREEN, best: GREEN, loss: RED };

/**
 * A move of the book, as a tile. One of which nothing is known but that it leads on is a dot.
 * @param {Cell} cell
 * @param {string} main
 * @param {string} below
 * @param {string} tone
 */
export function known(cell, main, below, tone) {
  const ink = TONES[tone] ?? "#3d3934";
  if (!main) return at(cell, "known", svg("rect", { x: -4, y: -4, width: 8, height: 8, rx: 2, fill: ink }));
  const isProven = tone === "win" || tone === "loss";
  const tile = { x: -18, y: -17, width: 36, height: 34, rx: 7, fill: isProven ? ink : "#fffaf0", stroke: ink };
  /** @type {(words: string, size: number, y: number) => SVGElement} */
  const row = (words, size, y) => {
    const letters = [...words].slice(0, 6);
    const drawn = caption(letters.join(""), isProven ? "#fff" : ink, fittingSize(letters, size));
    drawn.setAttribute("y", String(y));
    return drawn;
  };
  return at(cell, "known", svg("rect", tile), row(main, 15, below ? -6 : 0), below && row(below, 11, 9));
}
