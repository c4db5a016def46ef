import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, root, screenshot, serve, tacit } from "../../../tests/browser/harness.js";

const NAME = "<img src=x onerror=alert(1)> & Co";
const examples = join(root, "ffi/examples/c");

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const line = (page, hasText) => page.locator(".node:visible", { hasText });
const entry = (name, value) => new RegExp(`^${name}[a-z3]+${value}`);

async function press(page, key, position) {
  await page.keyboard.press(key);
  await sees(page, "#position", position);
}

/** Builds the C example against the library in $TACIT_PREFIX, or else one that is installed for it. */
function buildChase(cwd) {
  const prefix = process.env.TACIT_PREFIX ?? join(cwd, "prefix");
  if (!process.env.TACIT_PREFIX) execFileSync(join(root, "scripts/install-c"), ["--prefix", prefix]);
  execFileSync("cc", ["-std=c99", join(examples, "chase.c"), `-I${prefix}/include`, `${prefix}/lib/libtacit.a`, "-o", "chase"], { cwd });
}

function compile(cwd, xml) {
  writeFileSync(join(cwd, "chase.xml"), xml);
  tacit(["tree", "compile", "chase.xml", "--out", "chase.tree"], { cwd, stdio: "pipe" });
}

async function listen(t) {
  const page = await open(t, (await serve(t, ["tree", "debug", "--listen", "0"])).url);
  await sees(page, "#source", "Waiting for a game");
  return { page, port: (await page.textContent("#source")).split(":").pop() };
}

