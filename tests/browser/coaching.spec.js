// The study's comments, labels, undo, pasting and review.

import { expect, PHONE, test } from "./support/fixtures.js";

/** White leaves Black's four open at move 8, and Black takes the win. */
const BLUNDERED = "a1 h8 b1 j9 c1 l12 d1 o15 e1";

const box = (host) => host.page.locator("#comment");

async function review(host) {
  await host.press("Review");
  await expect(host.page.locator("#graph svg")).toBeVisible();
  await expect(host.page.locator("#errand")).toBeHidden();
}

async function paste(host, text) {
  await host.page.context().grantPermissions(["clipboard-write"]);
  await host.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await host.page.keyboard.press("Control+V");
}

test("labels and marks are drawn, set, taken away and saved", async ({ host }) => {
  await host.openRecord({ text: "(;SZ[15];B[hh]LB[ig:必胜][hh:1]TR[aa];W[ig])" });
  await host.press("Back");
  await expect(host.board.locator(".label text")).toHaveText(["必胜", "1"]);
  await host.expectCells(".mark.triangle", "a15");
  await host.tool("Mark");
  await host.play("c3", ".label");
  await host.page.getByLabel("The label's text").fill("<a>");
  await host.play("d4", ".label");
  await host.tool("△");
  await host.play("e5", ".mark");
  await host.click("a15");
  await host.expectCells(".mark", "e5");
  expect(String(await host.save("sgf"))).toMatch(/\[cm:A\].*\[dl:<a>\].*TR\[ek\]/s);

  const buffer = await host.save("lib");
  await expect(host.toast).toContainText("does not hold");
  await host.openRecord({ file: { name: "mine.lib", mimeType: "application/octet-stream", buffer } });
  await expect(host.toast).toContainText("is open");
  await host.press("Back");
  await host.expectCells(".label", "i9 c3 d4");
  await expect(host.board.locator(".label text", { hasText: "必胜" })).toBeVisible();
});

