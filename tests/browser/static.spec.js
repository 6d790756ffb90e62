// What is particular to the board with no server. The other specs run on it too.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";

import { expect, PHONE, test } from "./support/fixtures.js";

const isKept = (host) => host.page.evaluate(() => Boolean(navigator.serviceWorker.controller));
const untilKept = (host) => expect.poll(() => isKept(host)).toBe(true);
const networksOf = (site) => [...site.asked].filter((name) => name.endsWith(".net")).sort();

/** Plays scattered stones along the edge until the engine has won. */
async function loseToTheEngine(host) {
  for (const cell of "a1 o1 a15 o15 e1 k1 e15 k15 a5 o5 a11 o11 c1 m1 c15 m15".split(" ")) {
    const before = await host.stones.count();
    if ((await host.cells(".stone")).includes(cell)) continue;
    await host.click(cell);
    await expect(host.stones).toHaveCount(before + 2);
    if ((await host.status.textContent()).includes("wins")) break;
  }
  await expect(host.status).toContainText("White wins");
}

test("offline on a phone, a game is played out and reviewed, and both outlast a reload @firefox", async ({
  visit,
  server,
  browserName,
}) => {
  test.slow();
  const host = await visit(server.url, browserName === "firefox" ? { viewport: PHONE.viewport } : PHONE);
  await untilKept(host);
  await server.kill();
  await host.page.reload();
  await host.newGame({ level1: 8, thinkSeconds: 0.1 });
  await loseToTheEngine(host);
  const stones = await host.cells(".stone");
  await host.press("Study this game");
  await host.press("Review");
  await expect(host.page.locator("#graph svg")).toBeVisible();
  // Every move along the edge is a fault, and so is searched again and again.
  await expect(host.page.locator("#errand")).toBeHidden({ timeout: 150_000 });
  const mistakes = await host.page.locator(".mistake").allTextContents();
  expect(mistakes).not.toEqual([]);

  await host.page.reload();
  await host.goTo("study");
  await expect(host.page.locator(".mistake")).toHaveText(mistakes);
  await host.goTo("play");
  await host.expectCells(".stone", stones.join(" "));
  await expect(host.status).toContainText("White wins");
});

test("a search that would go on for minutes can be cut short @firefox", async ({ host }) => {
  await host.newGame({ level1: 8, thinkSeconds: 600 });
  await host.play("h8");
  await expect(host.status).toContainText("is thinking");
  await host.page.waitForTimeout(1000);
  await expect(host.stones).toHaveCount(1);
  await host.press("Move now");
  await expect(host.stones).toHaveCount(2);
});

test("the first game takes under 4 MB, and the other rules come with the second visit", async ({ host, server }) => {
  await host.play("h8");
  await expect(host.stones).toHaveCount(2);
  await untilKept(host);
  expect(networksOf(server)).toEqual(["networks/freestyle.net"]);
  const bytes = [...server.asked].reduce((sum, name) => sum + gzipSync(server.read(name)).length, 0);
  expect(bytes).toBeLessThan(4_000_000);
  await host.page.reload();
  await expect.poll(() => networksOf(server)).toContain("networks/renju.net");
});

test("offline, a rule whose network never came is played with another's, and says so", async ({ host, server }) => {
  await untilKept(host);
  await server.kill();
  await host.newGame({ rule: "renju", thinkSeconds: 0.1 });
  await host.play("h8");
  await expect(host.stones).toHaveCount(2);
  await expect(host.toast).toContainText("weaker");
});

test("a new version is offered once it is whole, and loses nothing", async ({ host, server }) => {
  await host.newGame({ mode: "people" });
  await host.play("h8 i9");
  await untilKept(host);
  const hash = (content) => createHash("sha256").update(content).digest("base64");
  const old = server.read("words-en.js");
  const words = String(old).replace('"tab.games": "Games"', '"tab.games": "Archive"');
  server.replaced.set("service-worker.js", String(server.read("service-worker.js")).replace(hash(old), hash(words)));
  const lookForUpdate = () =>
    host.page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
      return installing.state;
    });
  expect(await lookForUpdate()).toBe("redundant");
  await expect(host.page.locator("#update")).toHaveCount(0);

  server.replaced.set("words-en.js", words);
  expect(await lookForUpdate()).toBe("installed");
  await expect(host.button("Games")).toBeVisible();
  await server.kill();
  await host.press("Update");
  await expect(host.button("Archive")).toBeVisible();
  await host.expectCells(".stone", "h8 i9");
});

test("the manifest names a start and icons that are there", async ({ host, server }) => {
  const href = await host.page.locator("link[rel=manifest]").getAttribute("href");
  const manifest = JSON.parse(server.read(href));
  expect(new URL(manifest.start_url, server.url).href).toBe(server.url);
  expect(manifest.display).toBe("standalone");
  for (const { src, sizes } of manifest.icons) {
    const png = server.read(src);
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test("play on two devices says that it needs the server", async ({ host }) => {
  await host.press("New game");
  await host.fill({ mode: "devices" });
  await expect(host.dialog).toContainText("needs a server");
  await expect(host.button("Start")).toBeDisabled();
});

test("a refused storage gets a message, and play goes on", async ({ visit, server }) => {
  server.replaced.set(
    "database.js",
    `self.indexedDB.open = () => { throw new DOMException("", "SecurityError"); };
    ${server.read("database.js")}`,
  );
  const host = await visit();
  await expect(host.page.locator("#trouble")).toContainText("does not let the board save");
  await host.play("h8");
  await expect(host.stones).toHaveCount(2);
});

test("a full storage gets a message, and nothing is lost once there is room", async ({ visit, server }) => {
  const origin = new URL(server.url).origin;
  let browser;
  const host = await visit(server.url, {}, async (page) => {
    browser = await page.context().newCDPSession(page);
    await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  });
  await host.newGame({ mode: "people" });
  await host.play("h8");
  await expect(host.page.locator("#trouble")).toContainText("storage is full");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await host.play("i9");
  await expect(host.page.locator("#trouble")).toBeHidden();
  await host.page.reload();
  await host.expectCells(".stone", "h8 i9");
});

test("a second tab takes the board over, and gives it back with its moves", async ({ host, server }) => {
  await host.newGame({ mode: "people" });
  await host.play("h8");
  const second = await host.inAnotherTab(server.url);
  await second.play("i9");
  await expect(host.page.locator("#away")).toContainText("another tab");
  await host.page.locator("#away").click();
  await host.expectCells(".stone", "h8 i9");
});

test("a module that did not arrive gets a message", async ({ server, page }) => {
  server.replaced.set("fivefold.wasm", null);
  await page.goto(server.url);
  await expect(page.locator("#trouble")).toContainText("could not be loaded");
});
