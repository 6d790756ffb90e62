// The new-game dialog.

import { buttonById, byId, fill, formById } from "./dom.js";
import { choices, Form, radios } from "./forms.js";
import { text } from "./language.js";
import { reportAttention } from "./navigation.js";
import { send, server } from "./socket.js";
import { hasServer } from "./transport.js";
import { openingName, playerName } from "./wording.js";

/** @import { Choice } from "./forms.js" */
/** @import { Setup } from "./types.js" */

const PRESETS = ["15x15", "19x19", "20x20"];
const MODES = ["engine", "people", "devices", "engines"];
const [SECOND, MINUTE] = [1000, 60_000];

const form = new Form(formById("setup"));
/** @type {Setup} The last game's terms, which stand in for the controls that are hidden. */
let previous;

/** @param {Setup} setup */
export function openSetup(setup) {
  previous = setup;
  fill(byId("modes"), ...radios("mode", choices("mode", MODES), setup.mode));
  offerChoices();
  const [width, height] = setup.size.split("x");
  form.set({
    rule: setup.ticTacToe ? "ticTacToe" : setup.rule,
    size: PRESETS.includes(setup.size) ? setup.size : "custom",
    width,
    height,
    level0: setup.levels[0],
    level1: setup.levels[1],
    name0: setup.names[0],
    name1: setup.names[1],
    opening: setup.opening,
    named: setup.named,
    fouls: setup.fouls,
    undos: setup.undos,
    moveSeconds: setup.moveMs && setup.moveMs / SECOND,
    gameMinutes: setup.gameMs && setup.gameMs / MINUTE,
    timeout: setup.timeout,
    thinkSeconds: setup.thinkMs / SECOND,
  });
  adapt();
  form.set({ first: setup.first });
  form.open();
  reportAttention();
}

function offerChoices() {
  const { rules, openings, named, sides, levels, nameChars, undos, clockMs, thinkMs } = server.catalogue;
  /** @type {Choice[]} */
  const strengths = Array.from({ length: levels }, (_, n) => [n + 1, text(`level.${n + 1}`)]);
  /** @type {Choice[]} */
  const presets = PRESETS.map((size) => [size, size.replace("x", " × ")]);
  /** @type {Choice[]} */
  const shapes = named.map(([code]) => [code, openingName(code)]);
  form.offer("rule", choices("rule", [...rules, "ticTacToe"]));
  form.offer("size", [...presets, ["custom", text("size.custom")]]);
  form.offer("level0", strengths);
  form.offer("level1", strengths);
  form.offer(
    "opening",
    choices(
      "opening",
      openings.map(([name]) => name),
    ),
  );
  form.offer("named", [["", text("named.none")], ...shapes]);
  form.offer("fouls", choices("fouls", ["refuse", "lose", "claim"]));
  form.offer("timeout", choices("timeout", ["lose", "place"]));
  form.bound(["width", "height"], sides);
  form.bound(["undos"], [0, undos]);
  form.bound(["moveSeconds"], [1, clockMs / SECOND]);
  form.bound(["gameMinutes"], [0.02, clockMs / MINUTE]);
  form.bound(["thinkSeconds"], [0.01, thinkMs / SECOND]);
  for (const name of ["name0", "name1"]) form.control(name).maxLength = nameChars;
}

/** Shows only the controls that matter for the choices so far. */
function adapt() {
  const [mode, rule] = [form.get("mode"), form.get("rule")];
  const fives = rule !== "ticTacToe";
  const engine = mode === "engine" || mode === "engines";
  const custom = fives && form.control("size").value === "custom";
  form.show({
    size: fives,
    width: custom,
    height: custom,
    level0: fives && mode === "engines",
    level1: fives && engine,
    name0: !engine,
    name1: !engine,
    opening: fives,
    named: rule === "renju",
    fouls: rule === "renju",
    timeout: form.get("moveSeconds") !== "",
    thinkSeconds: fives && engine,
  });
  byId("level1-label").textContent = text(mode === "engines" ? "setup.levelB" : "setup.level1");
  const shortest = server.catalogue.openings.find(([name]) => name === form.get("opening"))?.[1] ?? 0;
  form.bound(["width", "height"], [Math.max(shortest, server.catalogue.sides[0]), server.catalogue.sides[1]]);
  const setup = read();
  const [first, second] = [0, 1].map((player) => playerName(setup, player));
  form.offer("first", [
    [0, first],
    [1, second],
    ["", text("first.random")],
  ]);
  byId("folded-terms").textContent = foldedTerms(setup);
  byId("needs-server").hidden = hasServer || mode !== "devices";
  buttonById("start").disabled = !byId("needs-server").hidden;
}

/**
 * What is set under the fold and would come as a surprise, such as "RIF · 30 s a move".
 * @param {Setup} setup
 */
function foldedTerms({ ticTacToe, rule, opening, named, fouls, undos, moveMs, gameMs }) {
  const ofFives = [
    opening !== "free" && text(`opening.${opening}`),
    named && openingName(named),
    rule === "renju" && fouls !== "refuse" && text(`terms.fouls.${fouls}`),
  ];
  const terms = [
    ...(ticTacToe ? [] : ofFives),
    moveMs && text("terms.move", { seconds: moveMs / SECOND }),
    gameMs && text("terms.game", { minutes: gameMs / MINUTE }),
    undos !== null && text("terms.undos", { count: undos }),
  ];
  return terms.filter(Boolean).join(" · ");
}

/**
 * A hidden control keeps its value, so that the form remembers it for a later game.
 * @returns {Setup}
 */
function read() {
  /** @type {(name: string, unit: number) => number | null} */
  const ms = (name, unit) => (form.get(name) ? Math.round(Number(form.get(name)) * unit) : null);
  const [rule, size] = [form.get("rule"), form.get("size")];
  return /** @type {Setup} */ ({
    ticTacToe: rule === "ticTacToe",
    rule: rule === "ticTacToe" ? previous.rule : rule,
    size: size === "custom" ? `${form.number("width")}x${form.number("height")}` : size || previous.size,
    opening: form.control("opening").value,
    named: (rule === "ticTacToe" ? previous.named : form.get("named")) || null,
    fouls: form.control("fouls").value,
    mode: form.get("mode"),
    levels: [0, 1].map((player) => Number(form.control(`level${player}`).value)),
    names: [0, 1].map((player) => form.control(`name${player}`).value.trim()),
    first: form.number("first"),
    undos: form.number("undos"),
    moveMs: ms("moveSeconds", SECOND),
    gameMs: ms("gameMinutes", MINUTE),
    timeout: form.control("timeout").value,
    thinkMs: ms("thinkSeconds", SECOND) ?? previous.thinkMs,
  });
}

form.element.addEventListener("input", (event) => event.target !== form.control("first") && adapt());
form.element.addEventListener("submit", () => send({ game: { start: read() } }));
// A browser cannot point at a wrong value inside folded details.
form.element.addEventListener("invalid", () => form.element.querySelector("details")?.setAttribute("open", ""), true);
