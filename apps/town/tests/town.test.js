import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, screenshot, serve } from "../../../tests/browser/harness.js";
import { StandInTracker } from "../../../tests/browser/stand-in-tracker.js";

const NAME = "<img src=x onerror=alert(1)> & Søren Café";
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** One citizen who works all day in the open, near where the visitor starts, and hides far away. */
function hamlet(t) {
  const path = join(folder(t), "town.toml");
  writeFileSync(join(path, "../always.xml"), `<root><BehaviorTree ID="always"><Layer><Branch point="day">
    <Visit place="work" marker="work"/></Branch></Layer></BehaviorTree></root>`);
  writeFileSync(path, `trees = ["always.xml"]
    place = [
      { name = "<b>field</b>", kind = "work", at = [0, 0], sheltered = false, markers = [{ activity = "work", at = [6, 0] }] },
      { name = "house", kind = "home", at = [200, 0], beds = 1 },
      { name = "cellar", kind = "hideout", at = [0, 300] },
    ]
    citizen = [{ name = "${NAME}", home = "house", work = "<b>field</b>", roles = ["always"], level = 1, resistance = 100 }]`);
  return path;
}

async function visit(t, args, options) {
  const { url, stop } = await serve(t, ["town", "watch", ...args, "--weather", "pleasant"]);
  const page = await open(t, url, options);
  await page.locator("#time", { hasText: "day 1" }).waitFor();
  return { page, url, stop };
}

/** Finds the hamlet's citizen, whom the camera then keeps in the middle. */
async function meet(t, path = hamlet(t), args = [], options = {}) {
  const visited = await visit(t, [path, "--at", "10:40", ...args], options);
  await visited.page.fill("#name", "CAFE soren");
  await visited.page.press("#name", "Enter");
  await sees(visited.page, "#doing", `${NAME} is working at <b>field</b>.`);
  return visited;
}

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The pixel of the chest of whoever is in the middle of the map. */
async function middle(page) {
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  return [x + width / 2, y + height / 2 - 12];
}

/** The part of the town that the page next asks to see. */
const framed = async (page) => (await page.waitForRequest("**/town/look")).postDataJSON();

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

test("citizens move, the visitor walks, the camera drags and zooms, and the clock obeys", async (t) => {
  const { page, url, stop } = await visit(t, ["--citizens", "90", "--at", "16:20"]);
  const first = await look(page, url);
  await until(async () => (await look(page, url)).citizens.some(({ at }, nth) => at[0] !== first.citizens[nth].at[0]));
  await press(page, "Pause");
  await sees(page, "#speeds [aria-pressed=true]", "Pause");
  const paused = await look(page, url);

  await page.keyboard.down("ArrowRight");
  await until(async () => (await look(page, url)).visitor[0] > paused.visitor[0] + 3);
  await page.keyboard.up("ArrowRight");
  assert.equal((await look(page, url)).hour, paused.hour);

  const [[x, y], before] = [await middle(page), await framed(page)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 240, { steps: 2 });
  await page.mouse.up();
  await until(async () => (await framed(page)).at[1] > before.at[1] + 15);
  await page.mouse.wheel(0, 150);
  await until(async () => (await framed(page)).radius > before.radius * 1.2);

  await page.fill("#name", "zzz");
  await sees(page, "#found", "Nobody matches “zzz”.");
  await page.fill("#name", first.citizens[7].name.toUpperCase());
  await page.press("#name", "Enter");
  await sees(page, "#who", first.citizens[7].name);
  await screenshot(page, "town");
  await press(page, "100×");
  await until(async () => (await look(page, url)).hour > paused.hour + 0.5);
  await stop();
  await sees(page, "#trouble", "not answering");
});

