// Starts the command and a real Chromium for a test, and ends both when it is over.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.TACIT ?? join(root, "target/debug/tacit");

/** An empty folder that lasts for test `t`. */
export function folder(t) {
  const path = mkdtempSync(join(tmpdir(), "tacit-"));
  t.after(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

/** Runs `tacit` to its end, and returns what it printed. */
export function tacit(args, options = {}) {
  return execFileSync(binary, args, { encoding: "utf8", ...options });
}

/** Starts a command that serves pages. `url` is its first line; `lines` iterates over the rest. */
export async function serve(t, args, { port = "0", opens = false, ...options } = {}) {
  const child = spawn(binary, [...args, "--port", port, ...(opens ? [] : ["--no-open"])], options);
  const closed = once(child, "close");
  const stop = () => (child.kill("SIGINT"), closed);
  t.after(stop);
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const { value: url } = await lines.next();
  if (!url) await closed.then(() => assert.fail(`tacit ${args.join(" ")} ended: ${messages}`));
  return { url, lines, stop };
}

const browsers = new WeakMap();

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...offline] });
}

/** Opens `url` as a new visitor. A script error or a broken content policy fails the test. */
export async function open(t, url, options = {}) {
  if (!browsers.has(t)) {
    const shared = { browser: launch(), errors: [] };
    browsers.set(t, shared);
    t.after(async () => {
      await (await shared.browser).close();
      if (shared.errors.length > 0) {
        // Throwing here would skip the clean-ups that follow.
        t.diagnostic(`errors in the page: ${shared.errors.join("; ")}`);
        process.exitCode = 1;
      }
    });
  }
  const { browser, errors } = browsers.get(t);
  const page = await (await browser).newPage({ viewport: { width: 1366, height: 768 }, ...options });
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && errors.push(line.text()));
  await page.goto(url);
  return page;
}

/** Saves a picture of the page as target/screenshots/NAME.png. */
export async function screenshot(page, name, options = {}) {
  const place = join(root, "target/screenshots");
  mkdirSync(place, { recursive: true });
  await page.screenshot({ path: join(place, `${name}.png`), ...options });
}
