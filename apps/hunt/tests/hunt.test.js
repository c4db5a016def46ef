// A person hunts with a learned partner.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, screenshot, serve, tacit } from "../../../tests/browser/harness.js";

const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** Does something that makes a move, and returns the view that the server sent for it. */
async function move(page, gesture) {
  const [reply] = await Promise.all([page.waitForResponse(/\/move$/), gesture()]);
  const { view } = await reply.json();
  await page.locator(`.hunt[data-turn="${view.turn}"]`).waitFor();
  return view;
}

const press = (page, key) => move(page, () => page.keyboard.press(key));

/** The columns and rows between two cells, the short way round. */
function apart({ size }, a, b) {
  return [a.x - b.x, a.y - b.y].map((d) => Math.min(Math.abs(d), size - Math.abs(d)));
}

/** Sweeps the board until the target is in sight, then goes and stands by it. */
function choose(view) {
  if (!view.target) return view.turn % 3 === 2 ? "ArrowDown" : "ArrowRight";
  const steps = ([dx, dy]) => {
    const to = { x: (view.you.x + dx + view.size) % view.size, y: (view.you.y + dy + view.size) % view.size };
    return apart(view, to, view.target).reduce((a, b) => a + b);
  };
  if (steps([0, 0]) === 1) return "Space";
  return Object.keys(STEPS).sort((a, b) => steps(STEPS[a]) - steps(STEPS[b]))[0];
}

test("a person catches the target by arrow keys, never sent what is out of sight", async (t) => {
  const { url } = await serve(t, ["hunt", "play", "--seed", "2"]);
  const page = await open(t, url);
  await page.getByText("Turn 1 of 100").waitFor();
  await page.getByRole("button", { name: "Explain its signals" }).click();
  await page.getByText("A signal takes 3 moves").waitFor();

  let view = await press(page, "Space");
  let blindTurns = 0;
  while (view.status === "hunting") {
    if (view.target) assert.ok(Math.max(...apart(view, view.you, view.target)) <= 3);
    else blindTurns++;
    assert.equal(await page.locator("svg[role=img] .hunt-target").count(), view.target ? 1 : 0);
    if (view.target && apart(view, view.partner, view.target).every((gap) => gap <= 3)) {
      assert.doesNotMatch(await page.locator("#reading").textContent(), /searching|cannot see/);
    } else if (!view.target && view.turn >= 3) {
      assert.match(await page.locator("#reading").textContent(), /sees the target [\d.]+% of the time|too rare/);
    }
    view = await press(page, choose(view));
  }
  assert.equal(view.status, "caught");
  assert.ok(blindTurns > 0);
  const cells = Object.keys(view).filter((name) => view[name]?.x !== undefined);
  assert.deepEqual(cells, ["you", "partner", "target"]);
  assert.match(await page.locator("#advice").textContent(), /wait beside it/);
  await screenshot(page, "hunt");

  await page.reload();
  await page.getByText(`Caught in ${view.turn} turns`).waitFor();
  await page.keyboard.press("n");
  await page.getByText("Turn 1 of 100").waitFor();
  await page.getByText("Caught 1 of 1").waitFor();
  await press(page, "ArrowLeft");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download movement").click()]);
  const [header, ...rows] = readFileSync(await download.path(), "utf8").trim().split("\n");
  assert.equal(header, "trace,subject,kind,t,x,y,z,yaw");
  for (const kind of ["human", "bot"]) assert.equal(rows.filter((row) => row.split(",")[2] === kind).length, view.turn + 2);
});

test("a phone plays by touch, with a partner from a file that talks", async (t) => {
  const policy = join(folder(t), "pair.hunt");
  tacit(["hunt", "train", "--size", "7", "--view", "7", "--talk", "--episodes", "2000", "--out", policy]);
  const { url, stop } = await serve(t, ["hunt", "play", "--policy", policy, "--seed", "1"]);
  const page = await open(t, url, { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  const button = (name) => page.getByRole("button", { name, exact: true });

  const before = await move(page, () => button("stay").tap());
  const after = await move(page, () => button("up").tap());
  assert.deepEqual(after.you, { x: before.you.x, y: (before.you.y + 6) % 7 });
  const lowest = await button("down").boundingBox();
  assert.ok(lowest.y + lowest.height <= 667 && lowest.height >= 44, "the buttons are on the first screen");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
  await screenshot(page, "hunt-phone");

  assert.deepEqual((await move(page, () => button("talk").tap())).actions, ["stay"]);
  assert.ok(await button("left").isDisabled());
  await stop();
  await button("stay").tap();
  await page.getByText("Tacit is not answering").waitFor();
});
