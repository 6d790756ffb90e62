import { expect, test } from "./support/fixtures.js";

const QUICK = { thinkSeconds: 0.05 };

async function playAndAwaitReply(host) {
  const taken = await host.cells(".stone");
  await host.play(["a1", "o1", "a15", "o15", "h1", "h15", "a8"].find((cell) => !taken.includes(cell)));
  await expect(host.stones).toHaveCount(taken.length + 2);
}

test("the board opens ready for a game against the engine", async ({ host }) => {
  await expect(host.status).toHaveText("Black to moveYour turn");
  await playAndAwaitReply(host);
  await expect(host.status).toHaveText("Black to moveYour turn");
});

test("the engine plays at every level", async ({ host }) => {
  for (let level = 1; level <= 8; level++) {
    await host.newGame({ level1: level, ...(level === 1 && QUICK) });
    await expect(host.players.last()).toContainText(`level ${level}`);
    await playAndAwaitReply(host);
  }
});

test("the engine may go first, and its stones cannot be played for it", async ({ host }) => {
  await host.newGame({ first: 1, level1: 8, ...QUICK });
  await expect(host.status).toHaveText("White to moveYour turn");
  await host.newGame({ thinkSeconds: 600, first: 0 });
  await host.play("h8");
  await host.click("a1");
  await expect(host.toast).toHaveText("It is not your turn.");
});

test("who goes first may be drawn at random, anew at each restart", async ({ host }) => {
  await host.newGame({ mode: "people", first: "" });
  const seen = new Set();
  for (let game = 0; game < 40 && seen.size < 2; game++) {
    seen.add(await host.status.textContent());
    await host.restart();
  }
  expect([...seen].sort()).toEqual(["Black to movePlayer 1", "Black to movePlayer 2"]);
});

test("two engines play a game to its end, and can be paused", async ({ host }) => {
  await host.newGame({ mode: "engines", level0: 8, level1: 8, thinkSeconds: 600 });
  await host.press("Pause");
  await expect(host.status).toContainText("Paused");
  await host.press("Resume");
  await expect(host.status).toContainText("is thinking");
  await host.newGame({ level1: 1, size: "custom", width: 7, height: 7, ...QUICK });
  await expect(host.status).toHaveText(/wins|Draw/);
});

test("undo and redo go through a whole game, its end included", async ({ host }) => {
  await host.newGame({ mode: "people" });
  await expect(host.button("Undo")).toBeDisabled();
  await host.alternate("a1 b1 c1 d1 e1", "a3 b3 c3 d3");
  for (let left = 8; left >= 0; left--) {
    await host.press("Undo");
    await expect(host.stones).toHaveCount(left);
  }
  for (let back = 1; back <= 9; back++) {
    await host.press("Redo");
    await expect(host.stones).toHaveCount(back);
  }
  await expect(host.status).toContainText("Black wins");
  await host.press("Undo");
  await expect(host.stones).toHaveCount(8);
  await host.play("h8");
  await expect(host.button("Redo")).toBeDisabled();
});

test("against the engine undo takes back the pair, three times if that is the limit", async ({ host }) => {
  await host.newGame({ undos: 3, ...QUICK });
  await playAndAwaitReply(host);
  await playAndAwaitReply(host);
  const position = (await host.cells(".stone")).join(" ");
  for (const left of [3, 2, 1]) {
    await host.press(`Undo (${left})`);
    await expect(host.stones).toHaveCount(2);
    await host.press("Redo");
    await host.expectCells(".stone", position);
  }
  await expect(host.button("Undo (0)")).toBeDisabled();
  await host.ask({ seat: "undo" });
  await expect(host.toast).toHaveText("No undos are left in this game.");
  await host.restart();
  await expect(host.button("Undo (3)")).toBeVisible();
});

test("a hint shows the only move, and leaves it to the player", async ({ host }) => {
  await host.newGame({ mode: "people" });
  await host.alternate("a1 b1 c1 d1", "h8 j8 l12");
  await host.press("Hint");
  await host.expectCells(".hint", "e1");
  await expect(host.status).toHaveText("White to moveHint: e1");
  await host.play("e1");
  await host.expectCells(".hint", "");
});

test("the tally counts wins, losses and resignations until it is reset", async ({ host }) => {
  await host.newGame({ mode: "people" });
  await host.alternate("a1 b1 c1 d1 e1", "a3 b3 c3 d3");
  await expect(host.tally).toHaveText("Player 1: 1 won, 0 lost, 0 drawn");
  await host.restart();
  await host.press("Resign");
  await host.press("Cancel");
  await host.play("h8 h9");
  await host.resign("Player 1 (Black)");
  await expect(host.status).toHaveText("White winsPlayer 2 · by resignation");
  await expect(host.tally).toHaveText("Player 1: 1 won, 1 lost, 0 drawn");
  await host.goTo("games");
  await host.press("Reset tally");
  await host.press("Reset tally");
  await host.goTo("play");
  await expect(host.tally).toHaveText("Player 1: 0 won, 0 lost, 0 drawn");
});

test("a game left for another can be resumed, studied or deleted", async ({ host }) => {
  await host.newGame({ mode: "people" });
  await host.play("h8 i9");
  await host.restart();
  await host.play("a1");
  await host.goTo("games");
  const games = host.page.locator("#game-list li");
  await games.last().getByRole("button", { name: "Resume" }).click();
  await expect(host.status).toBeVisible();
  await host.expectCells(".stone", "h8 i9");
  await host.goTo("games");
  await expect(games).toContainText(["2 moves", "1 move"]);
  await games.last().getByRole("button", { name: "Delete" }).click();
  await host.press("Delete");
  await expect(games).toHaveCount(1);
  await games.getByRole("button", { name: "Study" }).click();
  await expect(host.page.locator("#moves li")).toHaveText(["1h8", "2i9"]);
});

test("both clocks count down for the player to move, and stand while paused", async ({ host }) => {
  await host.newGame({ mode: "people", moveSeconds: 300, gameMinutes: 10 });
  const [move, first, second] = [host.status, host.players.first(), host.players.last()].map((it) =>
    it.getByRole("timer"),
  );
  await expect(move).toHaveText(/^4:/);
  await expect(first).toHaveText(/^9:/);
  await expect(second).toHaveText("10:00");
  await host.play("h8");
  await expect(second).toHaveText(/^9:/);
  await host.press("Pause");
  await expect(host.status).toContainText("Paused");
  const shown = await host.page.getByRole("timer").allTextContents();
  await host.page.waitForTimeout(1200);
  await expect(host.page.getByRole("timer")).toHaveText(shown);
});

test("a player loses when the move's time runs out, or the game's", async ({ host }) => {
  await host.newGame({ mode: "people", moveSeconds: 1, timeout: "lose" });
  await expect(host.status).toHaveText("White winsPlayer 2 · on time");
  await host.newGame({ moveSeconds: 15, timeout: "place", gameMinutes: 0.02, first: 1 });
  await expect(host.status).toHaveText("White winsPlayer 1 · on time");
  await expect(host.stones).toHaveCount(0);
});

test("a late player's stone may go on the free point nearest the pointer", async ({ host }) => {
  await host.newGame({ mode: "people", moveSeconds: 1, timeout: "place" });
  await host.hover("c3", [0.3, 0]);
  await expect.poll(() => host.cells(".stone")).toContain("d3");
  await host.settings({ numbers: true });
  const order = await host.stones.evaluateAll((stones) => stones.map((stone) => stone.dataset.cell).join(" "));
  expect(order).toContain("2,12 3,12");
});
