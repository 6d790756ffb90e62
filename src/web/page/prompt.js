// The card that asks a player something: a step of the opening rule, a claim, or consent to an undo.

import { button, byId, refill } from "./dom.js";
import { text } from "./language.js";
import { sendFor } from "./socket.js";
import { playerName, sideName } from "./wording.js";

/** @import { Act, Ask, Play, Role, SeatRequest } from "./types.js" */
/** @typedef {{ words: string, answers: [label: string, request: SeatRequest][] }} Prompt */

/** @param {Act | null} act */
export function cellOf(act) {
  if (!act || typeof act === "string") return null;
  return "place" in act ? act.place : "offer" in act ? act.offer : "keep" in act ? act.keep : null;
}

/**
 * @param {Pick<Play, "board">} play
 * @param {Act} act
 * @param {string} group "choice" for a button, "decided" for a report.
 */
export function actName(play, act, group) {
  if (typeof act === "string") return text(`${group}.${act}`);
  if ("take" in act) return text(`${group}.take`, { side: sideName(play.board, act.take) });
  return text(`${group}.declare`, { count: "declare" in act ? act.declare : 0 });
}

/**
 * @param {Play} play
 * @param {Ask} ask
 */
function instruction(play, ask) {
  const side = sideName(play.board, play.board.toMove);
  if (ask.kind === "offer") return text("ask.offer", { number: play.offers.length + 1, due: ask.due });
  if (ask.kind === "choose") {
    const extra = ask.choices.find((choice) => typeof choice === "string");
    return `${text("ask.choose", { side })} ${extra ? text(`ask.${extra}`) : ""}`;
  }
  if (ask.kind !== "place") return text(`ask.${ask.kind}`);
  const span = ask.zone ? ask.zone[1][0] - ask.zone[0][0] + 1 : 0;
  const key = span === 0 ? "ask.anywhere" : span === 1 ? "ask.centre" : "ask.within";
  return text(key, { side: side.toLowerCase(), span, number: play.board.stones.length + 1 });
}

/**
 * @param {Play} play
 * @param {Role} role
 * @returns {Prompt}
 */
function undoPrompt(play, role) {
  const name = playerName(play.setup, play.undoAskedBy === "host" ? 0 : 1);
  if (role === play.undoAskedBy) return { words: text("undo.waiting"), answers: [] };
  /** @type {Prompt["answers"]} */
  const answers = [
    [text("undo.allow"), { allowUndo: true }],
    [text("undo.decline"), { allowUndo: false }],
  ];
  return { words: text("undo.asked", { name }), answers: role === "watcher" ? [] : answers };
}

/**
 * @param {Play} play
 * @param {Role} role
 * @returns {Prompt}
 */
function promptFor(play, role) {
  if (play.undoAskedBy) return undoPrompt(play, role);
  if (play.verdict) return { words: "", answers: [] };
  const { ask, decision } = play;
  const news = decision ? `${playerName(play.setup, decision[0])}${actName(play, decision[1], "decided")} ` : "";
  if (play.canClaim) return { words: news + text("ask.claim"), answers: [[text("choice.claim"), { act: "claim" }]] };
  if (!ask || !play.myTurn) return { words: news, answers: [] };
  const acts = "choices" in ask ? ask.choices : [];
  return { words: news + instruction(play, ask), answers: acts.map((act) => [actName(play, act, "choice"), { act }]) };
}

/**
 * @param {Play} play
 * @param {Role} role
 * @returns {string} The words shown.
 */
export function showPrompt(play, role) {
  const { words, answers } = promptFor(play, role);
  byId("prompt").hidden = !words;
  byId("prompt-text").textContent = words;
  const address = { game: play.id, turn: play.turn };
  refill(byId("prompt-choices"), [answers, address], () =>
    answers.map(([label, seat]) => button({}, () => sendFor(address, { seat }), label)),
  );
  return words;
}
