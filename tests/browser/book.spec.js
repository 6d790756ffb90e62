import { readFileSync } from "node:fs";

import { expect, test } from "./support/fixtures.js";

test("analysis stays on the cells after a restart, in a mirror image too, and travels as a .db", async ({
  host,
  server,
}) => {
  const known = (screen) => screen.board.locator(".known", { hasText: "%" });
  await host.openRecord({ text: "a1 o14 g8 i9" });
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await expect(known(host).nth(2)).toHaveText(/^\d+%d\d+$/);
  await host.page.getByRole("switch", { name: "Best moves" }).click();
  await expect(host.board.locator(".best")).toHaveCount(0);
  const [cells, texts] = [await host.cells(".known"), (await known(host).allTextContents()).sort()];
  const download = host.page.waitForEvent("download");
  await host.press("Save .db");
  const buffer = readFileSync(await (await download).path());

  await server.kill();
  await server.start();
  const again = await host.inAnotherTab(server.url);
  await again.openRecord({ text: "a15 o2 g8 i7" });
  await again.expectCells(".known", cells.map((name) => name[0] + (16 - Number(name.slice(1)))).join(" "));
  expect((await known(again).allTextContents()).sort()).toEqual(texts);

  await again.press("Forget");
  await again.press("Forget");
  await again.expectCells(".known", "");
  const file = { name: "mine.db", mimeType: "application/octet-stream" };
  await again.openRecord({ file: { ...file, buffer: buffer.subarray(0, -9) } });
  await expect(again.toast).toContainText("not a whole Yixin database");
  await again.openRecord({ file: { ...file, buffer } });
  await expect(known(again)).toHaveCount(texts.length);
  await again.page.getByRole("switch", { name: "Book" }).click();
  await again.expectCells(".known", "");
});
