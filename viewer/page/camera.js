// Where the view is. Points of the world are relative to the scene's origin, and pixels are CSS pixels.

const MARGIN = 0.9; // the share of the canvas that a fitted scene takes
const CAPTIONS = 96; // the height that it leaves for the status and help lines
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

  frame(about) {
    this.#size = about.size;
    this.up = about.yDown ? -1 : 1;
    this.fit();
  }

  get #fittedZoom() {
    const height = Math.max(Math.min(MARGIN * this.height, this.height - CAPTIONS), 0.6 * this.height);
    return Math.min(MARGIN * this.width / this.#size[0], height / this.#size[1]);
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
