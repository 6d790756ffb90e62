// The Play view.

import { BoardView } from "./board.js";
import { clock } from "./clocks.js";
import { confirmOneOf } from "./confirm.js";
import { announce, buttonById, byId, fill, html, inputById, onClicks } from "./dom.js";
import * as draw from "./drawing.js";
import { text } from "./language.js";
import { studyGame } from "./navigation.js";
import { actName, cellOf, showPrompt } from "./prompt.js";
import { openSetup } from "./setup.js";
import { send, sendFor, sendQuietly, server } from "./socket.js";
import { hasServer } from "./transport.js";
import { cellName, disc, lastMove, openingName, playerName, sideName, terms } from "./wording.js";

/** @import { Cell, Play, Request, Role } from "./types.js" */

const board = new BoardView("play-board", pick, point);

/** @type {Play} The game as it was last drawn, which is what a click is about. */
let shown;

/** @param {Request} request */
const sendForGame = (request) => sendFor({ game: shown.id }, request);
/** @param {Request} request */
const sendForTurn = (request) => sendFor({ game: shown.id, turn: shown.turn }, request);

/** @param {Cell} cell */
function pick(cell) {
  const kind = shown.ask?.kind;
  sendForTurn({
    seat: { act: kind === "offer" ? { offer: cell } : kind === "keep" ? { keep: cell } : { place: cell } },
  });
}

let lastPointer = "";

/**
 * Tells the board where to put the stone if the move's time runs out.
 * @param {[number, number]} place
 */
function point(place) {
  const { play, role } = server.state ?? {};
  const pointer = place.map((value) => Math.round(value * 5) / 5);
  const key = `${play?.id} ${pointer}`;
  if (key === lastPointer || role === "watcher" || !play?.setup.moveMs || play.setup.timeout !== "place") return;
  lastPointer = key;
  sendQuietly({ seat: { pointer: [pointer[0], pointer[1]] } });
}

/** @param {Play} play */
function showBoard(play) {
  const ask = play.verdict ? null : play.ask;
  const placing = play.myTurn && !(ask && ("choices" in ask || ask.kind === "keep"));
  const hint = cellOf(play.hint);
  board.show(play.board, placing ? play.board.toMove : null, [
    ask?.kind === "place" && ask.zone && draw.zone(ask.zone),
    ...play.offers.map((cell, n) => draw.badge(cell, "offer", String.fromCharCode(65 + n), "#3a3733")),
    hint && draw.ring(hint, "hint"),
  ]);
}

/**
 * @param {Play} play
 * @returns {[headline: string, detail: string, reason?: string]}
 */
function status({ verdict, setup, players, actor, board, ...play }) {
  if (verdict) {
    const reason = text(`reason.${verdict.reason}`);
    if (verdict.winner === null) return [text("draw"), reason];
    const side = sideName(board, players[verdict.winner].color);
    return [text("wins", { side }), playerName(setup, verdict.winner), reason];
  }
  const name = playerName(setup, actor);
  const headline = play.ask ? text("openingPhase") : text("toMove", { side: sideName(board, board.toMove) });
  if (play.paused) return [text("paused"), headline];
  if (play.seekingHint) return [headline, text("hint.seeking")];
  if (play.hint) {
    const cell = cellOf(play.hint);
    const advice = cell ? cellName(board, cell) : actName({ board }, play.hint, "choice");
    return [headline, text("hint.found", { advice })];
  }
  if (players[actor].hand === "engine") return [headline, text("thinking", { name })];
  return [headline, play.myTurn && setup.mode !== "people" ? text("yourTurn") : name];
}

/** @param {Play} play */
function showStatus(play) {
  const [headline, detail, reason] = status(play);
  const { verdict, setup } = play;
  const player = verdict ? verdict.winner : play.actor;
  byId("play-status").classList.toggle("banner", Boolean(verdict));
  fill(
    byId("play-status"),
    player !== null && !setup.ticTacToe && disc(play.board, play.players[player].color),
    html("b", {}, headline),
    html("span", { class: reason ? "detail winner" : "detail" }, detail),
    reason && html("span", { class: "detail reason" }, ` · ${reason}`),
    !verdict && setup.moveMs
      ? clock(text("clock.move"), setup.moveMs - play.turnMs, play.clockRuns ? -1 : 0, true)
      : null,
  );
  return `${headline}. ${detail}${reason ? ` · ${reason}` : ""}`;
}

/** @param {Play} play */
function showPlayers(play) {
  const { gameMs } = play.setup;
  const rows = play.players.map(({ color, usedMs, present }, player) => {
    const toAct = player === play.actor && !play.verdict;
    const direction = !(toAct && play.clockRuns) ? 0 : gameMs ? -1 : 1;
    const note = [sideName(play.board, color), !present && text("absent")].filter(Boolean).join(" · ");
    return html(
      "div",
      { class: "player", "aria-current": String(toAct) },
      disc(play.board, color),
      html(
        "span",
        { class: "who" },
        html("b", {}, playerName(play.setup, player)),
        html("span", { class: "note" }, note),
      ),
      clock(text(gameMs ? "clock.left" : "clock.used"), gameMs ? gameMs - usedMs : usedMs, direction, Boolean(gameMs)),
    );
  });
  fill(byId("players"), ...rows);
}

