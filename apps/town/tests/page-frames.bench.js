// What a frame of the town's page costs Chromium's main thread, with no graphics card.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, serve } from "../../../tests/browser/harness.js";

const FRAMES = 120;

/** A town whose people all work in the open, close enough to be in one view. */
function crowd(t, count) {
  const path = join(folder(t), "crowd.toml");
  const side = Math.ceil(Math.sqrt(count / 20));
  const fields = Array.from({ length: side * side }, (_, nth) => {
    const at = [nth % side, Math.floor(nth / side)].map((step) => (step % 2 ? step + 1 : -step) * 8);
    return `[[place]]\nname = "field ${nth}"\nkind = "work"\nsheltered = false\nat = [${at}]\n`;
  });
  const people = Array.from({ length: count }, (_, nth) => `[[citizen]]\nname = "hand ${nth}"\nwork = "field ${nth % fields.length}"\n`);
  writeFileSync(path, [...fields, ...people].join(""));
  return path;
}

async function measure(t, label, args, zoomsOut) {
  const { url, stop } = await serve(t, ["town", "watch", ...args]);
  const page = await open(t, url);
  await page.locator("#time", { hasText: "day" }).waitFor();
  for (let nth = 0; nth < zoomsOut; nth++) await page.click("#zoom-out");
  await page.waitForTimeout(1000);
  await page.locator("#map[aria-busy=false]").waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await busy();
  await page.evaluate(async (frames) => {
    while (frames-- > 0) await new Promise(requestAnimationFrame);
  }, FRAMES);
  const ms = (((await busy()) - before) * 1000) / FRAMES;
  const view = await (await page.waitForResponse("**/town/look")).json();
  console.log(`${label}: ${view.citizens.length + view.crowd.length} citizens sent, ${ms.toFixed(1)} ms a frame`);
  await page.close();
  await stop();
}

test("the cost of a frame", async (t) => {
  const day = ["--at", "11:00", "--weather", "pleasant"];
  await measure(t, "60 citizens, by day", day, 0);
  await measure(t, "60 citizens, at night in rain", ["--at", "21:00", "--weather", "rainy"], 0);
  await measure(t, "10,000 citizens, zoomed right out", [...day, "--citizens", "10000"], 9);
  await measure(t, "3,000 citizens in one crowd", [crowd(t, 3000), ...day], 3);
});
