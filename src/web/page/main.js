// Starts the page, and draws whatever the board's state sends. The rules all live there, in Rust.

import "./clicks.js";

import { clock } from "./clocks.js";
import { sendDrafts, settleDraft } from "./comment.js";
import { withdrawLapsedQuestion } from "./confirm.js";
import { all, byId, fill, isTyping, toast, withdrawRefusal } from "./dom.js";
import { forgetPaste, returnPaste, saveFile } from "./files.js";
import { rescueFocus } from "./focus.js";
import { showGames } from "./games.js";
import { text } from "./language.js";
import { followLink, showLink } from "./links.js";
import { goTo, returnToView } from "./navigation.js";
import { isRefusal, noticeText } from "./notices.js";
import { showPlay } from "./play.js";
import { showPuzzle } from "./puzzle.js";
import { adoptSettings, isVisitor, sendUnconfirmedSettings, startSettings } from "./settings.js";
import { server } from "./socket.js";
import { showStudy } from "./study.js";
import { connect } from "./transport.js";

/** @import { HostState, Message, Notice, State } from "./types.js" */
/** @import { ViewName } from "./navigation.js" */

/**
 * @param {string} id
 * @param {string} words The element is hidden without any.
 */
const say = (id, words) => Object.assign(byId(id), { hidden: !words, textContent: words });

/** The phrase for why a visitor is shown no game. */
let absence = "away";

/** @param {HostState | null} host */
function showRunningClock(host) {
  const running = host?.clock;
  byId("running").hidden = !running;
  if (!running) return;
  byId("running-text").textContent = text(running.myTurn ? "yourTurn" : "running");
  fill(byId("running-clock"), running.leftMs !== null && clock(text("clock.move"), running.leftMs, -1, true));
}

function redraw() {
  const trouble = server.state?.host?.trouble;
  say("trouble", server.trouble ? text(server.trouble) : trouble ? noticeText(trouble) : "");
  byId("trouble").classList.toggle("calm", server.trouble === "loading");
  if (!server.state) return;
  const { role, host, play, study, puzzle, games } = server.state;
  byId("tabs").hidden = !host;
  say("away", role ? "" : text(absence));
  for (const [view, content] of Object.entries({ play, study, puzzle, games })) {
    byId(view).hidden = !content;
    all(`[data-view=${view}]`)[0].ariaCurrent = String(Boolean(content));
  }
  showRunningClock(host);
  if (play && role) showPlay(play, role);
  if (study) showStudy(study);
  if (puzzle) showPuzzle(puzzle);
  if (games) showGames(games);
  withdrawLapsedQuestion();
  rescueFocus();
}

let [drawnThisFrame, stale] = [false, false];

/** Draws at most once a frame, so that a slow device skips moves of a fast game rather than fall ever further behind. */
function keepUp() {
  stale = drawnThisFrame;
  if (stale) return;
  drawnThisFrame = true;
  requestAnimationFrame(() => {
    drawnThisFrame = false;
    if (stale) keepUp();
  });
  redraw();
}

/**
 * All that a refusal can have been about.
 * @param {State | null} state
 */
function situation(state) {
  const { play, study, puzzle } = state ?? {};
  return JSON.stringify([play?.id, play?.turn, play?.paused, play?.verdict, study?.board, study?.rule, puzzle?.board]);
}

/** @param {State} state */
function adopt(state) {
  if (situation(state) !== situation(server.state)) withdrawRefusal();
  server.state = state;
  if (state.host) adoptSettings(state.host.settings);
  keepUp();
  if (state.host) followLink();
}

/** @param {Notice} notice */
function showNotice(notice) {
  if (notice.code === "opened") forgetPaste();
  if (notice.code !== "unreadable" || !returnPaste(noticeText(notice))) toast(noticeText(notice), isRefusal(notice));
}

/** @param {Message} message */
function receive(message) {
  if ("welcome" in message) {
    server.catalogue = message.welcome;
    sendUnconfirmedSettings();
    if (!isVisitor()) sendDrafts();
    returnToView();
  } else if ("turnedAway" in message) {
    absence = `turnedAway.${message.turnedAway}`;
    adopt({ role: null, host: null, play: null, study: null, puzzle: null, games: null });
  } else if ("state" in message) adopt(message.state);
  else if ("notice" in message) showNotice(message.notice);
  else if ("commented" in message) settleDraft(...message.commented);
  else if ("link" in message) showLink(message.link);
  else saveFile(message.file);
}

/** @param {string} phrase */
function noteTrouble(phrase) {
  if (phrase === server.trouble) return;
  server.trouble = phrase;
  if (!phrase) withdrawRefusal();
  redraw();
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const { play, study } = server.state ?? {};
  if (!(play || study) || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  byId((study ? "study-" : "") + (key === "z" && !event.shiftKey ? "undo" : "redo")).click();
}

for (const tab of all("[data-view]")) {
  tab.addEventListener("click", () => goTo(/** @type {ViewName} */ (tab.dataset.view)));
}
for (const each of all("[data-close]")) each.addEventListener("click", () => each.closest("dialog")?.close());
byId("running").addEventListener("click", () => goTo("play"));
document.addEventListener("keydown", undoByKey);

startSettings(redraw);
connect(receive, noteTrouble);
