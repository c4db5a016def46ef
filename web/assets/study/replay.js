// Shows a spectator one recording, once: a video, or a trace drawn as it unfolds.

import { el, fill, svg } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { link, pause } from "./messages.js";

/** @typedef {[number, number, number, number | null]} Point Seconds, x, y and yaw. */

const TRAIL_SECONDS = 2;
const RETRY_MS = 500;

/**
 * @param {Element} container
 * @param {Point[]} points
 * @param {AbortSignal} signal
 */
async function showTrace(container, points, signal) {
  const [trail, figure] = [svg("polyline", { class: "trail" }), svg("path", { class: "figure" })];
  const progress = el("progress", { max: points[points.length - 1][0], "aria-label": "Time" });
  const picture = svg("svg", { viewBox: "-1.1 -1.1 2.2 2.2", role: "img", "aria-label": "A player, from above" }, svg("g", { transform: "scale(1 -1)" }, trail, figure));
  fill(container, el("div", { class: "recording" }, picture, progress));
  let [now, next, first] = [0, 1, 0];
  for (let last = performance.now(); now < progress.max && !signal.aborted; ) {
    await new Promise(requestAnimationFrame);
    // A hidden page draws nothing, so its time does not count.
    now += Math.min(performance.now() - last, 250) / 1000;
    last = performance.now();
    while (next < points.length - 1 && points[next][0] < now) next++;
    while (first < next - 1 && points[first][0] < now - TRAIL_SECONDS) first++;
    const [from, to] = [points[next - 1], points[next]];
    const share = Math.max(0, Math.min(1, (now - from[0]) / (to[0] - from[0] || 1)));
    const [x, y] = [from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])];
    trail.setAttribute("points", [...points.slice(first, next).map((point) => `${point[1]},${point[2]}`), `${x},${y}`].join(" "));
    figure.setAttribute("d", from[3] === null ? "M.04 0 0 .04-.04 0 0-.04z" : "M.06 0-.04 .04-.02 0-.04-.04z");
    figure.setAttribute("transform", `translate(${x} ${y}) rotate(${from[3] ?? 0})`);
    progress.value = now;
  }
}

/**
 * @param {Element} container
 * @param {import("./messages.js").MatchView} view
 */
function showVideo(container, { round, seconds }) {
  const video = el("video", { src: `${link}/video?round=${round}`, playsinline: true, disablepictureinpicture: true });
  const start = el("button", { class: "primary", onclick: () => video.play().catch(() => {}) }, "Play");
  const notice = el("p", { class: "notice", role: "alert" });
  fill(container, el("div", { class: "recording" }, video, start, notice));
  video.onplay = video.onpause = () => (start.hidden = !video.paused);
  video.oncontextmenu = (event) => event.preventDefault();
  video.onerror = () => fill(notice, "This browser cannot play the recording. Please tell the experimenter.");
  return new Promise((watched) => {
    video.onended = watched;
    video.ontimeupdate = () => video.currentTime >= seconds && watched(video.pause());
  });
}

/**
 * @param {Element} container
 * @param {import("./messages.js").MatchView} view
 * @param {AbortSignal} signal
 */
export async function watch(container, view, signal) {
  /** @param {string} path @param {unknown} [body] */
  async function insist(path, body) {
    while (!signal.aborted) {
      try {
        return await request(`${link}/${path}`, body);
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) return;
        await pause(RETRY_MS);
      }
    }
  }
  const clip = await insist("clip");
  if (!clip) return;
  await (clip.replay ? showTrace(container, clip.replay, signal) : showVideo(container, view));
  await insist("watched", { round: view.round });
}
