import { readFileSync } from "node:fs";

import { expect, test } from "./support/fixtures.js";

const ANN_AND_BO = { mode: "people", name0: "Ann", name1: "Bo" };
const list = (host) => host.page.locator("#game-list li.card");

test("either of two people at one screen resigns by name, whoever is to move by then", async ({ host }) => {
  await host.newGame(ANN_AND_BO);
  await host.play("h8");
  await host.resign("Ann (Black)");
  await expect(host.status).toHaveText("White winsBo · by resignation");

  await host.newGame({ moveSeconds: 1, timeout: "place" });
  await host.press("Resign");
  await expect(host.stones).toHaveCount((await host.stones.count()) + 1);
  await host.press("Bo (White) resigns");
  await expect(host.status).toHaveText("Black winsAnn · by resignation");
});

test("a double click on Start or on the last offer does one thing", async ({ host }) => {
  await host.press("New game");
  await host.fill({ ...ANN_AND_BO, rule: "renju" });
  await host.doublePress("Start");
  await expect(host.status).toHaveText("Black to moveAnn");
  await expect(host.stones).toHaveCount(0);

  await host.newGame({ opening: "rif", named: "D4" });
  await host.press("Play White");
  await expect(host.prompt).toContainText("Place stone 4");
  await host.play("g8");
  await host.play("g9", ".offer");
  await host.doubleClick("j7");
  await host.expectCells(".offer", "g9 j7");
});

test("the old game's clock stands behind the New game form", async ({ host }) => {
  await host.newGame({ mode: "people", moveSeconds: 300 });
  await host.press("New game");
  await host.page.waitForTimeout(500);
  const clock = host.status.locator(".clock");
  const shown = await clock.textContent();
  await host.page.waitForTimeout(1200);
  await expect(clock).toHaveText(shown);
  await host.press("Cancel");
  await expect(clock).not.toHaveText(shown);
});

test("New game shows the terms that it carries over, and forgets none", async ({ host }) => {
  await host.newGame({ ...ANN_AND_BO, rule: "renju", opening: "rif", moveSeconds: 300 });
  await host.newGame({ mode: "engine", rule: "ticTacToe" });
  await expect(host.players.first()).toContainText("You");
  await host.page.reload();
  await host.press("New game");
  await host.fill({ mode: "people", rule: "renju" });
  await expect(host.dialog.locator("#folded-terms")).toHaveText("RIF · 300 s a move");
  await expect(host.dialog.locator("#folded-terms")).toBeVisible();
  await expect(host.dialog.locator("[name=name1]")).toHaveValue("Bo");
});

test("the tally follows two people who change seats, and keeps the levels apart", async ({ host }) => {
  await host.newGame(ANN_AND_BO);
  await host.resign("Ann (Black)");
  await host.newGame({ name0: "Bo", name1: "Ann" });
  await expect(host.tally).toHaveText("Bo: 1 won, 0 lost, 0 drawn");
  await host.newGame({ mode: "engine", level1: 2 });
  await host.resign();
  await expect(host.tally).toHaveText("You: 0 won, 1 lost, 0 drawn");
  await host.newGame({ level1: 1 });
  await expect(host.tally).toHaveText("You: 0 won, 0 lost, 0 drawn");
});

test("a game in which only the engine moved is dropped, and the one on the board can be deleted", async ({ host }) => {
  await host.newGame({ first: 1, thinkSeconds: 0.05 });
  await expect(host.stones).toHaveCount(1);
  await host.restart();
  await expect(host.stones).toHaveCount(1);
  await host.play("a1");
  await host.goTo("games");
  await expect(list(host)).toHaveCount(1);
  await host.press("Delete");
  await host.press("Delete");
  await expect(list(host)).toHaveCount(0);
});

test("Back and Forward go through the views", async ({ host }) => {
  await host.goTo("study");
  await host.goTo("games");
  for (const [step, view] of [
    ["goBack", "study"],
    ["goBack", "play"],
    ["goForward", "study"],
  ]) {
    await host.page[step]();
    await expect(host.page.locator(`#${view}`)).toBeVisible();
  }
});

test("a link carries a game or a set-up position, with its rule and size", async ({ host, visit }) => {
  const link = async () => {
    await host.dialog.locator("#position-link").waitFor();
    const url = await host.page.locator("#position-link").inputValue();
    await host.press("Done");
    return url;
  };
  await host.newGame({ mode: "people", rule: "caro", size: "20x20" });
  await host.play("t20 a1 k10");
  await host.press("Link");
  const ofGame = await link();
  expect(new URL(ofGame).hash).toBe("#v=1&rule=caro&size=20x20&moves=t20a1k10");

  await host.openRecord({ text: "(;SZ[9]RU[renju]AB[aa][ba]AW[ii]PL[W];W[ee];B[ff])" });
  await host.press("Back");
  await host.press("Save");
  await host.dialog.locator("[value=link]").click();
  for (const [url, rule, stones] of [
    [await link(), "renju", "a9 b9 i1 e5"],
    [ofGame, "caro", "t20 a1 k10"],
  ]) {
    const friend = await visit(url);
    await expect(friend.page.locator("#study")).toBeVisible();
    await friend.expectCells(".stone", stones);
    await expect(friend.page.locator("#record select")).toHaveValue(rule);
  }
  await host.page.goto(ofGame.replace("k10", "a1"));
  await expect(host.toast).toContainText("a1 is occupied");
});

test("all is exported as one file, which brings it back", async ({ host }) => {
  await host.newGame(ANN_AND_BO);
  await host.play("h8");
  await host.settings({ theme: "dark" });
  await host.goTo("games");
  const download = host.page.waitForEvent("download");
  await host.press("Export all");
  const buffer = readFileSync(await (await download).path());
  await host.press("Delete");
  await host.press("Delete");
  await host.settings({ theme: "light" });

  await host.page.locator("#backup-file").setInputFiles({ name: "fivefold.json", mimeType: "text/plain", buffer });
  await host.press("Import");
  await expect(host.toast).toHaveText("The file is imported. Games added: 1.");
  await expect(list(host)).toContainText(["Ann – Bo"]);
  await expect(host.page.locator("html")).toHaveAttribute("data-theme", "dark");
});
