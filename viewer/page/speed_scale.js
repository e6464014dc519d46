// Chooses the speed that gets the last colour.

/** The activities, as in internal/inspect. */
export const STATIONARY = 1, STEERED = 2, MOVING = 4;

const SAMPLES = 4000; // at most, of bodies and of particles
const RANK = 0.95, HEADROOM = 1.25;

/** SpeedScale goes by what is in view, and by a high rank and not a mean, so that no one body decides it. */
export class SpeedScale {
  top = 0;
  #at = 0;

  /**
   * It follows the scene, quickly up and slowly down.
   * @param {{bodyWords: Uint32Array, particleWords: Uint32Array, paused: boolean}} frame
   * @param {import('./camera.js').Camera} camera
   * @param {number} meter
   */
  update(frame, camera, meter) {
    const speeds = Float32Array.from(speedsInView(frame, camera)).sort();
    const wanted = Math.max(HEADROOM * (speeds[Math.floor(RANK * speeds.length)] ?? 0), 0.5 * meter);
    const seconds = (performance.now() - this.#at) / 1000;
    this.top = this.top && !frame.paused ? wanted + (this.top - wanted) * Math.exp(-seconds / (wanted > this.top ? 0.2 : 2)) : wanted;
    this.#at = performance.now();
  }
}

function speedsInView({bodyWords, particleWords}, camera) {
  const speeds = [];
  const each = (words, visit) => {
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length), stride = 4 * Math.ceil(words.length / 4 / SAMPLES);
    for (let at = 0; at < words.length; at += stride) if (camera.shows(floats[at], floats[at + 1])) visit(floats, at);
  };
  // The upper half of a body's last word is that of its squared speed.
  each(bodyWords, (floats, at) => (bodyWords[at + 3] & 7) === MOVING && speeds.push(Math.sqrt(floats[at + 3])));
  each(particleWords, (floats, at) => speeds.push(floats[at + 2]));
  return speeds.filter(Number.isFinite);
}
