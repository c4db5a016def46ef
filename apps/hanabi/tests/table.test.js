// What the table shows: motion, larger tables, the coach, notes, and a phone.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { myTurn, place } from "./hanabi-player.js";
import { folder, open, screenshot, serve, tacit } from "../../../tests/browser/harness.js";

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" };

/** Holds every animation still, a third of the way through, for as long as a test needs. */
function freezeMotion() {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    animation.pause();
    animation.currentTime = 230;
    return animation;
  };
}

/** Plays a card of one's own by the keyboard, and returns what then moves. */
async function play(page, key) {
  await myTurn(page);
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await page.keyboard.press(key);
  await page.keyboard.press("p");
  await page.locator("#log li").waitFor();
  return page.evaluate(() =>
    document
      .getAnimations()
      .filter((animation) => animation.playState === "paused")
      .map(({ effect }) => ({ what: effect.target.getAttribute("class"), end: effect.getComputedTiming().endTime })),
  );
}

test("cards move and a strike shows, while the places for gaze stay put", async (t) => {
  // The person's third card cannot be played, and the agent never gets to move.
  const { url } = await serve(t, ["play", "--seed", "4", "--pause-ms", "60000"]);
  const page = await open(t, url);
  await myTurn(page);
  await page.evaluate(freezeMotion);
  const places = () => page.locator("[data-place]").evaluateAll((all) => all.map((node) => JSON.stringify(node.getBoundingClientRect())));
  const before = await places();
  const moving = await play(page, "3");
  assert.match(await page.locator(".last").innerText(), /misplayed/);
  for (const what of ["flash", "ghost misplayed", "piece"]) assert.ok(moving.some((it) => it.what === what), what);
  assert.ok(moving.every(({ end }) => end <= 700), "all is still by the time that gaze counts again");
  assert.deepEqual(await places(), before);
  await screenshot(page, "play-strike");

  await page.emulateMedia({ reducedMotion: "reduce" });
  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "New game" }).click();
  await page.locator("#log li").waitFor({ state: "detached" });
  assert.deepEqual(await play(page, "1"), []);
});

test("a first game of five on a phone is coached to its end, and the next is not", async (t) => {
  const file = join(folder(t), "game.jsonl");
  const { url } = await serve(t, ["play", "--seed", "4", "--pause-ms", "0", "--record", file]);
  const page = await open(t, url, PHONE);
  await page.getByRole("button", { name: "How to play" }).tap();
  await page.locator("#rules").evaluate((rules) => rules.scrollTo(0, 9999));
  await page.getByRole("button", { name: "Close" }).tap();
  await page.getByRole("button", { name: "How to play" }).tap();
  assert.equal(await page.locator("#rules").evaluate((rules) => rules.scrollTop), 0);
  await page.getByRole("button", { name: "Close" }).tap();

  await page.getByRole("button", { name: "Partners" }).tap();
  const descriptions = await page.locator("#agents span").allTextContents();
  assert.ok(descriptions.length > 5 && new Set(descriptions).size === descriptions.length);
  await page.getByRole("radio", { name: "5", exact: true }).check();
  await page.getByRole("button", { name: "Deal" }).tap();
  await place(page, "further 4 3").waitFor();
  await page.locator(".suggested").waitFor();
  for (const part of await page.locator(".held, .controls, #advice p:first-child").all()) {
    const { x, y, width, height } = await part.boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 760 && Math.min(width, height) >= 34, "in reach of a thumb, without scrolling");
  }

  while (await myTurn(page)) {
    const advice = await page.locator("#advice:not(.past) b").textContent();
    assert.equal(await page.locator(".yours .face").count(), 0);
    await page.locator(".suggested").tap();
    await page.locator(".controls button", { hasText: advice.match(/^Clue \w+|^\w+/)[0] }).tap();
    await page.locator(".controls button").first().waitFor({ state: "detached" });
  }
  const score = Number(await page.locator("#ending b").textContent());
  assert.ok(score >= 12, `the coach's advice scored ${score}`);
  await screenshot(page, "play-phone-ending");
  const replayed = JSON.parse(tacit(["play", "replay", file, "--json"]));
  assert.deepEqual([replayed.score, replayed.differences], [score, []]);
  assert.equal((await (await fetch(`${url}play/game.json`)).json()).players.length, 5);
  await page.getByRole("button", { name: "Play again" }).tap();
  await page.reload();
  await myTurn(page);
  assert.equal(await page.locator("#coach").isVisible(), false);
});

test("the keyboard reaches every hand, and a note stays text and follows its card", async (t) => {
  const { url } = await serve(t, ["play", "--seed", "4", "--pause-ms", "0", "--players", "3"]);
  const page = await open(t, url, { reducedMotion: "reduce" });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.locator(".picked:focus").getAttribute("data-place");
  };
  await myTurn(page);
  assert.equal(await press("w"), "theirs 3");
  assert.equal(await press("w"), "further 2 3");
  assert.equal(await press("ArrowDown", "ArrowLeft"), "yours 4");
  await page.keyboard.press("m");
  await page.keyboard.type("<b>p 1</b>\n");
  await place(page, "yours 4").getByText("<b>p 1</b>").waitFor();
  await press("5");
  await page.keyboard.press("p");
  await page.locator("#log li").nth(2).waitFor();
  await page.reload();
  await place(page, "yours 3").getByText("<b>p 1</b>").waitFor();
});
