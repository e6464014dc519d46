// The timeline: its buttons, its scrubber and its marks.

import {create, element, grouped, penFor, setText} from './dom.js';

const KINDS = ['hit', 'break', 'halt']; // by bit
const THUMB = 8; // pixels, as in style.css

const megabytes = bytes => grouped(+(bytes / 2 ** 20).toPrecision(bytes < 2 ** 20 ? 1 : 3));

export class Timeline {
  #scrubbing = false;
  #inks = KINDS.map(kind => getComputedStyle(document.documentElement).getPropertyValue(`--${kind}`));
  #span = [document.createTextNode(''), create('span')];

  /** @param {(verb: string, details?: object) => void} send */
  constructor(send) {
    const scrubber = element('scrubber');
    element('span').append(...this.#span);
    scrubber.addEventListener('input', () => send('seek', {step: scrubber.valueAsNumber}));
    scrubber.addEventListener('pointerdown', () => {
      this.#scrubbing = true;
      send('pause');
    });
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => {
        if (this.#scrubbing) scrubber.blur(); // which hands the arrows back to the game
        this.#scrubbing = false;
      });
    }
  }

  /** @param {{step: number, paused: boolean, rewound: boolean, finished: boolean, timeline: object}} frame */
  show({step, paused, rewound, finished, timeline}) {
    const {moments, first, last} = timeline, marks = timeline.marks ?? [], scrubber = element('scrubber');
    setText(element('pause'), !paused ? 'Pause' : finished && !rewound ? 'Replay' : 'Play');
    element('pause').classList.toggle('paused', paused);
    setText(element('era'), rewound ? `${grouped(last - step)} ${last - step === 1 ? 'step' : 'steps'} ago` : '');
    if (!this.#scrubbing) Object.assign(scrubber, {min: first, max: last, value: step, disabled: moments < 2});
    element('back').disabled = !moments || step <= first;
    element('step').disabled = finished && !rewound;
    element('last-mark').disabled = element('next-mark').disabled = !marks.length;
    if (moments) element('download').href = `snapshot?step=${Math.min(step, last)}`;
    else element('download').removeAttribute('href');
    describe(step, finished, timeline).forEach((text, i) => setText(this.#span[i], text));

    const {pen, width, height} = penFor(element('marks'));
    const x = at => THUMB / 2 + (width - THUMB) * (at - first) / Math.max(last - first, 1);
    pen.fillStyle = '#323a54';
    if (moments > 1) pen.fillRect(THUMB / 2, height / 2 - 1.5, width - THUMB, 3);
    this.#inks.forEach((ink, bit) => {
      const tall = 12 + 7 * bit;
      pen.fillStyle = ink;
      for (const [at, kinds] of marks) if (kinds >> bit === 1) pen.fillRect(Math.round(x(at)) - 1, (height - tall) / 2, 2, tall);
    });
  }
}

// describe returns what must be said, and what a narrow window leaves out.
function describe(step, finished, {moments, first, last, seconds, bytes, budget, overflows}) {
  if (overflows) return [`One moment needs more than the timeline's ${megabytes(budget)} MB.`, ''];
  if (!moments) return ['The timeline is off.', ''];
  const stride = Math.round((last - first) / Math.max(moments - 1, 1));
  return [
    `Step ${grouped(step)}${finished ? ` of ${grouped(last)}` : ''}`,
    ` · ${seconds.toFixed(1)} s recorded${stride > 1 ? `, a moment every ${stride} steps,` : ''} in ${megabytes(bytes)} of ${megabytes(budget)} MB`,
  ];
}
