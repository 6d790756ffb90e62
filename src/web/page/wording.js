// The names of cells, sides, players and games.

import { html } from "./dom.js";
import { text } from "./language.js";
import { server } from "./socket.js";

/** @import { Board, Cell, Color, Setup } from "./types.js" */

/**
 * @param {Board} board
 * @param {Cell} cell
 */
export const cellName = ({ columns, rows }, [x, y]) => `${columns[x]}${/\d/.test(columns[x]) ? "," : ""}${rows[y]}`;

/**
 * @param {Board} board
 * @param {Color} color
 */
const sideKey = (board, color) => (board.ticTacToe ? { black: "cross", white: "nought" }[color] : color);

/**
 * @param {Board} board
 * @param {Color} color
 */
export const sideName = (board, color) => text(sideKey(board, color));

/**
 * @param {Board} board
 * @param {Color} color
 */
export const disc = (board, color) =>
  html("span", { class: `disc ${sideKey(board, color)}`, role: "img", "aria-label": sideName(board, color) });

/**
 * The last move, as a screen reader is to say it.
 * @param {Board} board
 */
export function lastMove(board) {
  const stone = board.stones.find(({ cell }) => String(cell) === String(board.last));
  return stone ? text("played", { side: sideName(board, stone.color), cell: cellName(board, stone.cell) }) : "";
}

/**
 * @param {Setup} setup
 * @param {number} player
 */
export function playerName({ mode, names, levels, ticTacToe }, player) {
  if (mode === "engines" || (mode === "engine" && player === 1)) {
    const name = mode === "engines" ? `Fivefold ${"AB"[player]}` : "Fivefold";
    return ticTacToe ? name : text("engineAt", { name, level: levels[player] });
  }
  return (mode !== "engine" && names[player]) || text(`player.${mode}${player}`);
}

/** @param {string} code */
export function openingName(code) {
  const name = server.catalogue.named.find(([each]) => each === code)?.[1] ?? "";
  // Kanji read the same in Chinese; English has the server's spelling of the Japanese.
  const local = text("namedOpenings").match(new RegExp(`${code} (\\S+)`))?.[1];
  return `${code} ${local ?? name}`;
}

/**
 * Such as "Renju · 15×15 · RIF".
 * @param {Setup} setup
 */
export function terms({ ticTacToe, rule, size, opening }) {
  if (ticTacToe) return text("rule.ticTacToe");
  const parts = [text(`rule.${rule}`), size.replace("x", "×"), opening !== "free" && text(`opening.${opening}`)];
  return parts.filter(Boolean).join(" · ");
}
