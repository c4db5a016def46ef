// What holds for the server of every page: its secret, and a restart.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, open, screenshot, serve } from "./harness.js";

const PAGES = [
  { args: ["play"], shows: "Your turn", gets: ["", "play/choices", "play/socket", "play/review", "hunt"], posts: ["play/new"] },
  { args: ["hunt", "play"], shows: "Turn 1 of 100", gets: ["hunt", "hunt/signals"], posts: ["hunt/visits"] },
  { args: ["town", "watch"], shows: "day 1", gets: ["town", "town/map", "town/citizens/0"], posts: ["town/look", "town/command"] },
  { args: ["tree", "debug", "--listen", "0"], shows: "No ticks to show", gets: ["tree"], posts: ["tree/view"] },
];

for (const { args, shows, gets, posts } of PAGES) {
  test(`${args.join(" ")} answers only under its secret, and its page does not outlive the run`, async (t) => {
    const cwd = folder(t);
    const first = await serve(t, args, { cwd });
    const { origin, port, pathname } = new URL(first.url);
    const secret = pathname.split("/")[1];
    assert.match(secret, /^[0-9a-f]{32}$/);
    for (const [method, route] of [...gets.map((it) => ["GET", it]), ...posts.map((it) => ["POST", it])]) {
      const status = async (base) => (await fetch(new URL(route, base), { method })).status;
      assert.ok(![403, 404].includes(await status(first.url)), route);
      for (const wrong of ["", "0".repeat(32) + "/", secret.slice(1) + "/"]) assert.equal(await status(`${origin}/${wrong}`), 403, route);
    }

    const page = await open(t, first.url.replace(/\/$/, ""));
    await page.getByText(shows).first().waitFor();
    assert.deepEqual(await page.context().cookies(), []);
    await first.stop();
    await page.getByText("This page is out of date").waitFor();
    await screenshot(page, `outdated-${args[0]}`);
    const second = await serve(t, args, { cwd, port });
    assert.notEqual(second.url, first.url);
    await page.getByText("belongs to an earlier run").waitFor();
    assert.equal(await page.getByText(shows).count(), 0);
  });
}

test("the browser is started with a link that works once, and not with the secret", { skip: process.platform !== "linux" }, async (t) => {
  const place = folder(t);
  const noted = join(place, "link");
  writeFileSync(join(place, "xdg-open"), `#!/bin/sh\necho "$1" >"$0.new" && mv "$0.new" "${noted}"\n`, { mode: 0o700 });
  const { url } = await serve(t, ["play"], { opens: true, env: { PATH: `${place}:${process.env.PATH}` } });
  while (!existsSync(noted)) await sleep(20);
  const link = readFileSync(noted, "utf8").trim();
  assert.ok(!link.includes(new URL(url).pathname));
  assert.equal((await fetch(`${link}0`)).status, 403);
  const [first, second] = [await fetch(link), await fetch(link)];
  assert.deepEqual([first.status, first.url, second.status], [200, url, 403]);
});
