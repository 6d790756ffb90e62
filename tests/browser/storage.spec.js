import { cpSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { ROOT } from "./support/server.js";

test("games, tally, settings and the study survive a reload and a killed server", async ({ host, server }) => {
  await host.settings({ theme: "dark", numbers: true });
  await host.goTo("study");
  await host.play("c3 d4");
  await host.goTo("play");
  await host.newGame({ mode: "people", rule: "renju", undos: 3 });
  await host.resign("Player 1 (Black)");
  await host.restart();
  await host.play("h8 i9 j8");
  await host.press("Undo (3)");
  await expect(host.stones).toHaveCount(2);

  const expectAllKept = async (screen) => {
    await expect(screen.stones).toHaveText(["1", "2"]);
    await expect(screen.button("Undo (2)")).toBeEnabled();
    await expect(screen.button("Redo")).toBeEnabled();
    await expect(screen.tally).toHaveText("Player 1: 0 won, 1 lost, 0 drawn");
    await expect(screen.page.locator("html")).toHaveAttribute("data-theme", "dark");
    await screen.goTo("study");
    await screen.expectCells(".stone", "c3 d4");
    await screen.goTo("games");
    await expect(screen.page.locator("#game-list li")).toHaveCount(2);
  };
  await host.page.reload();
  await expectAllKept(host);
  await server.kill();
  await server.start();
  await expectAllKept(await host.inAnotherTab(server.url));
});

test("a server killed amid a fast game leaves only whole, versioned files @server", async ({ host, server }) => {
  await host.newGame({ mode: "engines", level0: 8, level1: 8, rule: "caro", size: "20x20", thinkSeconds: 0.01 });
  for (let kill = 0; kill < 3; kill++) {
    await host.restart();
    await expect(host.stones.nth(3)).toBeAttached();
    await server.kill();
    await expect(host.page.locator("#trouble")).toBeVisible();
    const shown = await host.stones.count();
    const names = readdirSync(server.folder).filter((name) => name.endsWith(".json"));
    const files = names.sort().map((name) => JSON.parse(readFileSync(join(server.folder, name), "utf8")));
    expect(new Set(files.map((file) => file.version))).toEqual(new Set([1]));
    expect(files.findLast((file) => file.data.acts).data.acts.length).toBeGreaterThanOrEqual(shown);
    await server.start();
    await expect(host.page.locator("#trouble")).toBeHidden();
  }
});

test("damaged files are all set aside and reported, and the other games open @server", async ({ server, visit }) => {
  await server.kill();
  cpSync(join(ROOT, "tests/formats/board-1"), server.folder, { recursive: true });
  const damage = '{"version":1,"data":{"setup":';
  for (const name of ["game-9.json", "study.json"]) writeFileSync(join(server.folder, name), damage);
  await server.start();
  const host = await visit();
  await expect(host.toast).toContainText(/Damaged files were set aside as .*game-9\.damaged-1, .*study\.damaged-1/);
  await expect(host.stones).toHaveCount(6);
  expect(readFileSync(join(server.folder, "game-9.damaged-1"), "utf8")).toBe(damage);
  expect(server.stderr).toContain("game-9.json cannot be opened");
});

test("while saving fails the page says so, and nothing is lost once it works @server", async ({
  host,
  server,
  visit,
}) => {
  await host.newGame({ mode: "people" });
  const obstacle = join(server.folder, "game-2.json");
  rmSync(obstacle);
  mkdirSync(obstacle);
  await host.play("h8");
  await expect(host.page.locator("#trouble")).toContainText(/Changes are not being saved: .*game-2\.json/);
  rmdirSync(obstacle);
  await host.play("i9");
  await expect(host.page.locator("#trouble")).toBeHidden();
  await server.kill();
  await server.start();
  await (await visit()).expectCells(".stone", "h8 i9");
});

test("a killed server does not give back the turn @server", async ({ host, server }) => {
  await host.newGame({ mode: "people", moveSeconds: 300 });
  await expect(host.status.getByRole("timer")).toHaveText(/4:5[0-7]/);
  await server.kill();
  const saved = JSON.parse(readFileSync(join(server.folder, "game-2.json"), "utf8"));
  expect(saved.data.clock.turn.secs).toBeGreaterThan(0);
});

test("a setting is kept whether it was changed offline or in another browser @server", async ({
  host,
  server,
  visit,
}) => {
  const other = await visit();
  await other.press("Settings");
  await host.settings({ numbers: true });
  await other.fill({ lines: 5 });
  await other.press("Done");
  await host.press("Settings");
  await expect(host.dialog.locator("[name=lines]")).toHaveValue("5");
  await server.kill();
  await expect(host.page.locator("#trouble")).toBeVisible();
  await host.fill({ theme: "dark" });
  await host.press("Done");
  await server.start();
  await expect(other.page.locator("html")).toHaveAttribute("data-theme", "dark");
  const saved = JSON.parse(readFileSync(join(server.folder, "profile.json"), "utf8"));
  expect(saved.data.settings).toMatchObject({ numbers: true, lines: 5, theme: "dark" });
});
