// Where the view is. Points of the world are relative to the scene's origin, and pixels are CSS pixels.

const MARGIN = 0.9; // the share of the canvas that a fitted scene takes
const WIDEST = 1e-3, CLOSEST = 5e3; // relative to a fitted scene

export class Camera {
  x = 0;
  y = 0;
  zoom = 1; // pixels in a unit
  up = 1; // -1 if y grows downward
  width = 1;
  height = 1;
  #size = [1, 1];
  #moved = false; // by the user, since it was fitted
  #origin = [0, 0];

  /**
   * @param {{size: number[], origin: number[], yDown: boolean}} about
   * @param {boolean} again It is the same scene, so a view that the user chose stays where it is.
   */
  frame(about, again) {
    this.x += this.#origin[0] - about.origin[0];
    this.y += this.#origin[1] - about.origin[1];
    [this.#size, this.#origin, this.up] = [about.size, about.origin, about.yDown ? -1 : 1];
    if (!again || !this.#moved) this.fit();
  }

  /**
   * Reports whether the first view is shown, and has a point in it.
   * @param {number[]} point
   */
  showsAtHome([x, y]) {
    return !this.#moved && this.shows(x, y);
  }

  shows(x, y) {
    return 2 * this.zoom * Math.abs(x - this.x) <= this.width && 2 * this.zoom * Math.abs(y - this.y) <= this.height;
  }

  moveTo(x, y) {
    [this.x, this.y, this.#moved] = [x, y, true];
  }

  get #fittedZoom() {
    return MARGIN * Math.min(this.width / this.#size[0], this.height / this.#size[1]);
  }

  fit() {
    [this.x, this.y, this.zoom, this.#moved] = [0, 0, this.#fittedZoom, false];
  }

  resize(width, height) {
    [this.width, this.height] = [Math.max(width, 1), Math.max(height, 1)];
    if (!this.#moved) this.fit();
  }

  toWorld({x, y}) {
    return {x: this.x + (x - this.width / 2) / this.zoom, y: this.y - this.up * (y - this.height / 2) / this.zoom};
  }

  toPixel(x, y) {
    return [(x - this.x) * this.zoom + this.width / 2, this.height / 2 - this.up * (y - this.y) * this.zoom];
  }

  // carry zooms by a factor, and brings what was under one pixel to another.
  carry(from, to, factor = 1) {
    const held = this.toWorld(from), fitted = this.#fittedZoom;
    this.zoom = Math.min(Math.max(this.zoom * factor, WIDEST * fitted), CLOSEST * fitted);
    const now = this.toWorld(to);
    this.x += held.x - now.x;
    this.y += held.y - now.y;
    this.#moved = true;
  }

  // roundLength is the longest of 1, 2 or 5 times a power of ten that fits in some pixels.
  roundLength(pixels) {
    return roundDown(pixels / this.zoom);
  }
}

export function roundDown(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * ([5, 2].find(m => m * power <= x) ?? 1);
}
