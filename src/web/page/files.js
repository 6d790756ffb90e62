// The study's record as a whole: a new one, opening, pasting and saving.

import { translate } from "./causes.js";
import { replaceStudy } from "./confirm.js";
import { byId, formById, html, inputById, isTyping, refill, toast } from "./dom.js";
import { choices, Form } from "./forms.js";
import { text } from "./language.js";
import { send, server, upload } from "./socket.js";

/** @import { BoardView } from "./board.js" */
/** @import { Download, Format, Study, Upload } from "./types.js" */

const [recordForm, blankForm, openForm, saveForm] = ["record", "blank", "open", "save"].map(
  (id) => new Form(formById(id)),
);

/** @type {import("./forms.js").Choice[]} */
const ENCODINGS = [
  ["gbk", "GBK · 简体中文"],
  ["big5", "Big5 · 繁體中文"],
  ["shift_jis", "Shift_JIS · 日本語"],
  ["euc-kr", "EUC-KR · 한국어"],
  ["windows-1251", "1251 · Русский"],
  ["windows-1252", "1252 · Western"],
  ["windows-1250", "1250 · Čeština, Polski"],
  ["windows-1257", "1257 · Eesti"],
  ["utf-8", "UTF-8"],
];

/** The text that was pasted last, until it has been opened. */
let pasted = "";

/**
 * @param {File | string} record
 * @param {Partial<Upload>} [header]
 */
function openRecord(record, header = {}) {
  const isText = typeof record === "string";
  pasted = isText ? record : "";
  // A plain .db has no signature. It goes into the book, and leaves the study as it is.
  if (!isText && /\.db$/i.test(record.name)) upload({ content: "book" }, record);
  else replaceStudy(() => upload({ pasted: isText, likeStudy: isText, ...header }, record));
}

export const forgetPaste = () => (pasted = "");

/**
 * Gives a refused text back to be corrected.
 * @param {string} cause
 * @returns {boolean} Whether there was one.
 */
export function returnPaste(cause) {
  if (!pasted) return false;
  openRecordDialog();
  Object.assign(byId("open-error"), { hidden: false, textContent: cause });
  openForm.control("text").focus();
  return true;
}

/**
 * @param {string} extension
 * @param {string} href
 */
const download = (extension, href) => html("a", { href, download: `fivefold.${extension}` }).click();

/** @param {Download} file */
export function saveFile({ extension, text: content, isBase64, leftOut, notes }) {
  const bytes = isBase64 ? Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)) : content;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  const list = new Intl.ListFormat(document.documentElement.lang).format(leftOut.map(translate));
  const warnings = [list && text("save.leftOut", { extension, list }), ...notes.map((note) => `(${translate(note)})`)];
  if (warnings.some(Boolean)) toast(warnings.join(" ").trim());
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
  openForm.offer("encoding", [["", text("encoding.auto")], ...ENCODINGS]);
  openForm.set({ file: "", text: pasted });
  if (!pasted) openForm.set({ rule: "", side: "", encoding: "" });
  byId("open-error").hidden = true;
  openForm.open();
}

/**
 * A record pasted or dropped anywhere on the study, outside its text boxes.
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const record = data?.files[0] ?? data?.getData("text");
  if (!record || isTyping(event) || !server.state?.study) return;
  event.preventDefault();
  openRecord(record);
}

/** @param {BoardView} board */
export function startFiles(board) {
  byId("new-study").addEventListener("click", openBlankDialog);
  byId("open-record").addEventListener("click", openRecordDialog);
  byId("open-book").addEventListener("click", () => inputById("book-file").click());
  byId("book-file").addEventListener("change", () => {
    const file = inputById("book-file").files?.[0];
    inputById("book-file").value = "";
    if (file) upload({ content: "book" }, file);
  });
  byId("save-record").addEventListener("click", () => {
    saveForm.offer("encoding", [["", text("encoding.auto")], ...ENCODINGS]);
    saveForm.open();
  });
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
    const [rule, size, encoding] = ["rule", "side", "encoding"].map((name) => openForm.get(name) || null);
    if (record) openRecord(record, { rule, size, encoding });
  });
  saveForm.element.addEventListener("submit", async (event) => {
    const format = event.submitter?.getAttribute("value");
    if (format === "png") download(format, await board.picture());
    else if (format === "link") send("studyLink");
    else if (format === "lib") send({ export: { lib: saveForm.get("encoding") || null } });
    else send({ export: /** @type {Format} */ (format) });
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  byId("study").addEventListener("dragover", (event) => event.preventDefault());
  byId("study").addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
