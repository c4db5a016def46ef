// How long a fixation takes from a stand-in tracker, through the driver, the detector and the
// agent's reader, to a script in the page. The baseline is a round trip on a bare socket.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { open, serve } from "../../../tests/browser/harness.js";
import { StandInTracker } from "../../../tests/browser/stand-in-tracker.js";

const FIXATIONS = 300;

function report(name, milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, of ${sorted.length}`);
}

test("latency of simulated gaze", async (t) => {
  const tracker = await StandInTracker.start(t);
  const { url } = await serve(t, ["play", "--source", tracker.source]);
  const page = await open(t, url);
  await tracker.passCheck(page);
  tracker.pause();
  await page.evaluate(async () => {
    const socket = (window.probe = new WebSocket(`ws://${location.host}${location.pathname}play/socket`));
    window.arrivals = new Map();
    socket.onmessage = ({ data }) => {
      const { type, id } = JSON.parse(data);
      if (type === "fixation" && !window.arrivals.has(id)) window.arrivals.set(id, Date.now());
      if (type === "refused") window.answered();
    };
    await new Promise((opened) => (socket.onopen = opened));
  });

  // Each fixation's samples leave at once, so the clock starts before it can have been detected.
  const departures = [];
  for (let count = 0; count < FIXATIONS; count++) {
    await sleep(100);
    tracker.aim([0.2 + 0.3 * (count % 2), 0.2]);
    departures.push(Date.now());
    tracker.send(18);
  }
  await sleep(500);
  const arrivals = (await page.evaluate(() => [...window.arrivals.values()])).slice(-FIXATIONS);
  if (arrivals.length < FIXATIONS) throw new Error(`only ${arrivals.length} fixations arrived`);
  report("tracker to page", arrivals.map((arrival, at) => arrival - departures[at]));

  const roundTrips = await page.evaluate(async (count) => {
    const times = [];
    while (times.length < count) {
      await new Promise((later) => setTimeout(later, 10));
      const sent = performance.now();
      await new Promise((answered) => ((window.answered = answered), window.probe.send("?")));
      times.push(performance.now() - sent);
    }
    return times;
  }, FIXATIONS);
  report("baseline, page to server and back", roundTrips);
});
