// Tells the server where the pointer has been, and where the map lies on a tracker's screen.

const SAMPLE_MS = 20;
const MAX_SAMPLES = 50;
/** A finger cannot hover, so a tap is a look of this length. */
const TAP_MS = 2500;

export class Gaze {
  /** The pointer's pixel on the map, while it is over it. @type {number[] | null} */
  pixel = null;
  /** @type {[number, number[] | null][]} */
  #samples = [];
  /** From a point of the window to the same on the screen. It is a guess until the pointer shows it. */
  #shift = [(outerWidth - innerWidth) / 2, outerHeight - innerHeight];
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    let lifted = 0;
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
      canvas.addEventListener(type, (event) => {
        clearTimeout(lifted);
        this.pixel = [event.offsetX, event.offsetY];
        this.#shift = [event.screenX - event.clientX - screenX, event.screenY - event.clientY - screenY];
      });
    }
    canvas.addEventListener("pointerleave", (event) => {
      lifted = setTimeout(() => (this.pixel = null), event.pointerType === "touch" ? TAP_MS : 0);
    });
    setInterval(() => {
      const at = this.pixel && [this.pixel[0] / canvas.clientWidth, this.pixel[1] / canvas.clientHeight];
      this.#samples = [...this.#samples.slice(-MAX_SAMPLES), [Math.round(performance.now()), at]];
    }, SAMPLE_MS);
  }

  /** The samples since the last call, in fractions of the map, and the map's edges in fractions of the screen. */
  take() {
    const { left, top, right, bottom } = this.#canvas.getBoundingClientRect();
    const [corner, size] = [[screenX, screenY], [screen.width, screen.height]];
    const { availLeft = 0 } = /** @type {{availLeft?: number}} */ (screen);
    // A second monitor counts its pixels from the first one's corner.
    if (Math.abs(availLeft) > size[0] / 4) corner[0] -= availLeft;
    const on_screen = [left, top, right, bottom].map((edge, nth) => (edge + corner[nth % 2] + this.#shift[nth % 2]) / size[nth % 2]);
    return { pointer: this.#samples.splice(0), on_screen };
  }
}
