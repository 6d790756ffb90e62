// One open page, worked as a person would: by pointer, with cells named as on the board.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

export class Screen {
  constructor(page) {
    this.page = page;
    this.desk = page.locator(".desk:not([hidden])");
    this.board = this.desk.locator(".board");
    this.status = this.desk.locator(".status");
    this.stones = this.board.locator(".stone");
    this.toast = page.locator("#toast");
    this.prompt = page.locator("#prompt-text");
    this.tally = page.locator("#tally");
    this.players = page.locator(".player");
    this.dialog = page.locator("dialog[open]");
  }

  /** A new tab of the same browser. */
  async inAnotherTab(url) {
    const page = await this.page.context().newPage();
    await page.goto(url);
    await page.locator("main > :not([hidden])").waitFor();
    return new Screen(page);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name) {
    const scope = (await this.dialog.count()) ? this.dialog : this.page;
    await scope.getByRole("button", { name, exact: true }).click();
  }

  async goTo(view) {
    await this.page.locator(`[data-view=${view}]`).click();
    await expect(this.page.locator(`#${view}`)).toBeVisible();
  }

  /** Fills the open dialog's controls by name, in order. */
  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.dialog.locator(`[name=${name}]`);
      const [type, folded] = await control.first().evaluate((it) => [it.type, !!it.closest("details:not([open])")]);
      if (folded) await this.dialog.locator("summary").click();
      if (type === "radio") await this.dialog.locator(`[name=${name}][value=${value}]`).check();
      else if (type === "checkbox") await control.setChecked(value);
      else if (type === "file") await control.setInputFiles(value);
      else if (type === "select-one") await control.selectOption(String(value));
      else {
        // In Firefox, fill adds to the number that is there.
        if (type === "number") await control.evaluate((it) => (it.value = ""));
        await control.fill(String(value));
      }
    }
  }

  async submit(opener, values) {
    await this.page.locator(opener).click();
    await this.fill(values);
    await this.dialog.locator(".primary").click();
  }

  /** Terms that are not given stay as in the last game. */
  async newGame(terms) {
    await this.#awaitingAnotherGame(() => this.submit("#new-game", terms));
  }

  async restart() {
    await this.#awaitingAnotherGame(() => this.page.locator("#restart").click());
  }

  async #awaitingAnotherGame(action) {
    const id = () => this.page.evaluate(async () => (await import("./socket.js")).server.state?.play?.id);
    await expect(this.status).toBeVisible();
    const before = await id();
    await action();
    await expect.poll(id, { intervals: [20] }).not.toBe(before);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async settings(values) {
    await this.submit("#open-settings", values);
  }

  /** Of two people at one screen, `who` says which, as in "Ann (Black)". */
  async resign(who) {
    await this.press("Resign");
    await this.press(who ? `${who} resigns` : "Resign");
  }

  /** Where a cell is in the window, going by the coordinates that are drawn; `by` is an offset in cells. */
  locate(name, by = [0, 0]) {
    return this.board.evaluate(
      (board, [name, [dx, dy]]) => {
        board.scrollIntoView({ block: "nearest" });
        const labels = [...board.querySelectorAll(".coordinate")];
        const place = (label, edge) =>
          labels
            .find((it) => it.textContent === label && it.dataset.cell.split(",")[edge].includes("."))
            .dataset.cell.split(",")[1 - edge];
        const [x, y] = name.includes(",") ? name.split(",") : [place(name[0], 1), place(name.slice(1), 0)];
        const point = new DOMPoint(40 * (Number(x) + dx), 40 * (Number(y) + dy));
        const onScreen = point.matrixTransform(board.querySelector("svg").getScreenCTM());
        return { x: onScreen.x, y: onScreen.y, cell: `${x},${y}` };
      },
      [name, by],
    );
  }

  async click(name, by) {
    const { x, y, cell } = await this.locate(name, by);
    await this.page.mouse.click(x, y);
    return cell;
  }

  async doubleClick(name) {
    const { x, y } = await this.locate(name);
    await this.#twice(x, y);
  }

  async doublePress(name) {
    const { x, y, width, height } = await this.button(name).boundingBox();
    await this.#twice(x + width / 2, y + height / 2);
  }

  /** At a person's pace, which leaves the page time to change under the pointer. */
  async #twice(x, y) {
    await this.page.mouse.move(x, y);
    for (const clickCount of [1, 2]) {
      await this.page.mouse.down({ clickCount });
      await this.page.mouse.up({ clickCount });
      await this.page.waitForTimeout(250);
    }
  }

  async hover(name, by) {
    const { x, y } = await this.locate(name, by);
    await this.page.mouse.move(x, y);
  }

  /** Clicks each cell, and waits for what it leaves there. */
  async play(names, kind = ".stone") {
    for (const name of names.split(" ")) {
      await this.board.locator(`${kind}[data-cell="${await this.click(name)}"]`).waitFor({ state: "attached" });
    }
  }

  /** Plays Black's cells in turn with White's. */
  async alternate(black, white) {
    const replies = white.split(" ");
    const moves = black.split(" ").flatMap((move, index) => [move, replies[index] ?? []].flat());
    await this.play(moves.join(" "));
  }

  /** The names of the cells that hold a mark, sorted. */
  cells(selector) {
    return this.board.evaluate((board, selector) => {
      const labels = [...board.querySelectorAll(".coordinate")];
      const label = (pattern) => labels.find((it) => new RegExp(pattern).test(it.dataset.cell))?.textContent;
      const names = [...board.querySelectorAll(selector)].map(({ dataset: { cell } }) => {
        const [x, y] = cell.split(",");
        const column = label(`^${x},\\d+\\.`) ?? "";
        return /[a-z]/.test(column) ? column + label(`^-.*,${y}$`) : cell;
      });
      return names.sort();
    }, selector);
  }

  async expectCells(selector, names) {
    const wanted = names.split(" ").filter(Boolean).sort();
    await expect.poll(() => this.cells(selector), { intervals: [20, 50, 100] }).toEqual(wanted);
  }

  async openRecord(values) {
    await this.goTo("study");
    await this.submit("#open-record", values);
  }

  async tool(name) {
    await this.page.getByRole("radio", { name }).check();
  }

  async save(format) {
    await this.page.locator("#save-record").click();
    const download = this.page.waitForEvent("download");
    await this.dialog.locator(`[value=${format}]`).click();
    expect((await download).suggestedFilename()).toBe(`fivefold.${format}`);
    return readFileSync(await (await download).path());
  }

  /** Sends a request past the page's controls, to show that it is the board's state that refuses. */
  async ask(request) {
    await this.page.evaluate(async (request) => {
      document.getElementById("toast").replaceChildren();
      (await import("./socket.js")).send(request);
    }, request);
  }
}
