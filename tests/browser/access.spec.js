import { expect, PHONE, test } from "./support/fixtures.js";

async function type(host, keys) {
  for (const key of keys.split(" ")) await host.page.keyboard.press(key);
}

async function tabTo(host, target) {
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await type(host, "Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("a game is set up and won by keyboard alone, and each move is announced", async ({ host }) => {
  const [moves, cursor] = ["#announcer", "#cursor-announcer"].map((id) => host.page.locator(`${id}[aria-live]`));
  await tabTo(host, host.button("New game"));
  await type(host, "Enter ArrowRight");
  await tabTo(host, host.button("Start"));
  await type(host, "Enter");
  await expect(moves).toContainText("Player 1");
  await tabTo(host, host.board);
  await expect(cursor).toHaveText("h8, empty");
  await expect(host.board.locator(".cursor")).toBeVisible();
  await type(host, "Enter");
  await expect(moves).toHaveText("Black played h8. White to move. Player 2");
  await type(host, "ArrowUp Space");
  await expect(moves).toContainText("White played h9.");
  await type(host, "ArrowDown");
  await expect(cursor).toHaveText("h8, Black");
  for (let stones = 3; stones <= 8; stones++) {
    await type(host, stones % 2 ? "ArrowRight Enter" : "ArrowUp Enter ArrowDown");
    await expect(host.stones).toHaveCount(stones);
  }
  await type(host, "ArrowRight Enter");
  await expect(moves).toContainText("Black played l8. Black wins.");
  await type(host, "Control+z");
  await expect(host.stones).toHaveCount(8);
  await type(host, "Control+y");
  await expect(host.stones).toHaveCount(9);
});

test("an opening's question is answered by keyboard, which then returns to the board", async ({ host }) => {
  await host.newGame({ mode: "people", rule: "renju", opening: "rif", named: "D4" });
  await tabTo(host, host.button("Play White"));
  await type(host, "Enter");
  await expect(host.board).toBeFocused();
});

test("Chinese follows the browser, and either language can be chosen", async ({ visit, server }) => {
  const host = await visit(server.url, { locale: "zh-CN" });
  await expect(host.status).toHaveText("轮到黑方请你落子");
  await expect(host.page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await host.newGame({ mode: "people", rule: "renju", named: "D4" });
  await expect(host.page.locator("#terms")).toContainText("花月");
  await host.click("h8");
  await expect(host.toast).toHaveText("h8 已有棋子。");
  await host.settings({ language: "en" });
  await expect(host.status).toContainText("White to move");
});

test("both languages fill in the same values", async ({ host }) => {
  const [english, chinese] = await host.page.evaluate(async () => {
    const words = [(await import("./words-en.js")).english, (await import("./words-zh.js")).chinese];
    return words.map((all) => Object.entries(all).map(([key, phrase]) => [key, phrase.match(/\{\w+\}/g)?.sort()]));
  });
  expect(Object.fromEntries(chinese)).toEqual(Object.fromEntries(english));
});

test("light and dark follow the system unless one is chosen", async ({ visit, server }) => {
  const host = await visit(server.url, { colorScheme: "dark" });
  const red = () => host.page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  expect(await red()).toBeLessThan(50);
  await host.settings({ theme: "light" });
  expect(await red()).toBeGreaterThan(200);
});

for (const [name, device] of Object.entries({
  "a small phone": { ...PHONE, viewport: { width: 320, height: 568 } },
  "a phone on its side": { ...PHONE, viewport: { width: 740, height: 360 } },
  "a tablet": { ...PHONE, viewport: { width: 768, height: 1024 } },
  "a wide screen": { viewport: { width: 1920, height: 1080 } },
})) {
  test(`on ${name} the board and the turn are in sight, and nothing spills over`, async ({ visit, server }) => {
    const host = await visit(server.url, device);
    const spills = () =>
      host.page.evaluate((width) => {
        const boxes = [...document.querySelectorAll("button, aside, dialog, .segments, .status, header")];
        const wide = boxes.filter(
          (it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > width,
        );
        return wide.map((it) => it.id || it.textContent);
      }, device.viewport.width);
    for (const view of ["study", "play"]) {
      await host.goTo(view);
      await expect(host.board).toBeInViewport({ ratio: 0.99 });
      expect(await spills()).toEqual([]);
      await host.desk.locator("aside > :visible").last().scrollIntoViewIfNeeded();
      await expect(host.status).toBeInViewport({ ratio: 0.99 });
    }
    await host.press("New game");
    await host.fill({ rule: "renju", undos: 3 });
    expect(await spills()).toEqual([]);
  });
}

for (const [width, height] of [
  [768, 930],
  [800, 800],
  [375, 667],
]) {
  test(`at ${width}x${height} the opening's prompt and its answers are in sight`, async ({ visit, server }) => {
    const host = await visit(server.url, { viewport: { width, height } });
    await host.newGame({ mode: "people", rule: "renju", opening: "soosyrv8", named: "D4" });
    await host.press("Play White");
    await expect(host.prompt).toContainText("Place stone 4");
    await host.play("g8");
    await expect(host.prompt).toContainText("How many");
    await host.page.evaluate(() => scrollTo(0, 0));
    for (const part of [host.board, host.page.locator("#prompt")]) await expect(part).toBeInViewport({ ratio: 0.99 });
  });
}

test("the longest name leaves the reason in the banner", async ({ visit, server }) => {
  const host = await visit(server.url, PHONE);
  await host.newGame({ mode: "people", name0: "W".repeat(40) });
  expect(await host.page.locator("html").evaluate((it) => it.scrollWidth)).toBe(PHONE.viewport.width);
  await host.resign("Player 2 (White)");
  const reason = host.status.locator(".reason");
  await expect(reason).toContainText("by resignation");
  await expect(reason).toBeInViewport({ ratio: 1 });
  expect(await host.status.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("a refusal goes as soon as it stops being true", async ({ host }) => {
  await host.newGame({ mode: "people" });
  await host.play("h8");
  await host.click("h8");
  await expect(host.toast).toHaveText("h8 is occupied.");
  await host.press("Undo");
  await expect(host.stones).toHaveCount(0);
  expect(await host.toast.textContent()).toBe("");
});

test("the keyboard keeps a place after Resign, Open and Delete", async ({ host }) => {
  const enter = async (name) => {
    await tabTo(host, (await host.dialog.count()) ? host.dialog.getByRole("button", { name }) : host.button(name));
    await type(host, "Enter");
  };
  await enter("Resign");
  await enter("Resign");
  await expect(host.board).toBeFocused();
  await host.goTo("games");
  await enter("Open");
  await expect(host.board).toBeFocused();
  await host.goTo("games");
  await enter("Delete");
  await enter("Delete");
  await expect(host.page.locator("#games")).toBeFocused();
});
