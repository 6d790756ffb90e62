// A board on the page: what it shows, and how a pointer or the keyboard picks a cell on it.

import { byId, refill, svg } from "./dom.js";
import * as draw from "./drawing.js";
import { text } from "./language.js";
import { settings } from "./settings.js";
import { cellName, sideName } from "./wording.js";

/** @import { Board, Cell, Color } from "./types.js" */

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PICTURE_PIXELS = 1400;

export class BoardView {
  /** @type {Board | null} */
  #board = null;
  /** @type {Color | null} The colour of the stone that a click would place. */
  #inHand = null;
  /** @type {Cell | null} */
  #hovered = null;
  /** @type {Cell} */
  #cursor = [0, 0];
  #layers = { surface: svg("g", {}), stones: svg("g", {}), marks: svg("g", {}), pointer: svg("g", {}) };
  #id;
  #element;
  #picture;
  #onPick;
  #onPoint;

  /**
   * @param {string} id
   * @param {(cell: Cell) => void} onPick
   * @param {(place: [number, number]) => void} [onPoint] Hears where the pointer is, in fractions of cells.
   */
  constructor(id, onPick, onPoint) {
    this.#id = id;
    this.#onPick = onPick;
    this.#onPoint = onPoint;
    const type = { "font-family": "Inter, system-ui, sans-serif", "text-anchor": "middle", "aria-hidden": "true" };
    this.#picture = /** @type {SVGSVGElement} */ (svg("svg", type, draw.gradients(id), ...Object.values(this.#layers)));
    this.#element = Object.assign(byId(id), { className: "board", tabIndex: 0, role: "application" });
    this.#element.append(this.#picture);
    this.#listen();
  }

  #listen() {
    const element = this.#element;
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the moves.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    element.addEventListener("click", (event) => {
      const cell = this.#cellAt(event);
      if (cell) this.#onPick(cell);
    });
    element.addEventListener("pointermove", (event) => {
      this.#onPoint?.(this.#placeOf(event));
      this.#hover(event.pointerType === "touch" ? null : this.#cellAt(event));
    });
    element.addEventListener("pointerleave", () => this.#hover(null));
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("focus", () => this.#moveCursor([0, 0]));
  }

  /**
   * @param {Board} board
   * @param {Color | null} inHand
   * @param {import("./dom.js").Child[]} marks
   * @param {boolean} numbered
   */
  show(board, inHand, marks, numbered = settings.numbers) {
    const { width, height } = board;
    this.#board = board;
    this.#inHand = inHand;
    this.#element.ariaLabel = text("board", { width, height });
    if (refill(this.#layers.surface, [width, height], () => draw.surface(board, this.#id))) {
      const box = draw.viewBox(board);
      this.#picture.setAttribute("viewBox", Object.values(box).join(" "));
      this.#element.style.setProperty("--ratio", String(box.width / box.height));
      this.#cursor = [Math.floor(width / 2), Math.floor(height / 2)];
      this.#hovered = null;
    }
    refill(this.#layers.stones, [board, settings], () => [
      ...draw.stones(board, numbered, this.#id),
      ...(settings.fouls ? draw.fouls(board) : []),
      draw.winningLine(board, numbered),
    ]);
    const drawing = new XMLSerializer().serializeToString(svg("g", {}, ...marks));
    refill(this.#layers.marks, drawing, () => marks);
    this.#drawPointer();
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  #placeOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    return [x / draw.STEP, y / draw.STEP];
  }

  /**
   * The nearest cell, unless the pointer is off the wood.
   * @param {MouseEvent} event
   */
  #cellAt(event) {
    return event.target === this.#element ? null : this.#nearest(this.#placeOf(event));
  }

  /**
   * @param {[number, number]} place
   * @returns {Cell}
   */
  #nearest([x, y]) {
    /** @type {(value: number, length?: number) => number} */
    const within = (value, length = 1) => Math.min(Math.max(Math.round(value), 0), length - 1);
    return [within(x, this.#board?.width), within(y, this.#board?.height)];
  }

  /** @param {Cell | null} cell */
  #hover(cell) {
    this.#hovered = cell;
    this.#drawPointer();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = ARROWS[event.key];
    if (step) this.#moveCursor(step);
    else if (event.key === "Enter" || event.key === " ") this.#onPick(this.#cursor);
    else return;
    event.preventDefault();
  }

  /** @param {Cell} step */
  #moveCursor([dx, dy]) {
    const board = this.#board;
    if (!board) return;
    this.#cursor = this.#nearest([this.#cursor[0] + dx, this.#cursor[1] + dy]);
    this.#onPoint?.(this.#cursor);
    this.#drawPointer();
    const stone = this.#stoneOn(this.#cursor);
    const foul = board.fouls.find(({ cell }) => settings.fouls && String(cell) === String(this.#cursor))?.foul;
    const content = stone ? sideName(board, stone.color) : text(foul ? `foul.${foul}` : "empty");
    byId("cursor-announcer").textContent = `${cellName(board, this.#cursor)}, ${content}`;
  }

  /** @param {Cell} wanted */
  #stoneOn(wanted) {
    return this.#board?.stones.find(({ cell }) => String(cell) === String(wanted));
  }

  #drawPointer() {
    const [board, color] = [this.#board, this.#inHand];
    const free = this.#hovered && !this.#stoneOn(this.#hovered) ? this.#hovered : null;
    const frame = { x: -19, y: -19, width: 38, height: 38, rx: 7, fill: "none", stroke: draw.BLUE, "stroke-width": 3 };
    refill(this.#layers.pointer, [free, color, this.#cursor, board?.ticTacToe], () => [
      board &&
        color &&
        free &&
        draw.at(free, "preview", svg("g", { opacity: 0.5 }, draw.piece(board, color, this.#id))),
      draw.at(this.#cursor, "cursor", svg("rect", frame)),
    ]);
  }

  /** On a phone the board may be far above the control that changed it. */
  reveal() {
    this.#element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** The board as a PNG's data URL, without the pointer's marks. */
  async picture() {
    const box = this.#picture.viewBox.baseVal;
    const [width, height] = [PICTURE_PIXELS, Math.round((PICTURE_PIXELS * box.height) / box.width)];
    const copy = /** @type {SVGSVGElement} */ (this.#picture.cloneNode(true));
    copy.lastChild?.remove();
    copy.setAttribute("width", String(width));
    copy.setAttribute("height", String(height));
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    return canvas.toDataURL("image/png");
  }
}
