// A line to the test's own server that can fail as lost Wi-Fi does: the sockets stay open, and nothing arrives.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  #pairs = [];
  #silent = false;

  static async to(port) {
    const relay = new Relay();
    relay.listener = createServer((near) => relay.#join(near, connect(port, "127.0.0.1"))).unref();
    await once(relay.listener.listen(0, "127.0.0.1"), "listening");
    relay.port = relay.listener.address().port;
    return relay;
  }

  #join(near, far) {
    this.#pairs.push([near, far]);
    for (const end of [near, far]) end.on("error", () => {});
    if (!this.#silent) near.pipe(far).pipe(near);
  }

  goSilent() {
    this.#silent = true;
    for (const end of this.#pairs.flat()) end.unpipe();
  }

  /** Only new connections work. */
  recover() {
    this.#silent = false;
  }

  close() {
    this.listener.close();
    for (const end of this.#pairs.flat()) end.destroy();
  }
}
