import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { BINARY, ROOT } from "./support/server.js";

/** Black is to move, and wins by fours. */
const FOURS_WIN = "(;SZ[15]AB[cc][dc][ec][fe][ff][gg][hh]AW[bc][oa][oc][oe][og][oi][ok]PL[B])";

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const moves = (host) => host.page.locator("#moves button:not(.other)");
const convert = (input, to) => execFileSync(BINARY, ["convert", "-", "--to", to], { input, stdio: "pipe" }).toString();

test("any position can be set up, with either side to move, and played on for both", async ({ host }) => {
  await host.goTo("study");
  await host.submit("#new-study", { rule: "renju", width: 13, height: 11 });
  await expect(host.board).toHaveAccessibleName(/13 by 11/);
  await host.tool("Black");
  await host.play("f8 g8 h6 h7 a1");
  await host.tool("White");
  await host.play("m11");
  await host.tool("Erase");
  await host.click("a1");
  await host.expectCells(".stone.black", "f8 g8 h6 h7");
  await host.expectCells(".foul", "h8");
  await expect(host.status).toContainText("Black to move");
  await host.press("Switch turn");
  await expect(host.status).toContainText("White to move");
  await host.tool("Move");
  await host.play("b2 c3");
  await host.expectCells(".stone.white", "m11 b2");
  await host.page.locator("#record select").selectOption("freestyle");
  await host.expectCells(".foul", "");
});

test("variations are kept in a tree, to be walked, promoted and deleted", async ({ host }) => {
  await host.goTo("study");
  await host.play("h8 i9 j8");
  await host.page.keyboard.press("Home");
  await host.press("Forward");
  await host.expectCells(".stone", "h8");
  await host.play("h9 g7");
  await host.page.getByRole("textbox", { name: "Comment on this move" }).fill("Solid");
  await host.press("i9");
  await expect(moves(host)).toHaveText(["1h8", "2i9", "3j8"]);
  await host.press("Back");
  await host.expectCells(".branch", "h9 i9");
  await host.play("h9");
  await host.press("Make main line");
  expect(String(await host.save("sgf")).replaceAll("\n", "")).toContain("(;W[hg];B[gi]C[Solid])(;W[ig];B[jh])");
  await host.press("Delete move");
  await host.press("Delete");
  await expect(host.page.locator("#moves button")).toHaveText(["1h8", "2i9", "3j8"]);
});

test("the best moves are drawn with their win rates, follow the board, and can be excluded", async ({ host }) => {
  await host.openRecord({ text: "h8 i9 j10" });
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await expect(host.board.locator(".best")).toHaveText([/^\d+%$/, /^\d+%$/, /^\d+%$/]);
  await expect(host.page.locator("#lines .line")).toHaveCount(3);
  await host.settings({ lines: 1 });

  await host.openRecord({ text: "a1 h8 b1 j8 c1 l12 d1" });
  await host.expectCells(".best", "e1");
  await host.tool("Exclude");
  await host.play("e1", ".excluded");
  await expect(host.board.locator(".best")).toHaveText(/^L\d+$/);
  expect(await host.cells(".best")).not.toContain("e1");
  await host.click("e1");
  await host.expectCells(".best", "e1");
  await host.page.locator("#lines .line").click();
  await host.expectCells(".stone.last", "e1");
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await host.expectCells(".best", "");
});

test("a win is found and stepped through to its five", async ({ host }) => {
  await host.openRecord({ text: FOURS_WIN });
  await expect(host.stones).toHaveCount(14);
  await host.press("Find the win");
  await expect(host.page.locator("#errand-text")).toContainText("Black wins: ");
  const length = await moves(host).count();
  expect(length).toBeGreaterThan(2);
  for (let step = 1; step <= length; step++) {
    await expect(host.status).toContainText("to move");
    await host.press("Forward");
    await expect(host.stones).toHaveCount(14 + step);
  }
  await expect(host.status).toContainText("Black wins");
});

test("where there is no win, it says so", async ({ host }) => {
  await host.openRecord({ text: "a1 h8" });
  await expect(host.stones).toHaveCount(2);
  await host.press("Find the win");
  await expect(host.page.locator("#errand-text")).toHaveText("Black has no win by fours and threats here.");
});