test("a comment outlasts a reload in mid-typing, and stays on its own move", async ({ host }) => {
  await host.openRecord({ text: "h8 i9" });
  await expect(host.stones).toHaveCount(2);
  await box(host).pressSequentially("812ms");
  await host.page.reload();
  await expect(box(host)).toHaveValue("812ms");

  const long = "line\n".repeat(8);
  await box(host).fill(long);
  expect(await box(host).evaluate((it) => it.scrollHeight - it.clientHeight)).toBeLessThan(2);
  await host.ask({ study: { step: -1 } });
  await expect(host.stones).toHaveCount(1);
  await expect(box(host)).toHaveValue("");
  expect(String(await host.save("sgf"))).toMatch(/B\[hh\]\s*;W\[ig\]C\[line/);
});

test("a comment whose move has gone is offered back", async ({ host }) => {
  await host.openRecord({ text: "h8 i9" });
  await expect(host.stones).toHaveCount(2);
  await host.page.evaluate(async () => {
    const { send } = await import("./socket.js");
    Object.assign(document.getElementById("comment"), { value: "Mine" }).dispatchEvent(new Event("input"));
    send({ study: "prune" });
  });
  await expect(host.dialog).toContainText("Mine");
  await host.press("Add it to this move");
  await expect(box(host)).toHaveValue("Mine");
});

test("deleting a commented move or a set-up asks first, and can be undone", async ({ host }) => {
  await host.openRecord({ text: "(;SZ[15];B[hh]C[Why];AW[aa][bb])" });
  await expect(host.stones).toHaveCount(3);
  for (const [question, left] of [
    ["set-up", 1],
    ["comment", 0],
  ]) {
    await host.press("Delete move");
    await expect(host.dialog).toContainText(question);
    await host.press("Delete");
    await expect(host.stones).toHaveCount(left);
  }
  await host.page.keyboard.press("Control+z");
  await expect(box(host)).toHaveValue("Why");
  await host.press("Undo the last change");
  await expect(host.stones).toHaveCount(3);
  await host.press("Redo the change");
  await expect(host.stones).toHaveCount(1);
});

test("a best move that is pressed is played, though its row changes before the release", async ({ host }) => {
  await host.openRecord({ text: "a1 o15 h8 i9" });
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  const row = host.page.locator("#lines .line").first();
  await row.hover();
  await host.page.mouse.down();
  const pressed = await row.locator("b").first().textContent();
  await host.ask({ settings: { lines: 2 } });
  await expect(host.board.locator(".best")).toHaveCount(2);
  await host.page.mouse.up();
  await host.expectCells(".stone.last", pressed);
});

test("a paste follows the study's board, works after a click on a control, and is given back if refused", async ({
  host,
}) => {
  await host.goTo("study");
  await host.submit("#new-study", { rule: "caro", width: 20, height: 20 });
  await expect(host.board).toHaveAccessibleName(/20 by 20/);
  await host.tool("Erase");
  await paste(host, "t20a1");
  await host.expectCells(".stone", "t20 a1");
  await expect(host.page.locator("#record select")).toHaveValue("caro");
  await host.page.keyboard.press("ArrowLeft");
  await host.expectCells(".stone", "t20");
  await expect(host.page.getByRole("radio", { name: "Erase" })).toBeChecked();

  await paste(host, "h8 i9 h8");
  await expect(host.dialog).toContainText("h8 is occupied");
  await expect(host.dialog.locator("[name=text]")).toHaveValue("h8 i9 h8");
});

test("a stored result is shown until the game is extended, and a lossy format says what it lost", async ({ host }) => {
  await host.openRecord({ text: "(;SZ[15]RU[renju]RE[W+R];B[hh];W[ig])" });
  await expect(host.status).toContainText("White wins by resignation");
  await host.play("j8");
  await expect(host.status).not.toContainText("resignation");
  await host.save("pos");
  await expect(host.toast).toContainText("does not hold the rule");
  await host.press("Back");
  expect(String(await host.save("svg")).match(/r="15"/g)).toHaveLength(2);
});

test("the better move is tried in place of the mistake, and the review stays", async ({ host }) => {
  await host.openRecord({ text: BLUNDERED });
  await host.press("Review");
  await host.goTo("games");
  await host.goTo("study");
  const mistake = host.page.locator(".mistake", { hasText: "8. o15" });
  await mistake.click();
  await host.expectCells(".better", "e1");
  await host.click("e1");
  await host.expectCells(".stone.white", "h8 j9 l12 e1");
  await host.press("Make main line");
  await mistake.click();
  await host.expectCells(".stone.last", "o15");
});

test("on a phone every mistake is listed, and a tap on one brings the board back", async ({ visit, server }) => {
  const host = await visit(server.url, { ...PHONE, viewport: { width: 375, height: 560 } });
  await host.openRecord({ text: "a1 h8 b1 j9 c1 l12 d1 o15 a15 o13 c15 o11 e15 m15" });
  await review(host);
  const mistakes = host.page.locator("#mistakes");
  expect(await mistakes.locator("button").count()).toBeGreaterThan(4);
  expect(await mistakes.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await mistakes.locator("button").last().tap();
  await expect(host.board).toBeInViewport({ ratio: 0.95 });
});

test("the readers' errors and notes are Chinese on the Chinese page", async ({ visit, server }) => {
  const host = await visit(server.url, { locale: "zh-CN" });
  await host.goTo("study");
  for (const [content, words] of [
    ["h8 i9", /未记录规则/],
    ["h8 i9 h8", /第 3 手：h8 已有棋子/],
    ["h8 z99", /不在 .* 的棋盘内/],
    ["(;SZ[15];B[hh", /文件可能不完整/],
    ["(;SZ[99])", /不支持 99x99 的棋盘/],
    ["\xffRenLib\xff\x03\x00", /无法读取/],
  ]) {
    const buffer = Buffer.from(content, "latin1");
    await host.submit("#open-record", { file: { name: "game", mimeType: "text/plain", buffer } });
    await expect(host.toast).toHaveText(words);
    await expect(host.toast).not.toHaveText(/[a-z]{2} [a-z]{2}/);
  }
});
