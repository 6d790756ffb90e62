import { expect, test } from "./support/fixtures.js";

/** Black wins by f13, a four, and then f10, a double four. */
const FOURS = {
  kind: "vcf",
  rule: "freestyle",
  black: "c13 d13 e13 f12 f11 g10 h10 i10",
  white: "b13 f14 j10 o1 o3 o5 g11 e12",
  to_move: "black",
};

const open = (host, text) =>
  host.page
    .locator("#puzzle-file")
    .setInputFiles({ name: "p.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });

async function followHints(host) {
  while (!(await host.status.textContent()).includes("Solved")) {
    await host.press("Hint");
    await host.board.locator(".hint").waitFor();
    await host.play((await host.cells(".hint"))[0]);
    await expect(host.status).toContainText(/Go on|Solved/);
  }
}

test("a built-in puzzle is won by its hints, and the progress is kept", async ({ host }) => {
  await host.goTo("puzzle");
  await followHints(host);
  await host.press("Next puzzle");
  await expect(host.page.locator("#puzzle-number")).toHaveValue("2");
  await host.page.reload();
  await expect(host.page.locator("#puzzle-number")).toHaveValue("2");
  await expect(host.page.locator("#puzzle-solved")).toHaveText(/^1 of \d+ solved$/);
});

test("in a file's puzzle a wrong move is refuted on the board, and the right ones win", async ({ host }) => {
  await host.goTo("puzzle");
  await open(host, "a1 h8 a2 h9 a3 h10 a4 h11 a5");
  await expect(host.toast).toContainText("puzzle 1: the game is over");
  await open(host, `\ufeff${JSON.stringify(FOURS)}\r\n`);
  await expect(host.page.locator("#puzzle-solved")).toHaveText("0 of 1 solved");
  await host.play("g13");
  await expect(host.status).toContainText("No win is found after f13");
  await host.expectCells(".stone.last", "f13");
  await host.press("Take back");
  await expect(host.stones).toHaveCount(16);
  for (const cell of ["f13", "f10"]) {
    await host.play(cell);
    await expect(host.status).toContainText("Go on");
  }
  await host.play((await host.cells(".stone")).includes("f9") ? "e10" : "f9");
  await expect(host.status).toContainText("Solved");
  await host.press("Study this puzzle");
  await expect(host.status).toContainText("Black wins");
});
