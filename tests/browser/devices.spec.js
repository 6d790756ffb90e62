import { expect, PHONE, test } from "./support/fixtures.js";
import { Relay } from "./support/relay.js";

const REFUSAL = "You cannot do that from this page.";

test.use({ flags: ["--share", "127.0.0.1"] });

async function invite(host, terms = {}) {
  await host.newGame({ mode: "devices", name0: "Ann", name1: "Bo", ...terms });
  const link = (name) => host.page.getByLabel(name).inputValue();
  return { seat: await link("Link for your opponent"), watch: await link("Link for watchers") };
}

/** Plays each move on the next player's device, once the last one has arrived there. */
async function takeTurns(players, moves) {
  for (const [index, move] of moves.split(" ").entries()) {
    await expect(players[index % 2].status).toContainText("Your turn");
    await players[index % 2].play(move);
  }
}

test("a guest takes the seat, a watcher follows, and each moves only their own stones", async ({ host, visit }) => {
  const links = await invite(host);
  await expect(host.players.last()).toContainText("not connected");
  await host.page.locator("#qr-code").evaluate((image) => image.decode());
  const [guest, watcher] = [await visit(links.seat, PHONE), await visit(links.watch)];
  await expect(host.players.last()).not.toContainText("not connected");

  await guest.click("h8");
  await expect(guest.toast).toHaveText("It is not your turn.");
  await host.play("a1");
  await host.click("h8");
  await expect(host.toast).toHaveText("It is not your turn.");
  await watcher.click("h8");
  await expect(watcher.toast).toHaveText(REFUSAL);

  await takeTurns([guest, host], "a3 b1 b3 c1 c3 d1 d3 e1");
  for (const screen of [host, guest, watcher]) await expect(screen.status).toHaveText("Black winsAnn · five in a row");
  await expect(guest.tally).toHaveText("Bo: 0 won, 1 lost, 0 drawn");

  await host.restart();
  await takeTurns([host, guest], "h8 i9");
  await guest.resign();
  await expect(watcher.status).toHaveText("Black winsAnn · by resignation");
});

test("undo needs the other's consent", async ({ host, visit }) => {
  const guest = await visit((await invite(host)).seat);
  await takeTurns([host, guest], "h8 i9");
  await guest.press("Undo");
  await expect(host.prompt).toHaveText("Bo asks to take back a move.");
  await guest.ask({ seat: { allowUndo: true } });
  await expect(guest.toast).toHaveText(REFUSAL);
  await host.press("Decline");
  await expect(guest.toast).toHaveText("The other player declined the undo.");
  await expect(guest.stones).toHaveCount(2);

  await host.press("Undo");
  await guest.press("Allow");
  await expect(host.stones).toHaveCount(0);
  await expect(host.status).toContainText("Your turn");
});

test("a dropped line, a reload and a killed server all come back to the game", async ({ host, visit, server }) => {
  const line = { up: true };
  const throughAFlakyLine = (page) =>
    page.routeWebSocket(/socket/, (socket) => {
      if (line.up) line.ends = [socket.connectToServer(), socket];
      else socket.close();
    });
  const guest = await visit((await invite(host)).seat, {}, throughAFlakyLine);
  await takeTurns([host, guest], "h8 i9");

  line.up = false;
  for (const end of line.ends) await end.close();
  await expect(guest.page.locator("#trouble")).toContainText("The connection is lost");
  await expect(host.players.last()).toContainText("not connected");
  await host.play("j8");
  line.up = true;
  await takeTurns([guest, host], "i8 i7");
  await expect(guest.page.locator("#trouble")).toBeHidden();

  await guest.page.reload();
  await takeTurns([guest, host], "a1 a2");
  await server.kill();
  await expect(guest.page.locator("#trouble")).toBeVisible();
  await server.start();
  for (const screen of [host, guest]) await expect(screen.page.locator("#trouble")).toBeHidden();
  await takeTurns([guest, host], "b1 b2");
  await guest.expectCells(".stone", "h8 i9 j8 i8 i7 a1 a2 b1 b2");
});

