import config from "./playwright.config.js";

export default { ...config, testMatch: "*.bench.js", timeout: 900_000 };
