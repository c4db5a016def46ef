// A stand-in eye tracker: a loopback server that speaks Gazepoint's protocol, with simulated gaze.

import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const RATE_HZ = 60;

/** The page lies somewhere on the screen, which only the check can discover. */
const WINDOW = { left: 0.18, top: 0.12, width: 0.71, height: 0.75 };

export class StandInTracker {
  #server = createServer((socket) => {
    this.#socket = socket.setNoDelay().resume().on("error", () => {});
  });
  #socket = null;
  #timer = null;
  #samples = 0;
  #gaze = [0.5, 0.5];

  static async start(t) {
    const tracker = new StandInTracker();
    await once(tracker.#server.listen(0, "127.0.0.1"), "listening");
    tracker.source = `gazepoint:127.0.0.1:${tracker.#server.address().port}`;
    tracker.#timer = setInterval(() => tracker.send(1), 1000 / RATE_HZ);
    t.after(() => tracker.unplug());
    return tracker;
  }

  /** Sends this many samples at once. */
  send(count) {
    const records = Array.from({ length: count }, () => {
      const jitter = (pace) => 0.002 * Math.sin(this.#samples * pace);
      const x = WINDOW.left + WINDOW.width * this.#gaze[0] + jitter(2.4);
      const y = WINDOW.top + WINDOW.height * this.#gaze[1] + jitter(1.7);
      return `<REC TIME="${this.#samples++ / RATE_HZ}" BPOGX="${x}" BPOGY="${y}" BPOGV="1" />\r\n`;
    });
    this.#socket?.write(records.join(""));
  }

  /** Moves the gaze to this fraction of the window. */
  aim(at) {
    this.#gaze = at;
  }

  /** Moves the gaze to this fraction of the screen. */
  aimAtScreen([x, y]) {
    this.aim([(x - WINDOW.left) / WINDOW.width, (y - WINDOW.top) / WINDOW.height]);
  }

  /** Rests the gaze on an element, for this long by the tracker's own clock. */
  async look(locator, seconds) {
    const { x, y, width, height } = await locator.boundingBox();
    const window = locator.page().viewportSize();
    this.aim([(x + width / 2) / window.width, (y + height / 2) / window.height]);
    const end = this.#samples + seconds * RATE_HZ;
    while (this.#samples < end) await sleep(10);
  }

  /** Goes through the look-and-click check, and returns the error that it shows, in degrees. */
  async passCheck(page) {
    const [target, verdict] = [page.locator(".check .target:enabled"), page.getByText(/^Error: /)];
    while (await target.or(verdict).waitFor().then(() => target.isVisible())) {
      await this.look(target, 0.5);
      await target.click();
    }
    const error = parseFloat((await verdict.textContent()).slice("Error: ".length));
    await page.getByRole("button", { name: "Continue" }).click();
    return error;
  }

  /** Stops the steady stream, so that only `send` gives samples. */
  pause() {
    clearInterval(this.#timer);
  }

  unplug() {
    this.pause();
    this.#server.close();
    this.#socket?.destroy();
  }
}