test("a look is returned, a greeting too, and a warning sends a citizen into hiding", async (t) => {
  const { page } = await meet(t);
  await until(async () => {
    await page.mouse.move(...(await middle(page)));
    return page.locator("#gaze", { hasText: `at ${NAME}` }).isVisible();
  });
  await sees(page, "#answers", `${NAME} glances at you, because you looked at them.`);
  await screenshot(page, "town-look");
  await sees(page, "#memories", "Your stare");
  await sees(page, "#opinion", /wary|ill/);

  await press(page, "Go to");
  await tap(page, "c", 2);
  await sees(page, "#events", `${NAME} answers you: hello.`);
  await tap(page, "p", 3);
  await sees(page, "#events", "You signal danger, seen by 1.");
  await sees(page, "#reasons", "Because the alarm has been raised.");
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a look through a tracker is returned, and the pointer stands in when the tracker is lost", async (t) => {
  const tracker = await StandInTracker.start(t);
  const { page } = await meet(t, hamlet(t), ["--source", tracker.source]);
  await sees(page, "#eyes", "Your gaze comes from");
  const [left, top, right, bottom] = (await framed(page)).eyes.on_screen;
  tracker.aimAtScreen([(left + right) / 2, (top + bottom) / 2]);
  await sees(page, "#answers", `${NAME} glances at you`);
  tracker.unplug();
  await sees(page, "#eyes", "The pointer is your gaze.");
});

test("a dragon leads to a grave, mourners and a rumour", async (t) => {
  // A planned raid is the same each time, whenever the page happens to load.
  const { page, url } = await visit(t, ["--at", "12:20", "--raid", "12:20"]);
  await sees(page, "#events", "day 1 12:20 A dragon attacks.");
  await press(page, "25×");
  await sees(page, "#events", "is buried at");
  const [{ name }] = (await look(page, url)).graves;
  await page.locator("#graves").getByRole("button", { name }).click();
  await sees(page, "#doing", new RegExp(`${name} died on day 1 .*, and is buried at .* graveyard`));
  await page.locator("#relations li", { hasNotText: "dead" }).getByRole("button").first().click();
  await press(page, "100×");
  await sees(page, "#day", "Mourning");
  await page.locator("#memories").getByRole("button", { name: `${name}'s death` }).click();
  await sees(page, "#tellings", " told ");
  await screenshot(page, "town-grave");
});

test("an edit shows without a restart, and a broken one leaves the town running", async (t) => {
  const path = hamlet(t);
  const { page, url } = await meet(t, path);
  const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
  const tree = join(path, "../always.xml");
  await page.getByText("The tree").click();
  await sees(page, "#path", "always › Visit place=work");

  edit(tree, 'marker="work"', 'marker="work" doing="<i>dance"');
  await sees(page, "#edit-error", "always.xml");
  const { hour } = await look(page, url);
  await until(async () => (await look(page, url)).hour > hour);
  edit(tree, '"<i>dance"', '"pray" name="they fear for the harvest"');
  await sees(page, "#doing", "is praying at");
  await sees(page, "#reasons", "Because they fear for the harvest.");
  assert.equal(await page.locator("#edit-error").textContent(), "");

  edit(path, "citizen = [", 'citizen = [{ name = "Newcomer", home = "house" }, ');
  await sees(page, "#edit-note", "citizens added: 1");
  await sees(page, "#doing", `${NAME} is praying`);
  await page.fill("#name", "newc");
  await sees(page, "#found", "Newcomer");
  edit(path, /, \{ name = "<img.*\}/, "");
  await page.locator("#person").waitFor({ state: "hidden" });
});

test("on a phone a tap picks a citizen; weather is held and let go; bad commands are refused", async (t) => {
  const { page, url } = await meet(t, hamlet(t), [], PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await until(async () => Math.abs((await framed(page)).at[0] - 6) < 0.3);
  await press(page, "Close");
  await page.touchscreen.tap(...(await middle(page)));
  await sees(page, "#person:visible", NAME);
  await page.selectOption("#sky", "rainy");
  await sees(page, "#reasons", "Because it is wet outside.");
  await screenshot(page, "town-phone");
  await page.selectOption("#sky", "");
  await sees(page, "#weather", "pleasant");
  await press(page, "Dragon");
  await sees(page, "#events", "A dragon attacks.");

  const status = async (data, route = "command") => (await page.request.post(`${url}/${route}`, { data })).status();
  const bad = [{ speed: 101 }, { go_to: 1 }, { fly: 1 }, { weather: "hail" }, { walk_to: [1e30, 0] }];
  assert.deepEqual(await Promise.all(bad.map((it) => status(it))), [422, 404, 422, 422, 422]);
  assert.deepEqual([await status({ area: [0, 0, 1e9, 1] }, "land"), await status({ rain: true })], [422, 200]);
});
