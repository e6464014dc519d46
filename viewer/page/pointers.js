// Pointers on the scene.

const REACH = {mouse: 4, other: 12}; // pixels by which a pointer may miss, or move and still click

/**
 * Pointers makes one pointer select, drag a body or pan, and two pinch. Only the server knows what is under a pointer, so
 * this must be told of each grab that missed.
 */
export class Pointers {
  /** @type {Map<number, {x: number, y: number}>} */
  #places = new Map();
  #press = null; // of a lone pointer: where, its reach, and whether it has moved or missed
  #grabs = 0;
  #camera;
  #panned;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('./camera.js').Camera} camera
   * @param {(verb: string, details?: object) => void} send
   * @param {{panned: () => void, redraw: () => void}} on
   */
  constructor(canvas, camera, send, on) {
    const places = this.#places, place = event => ({x: event.offsetX, y: event.offsetY});
    const letGo = clicks => {
      if (this.#press) send(clicks && !this.#press.moved ? 'click' : 'release');
      this.#press = null;
    };
    [this.#camera, this.#panned] = [camera, on.panned];

    canvas.addEventListener('pointerdown', event => {
      canvas.setPointerCapture(event.pointerId);
      places.set(event.pointerId, place(event));
      letGo(false);
      if (places.size > 1 || event.button !== 0) return;
      const reach = REACH[event.pointerType] ?? REACH.other;
      this.#press = {at: place(event), reach, moved: false, missed: false};
      send('grab', {...camera.toWorld(place(event)), reach: reach / camera.zoom, grab: ++this.#grabs});
    });
    canvas.addEventListener('pointermove', event => {
      const from = places.get(event.pointerId), to = place(event), press = this.#press;
      if (!from || press && !(press.moved ||= distance(to, press.at) > press.reach)) return;
      places.set(event.pointerId, to);
      if (press && !press.missed) return send('drag', camera.toWorld(to));
      const other = [...places.values()].find(p => p !== to);
      if (other) {
        const middle = p => ({x: (p.x + other.x) / 2, y: (p.y + other.y) / 2});
        camera.carry(middle(from), middle(to), Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1));
        on.redraw();
      } else {
        camera.carry(from, to);
        on.panned();
      }
    });
    canvas.addEventListener('pointerup', () => letGo(true));
    canvas.addEventListener('lostpointercapture', event => {
      places.delete(event.pointerId);
      letGo(false);
    });
    canvas.addEventListener('contextmenu', event => event.preventDefault());
    canvas.addEventListener('wheel', event => {
      event.preventDefault();
      // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl down.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      camera.carry(place(event), place(event), Math.exp(-Math.min(Math.max(pixels, -300), 300) / 500));
      on.redraw();
    }, {passive: false});
  }

  get areDown() {
    return this.#places.size > 0;
  }

  /** @param {number} grab */
  missed(grab) {
    const press = this.#press;
    if (!press || grab !== this.#grabs) return;
    press.missed = true;
    if (!press.moved) return;
    for (const now of this.#places.values()) this.#camera.carry(press.at, now);
    this.#panned();
  }
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
