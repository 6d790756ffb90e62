// A reviewed game: the graph of Black's win rate, and the list of mistakes.

import { button, byId, html, refill, svg } from "./dom.js";
import { text } from "./language.js";
import { send, server } from "./socket.js";
import { cellName, disc } from "./wording.js";

/** @import { Board, Remark, Review, Study } from "./types.js" */

const [WIDTH, HEIGHT, MARGIN] = [310, 96, 6];

let revealBoard = () => {};

/** @param {Remark} remark */
function goTo({ depth }) {
  send({ study: { goReviewed: depth } });
  revealBoard();
}

/**
 * @param {Review} review
 * @param {number} number
 */
const xOf = ({ total }, number) => MARGIN + ((WIDTH - 2 * MARGIN) * (number - 1)) / Math.max(total - 1, 1);

/** @param {Remark} remark */
const yOf = ({ blackRate }) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - blackRate);

/** @param {Review} review */
function graph(review) {
  const { moves, shown } = review;
  const left = moves[0].number === 1 ? 0 : xOf(review, moves[0].number);
  const curve = moves.map((remark) => `L${xOf(review, remark.number)} ${yOf(remark)}`).join("");
  const dots = moves.map((remark) => {
    const place = { cx: xOf(review, remark.number), cy: yOf(remark), r: 4 };
    const fill = remark.fault === "inaccuracy" ? "#e9a13b" : "#e5432d";
    return remark.fault && svg("circle", { class: "fault", ...place, fill, stroke: "#fff" });
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": text("review.title") },
    svg("rect", { width: WIDTH, height: HEIGHT, fill: "#ebe6db" }),
    svg("path", { d: `M${left} ${HEIGHT}V${yOf(moves[0])}${curve}H${WIDTH}V${HEIGHT}z`, fill: "#3d3934" }),
    svg("path", { d: `M0 ${HEIGHT / 2}H${WIDTH}`, stroke: "#948c7f", "stroke-dasharray": "3 3" }),
    shown ? svg("path", { d: `M${xOf(review, shown)} 0V${HEIGHT}`, stroke: "#2fa588", "stroke-width": 2 }) : null,
    ...dots,
  );
}

/**
 * @param {Board} board
 * @param {Remark} remark
 */
function mistake(board, remark) {
  const { color, number, cell, fault, better } = remark;
  return button(
    { class: `mistake ${fault}` },
    () => goTo(remark),
    disc(board, color),
    html("span", {}, `${number}. ${cell ? cellName(board, cell) : text("pass")}`),
    html("b", {}, text(`fault.${fault}`)),
    better && html("span", { class: "note" }, text("better", { cell: cellName(board, better) })),
  );
}

/**
 * The better move, while a mistake is on the board.
 * @param {Study} study
 */
export function betterMove({ review }) {
  const remark = review?.moves.find(({ number }) => number === review.shown);
  return remark?.fault ? remark.better : null;
}

/**
 * @param {Study} study
 * @param {() => void} reveal Brings the board into view.
 */
export function showReview({ review, board, errand }, reveal) {
  revealBoard = reveal;
  byId("review-card").hidden = !review?.moves.length;
  if (!review?.moves.length) return;
  const mistakes = review.moves.filter(({ fault }) => fault);
  const flawless = mistakes.length === 0 && !errand && review.moves.length === review.total;
  refill(byId("graph"), review, () => [graph(review)]);
  refill(byId("mistakes"), [mistakes, flawless], () => [
    ...mistakes.map((remark) => mistake(board, remark)),
    flawless && html("p", { class: "note" }, text("review.flawless")),
  ]);
}

byId("graph").addEventListener("click", (event) => {
  const review = server.state?.study?.review;
  if (!review) return;
  const box = byId("graph").getBoundingClientRect();
  const x = (WIDTH * (event.clientX - box.left)) / box.width;
  const distance = (/** @type {Remark} */ { number }) => Math.abs(xOf(review, number) - x);
  goTo(review.moves.reduce((nearest, remark) => (distance(remark) < distance(nearest) ? remark : nearest)));
});
