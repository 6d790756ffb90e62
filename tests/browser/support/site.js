// A plain file server for the static board, which it keeps under a path. It sends no header but the file's type.

import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

import { loadOf, ticksOfWorkers } from "./processor.js";
import { ROOT } from "./server.js";

export const SITE = join(ROOT, "dist/web");
const PATH = "/games/five/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Site {
  home = mkdtempSync(join(tmpdir(), "fivefold-"));
  port = 0;
  /** Contents by name, in place of the packaged files. With null the file is missing. */
  replaced = new Map();
  /** The names of the files that were asked for. */
  asked = new Set();

  read(name) {
    if (this.replaced.has(name)) return this.replaced.get(name);
    return existsSync(join(SITE, name)) ? readFileSync(join(SITE, name)) : null;
  }

  async start() {
    if (!existsSync(SITE)) throw new Error("there is no dist/web: run scripts/package-web");
    this.listener = createServer((request, response) => {
      const { pathname } = new URL(request.url, this.url);
      const name = pathname.slice(PATH.length) || "index.html";
      const content = pathname.startsWith(PATH) ? this.read(name) : null;
      if (content) this.asked.add(name);
      response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
      response.end(content);
    });
    await once(this.listener.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.listener.address().port;
    this.url = `http://127.0.0.1:${this.port}${PATH}`;
  }

  /** To the page, this is being offline. */
  async kill() {
    this.listener.close();
    this.listener.closeAllConnections();
  }

  /** The hundredths of a second of processor time that the page's workers use in the next half second. */
  load() {
    return loadOf(ticksOfWorkers);
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }
}
