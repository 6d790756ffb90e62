import { expect, test } from "./support/fixtures.js";

const ENDLESS = { level1: 8, thinkSeconds: 600 };

async function setThinking(host, server) {
  await host.restart();
  await host.play("h8");
  await expectBusy(server);
  await expect(host.status).toContainText("is thinking");
}

const expectBusy = (server) => expect.poll(() => server.load(), { intervals: [0] }).toBeGreaterThan(1);
const expectIdle = (server) => expect.poll(() => server.load(), { intervals: [0], timeout: 8000 }).toBe(0);

for (const [action, button, stones] of [
  ["stop", "#hurry", 2],
  ["undo", "#undo", 0],
  ["a new game", "#restart", 0],
]) {
  test(`${action} ends a search that would go on for minutes`, async ({ host, server }) => {
    await host.newGame(ENDLESS);
    await setThinking(host, server);
    await host.page.locator(button).click();
    await expect(host.stones).toHaveCount(stones);
    await expectIdle(server);
  });
}

test("a review can be stopped", async ({ host, server }) => {
  const row = (number) => [..."acegikmo"].map((column) => column + number).join(" ");
  await host.openRecord({ text: [1, 15, 2, 14].map(row).join(" ") });
  await host.press("Review");
  await expect(host.page.locator("#errand-text")).toContainText(/Reviewing: \d+ of 32/);
  await host.press("Stop");
  await expect(host.page.locator("#errand")).toBeHidden();
  await expectIdle(server);
});

test("a closed tab leaves the processor idle, and the engine goes on when it is back @server", async ({
  visit,
  server,
}) => {
  let host = await visit();
  await host.newGame(ENDLESS);
  await setThinking(host, server);
  await host.page.close();
  await expectIdle(server);

  host = await visit();
  await expectBusy(server);
  await host.goTo("study");
  await expectIdle(server);
  await host.play("h8 i9 j10");
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await expectBusy(server);
  await host.page.close();
  await expectIdle(server);
});
