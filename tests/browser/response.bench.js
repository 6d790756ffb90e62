// How long the page takes to obey while the engine is in a search that would go on for minutes.

import { expect, test } from "./support/fixtures.js";

const TRIES = 15;

/** Milliseconds from a click on a button until an element's text has changed to match a pattern. */
const timeOf = (host, button, watched, pattern = "") =>
  host.page.evaluate(
    ([button, watched, pattern]) =>
      new Promise((resolve) => {
        const element = document.querySelector(watched);
        const [before, start] = [element.textContent, performance.now()];
        const isThere = () => element.textContent !== before && element.textContent.match(pattern);
        const look = () => isThere() && resolve(performance.now() - start);
        new MutationObserver(look).observe(element, { childList: true, subtree: true, characterData: true });
        document.querySelector(button).click();
      }),
    [button, watched, pattern],
  );

async function report(what, attempt) {
  const times = [];
  while (times.length < TRIES) times.push(Math.round(await attempt()));
  times.sort((one, other) => one - other);
  console.log(`    ${what}: median ${times[TRIES >> 1]} ms, worst ${times.at(-1)} ms of ${TRIES}`);
}

for (const [action, button] of Object.entries({ "Move now": "#hurry", Undo: "#undo", Restart: "#restart" })) {
  test(action, async ({ host }) => {
    await host.newGame({ level1: 8, thinkSeconds: 600 });
    await report(action, async () => {
      await host.restart();
      await host.play("h8");
      await expect(host.status).toContainText("is thinking");
      await host.page.waitForTimeout(500);
      return timeOf(host, button, "#play-status");
    });
  });
}

test("a new position", async ({ host }) => {
  await host.openRecord({ text: "a1 o15 h8 i9 a15 o1 c3 m13 c13 m3 e1 k15 e15 k1 a5 o11" });
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await report("the first analysis of a new position", async () => {
    await expect(host.page.locator("#depth")).toContainText("depth");
    await host.page.waitForTimeout(500);
    return timeOf(host, "#go-back", "#depth", "depth");
  });
});

test("Stop", async ({ host }) => {
  const row = (number) => [..."acegikmo"].map((column) => column + number).join(" ");
  await host.openRecord({ text: [1, 15, 2, 14].map(row).join(" ") });
  await report("Stop in a review", async () => {
    await host.press("Review");
    await expect(host.page.locator("#errand-text")).toContainText(/Reviewing: \d+ of 32/);
    return timeOf(host, "#halt", "#errand-text", "^$");
  });
});