test("without a whole key there is no seat, and no way in as the host", async ({ host, visit, server }) => {
  const links = await invite(host);
  expect(links.seat).toMatch(/#join=[0-9a-f]{32}$/);
  expect(host.page.url()).not.toContain("host=");
  const bare = new URL(server.url).origin;
  for (const url of [bare, `${bare}/#host=0`, links.seat.slice(0, -1)]) {
    const stranger = await visit(url);
    await expect(stranger.page.locator("#away")).toContainText("This link is not for any game here");
    await expect(stranger.board).toHaveCount(0);
  }
});

test("a guest is told of no other game and no other key, and starts no search", async ({ host, visit, server }) => {
  await host.newGame({ mode: "people", name0: "Private" });
  await host.play("h8");
  const links = await invite(host);
  let heard = "";
  const listen = (page) => page.on("websocket", (it) => it.on("framereceived", ({ payload }) => (heard += payload)));
  const guest = await visit(links.seat, {}, listen);
  await expect(guest.page.locator("#tabs")).toBeHidden();
  await expect(guest.button("Hint")).toBeHidden();
  for (const request of [
    { show: { games: 0 } },
    { show: "study" },
    { studyGame: 2 },
    { export: "sgf" },
    { study: { analyse: true } },
    { study: "solve" },
    { game: "hint" },
    { game: { resume: 2 } },
    { game: "restart" },
  ]) {
    await guest.ask(request);
    await expect(guest.toast, JSON.stringify(request)).toHaveText(REFUSAL);
  }

  await host.newGame({ mode: "people", name0: "Private" });
  await expect(guest.page.locator("#away")).toContainText("The host has put this game aside");
  expect(heard).toContain("Ann");
  for (const secret of ["Private", links.watch.slice(-32), server.url.slice(-32)]) expect(heard).not.toContain(secret);
});

test("a resignation lapses with its game", async ({ host, visit }) => {
  const guest = await visit((await invite(host)).seat);
  const game = await guest.page.evaluate(async () => (await import("./socket.js")).server.state.play.id);
  await guest.press("Resign");
  await expect(guest.dialog).toContainText("Give up this game as White (Bo)?");
  await host.restart();
  await expect(guest.dialog).toHaveCount(0);
  await guest.ask({ for: [{ game, player: 1 }, { seat: "resign" }] });
  await expect(guest.toast).toHaveText("The game had moved on, so nothing was done.");
  await expect(host.status).toHaveText("Black to moveYour turn");
});

test("a double click on Allow allows once", async ({ host, visit }) => {
  const guest = await visit((await invite(host)).seat);
  await takeTurns([host, guest], "h8 i9");
  await guest.press("Undo");
  await host.doublePress("Allow");
  await expect(host.stones).toHaveCount(1);
  expect(await host.toast.textContent()).toBe("");
  await expect(guest.prompt).toBeHidden();
});

test("the clock waits for the guest, and then follows the host to another view", async ({ host, visit }) => {
  const links = await invite(host, { moveSeconds: 300 });
  await host.play("h8");
  await host.page.waitForTimeout(1200);
  await expect(host.status.getByRole("timer")).toHaveText("5:00");
  await host.goTo("games");
  const guest = await visit(links.seat);
  await guest.play("i9");
  await expect(guest.players.first()).not.toContainText("not connected");
  await expect(host.page.locator("#running")).toHaveText(/Your turn 4:\d\d/);
  await host.page.locator("#running").click();
  await expect(host.stones).toHaveCount(2);
});

test("a line that goes silent is noticed at both ends, and replaced", async ({ host, visit, server }) => {
  const relay = await Relay.to(server.port);
  const guest = await visit((await invite(host)).seat.replace(`:${server.port}/`, `:${relay.port}/`));
  await expect(host.players.last()).not.toContainText("not connected");
  relay.goSilent();
  await host.play("h8");
  await expect(guest.page.locator("#trouble")).toContainText("The connection is lost");
  await expect(host.players.last()).toContainText("not connected");
  relay.recover();
  await takeTurns([guest, host], "i9 j8");
  await expect(guest.page.locator("#trouble")).toBeHidden();
  relay.close();
});

test("an invitation with no move outlasts another game, until it is deleted", async ({ host, visit }) => {
  await host.newGame({ mode: "people" });
  await host.play("h8");
  const guest = await visit((await invite(host)).seat);
  const act = async (game, name) => {
    await host.goTo("games");
    await host.page.locator("#game-list li", { hasText: game }).getByRole("button", { name }).click();
  };
  await act("Player 1", "Resume");
  await expect(guest.page.locator("#away")).toContainText("put this game aside");
  await act("Ann", "Resume");
  await expect(guest.status).toHaveText("Black to moveAnn");
  await act("Ann", "Delete");
  await host.press("Delete");
  await expect(guest.page.locator("#away")).toHaveText("The host has deleted this game.");
});

test("the terminal shows a QR code", async ({ server }) => {
  await expect.poll(() => server.stderr).toMatch(/([█▀▄ ]{30,}\n){15}/);
});