test("a review is a graph that can be clicked, with the mistakes marked", async ({ host }) => {
  await host.openRecord({ text: "a1 h8 b1 h9 c1 h10 o15 h11 d1 a15 e1" });
  await host.press("Review");
  // White had a five to make at move 10.
  const mistake = host.page.locator(".mistake", { hasText: "10. a15" });
  await expect(mistake).toContainText(/Missed win.*better: h(7|12)/);
  await expect(host.page.locator("#errand")).toBeHidden();
  const graph = host.page.locator("#graph");
  await expect(graph.locator(".fault")).toHaveCount(await host.page.locator(".mistake").count());

  const { width, height } = await graph.boundingBox();
  await graph.click({ position: { x: width / 2, y: height / 2 } });
  await expect(host.stones).toHaveCount(6);
  await mistake.click();
  await host.expectCells(".stone.last", "a15");
  await expect(host.board.locator(".better")).toBeVisible();
});

test("a played game goes to the study with its players", async ({ host }) => {
  await host.newGame({ mode: "people", name0: "Ann", name1: "Bo", first: 1, rule: "renju" });
  await host.play("h8 i9");
  await host.resign("Bo (Black)");
  await host.press("Study this game");
  await expect(host.status).toContainText("Bo – Ann");
  expect(String(await host.save("sgf"))).toMatch(/RU\[renju\].*RE\[W\+R/s);
});

test("every format that convert reads can be opened", async ({ host }) => {
  const renlib = Buffer.from("ff52656e4c6962ff0300" + "ff".repeat(10) + "78006940", "hex");
  const sample = (name) => join(ROOT, "tests/formats", name);
  for (const record of [
    file("game.lib", renlib),
    file("game.pos", "t20s19"),
    sample("game-v1.psq"),
    file("game.txt", Buffer.from("\ufeff1. a1 2. b2\r\n", "utf16le")),
    sample("game-v1.sgf"),
    file("game.rec", "first\nsecond\n10,10,672\n0,19,5\n15\n"),
  ]) {
    await host.openRecord({ file: record });
    const wanted = convert(record.buffer ?? readFileSync(record), "pos");
    await host.expectCells(".stone", wanted.match(/[a-z]\d+/g).join(" "));
  }
});

test("a record can be pasted onto the page, and any game of a collection chosen", async ({ host }) => {
  await host.page.context().grantPermissions(["clipboard-write"]);
  await host.goTo("study");
  await host.page.evaluate(() => navigator.clipboard.writeText("(;SZ[15];B[hh])(;SZ[9];B[ai];W[ia])"));
  await host.page.keyboard.press("Control+V");
  await host.expectCells(".stone", "h8");
  await host.page.getByLabel("Game (of 2)").fill("2");
  await host.page.keyboard.press("Enter");
  await host.expectCells(".stone", "a1 i9");
});

test("neither a bad record nor a careless click costs the study its work", async ({ host }) => {
  await host.goTo("study");
  await host.play("c3");
  await host.openRecord({ text: "h8 i9" });
  await expect(host.dialog).toContainText("not saved as SGF");
  await host.press("Cancel");
  await host.openRecord({ text: "h8 i9 h8" });
  await host.press("Replace");
  await expect(host.dialog).toContainText(/cannot be read.*h8 is occupied/);
  await host.expectCells(".stone", "c3");
});

test("psq, SGF and pos are saved so that convert reads the same game", async ({ host }) => {
  await host.goTo("study");
  await host.play("h8 a1 o15");
  for (const format of ["psq", "sgf", "pos"]) expect(convert(await host.save(format), "pos")).toBe("h8a1o15\n");
  expect(String(await host.save("psq"))).toMatch(/^Piskvorky 15x15/);
});

test("the saved picture shows the wood and the stones", async ({ host }) => {
  await host.goTo("study");
  await host.play("h8 a15 b2");
  const png = await host.save("png");
  expect(String(png.subarray(1, 4))).toBe("PNG");
  const [black, white, wood] = await host.page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return [0.5, 0.07, 0.28].map((at) => [...canvas.getImageData(at * image.width, at * image.height, 1, 1).data]);
  }, png.toString("base64"));
  expect(Math.max(...black.slice(0, 3))).toBeLessThan(90);
  expect(Math.min(...white)).toBeGreaterThan(200);
  expect(wood[0] - wood[2]).toBeGreaterThan(60);
});
