import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { myTurn, place, playableCards, takeTurn, tryMove } from "./hanabi-player.js";
import { folder, open, screenshot, serve, tacit } from "../../../tests/browser/harness.js";
import { StandInTracker } from "../../../tests/browser/stand-in-tracker.js";

// In this deal the agent starts with a 1, which `outer` will not play on a colour clue alone.
const DEAL = ["--seed", "4", "--pause-ms", "0"];

test("a whole game by mouse, with a reload, a review and an export", async (t) => {
  const { url } = await serve(t, ["play", ...DEAL]);
  const page = await open(t, url);
  await page.getByText("the mouse pointer stands in").waitFor();
  for (let turns = 0; await myTurn(page); turns++) {
    if (turns === 5) {
      const before = await page.locator(".board").innerText();
      await page.reload();
      await myTurn(page);
      assert.equal(await page.locator(".board").innerText(), before);
      assert.equal((await fetch(`${url}play/game.json`)).status, 409);
      assert.equal((await fetch(`${url}play/review`)).status, 409);
    }
    await takeTurn(page);
  }
  const score = Number((await page.locator("#ending").textContent()).match(/(\d+) of 25/)[1]);
  const file = join(folder(t), "game.json");
  writeFileSync(file, await (await fetch(`${url}play/game.json`)).text());
  const replayed = JSON.parse(tacit(["hanabi", "replay", file, "--json"]));
  assert.deepEqual([replayed.score, replayed.turns], [score, await page.locator("#log li").count()]);

  await page.getByRole("button", { name: "Step through" }).click();
  await page.getByRole("button", { name: "Next turn" }).click();
  await page.getByText("Its odds on its own cards").waitFor();
  assert.equal(await page.locator(".yours .card.face").count(), 5);
  await screenshot(page, "play-review");
  assert.equal(await page.locator("#log li:visible").count(), replayed.turns);
  await page.locator("#log button").first().click();
  await page.getByText(`Turn ${replayed.turns} of ${replayed.turns}`).waitFor();
  await page.getByRole("button", { name: "Close review" }).click();
  await page.getByRole("button", { name: "Step through" }).click();
  await page.getByText("Turn 1 of").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#ending").waitFor();
  await page.getByRole("button", { name: "New game" }).click();
  await page.getByText("0 / 25").waitFor();
  await page.getByRole("link", { name: "Hunt" }).click();
  await page.getByRole("heading", { name: "Tacit Hunt" }).waitFor();
});

test("gaze from a tracker changes the agent's move, and the recording shows that it did", async (t) => {
  const tracker = await StandInTracker.start(t);
  const file = join(folder(t), "game.jsonl");
  const { url } = await serve(t, ["play", ...DEAL, "--agent", "outer", "--source", tracker.source, "--record", file]);
  const page = await open(t, url);
  assert.ok((await tracker.passCheck(page)) < 0.3);
  await page.getByLabel("Heat map").check();
  await page.getByLabel("Dot").check();

  const [{ slot, suit, name }] = await playableCards(page);
  await tracker.look(place(page, `theirs ${slot}`), 1.3);
  await tracker.look(place(page, `stack ${suit}`), 0.8);
  await tryMove(page, place(page, `theirs ${slot}`), `Clue ${name}`);
  await myTurn(page);
  assert.match(await page.locator(".last").innerText(), new RegExp(`played ${name} 1.\\s+You looked at the ${name} stack`));

  await page.setViewportSize({ width: 1200, height: 700 });
  await page.getByText("The window has moved").waitFor();
  assert.ok((await tracker.passCheck(page)) < 0.3);
  for (let turns = 0; turns < 3 && (await myTurn(page)); turns++) await takeTurn(page);
  tracker.unplug();
  await page.locator("#notice:not(:empty)").waitFor();
  assert.equal(await page.locator("#notice").innerText(), "No gaze: the tracker is lost, so play goes on without it.");
  await screenshot(page, "play-tracker-lost");
  while (await myTurn(page)) await takeTurn(page);

  const replay = (...flags) => JSON.parse(tacit(["play", "replay", file, "--json", ...flags]));
  assert.deepEqual(replay().differences, []);
  const [first] = replay("--no-gaze").differences;
  assert.deepEqual([first.turn, first.recorded], [2, { play: slot }]);
});

