import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, screenshot, serve } from "../../../tests/browser/harness.js";

const NAME = "<img src=x onerror=alert(1)> & Co";

/** One citizen who works all day in the open, where the visitor starts, and hides far away. */
function hamlet(t) {
  const path = join(folder(t), "town.toml");
  writeFileSync(join(path, "../always.xml"), `<root><BehaviorTree ID="always"><Layer><Branch point="day">
    <Visit place="work" marker="work"/></Branch></Layer></BehaviorTree></root>`);
  writeFileSync(path, `trees = ["always.xml"]
    place = [
      { name = "<b>field</b>", kind = "work", at = [0, 0], sheltered = false, markers = [{ activity = "work", at = [6, 0] }] },
      { name = "house", kind = "home", at = [20, 0], beds = 1 },
      { name = "cellar", kind = "hideout", at = [0, 300] },
    ]
    citizen = [{ name = "${NAME}", home = "house", work = "<b>field</b>", roles = ["always"], level = 1, resistance = 100 }]`);
  return path;
}

async function visit(t, ...args) {
  const { url, stop } = await serve(t, ["town", "watch", ...args, "--weather", "pleasant"]);
  const page = await open(t, url);
  await page.locator("#time", { hasText: "day 1" }).waitFor();
  return { page, url, stop };
}

async function meet(t) {
  const visited = await visit(t, hamlet(t), "--at", "07:50");
  await visited.page.fill("#name", "& co");
  await visited.page.press("#name", "Enter");
  await sees(visited.page, "#doing", "work at <b>field</b>");
  return visited;
}

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** Presses a key in a person's rhythm, which a busy machine would not keep by itself. */
function tap(page, key, times) {
  return page.evaluate(([key, times]) => {
    for (let nth = 0; nth < times; nth++) {
      const event = new KeyboardEvent("keydown", { key });
      dispatchEvent(Object.defineProperty(event, "timeStamp", { value: performance.now() + 300 * nth }));
    }
  }, [key, times]);
}

const look = async (page, url) => (await page.request.post(`${url}/look`, { data: { radius: 1000 } })).json();

async function until(holds) {
  for (const end = Date.now() + 90_000; !(await holds()); await new Promise((done) => setTimeout(done, 100))) {
    assert.ok(Date.now() < end, `never true: ${holds}`);
  }
}

test("citizens move, the visitor walks, and the clock obeys the speed buttons", async (t) => {
  const { page, url, stop } = await visit(t, "--citizens", "90", "--at", "16:20");
  const first = await look(page, url);
  await until(async () => (await look(page, url)).citizens.some(({ at }, nth) => at[0] !== first.citizens[nth].at[0]));
  await page.getByRole("button", { name: "Pause" }).click();
  await sees(page, "[aria-pressed=true]", "Pause");
  const paused = await look(page, url);

  await page.keyboard.down("ArrowRight");
  await until(async () => (await look(page, url)).visitor[0] > paused.visitor[0] + 3);
  await page.keyboard.up("ArrowRight");
  assert.equal((await look(page, url)).hour, paused.hour);

  await page.fill("#name", "bel");
  await page.press("#name", "Enter");
  await sees(page, "#day", "16:");
  await screenshot(page, "town");
  await page.getByRole("button", { name: "100×" }).click();
  await until(async () => (await look(page, url)).hour > paused.hour + 1);
  await stop();
  await sees(page, "#trouble", "not answering");
});

test("a click shows a citizen's reasons, with names as text, and rain sends them home", async (t) => {
  const { page } = await visit(t, hamlet(t), "--at", "07:50");
  const { width, height } = await page.locator("#map").boundingBox();
  await until(async () => {
    await page.locator("#map").click({ position: { x: width / 2 + 30, y: height / 2 } });
    return page.locator("#go").isEnabled();
  });
  await sees(page, "#person h2", NAME);
  await sees(page, "#path", "always › Visit place=work");
  await sees(page, "#facts", "<b>field</b>");
  assert.equal(await page.locator("img, b").count(), 0);
  await page.getByRole("button", { name: "Rain" }).click();
  await sees(page, "#path", "shelter");
  await sees(page, "#day", "walk to house");
});

test("a greeting is returned, and a warning sends a citizen into hiding", async (t) => {
  const { page } = await meet(t);
  await page.getByRole("button", { name: "Go to" }).click();
  await tap(page, "c", 2);
  await sees(page, "#events", `${NAME} answers you: hello.`);
  await tap(page, "p", 3);
  await sees(page, "#events", "You signal danger, seen by 1.");
  await sees(page, "#day", "flee to cellar");
});

test("the dragon makes a citizen flee, and bad commands are refused", async (t) => {
  const { page, url } = await meet(t);
  await page.getByRole("button", { name: "Dragon" }).click();
  await sees(page, "#events", "A dragon attacks.");
  await sees(page, "#day", "flee to cellar");
  await screenshot(page, "town-dragon");
  const status = async (data) => (await page.request.post(`${url}/command`, { data })).status();
  assert.deepEqual([await status({ speed: 101 }), await status({ go_to: 1 }), await status({ fly: 1 })], [422, 404, 422]);
});
