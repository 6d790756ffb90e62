import { expect, test } from "./support/fixtures.js";

const RENJU = { mode: "people", rule: "renju", name0: "Ann", name1: "Bo" };

async function choose(host, answer) {
  const before = await host.page.locator("#announcer").textContent();
  await host.press(answer);
  await expect(host.page.locator("#announcer")).not.toHaveText(before);
}

test("the first stone may be held to the centre", async ({ host }) => {
  await host.newGame({ mode: "people", opening: "centre" });
  await expect(host.prompt).toContainText("in the centre");
  await host.click("g8");
  await expect(host.toast).toHaveText("This stone must go in the centre.");
  await host.play("h8 a1");
  await expect(host.prompt).toBeHidden();
});

test("Swap2 walks through each of its three answers", async ({ host }) => {
  await host.newGame({ ...RENJU, rule: "standard", opening: "swap2" });
  await expect(host.prompt).toHaveText("Place stone 1, a black one, on any free point.");
  await host.play("h8 i9 c3");
  await expect(host.status).toContainText("Bo");
  await host.click("a1");
  await expect(host.toast).toHaveText("Answer the opening's question first.");
  for (const [answer, white] of [
    ["Play Black", "Ann"],
    ["Play White", "Bo"],
  ]) {
    await choose(host, answer);
    await expect(host.status).toHaveText(`White to move${white}`);
    await choose(host, "Undo");
  }
  await choose(host, "Add two stones");
  await host.play("d4 e5");
  await expect(host.status).toContainText("Ann");
  await choose(host, "Play White");
  await expect(host.status).toHaveText("White to moveAnn");
});

test("RIF walks through the squares, the swap and two fifth moves", async ({ host }) => {
  await host.newGame({ ...RENJU, opening: "rif" });
  await host.play("h8");
  await expect(host.prompt).toHaveText("Place stone 2, a white one, inside the marked 3×3 square.");
  await expect(host.board.locator(".zone")).toBeVisible();
  await host.click("h10");
  await expect(host.toast).toHaveText("This stone must go inside the marked 3×3 square.");
  await host.play("h9 h10");
  await choose(host, "Play Black");
  await host.play("h7");
  await expect(host.prompt).toContainText("Offer fifth move 1 of 2");
  await host.play("g9", ".offer");
  await host.click("i9");
  await expect(host.toast).toContainText("mirror image of g9");
  await host.play("g8", ".offer");
  await expect(host.prompt).toContainText("Pick the lettered fifth move");
  await host.click("a1");
  await expect(host.toast).toHaveText("Pick one of the lettered moves.");
  await host.play("g8");
  await host.expectCells(".offer", "");
  await host.expectCells(".stone.black", "h8 h10 g8");
  await expect(host.status).toHaveText("White to moveAnn");
});

test("Soosyrv-8 walks through the number of offers and the second swap", async ({ host }) => {
  await host.newGame({ ...RENJU, opening: "soosyrv8" });
  await host.play("h8 i9 j10");
  await choose(host, "Play White");
  await host.play("g8");
  await expect(host.page.locator("#prompt-choices button")).toHaveText([..."12345678"]);
  await choose(host, "3");
  await expect(host.prompt).toContainText("Bo set the number of fifth moves at 3.");
  await choose(host, "Play White");
  await host.play("g7 h7 i7", ".offer");
  await host.play("h7");
  await expect(host.status).toHaveText("White to moveAnn");
});

test("Taraguchi-10 walks through five swaps, or ten offers", async ({ host }) => {
  await host.newGame({ ...RENJU, opening: "taraguchi10" });
  for (const [move, answer] of Object.entries({ h8: "Play White", i9: "Play Black", j10: "Play White" })) {
    await host.play(move);
    await choose(host, answer);
  }
  await host.play("e8");
  await choose(host, "Offer ten");
  await host.play("a1 b1 c1 d1 e1 f1 g1 h1 i1 j1", ".offer");
  await host.play("c1");
  await expect(host.status).toHaveText("White to moveBo");

  for (let act = 0; act < 12; act++) await choose(host, "Undo");
  await choose(host, "Play Black");
  await expect(host.prompt).toContainText("9×9");
  await host.play("d4");
  await choose(host, "Play Black");
  await expect(host.status).toHaveText("White to moveAnn");
});

test("the engine lays an opening, and answers a person's", async ({ host }) => {
  await host.newGame({ rule: "standard", opening: "swap2", first: 1, thinkSeconds: 0.2 });
  await choose(host, "Play White");
  await expect(host.status).toHaveText("White to moveYour turn");
  await expect(host.stones).toHaveCount(3);

  await host.newGame({ rule: "renju", opening: "rif", first: 0 });
  await host.play("h8 h9 h10");
  await expect(host.prompt).toContainText(/Fivefold.* chose (Black|White)/);
});

test("two engines get through every opening rule", async ({ host }) => {
  for (const opening of ["centre", "swap2", "rif", "soosyrv8", "taraguchi10"]) {
    await host.newGame({ mode: "engines", rule: "renju", opening, thinkSeconds: 0.05 });
    await expect(host.stones.nth(6)).toBeAttached();
    await expect(host.toast).toBeEmpty();
  }
});

test("a game starts from any of the 26 named openings", async ({ host }) => {
  await host.newGame({ ...RENJU, named: "D4" });
  await host.expectCells(".stone", "h8 h9 i9");
  await expect(host.page.locator("#terms")).toContainText("D4 Kagetsu");
  const shapes = new Set();
  for (const named of [..."DI"].flatMap((kind) => Array.from({ length: 13 }, (_, n) => kind + (n + 1)))) {
    await host.newGame({ named });
    await expect(host.page.locator("#terms")).toContainText(`${named} `);
    shapes.add(`${await host.cells(".stone.black")} ${await host.cells(".stone.white")}`);
  }
  expect(shapes.size).toBe(26);
  await host.play("a1");
  await expect(host.status).toHaveText("Black to moveAnn");
});
