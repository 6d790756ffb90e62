// One lane's engine: a worker that is started when it is first needed, and replaced if it fails.

import { networkOrStandIn } from "./networks.js";
import { newToken, revoke } from "./stop-token.js";

/** A stopped search that keeps the next one waiting for this long loses its worker. */
const PATIENCE_MS = 2000;

/**
 * @typedef {object} Job
 * @property {string} call The module's function.
 * @property {object} argument
 * @property {string | null} network The name of the network that it needs.
 * @property {(result: any) => void} onResult
 * @property {() => void} onFailure
 */

export class Engine {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {ArrayBuffer | null} The network that the worker has loaded. */
  #network = null;
  /** @type {(Job & { token: string }) | undefined} */
  #running;
  /** @type {(Job & { token: string }) | undefined} It waits for the running job to end, or for its network. */
  #waiting;
  /** @type {number | undefined} */
  #watchdog;

  /** @param {Promise<WebAssembly.Module>} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Takes the place of any earlier job.
   * @param {Job} job
   */
  start(job) {
    this.stop();
    this.#waiting = { ...job, token: newToken() };
    if (this.#running) this.#watchdog ??= setTimeout(() => this.#end("failed"), PATIENCE_MS);
    else this.#begin();
  }

  /** Makes the job give its best answer so far. */
  stop() {
    for (const job of [this.#running, this.#waiting]) if (job) revoke(job.token);
  }

  close() {
    this.stop();
    this.#worker?.terminate();
    this.#running = this.#waiting = this.#worker = undefined;
  }

  async #begin() {
    const job = this.#waiting;
    if (!job) return;
    try {
      const worker = (this.#worker ??= this.#spawn());
      const [module, bytes] = await Promise.all([this.#module, job.network ? networkOrStandIn(job.network) : null]);
      if (this.#waiting !== job || this.#worker !== worker) return;
      const network = bytes === this.#network ? null : bytes;
      [this.#running, this.#waiting, this.#network] = [job, undefined, bytes ?? this.#network];
      worker.postMessage({ module, network, call: job.call, argument: job.argument, token: job.token });
    } catch (error) {
      console.error(error);
      if (this.#waiting === job) this.#giveUp();
    }
  }

  #spawn() {
    const worker = new Worker("search-worker.js", { type: "module" });
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.ended) this.#end(data.ended);
      else this.#running?.onResult(data.result);
    };
    worker.onerror = () => worker === this.#worker && this.#giveUp();
    return worker;
  }

  /** For a failure that the waiting job would meet too. */
  #giveUp() {
    this.#waiting?.onFailure();
    this.#waiting = undefined;
    this.#end("failed");
  }

  /** @param {string} how */
  #end(how) {
    clearTimeout(this.#watchdog);
    if (this.#running) revoke(this.#running.token);
    if (how === "failed") {
      this.#worker?.terminate();
      [this.#worker, this.#network] = [undefined, null];
      this.#running?.onFailure();
    }
    this.#running = this.#watchdog = undefined;
    this.#begin();
  }
}
