// A `fivefold play` process with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { loadOf, ticksOf } from "./processor.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const BINARY = resolve(ROOT, process.env.FIVEFOLD ?? "target/release/fivefold");

export class Server {
  home = mkdtempSync(join(tmpdir(), "fivefold-"));
  folder = join(this.home, "fivefold");
  port = 0;
  stderr = "";

  constructor(flags = []) {
    this.flags = flags;
  }

  /** A second start takes the port of the first, so that open pages find it again. */
  async start() {
    const flags = ["play", "--no-open", "--threads", "1", "--port", String(this.port), ...this.flags];
    this.process = spawn(BINARY, flags, { env: { ...process.env, XDG_DATA_HOME: this.home } });
    this.process.stderr.on("data", (text) => (this.stderr += text));
    this.closed = once(this.process, "close");
    const ended = this.closed.then(() => Promise.reject(new Error(`the server ended: ${this.stderr}`)));
    [this.url] = await Promise.race([once(createInterface(this.process.stdout), "line"), ended]);
    this.port = Number(new URL(this.url).port);
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.closed;
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }

  /** The hundredths of a second of processor time that it uses in the next half second. */
  load() {
    return loadOf(() => ticksOf(this.process.pid));
  }

  /** The addresses on which its port is open, as the kernel spells them. */
  listeners() {
    const port = this.port.toString(16).toUpperCase().padStart(4, "0");
    const rows = readFileSync("/proc/net/tcp", "utf8").matchAll(new RegExp(`: (\\w+):${port} \\S+ 0A `, "g"));
    return [...rows].map(([, address]) => [...Buffer.from(address, "hex")].reverse().join("."));
  }
}
