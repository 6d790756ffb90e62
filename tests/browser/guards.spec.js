import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { BINARY } from "./support/server.js";

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

/** The status that the test's own server gives to a request with these headers. */
const statusOf = ({ port }, path, headers) =>
  new Promise((resolve, reject) => {
    const settle = ({ statusCode, socket }) => {
      socket.destroy();
      resolve(statusCode);
    };
    request({ host: "127.0.0.1", port, path, headers, agent: false }, settle)
      .on("upgrade", settle)
      .on("error", reject)
      .end();
  });

for (const [flags, address] of [
  [[], "127.0.0.1"],
  [["--share"], "0.0.0.0"],
]) {
  test.describe(`with the flags [${flags}]`, () => {
    test.use({ flags });

    test(`it listens on ${address}, and refuses a foreign Host or Origin @server`, async ({ server }) => {
      expect(server.listeners()).toEqual([address]);
      expect(await statusOf(server, "/", {})).toBe(200);
      expect(await statusOf(server, "/", { host: `board.example:${server.port}` })).toBe(403);
      const connectFrom = (origin) => statusOf(server, "/socket/host/none", { ...UPGRADE, origin });
      expect(await connectFrom(`http://127.0.0.1:${server.port}`)).toBe(101);
      for (const origin of ["http://board.example", "http://127.0.0.1", "null"]) {
        expect(await connectFrom(origin), origin).toBe(403);
      }
    });
  });
}

test("a busy port gets a clear message @server", async ({ server }) => {
  const flags = ["play", "--no-open", "--port", String(server.port), "--data", join(server.home, "second")];
  const { status, stderr } = spawnSync(BINARY, flags, { encoding: "utf8", timeout: 30_000 });
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`port ${server.port} is in use.*--port`));
});

test("names and comments stay text", async ({ host }) => {
  const markup = "<i class=made>&amp; {name}</i>";
  await host.newGame({ mode: "people", name0: markup });
  await expect(host.status).toContainText(markup);
  await host.play("h8");
  await host.goTo("games");
  await expect(host.page.locator("#game-list")).toContainText(markup);
  await host.openRecord({ text: `(;SZ[15]PB[${markup}];B[hh]C[</textarea>${markup}])` });
  await expect(host.status).toContainText(markup);
  await expect(host.page.locator("#comment")).toHaveValue(`</textarea>${markup}`);
  await expect(host.page.locator(".made")).toHaveCount(0);
});

test("what is beyond a limit is refused with the limit", async ({ host, server }) => {
  await host.submit("#new-game", { thinkSeconds: 601 });
  await expect(host.dialog.locator("input:invalid")).toHaveAttribute("max", "600");
  await host.press("Cancel");
  const setup = await host.page.evaluate(async () => (await import("./socket.js")).server.state.play.setup);
  for (const [beyond, limit] of [
    [{ thinkMs: 600_001 }, "to 600000"],
    [{ size: "33x33" }, "32"],
    [{ names: ["x".repeat(41), ""] }, "to 40"],
  ]) {
    await host.ask({ game: { start: { ...setup, ...beyond } } });
    await expect(host.toast).toContainText(limit);
  }

  const huge = join(server.home, "huge.sgf");
  writeFileSync(huge, "");
  truncateSync(huge, 64 * 2 ** 20 + 1);
  await host.openRecord({ file: huge });
  await expect(host.toast).toHaveText("The record is larger than 64 MiB, the limit.");
});

test("a request that makes no sense is refused, and the game goes on", async ({ host }) => {
  await host.newGame({ mode: "people" });
  for (const request of ["dance", { seat: { act: { place: [15, 0] } } }, { seat: { act: { place: [-1, 0] } } }]) {
    await host.ask(request);
    await expect(host.toast).toContainText("That cannot be done");
  }
  await host.play("h8");
  await expect(host.stones).toHaveCount(1);
});
