// The study's record as a whole: a new one, opening, pasting and saving.

import { replaceStudy } from "./confirm.js";
import { byId, formById, html, inputById, refill } from "./dom.js";
import { choices, Form } from "./forms.js";
import { text } from "./language.js";
import { send, server, upload } from "./socket.js";

/** @import { BoardView } from "./board.js" */
/** @import { Format, Study } from "./types.js" */

const [recordForm, blankForm, openForm, saveForm] = ["record", "blank", "open", "save"].map(
  (id) => new Form(formById(id)),
);

/**
 * @param {File | string} record
 * @param {string | null} rule
 * @param {string | null} size
 */
function openRecord(record, rule = null, size = null) {
  replaceStudy(() => upload({ pasted: typeof record === "string", rule, size }, record));
}

/**
 * @param {string} extension
 * @param {string} href
 */
const download = (extension, href) => html("a", { href, download: `fivefold.${extension}` }).click();

/** @param {{ extension: string, text: string }} file */
export function saveFile({ extension, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  download(extension, href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Study} study */
export function showRecord({ rule, game: [index, count] }) {
  const rules = choices("rule", server.catalogue.rules);
  refill(recordForm.control("rule"), rule, () => rules.map(([value, label]) => html("option", { value }, label)));
  recordForm.set({ rule });
  const number = inputById("game-number");
  byId("game-chooser").hidden = count < 2;
  byId("game-count").textContent = text("gameOf", { count });
  number.max = String(count);
  if (document.activeElement !== number) number.value = String(index + 1);
}

function openBlankDialog() {
  const study = server.state?.study;
  if (!study) return;
  blankForm.offer("rule", choices("rule", server.catalogue.rules));
  blankForm.bound(["width", "height"], server.catalogue.sides);
  blankForm.set({ rule: study.rule, width: study.board.width, height: study.board.height });
  blankForm.open();
}

function openRecordDialog() {
  openForm.offer("rule", [["", text("open.stored")], ...choices("rule", server.catalogue.rules)]);
  openForm.bound(["side"], server.catalogue.sides);
  openForm.set({ file: "", text: "", rule: "", side: "" });
  openForm.open();
}

/**
 * A record pasted or dropped anywhere on the study, outside its text boxes.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const record = data?.files[0] ?? data?.getData("text");
  const typing = event.target instanceof Element && event.target.closest("dialog, input, textarea");
  if (!record || typing || !server.state?.study) return;
  event.preventDefault();
  openRecord(record);
}

/** @param {BoardView} board */
export function startFiles(board) {
  byId("new-study").addEventListener("click", openBlankDialog);
  byId("open-record").addEventListener("click", openRecordDialog);
  byId("save-record").addEventListener("click", () => saveForm.open());
  byId("game-number").addEventListener("change", () => {
    const number = inputById("game-number");
    if (number.value && number.reportValidity()) send({ study: { game: Number(number.value) - 1 } });
  });
  recordForm.element.addEventListener("change", () => send({ study: { rule: recordForm.get("rule") } }));
  blankForm.element.addEventListener("submit", () => {
    const blank = { rule: blankForm.get("rule"), size: `${blankForm.number("width")}x${blankForm.number("height")}` };
    replaceStudy(() => send({ study: { blank } }));
  });
  openForm.element.addEventListener("submit", () => {
    const record = openForm.control("file").files?.[0] ?? openForm.get("text").trim();
    if (record) openRecord(record, openForm.get("rule") || null, openForm.get("side") || null);
  });
  saveForm.element.addEventListener("submit", async (event) => {
    const format = event.submitter?.getAttribute("value");
    if (format === "png") download(format, await board.picture());
    else if (format === "link") send("studyLink");
    else send({ export: /** @type {Format} */ (format) });
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  byId("study").addEventListener("dragover", (event) => event.preventDefault());
  byId("study").addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
