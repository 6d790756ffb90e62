// The Games view: the host's games, and the backup of all that the board keeps.

import { confirmThen } from "./confirm.js";
import { button, buttonById, byId, html, inputById, onClicks, refill, toast } from "./dom.js";
import { text } from "./language.js";
import { goTo, studyGame } from "./navigation.js";
import { send, server, upload } from "./socket.js";
import { playerName, terms } from "./wording.js";

/** @import { GameEntry, Games } from "./types.js" */

/** @param {GameEntry} game */
function result({ verdict, setup }) {
  if (!verdict) return text("games.unfinished");
  const who = verdict.winner === null ? text("draw") : text("games.won", { name: playerName(setup, verdict.winner) });
  return `${who} · ${text(`reason.${verdict.reason}`)}`;
}

/** @param {GameEntry} game */
function actions({ id, setup, verdict }) {
  const resume = () => {
    send({ game: { resume: id } });
    goTo("play");
  };
  const remove = () => confirmThen(text("games.deleteSure"), text("delete"), () => send({ game: { delete: id } }));
  return html(
    "div",
    { class: "row" },
    button({}, resume, text(verdict ? "open" : "resume")),
    button(setup.ticTacToe ? { disabled: "" } : {}, () => studyGame(id), text("tab.study")),
    button({}, remove, text("delete")),
  );
}

/** @param {GameEntry} game */
function entry(game) {
  const { setup, stones, played } = game;
  const date = new Date(played).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const length = text(stones === 1 ? "games.move" : "games.moves", { count: stones });
  const summary = html(
    "div",
    {},
    html("b", {}, `${playerName(setup, 0)} – ${playerName(setup, 1)}`),
    html("p", {}, result(game)),
    html("p", { class: "note" }, [terms(setup), length, date].join(" · ")),
  );
  return html("li", { class: "card" }, summary, actions(game));
}

/** @param {Games} games */
export function showGames({ list, page, pages }) {
  refill(byId("game-list"), list, () =>
    list.length ? list.map(entry) : [html("li", { class: "empty" }, text("games.none"))],
  );
  Object.assign(buttonById("newer-games"), { hidden: pages < 2, disabled: page === 0 });
  Object.assign(buttonById("older-games"), { hidden: pages < 2, disabled: page + 1 >= pages });
}

/** @param {number} pages */
const turn = (pages) => send({ show: { games: (server.state?.games?.page ?? 0) + pages } });

function resetTally() {
  if (send("resetTally")) toast(text("games.resetDone"));
}

onClicks({
  "newer-games": () => turn(-1),
  "older-games": () => turn(1),
  "reset-tally": () => confirmThen(text("games.resetSure"), text("games.resetTally"), resetTally),
  "back-up": () => send("backup"),
  restore: () => inputById("backup-file").click(),
});
byId("backup-file").addEventListener("change", () => {
  const file = inputById("backup-file").files?.[0];
  inputById("backup-file").value = "";
  if (file) confirmThen(text("restore.sure"), text("restore"), () => upload({ content: "backup" }, file));
});
