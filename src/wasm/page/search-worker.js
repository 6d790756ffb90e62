// The worker in which one lane's engine runs.

import { instantiate } from "./module.js";
import { isRevoked } from "./stop-token.js";

/** @type {Promise<import("./module.js").Call> | undefined} */
let engine;
let token = "";

/** @param {MessageEvent<{ module: WebAssembly.Module, network: ArrayBuffer | null, call: string, argument: object, token: string }>} event */
self.onmessage = async ({ data }) => {
  token = data.token;
  try {
    const call = await (engine ??= instantiate(data.module, () => isRevoked(token)));
    if (data.network) call("load_network", data.network);
    call(data.call, JSON.stringify(data.argument), (result) => postMessage({ result }));
    postMessage({ ended: "done" });
  } catch (error) {
    console.error(error);
    postMessage({ ended: "failed" });
  }
};
