// A stacked chart of the time in each stage of recent steps.

import {roundDown} from './camera.js';
import {label, penFor} from './dom.js';
import {INKS, WHEEL} from './palette.js';

const SAMPLES = 80;

export const stageColour = stage => stage < WHEEL.length ? WHEEL[(stage + 4) % WHEEL.length] : INKS.kinematic;

export class Chart {
  #samples = []; // each has the milliseconds of every stage

  constructor(canvas) {
    this.canvas = canvas;
  }

  clear() {
    this.#samples = [];
  }

  add(stageMs) {
    if (this.#samples.push(stageMs) > SAMPLES) this.#samples.shift();
  }

  // recent returns each stage's mean over the last few samples, or nothing if there are none.
  recent() {
    const last = this.#samples.slice(-8);
    return last[0]?.map((_, stage) => last.reduce((sum, sample) => sum + sample[stage], 0) / last.length);
  }

  draw() {
    const samples = this.#samples, {pen, width, height} = penFor(this.canvas);
    if (!samples.length) return;

    // The rarest spikes run off the top, so that one hiccup does not flatten the rest.
    const tops = samples.map(sample => sample.reduce((a, b) => a + b));
    const ceiling = 1.35 * Math.max(tops.toSorted((a, b) => a - b)[Math.floor(0.95 * (tops.length - 1))], 1e-3);
    const x = i => width * i / Math.max(samples.length - 1, 1), y = ms => height * (1 - ms / ceiling);
    for (let stage = samples[0].length - 1; stage >= 0; stage--) {
      pen.beginPath();
      pen.moveTo(width, height);
      pen.lineTo(0, height);
      samples.forEach((sample, i) => {
        pen.lineTo(x(i), y(tops[i]));
        tops[i] -= sample[stage];
      });
      pen.fillStyle = stageColour(stage);
      pen.fill();
    }

    const mark = roundDown(0.85 * ceiling);
    pen.fillStyle = '#ffffff50';
    pen.fillRect(0, Math.round(y(mark)), width, 1);
    label(pen, `${+mark.toPrecision(1)} ms`, 5, y(mark) - 4);
  }
}
