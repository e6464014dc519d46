// The shapes of a scene, laid out for the shaders. pages.go describes how they arrive.

export const PAGE = 128;
const SHAPE_WORDS = 8; // body, first edge, count and flags, radius; then the box of the points
const SENSOR = 0x10000;
const EDGE_WORDS = 4; // its start, and the way to its end

// Words is a growing array that notes which texels are still to be uploaded.
class Words {
  ints = new Uint32Array(0);
  floats = new Float32Array(0);
  #first = Infinity;
  #end = 0;
  #used = 0; // words

  touch(first, end) {
    if (end > this.ints.length) {
      const grown = new Uint32Array(2 * end);
      grown.set(this.ints);
      [this.ints, this.floats] = [grown, new Float32Array(grown.buffer)];
    }
    this.#used = Math.max(this.#used, end);
    this.#first = Math.min(this.#first, first / 4);
    this.#end = Math.max(this.#end, end / 4);
  }

  flush(table) {
    if (this.#first < this.#end) table.upload(this.ints.subarray(0, this.#used), this.#first, this.#end);
    [this.#first, this.#end] = [Infinity, 0];
  }
}

export class Geometry {
  shapes = new Words();
  edges = new Words();
  hasSensors = false;
  #rooms = []; // by page: its range of edges
  #edgeCount = 0;
  #logSizes = 0;
  #sized = 0;

  // grain is the typical size of the shapes seen so far, to which marks are scaled.
  get grain() {
    return Math.exp(this.#logSizes / Math.max(this.#sized, 1));
  }

  apply(message) {
    const ints = new Uint32Array(message), floats = new Float32Array(message);
    for (let at = 1; at < ints.length;) at = this.#applyPage(ints, floats, at);
  }

  // A page that outgrows its room moves to one twice the size, which bounds the waste.
  #roomFor(page, edges) {
    if (!(this.#rooms[page]?.size >= edges)) {
      const size = Math.max(edges, 2 * (this.#rooms[page]?.size ?? 0));
      this.#rooms[page] = {first: this.#edgeCount, size};
      this.#edgeCount += size;
    }
    return this.#rooms[page].first;
  }

  #applyPage(ints, floats, at) {
    const page = ints[at++], {shapes, edges} = this;
    let needed = 0;
    for (let i = 0, next = at; i < PAGE; i++) {
      const count = ints[next] & 0xffff;
      needed += count > 1 ? count : 0; // A disc is known from its box.
      next += count ? 3 + 2 * count : 1;
    }
    let edge = this.#roomFor(page, needed);
    if (needed) edges.touch(EDGE_WORDS * edge, EDGE_WORDS * (edge + needed));
    const first = SHAPE_WORDS * PAGE * page, end = first + SHAPE_WORDS * PAGE;
    shapes.touch(first, end);
    shapes.ints.fill(0, first, end);

    for (let out = first; out < end; out += SHAPE_WORDS) {
      const head = ints[at++], count = head & 0xffff;
      if (!count) continue;
      this.hasSensors ||= (head & SENSOR) !== 0;
      shapes.ints.set([ints[at], edge, head, ints[at + 1]], out);
      at += 2;
      const box = [Infinity, Infinity, -Infinity, -Infinity];
      for (let i = 0; i < count; i++) {
        const x = floats[at + 2 * i], y = floats[at + 2 * i + 1], next = at + 2 * ((i + 1) % count);
        box[0] = Math.min(box[0], x);
        box[1] = Math.min(box[1], y);
        box[2] = Math.max(box[2], x);
        box[3] = Math.max(box[3], y);
        if (count > 1) edges.floats.set([x, y, floats[next] - x, floats[next + 1] - y], EDGE_WORDS * edge++);
      }
      shapes.floats.set(box, out + 4);
      at += 2 * count;
      const size = Math.max(box[2] - box[0], box[3] - box[1]) + 2 * shapes.floats[out + 3];
      if (size > 0) {
        this.#logSizes += Math.log(size);
        this.#sized++;
      }
    }
    return at;
  }
}