/** A trace of 201 nodes, in which the 31st of 40 duties runs, and divides by zero on tick 8. */
function largeTrace(cwd) {
  const duties = Array.from({ length: 40 }, (_, n) => `<Sequence name="${n === 30 ? NAME.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`) : `duty ${n}`}">
    <ScriptCondition code="duty == ${n}"/><Timeout msec="5000"><Work/></Timeout><Script code="done += 1; share := 1 / (2 - done)"/></Sequence>`);
  writeFileSync(join(cwd, "large.xml"), `<root><BehaviorTree ID="Main"><Fallback>${duties.join("")}</Fallback></BehaviorTree>
    <TreeNodesModel><Action ID="Work"/></TreeNodesModel></root>`);
  const flags = ["--ticks", "10", "--leaf", "Work=RRRS", "--entry", "duty=30", "--entry", "done=0"];
  tacit(["tree", "run", "large.xml", ...flags, "--trace", "large.trace"], { cwd, stdio: "pipe" });
  return readFileSync(join(cwd, "large.trace"));
}

test("the C example's guard is watched as he chases, and is patched while he runs", async (t) => {
  const cwd = folder(t);
  const xml = readFileSync(join(examples, "chase.xml"), "utf8");
  buildChase(cwd);
  compile(cwd, xml);
  const { page, port } = await listen(t);
  const game = spawn("./chase", ["chase.tree", port], { cwd });
  const ended = once(game, "close");
  t.after(() => game.kill());
  let printed = "";
  game.stdout.on("data", (text) => (printed += text));

  await sees(page, "#source", "A game is connected");
  await sees(page, "#happened li", /running\s*Chase/);
  await sees(page, "#blackboard tr", entry("enemy", "1007"));
  await sees(page, ".node.on-path", /Timeout.*s left/);
  await page.selectOption("#agent", "1");
  await sees(page, ".node.on-path", "patrol");
  await sees(page, "#blackboard tr", entry("enemy", "empty"));
  await sees(page, "#blackboard tr", entry("@alarm", "true"));
  await page.selectOption("#agent", "0");
  await sees(page, "#blackboard tr", entry("caught", "0"));

  // At the thief's own speed he would never catch him.
  compile(cwd, xml.replace('speed="2"', 'speed="9"'));
  await sees(page, ".node", "speed=9");
  await sees(page, "#blackboard tr", entry("caught", "[1-9]"));
  await page.locator("#marks .patch").waitFor({ state: "attached" });
  game.kill();
  await ended;
  assert.match(printed, /chases 1007 at 2 m\/s\n.*patched: \d halted, 0 values lost\nguard 0 chases 1007 at 9 m\/s\nguard 0 catches/s);

  await sees(page, "#source", "Waiting for a game");
  await page.getByRole("button", { name: "First tick" }).click();
  await sees(page, "#position", "Tick 1 of");
  await sees(page, ".node.on-path", "speed=2");
  while (await page.locator(".patched").count() === 0) {
    const before = await page.textContent("#position");
    await page.keyboard.press("Shift+ArrowRight");
    await page.locator("#position", { hasNotText: before }).waitFor();
  }
  await sees(page, ".node.on-path", "speed=9");
  await sees(page, "#blackboard tr", entry("sight", "12"));
  await screenshot(page, "tree-debug");
});

test("a saved trace of 200 nodes is stepped through, searched and folded", async (t) => {
  const cwd = folder(t);
  largeTrace(cwd);
  const page = await open(t, (await serve(t, ["tree", "debug", "large.trace"], { cwd })).url);
  await sees(page, "#position", "Tick 10 of 10");
  assert.equal(await line(page, "").count(), 201);
  await sees(page, ".node.on-path", NAME);
  assert.equal(await page.locator("img").count(), 0);
  const [work, pane] = await Promise.all([page.locator(".on-path").last().boundingBox(), page.locator("#outline").boundingBox()]);
  assert.ok(work.y > pane.y && work.y < pane.y + pane.height, "what runs is in view");
  await screenshot(page, "tree-debug-large");

  await press(page, "[", "Tick 8 of");
  await sees(page, "#happened li", "division by zero");
  await sees(page, "#blackboard .changed", entry("done", "2 was 1"));
  await page.locator("#happened .link").first().click();
  await screenshot(page, "tree-debug-fault");
  await press(page, "ArrowLeft", "Tick 7 of");
  await sees(page, ".node.on-path", "4.8 s left");
  assert.equal(await page.locator(".changed, .faulted").count(), 0);

  await page.check("#only-active");
  assert.equal(await line(page, "").count(), 4);
  await page.uncheck("#only-active");
  await page.fill("#find", "duty 12");
  assert.equal(await line(page, "").count(), 2);
  await page.fill("#find", "");
  await page.locator(".node", { has: page.getByText("duty 12", { exact: true }) }).getByRole("button").click();
  assert.equal(await line(page, "").count(), 197);
  await page.locator("#slider").fill("3");
  await sees(page, "#position", "Tick 3 of");
  await press(page, "End", "Tick 10 of");
  assert.equal(await page.getByRole("button", { name: "Live" }).getAttribute("aria-pressed"), "true");
});

test("a cut file says so and is followed as it grows, while a paused page stays put", async (t) => {
  const cwd = folder(t);
  const bytes = largeTrace(cwd);
  writeFileSync(join(cwd, "cut.trace"), bytes.subarray(0, -5));
  const page = await open(t, (await serve(t, ["tree", "debug", "cut.trace"], { cwd })).url);
  await sees(page, "#problem", "cut short");
  await press(page, "ArrowLeft", "Tick 8 of 9");
  appendFileSync(join(cwd, "cut.trace"), bytes.subarray(-5));
  await sees(page, "#position", "Tick 8 of 10");
  assert.equal(await page.textContent("#problem"), "");
  assert.throws(() => tacit(["tree", "debug", "large.xml", "--no-open"], { cwd, stdio: "pipe" }), /large.xml.*not a record of a trace/);
});

test("a game that sends bad bytes is disconnected, and the next is heard", async (t) => {
  const bytes = largeTrace(folder(t));
  const { page, port } = await listen(t);
  const send = (sent) => connect(Number(port), "127.0.0.1").on("error", () => {}).end(sent);
  send("hello");
  await sees(page, "#problem", "not a record of a trace");
  send(bytes);
  await sees(page, "#position", "Tick 10 of 10");
  assert.equal(await page.textContent("#problem"), "");
});