/**
 * @param {Play} play
 * @param {Role} role
 */
function showTally({ tally, setup }, role) {
  const own = role === "guest" ? 1 : 0;
  const score = text("tally", { wins: tally[own], losses: tally[1 - own], draws: tally[2] });
  byId("tally").textContent = `${playerName(setup, own)}${text("colon")}${score}`;
}

/**
 * @param {Play} play
 * @param {Role} role
 */
function showActions(play, role) {
  const { mode, ticTacToe } = play.setup;
  const [local, going] = [mode !== "devices", !play.verdict];
  const engineThinks = going && !play.paused && play.players[play.actor].hand === "engine";
  /** @type {Record<string, [shown: boolean, enabled: boolean]>} */
  const buttons = {
    undo: [true, play.canUndo && !play.undoAskedBy],
    redo: [local, play.canRedo],
    hint: [local && mode !== "engines", play.myTurn],
    hurry: [mode === "engine" || mode === "engines", engineThinks],
    pause: [local, going],
    resign: [mode !== "engines", going],
    "study-game": [true, !ticTacToe],
    "game-link": [true, !ticTacToe],
  };
  for (const [id, [shown, enabled]] of Object.entries(buttons)) {
    Object.assign(buttonById(id), { hidden: !shown, disabled: !enabled });
  }
  byId("undo").textContent = play.undosLeft === null ? text("undo") : text("undo.left", { count: play.undosLeft });
  byId("pause").textContent = text(play.paused ? "resume" : "pause");
  byId("restart").textContent = text(going ? "restart" : "again");
  byId("play-actions").hidden = role === "watcher";
  byId("host-actions").hidden = role !== "host";
}

/** @param {Play} play */
function showInvitation({ invitation, guestUrl, players }) {
  byId("invitation").classList.toggle("due", !players[1].present);
  byId("invitation").hidden = !invitation;
  byId("invitation-links").hidden = !hasServer;
  byId("unshared").hidden = Boolean(guestUrl);
  byId("unshared-text").textContent = text(hasServer ? "invite.unshared" : "needsServer");
  byId("qr-code").hidden = !guestUrl;
  if (!invitation) return;
  const source = `invitation/${invitation.seat}`;
  if (guestUrl && byId("qr-code").getAttribute("src") !== source) byId("qr-code").setAttribute("src", source);
  const address = guestUrl ?? `${location.origin}/`;
  inputById("seat-link").value = `${address}#join=${invitation.seat}`;
  inputById("watch-link").value = `${address}#join=${invitation.watch}`;
}

/** @param {Play} play */
function showTerms({ setup, board, ask }) {
  byId("terms").textContent = terms(setup) + (board.named ? ` · ${openingName(board.named)}` : "");
  const rule = setup.ticTacToe ? "ticTacToe" : setup.rule;
  byId("rule-help").textContent = text(ask ? `help.${setup.opening}` : `help.${rule}`);
}

/**
 * @param {Play} play
 * @param {Role} role
 */
export function showPlay(play, role) {
  // On a phone the buttons that start a game are far below its board.
  if (play.id !== shown?.id) window.scrollTo(0, 0);
  shown = play;
  showBoard(play);
  showPlayers(play);
  showTally(play, role);
  showActions(play, role);
  showInvitation(play);
  showTerms(play);
  const offers = play.offers.map((cell) => cellName(play.board, cell)).join(", ");
  announce([lastMove(play.board), showStatus(play), showPrompt(play, role), offers].filter(Boolean).join(" "));
}

/** Of two people at one screen either may be giving up, whoever is to move, so each has a button. */
function askWhoResigns() {
  const { id, players, setup, board } = shown;
  const own = [0, 1].filter((player) => players[player].hand === server.state?.role);
  /** @param {number} player */
  const who = (player) => ({ name: playerName(setup, player), side: sideName(board, players[player].color) });
  confirmOneOf(
    own.length > 1 ? text("resign.who") : text("resign.sure", who(own[0])),
    own.map((player) => [
      own.length > 1 ? text("resign.player", who(player)) : text("resign"),
      () => sendFor({ game: id, player }, { seat: "resign" }),
    ]),
    () => server.state?.play?.id === id && !server.state.play.verdict,
  );
}

onClicks({
  undo: () => sendForGame({ seat: "undo" }),
  redo: () => sendForGame({ game: "redo" }),
  hint: () => sendForTurn({ game: "hint" }),
  hurry: () => sendForTurn("hurry"),
  pause: () => sendForGame({ game: { pause: !shown.paused } }),
  resign: askWhoResigns,
  restart: () => sendForGame({ game: "restart" }),
  "new-game": () => openSetup(shown.setup),
  "study-game": () => studyGame(shown.id),
  "game-link": () => send({ gameLink: shown.id }),
});