test("skipping a second check stops gaze being used, even that of the turn under way", async (t) => {
  const tracker = await StandInTracker.start(t);
  const { url } = await serve(t, ["play", ...DEAL, "--agent", "outer", "--source", tracker.source]);
  const page = await open(t, url);
  await tracker.passCheck(page);
  const [{ slot, suit, name }] = await playableCards(page);
  const hint = async () => {
    await tracker.look(place(page, `theirs ${slot}`), 1.3);
    await tracker.look(place(page, `stack ${suit}`), 0.8);
  };
  await hint();
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await page.getByRole("button", { name: "Skip: play without gaze" }).click();
  await page.locator("#use-gaze:not(:checked)").waitFor();
  await hint();
  await tryMove(page, place(page, `theirs ${slot}`), `Clue ${name}`);
  await myTurn(page);
  assert.doesNotMatch(await page.locator(".last").innerText(), /played|You looked/);
});

test("a poor check is not used unless the person insists", async (t) => {
  const tracker = await StandInTracker.start(t);
  const file = join(folder(t), "game.jsonl");
  const { url } = await serve(t, ["play", ...DEAL, "--source", tracker.source, "--record", file]);
  const page = await open(t, url);
  async function checkPoorly() {
    for (let ring = 1; ring <= 5; ring++) {
      const target = page.getByLabel(`Target ${ring} of 5`);
      await tracker.look(ring === 1 ? page.locator(".check h2") : target, 0.4);
      await target.click();
    }
    await page.locator("button.primary:focus", { hasText: "Check again" }).waitFor();
  }
  await checkPoorly();
  await page.keyboard.press("Escape");
  await page.getByText("not checked, so not used").waitFor();
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await checkPoorly();
  await page.getByRole("button", { name: "Use it anyway" }).click();
  await page.locator("#eyes", { hasText: /error \d/ }).waitFor();

  await takeTurn(page);
  await myTurn(page);
  const clicks = readFileSync(file, "utf8").match(/^{"click"/gm);
  assert.equal(clicks.length, 2, "the clicks on the card and on the button are recorded");
});

test("gaze counts for nothing while the rules cover the table, or its tab is hidden or closed", async (t) => {
  const tracker = await StandInTracker.start(t);
  const file = join(folder(t), "game.jsonl");
  const { url } = await serve(t, ["play", ...DEAL, "--source", tracker.source, "--record", file]);
  let page = await open(t, url);
  await tracker.passCheck(page);
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await page.getByRole("button", { name: "How to play" }).click();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("button", { name: "Close" }).click();
  await tracker.look(place(page, "stack 0"), 0.3);
  await hide(true);
  await hide(false);
  await page.close();
  page = await open(t, url);
  await myTurn(page);
  await takeTurn(page);
  await myTurn(page);
  const entries = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const inSight = entries.filter(({ layout }) => layout).map(({ layout }) => layout.places.length > 0);
  const spells = inSight.filter((now, at) => now !== inSight[at - 1]);
  assert.deepEqual(spells, [false, true, false, true, false, true, false, true]);
});

test("the keyboard makes moves, and the table fits from a phone to 4K", async (t) => {
  const { url } = await serve(t, ["play", ...DEAL]);
  const page = await open(t, url);
  await myTurn(page);
  await page.keyboard.press("q");
  await page.keyboard.press("n");
  await page.locator("#log li", { hasText: /^You told tacit of/ }).waitFor();
  for (const [width, height] of [[390, 844], [1280, 640], [3840, 2160]]) {
    await page.setViewportSize({ width, height });
    const board = await page.locator(".board").boundingBox();
    assert.ok(board.x >= 0 && board.x + board.width <= width && board.y + board.height <= height);
    assert.ok(board.width > 0.6 * width);
    await screenshot(page, `play-${width}`);
  }
});

test("other sites, nonsense, floods and oversize messages are refused, and the game goes on", async (t) => {
  const { url } = await serve(t, ["play", ...DEAL]);
  const status = (headers) =>
    new Promise((done) => request(`${url}play/socket`, { headers }, (reply) => done(reply.resume().statusCode)).end());
  assert.equal(await status({ host: "other.example" }), 403);
  assert.equal(await status({ origin: "http://other.example" }), 403);

  const page = await open(t, url);
  const outcome = (message, times, awaited) =>
    page.evaluate(
      ([message, times, awaited]) =>
        new Promise((done) => {
          const socket = new WebSocket(`ws://${location.host}${location.pathname}play/socket`);
          socket.onopen = () => Array.from({ length: times }, () => socket.send(message));
          socket.onmessage = ({ data }) => data.includes(awaited) && (done("refused"), socket.close());
          socket.onclose = () => done("closed");
        }),
      [message, times, awaited],
    );
  assert.equal(await outcome("{", 1, "not understood"), "refused");
  assert.equal(await outcome('{"type":"pointer","at":[1e300,0]}', 5000, "Too many"), "refused");
  assert.equal(await outcome("x".repeat(100_000), 1, "never"), "closed");
  await myTurn(page);
  await takeTurn(page);
  await page.locator("#log li").nth(1).waitFor();
});
