// The question that comes before a step that cannot be taken back.

import { button, byId, dialogById, fill } from "./dom.js";
import { text } from "./language.js";
import { server } from "./socket.js";

const dialog = dialogById("confirm-dialog");
let stillStands = () => true;

/**
 * @param {string} question
 * @param {[label: string, action: () => void][]} answers The ways to go ahead.
 * @param {() => boolean} [stands] The question is withdrawn once this is false.
 */
export function confirmOneOf(question, answers, stands = () => true) {
  stillStands = stands;
  byId("question").textContent = question;
  const buttons = answers.map(([label, action]) => button({ class: "primary" }, action, label));
  fill(
    byId("answers"),
    button({}, () => {}, text("cancel")),
    ...buttons,
  );
  dialog.showModal();
}

/**
 * @param {string} question
 * @param {string} answer The label of the button that goes ahead.
 * @param {() => void} action
 */
export const confirmThen = (question, answer, action) => confirmOneOf(question, [[answer, action]]);

export function withdrawLapsedQuestion() {
  if (dialog.open && !stillStands()) dialog.close();
}

/**
 * Goes ahead at once, unless the study holds work that is in no file.
 * @param {() => void} action
 */
export function replaceStudy(action) {
  if (server.state?.host?.studyEdited) confirmThen(text("replace.sure"), text("replace"), action);
  else action();
}
