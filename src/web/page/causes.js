// The record readers give their causes and notes in English. For the Chinese page they are matched to templates.

import { chineseCauses } from "./causes-zh.js";

/** @param {string} template */
const patternOf = (template) =>
  new RegExp(`^${template.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replaceAll("{}", "(.*?)")}$`, "s");

/** The one with the most words of its own is tried first. */
const templates = Object.entries(chineseCauses)
  .sort(([one], [other]) => other.length - one.length)
  .map(([english, chinese]) => ({ pattern: patternOf(english), chinese }));

/**
 * A cause may follow the places that it is in, as in "game 2: move 5: h8 is occupied".
 * @param {string} cause
 * @returns {string}
 */
function inChinese(cause) {
  const [, place, rest] = cause.match(/^([^:`]+): (.*)$/s) ?? [];
  const fitting = templates.filter(({ pattern }) => pattern.test(cause));
  // A template must not take a place for a part of its first value.
  const whole = fitting.find(
    ({ pattern }) =>
      !cause
        .match(pattern)
        ?.slice(1)
        .some((value) => value.includes(": ")),
  );
  if (!whole && place) return `${inChinese(place)}：${inChinese(rest)}`;
  const { pattern, chinese } = whole ?? fitting[0] ?? {};
  if (!pattern || !chinese) return cause;
  const values = cause.match(pattern) ?? [];
  return chinese.replace(/`\{(\d)\}`|\{(\d)\}/g, (_, quoted, plain) =>
    quoted ? `“${values[quoted]}”` : inChinese(values[plain]),
  );
}

/**
 * What has no template stays in English.
 * @param {string} cause
 */
export const translate = (cause) => (document.documentElement.lang.startsWith("zh") ? inChinese(cause) : cause);
