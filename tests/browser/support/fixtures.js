// Every test has its own server. It fails if a page throws, breaks its security policy, or asks another host for anything.

import { test as base, expect } from "@playwright/test";

import { Screen } from "./screen.js";
import { Server } from "./server.js";
import { Site } from "./site.js";

export { expect };

export const test = base.extend({
  flags: [[], { option: true }],

  isStatic: [false, { option: true }],

  server: async ({ flags, isStatic }, use) => {
    const server = isStatic ? new Site() : new Server(flags);
    await server.start();
    await use(server);
    await server.remove();
    expect(server.stderr ?? "").not.toContain("panicked");
  },

  /** Opens an address on a device of its own, which shares no storage with the others. */
  visit: async ({ browser, server }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (url = server.url, device = {}, prepare = () => {}) => {
      contexts.push(await browser.newContext(device));
      const page = await contexts.at(-1).newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Security.Policy|panicked/.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => {
        const { protocol, origin } = new URL(request.url());
        if (protocol.startsWith("http") && origin !== new URL(url).origin) faults.push(request.url());
      });
      await prepare(page);
      await page.goto(url);
      await page.locator("main > :not([hidden])").waitFor();
      return new Screen(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },

  host: async ({ visit }, use) => use(await visit()),
});

export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
