import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

/** The first of these programs that is on PATH. */
const installed = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

// The headless shell is Chromium without its windows, which cost more to open than most tests take to run.
const chromium = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? installed("chromium-headless-shell", "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};
// This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright 1.65 sends commands that Firefox ESR lacks.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? installed("firefox", "firefox-esr") },
};

export default defineConfig({
  outputDir: "../../target/browser-tests",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Generous, so that a busy machine makes the tests slower but does not fail them.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    locale: "en-GB",
    viewport: { width: 900, height: 640 },
  },
  // A test runs on both hosts, unless it is tagged as being for one.
  projects: [
    { name: "server", use: chromium, grepInvert: /@static|static\.spec/ },
    { name: "static", use: { ...chromium, isStatic: true }, grepInvert: /@server|devices\.spec/ },
    { name: "firefox", use: { ...firefox, isStatic: true }, grep: /@firefox/ },
  ],
});
