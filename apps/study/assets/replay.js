// Shows a spectator one recording, once: a video, a trace drawn as it unfolds, or a game of Hanabi.

import { Board } from "/assets/play/board.js";
import { el, fill, svg } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { link, pause } from "./messages.js";

/** @typedef {[number, number, number, number | null]} Point Seconds, x, y and yaw. */
/** @typedef {{ position: import("/assets/play/messages.js").Position, text: string | null }} Frame */
/** @typedef {({ kind: "video" } | { kind: "trace", points: Point[] } | { kind: "hanabi", frames: Frame[], seconds: number }) & { from: number }} Clip */
/** @typedef {{ seconds: number, signal: AbortSignal }} Playhead How much has been seen, and what stops the showing. */

const TRAIL_SECONDS = 2;
const RETRY_MS = 500;
const REPORT_MS = 1000;

/**
 * Shows `picture` over a progress bar, and has `draw` bring it to each moment of `seconds`.
 * @param {Element} container
 * @param {Element} picture
 * @param {number} seconds
 * @param {Playhead} head
 * @param {(now: number) => void} draw
 */
async function playOut(container, picture, seconds, head, draw) {
  const progress = el("progress", { max: seconds, "aria-label": "Time" });
  fill(container, el("div", { class: "recording" }, picture, progress));
  for (let last = performance.now(); head.seconds < seconds && !head.signal.aborted; ) {
    await new Promise(requestAnimationFrame);
    // A hidden page draws nothing, so its time does not count.
    head.seconds += Math.min(performance.now() - last, 250) / 1000;
    last = performance.now();
    draw(head.seconds);
    progress.value = head.seconds;
  }
}

/**
 * @param {Element} container
 * @param {{ frames: Frame[], seconds: number }} clip Each frame is on show for `seconds`.
 * @param {Playhead} head
 */
function showHanabi(container, { frames, seconds }, head) {
  const board = new Board(() => {});
  let shown = -1;
  return playOut(container, el("div", { class: "felt" }, board.node), frames.length * seconds, head, (now) => {
    const at = Math.min(Math.floor(now / seconds), frames.length - 1);
    if (at === shown) return;
    const { position, text } = frames[(shown = at)];
    board.show({ position, names: ["Their partner", "The player to judge"], log: text ? [{ seat: 1, text }] : [], notes: {} });
    fill(board.controls, el("p", {}, position.ending ?? (at > 0 ? `Move ${at}` : "The deal")));
  });
}

/**
 * @param {Element} container
 * @param {Point[]} points
 * @param {Playhead} head
 */
function showTrace(container, points, head) {
  const [trail, figure] = [svg("polyline", { class: "trail" }), svg("path", { class: "figure" })];
  const picture = svg("svg", { viewBox: "-1.1 -1.1 2.2 2.2", role: "img", "aria-label": "A player, from above" }, svg("g", { transform: "scale(1 -1)" }, trail, figure));
  let [next, first] = [1, 0];
  return playOut(container, picture, points[points.length - 1][0], head, (now) => {
    while (next < points.length - 1 && points[next][0] < now) next++;
    while (first < next - 1 && points[first][0] < now - TRAIL_SECONDS) first++;
    const [from, to] = [points[next - 1], points[next]];
    const share = Math.max(0, Math.min(1, (now - from[0]) / (to[0] - from[0] || 1)));
    const [x, y] = [from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])];
    trail.setAttribute("points", [...points.slice(first, next).map((point) => `${point[1]},${point[2]}`), `${x},${y}`].join(" "));
    figure.setAttribute("d", from[3] === null ? "M.04 0 0 .04-.04 0 0-.04z" : "M.06 0-.04 .04-.02 0-.04-.04z");
    figure.setAttribute("transform", `translate(${x} ${y}) rotate(${from[3] ?? 0})`);
  });
}

/**
 * @param {Element} container
 * @param {import("./messages.js").MatchView} view
 * @param {Playhead} head
 */
function showVideo(container, { round, seconds }, head) {
  const video = el("video", { src: `${link}/video?round=${round}`, playsinline: true, disablepictureinpicture: true });
  const start = el("button", { class: "primary", onclick: () => video.play().catch(() => {}) }, "Play");
  const notice = el("p", { class: "notice", role: "alert" });
  fill(container, el("div", { class: "recording" }, video, start, notice));
  video.onplay = video.onpause = () => (start.hidden = !video.paused);
  video.oncontextmenu = (event) => event.preventDefault();
  video.onerror = () => fill(notice, "This browser cannot play the recording. Please tell the experimenter.");
  return new Promise((watched) => {
    video.onended = watched;
    video.onloadedmetadata = () => {
      // Played from its end, a video would start again.
      if (head.seconds >= Math.min(video.duration, seconds)) watched(null);
      else if (head.seconds > 0) video.currentTime = head.seconds;
    };
    video.ontimeupdate = () => {
      head.seconds = Math.max(head.seconds, video.currentTime);
      if (video.currentTime >= seconds) watched(video.pause());
    };
  });
}

/**
 * @param {Element} container
 * @param {import("./messages.js").MatchView} view
 * @param {AbortSignal} signal
 */
export async function watch(container, view, signal) {
  /** @param {string} path @param {unknown} [body] */
  async function retry(path, body) {
    while (!signal.aborted) {
      try {
        return await request(`${link}/${path}`, body);
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) return;
        await pause(RETRY_MS);
      }
    }
  }
  /** @type {Clip | undefined} */
  const clip = await retry("clip");
  if (!clip) return;
  // The server keeps the position, so that neither a reload nor a second tab starts again.
  const head = { seconds: clip.from, signal };
  const progress = () => JSON.stringify({ round: view.round, seconds: head.seconds });
  const report = () => fetch(`${link}/progress`, { method: "POST", headers: { "content-type": "application/json" }, body: progress(), keepalive: true }).catch(() => {});
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : report()), REPORT_MS);
  addEventListener("pagehide", report, { signal });
  if (clip.kind === "hanabi") await showHanabi(container, clip, head);
  else if (clip.kind === "trace") await showTrace(container, clip.points, head);
  else await showVideo(container, view, head);
  await retry("watched", { round: view.round });
}
