// The static board's nodes a second beside the native build's, on the positions of `fivefold bench`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { ticksOfEndedChildren, ticksOfWorkers } from "./support/processor.js";
import { BINARY, ROOT } from "./support/server.js";

const [DEPTH, ROUNDS] = [16, Number(process.env.ROUNDS ?? 3)];
const POSITIONS = readFileSync(join(ROOT, "src/cli/bench-positions.txt"), "utf8").trim().split("\n");

const natively = () => Number(/(\d+) nodes/.exec(execFileSync(BINARY, ["bench", "--depth", String(DEPTH)]))[1]);

const inThePage = (page) =>
  page.evaluate(
    async ([positions, depth]) => {
      const { Engine } = await import("./engine.js");
      // A new engine, since the table must start empty. Its worker is left alive, for its time to be read.
      const engine = new Engine((await import("./transport.js")).module);
      let nodes = 0;
      for (const position of positions) {
        const [rule, size, ...moves] = position.split(" ");
        const argument = { rule, size, moves: moves.join(" "), depth };
        nodes += await new Promise((onResult, onFailure) =>
          engine.start({ call: "bench", argument, network: rule, onResult, onFailure }),
        );
      }
      return nodes;
    },
    [POSITIONS, DEPTH],
  );

/** The nodes, and the nodes a second of processor time, starting up included. */
async function measure(ticks, search) {
  const before = ticks();
  const nodes = await search();
  return [nodes, (100 * nodes) / (ticks() - before)];
}

test("the page searches the same tree as the native build @static", async ({ host }) => {
  await expect.poll(() => host.page.evaluate(() => Boolean(navigator.serviceWorker.controller))).toBe(true);
  await host.goTo("games");
  for (let round = 0; round < ROUNDS; round++) {
    const [nodes, native] = await measure(ticksOfEndedChildren, natively);
    const [pageNodes, page] = await measure(ticksOfWorkers, () => inThePage(host.page));
    const speeds = `${Math.round(page)} nps beside ${Math.round(native)}: ${Math.round((100 * page) / native)}%`;
    console.log(`    ${pageNodes} nodes, ${speeds}`);
    expect(pageNodes).toBe(nodes);
  }
});
