// Processor time, which unlike the time of day means the same on a busy machine.

import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** The fields after the name, or none if it has just ended. */
function statOf(path) {
  try {
    return readFileSync(`${path}/stat`, "utf8").split(") ").at(-1).split(" ");
  } catch {
    return [];
  }
}

const ticksIn = (fields) => Number(fields[11] ?? 0) + Number(fields[12] ?? 0);

/** Hundredths of a second that a process has used. */
export const ticksOf = (pid) => ticksIn(statOf(`/proc/${pid}`));

/** Hundredths of a second used by this process's children that have ended. */
export function ticksOfEndedChildren() {
  const fields = statOf("/proc/self");
  return Number(fields[13]) + Number(fields[14]);
}

/** This process's children, theirs, and so on, which are the browser. */
function descendants() {
  const parents = readdirSync("/proc").flatMap((pid) => (/^\d+$/.test(pid) ? [[pid, statOf(`/proc/${pid}`)[1]]] : []));
  const below = (parent) => parents.flatMap(([pid, its]) => (its === parent ? [pid, ...below(pid)] : []));
  return below(String(process.pid));
}

/** Of the threads in which Chromium runs workers. */
export function ticksOfWorkers() {
  const threads = (pid) => {
    try {
      const paths = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
      return paths.filter((path) => readFileSync(`${path}/comm`, "utf8").startsWith("DedicatedWorker"));
    } catch {
      return [];
    }
  };
  return descendants()
    .flatMap(threads)
    .reduce((sum, path) => sum + ticksIn(statOf(path)), 0);
}

/** What a count of ticks gains in the next half second. */
export async function loadOf(ticks) {
  const before = ticks();
  await sleep(500);
  return ticks() - before;
}
