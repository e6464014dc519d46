// The page's words and figures. All that comes from a scene is set as text, never as markup.

import {Chart, stageColour} from './chart.js';
import {COLOURINGS, SPEEDS} from './palette.js';

export const OVERLAYS = ['joints', 'contacts', 'loads', 'grid'];
const SAMPLE_MS = 80; // between the chart's samples, and between changes of the figures
const PACE_MS = 1000; // over which rates are taken

export const element = id => document.getElementById(id);

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// fillList returns the places for the values.
function fillList(list, names) {
  list.replaceChildren();
  return names.map(name => {
    list.appendChild(document.createElement('dt')).textContent = name;
    return list.appendChild(document.createElement('dd'));
  });
}

export class Panel {
  #chart = new Chart(element('chart'));
  #counts = fillList(element('counts'), ['Awake', 'Asleep', 'Contacts', 'Islands', 'Step', 'Time', 'Pace', 'Frames', 'Particles']);
  #stages = [];
  #about;
  #pending = []; // stage times since the chart's last sample
  #sampledAt = 0;
  #rates; // what they are counted from, and their last values

  constructor() {
    element('speeds').style.setProperty('--ramp', `linear-gradient(90deg, ${SPEEDS})`);
  }

  showScene(about) {
    const {name, about: line} = about.scenes[about.scene];
    element('scene').replaceChildren(...about.scenes.map((scene, i) => new Option(scene.name, i, false, i === about.scene)));
    document.title = `${name} · Jostle`;
    setText(element('about'), line);
    setText(element('help'), about.help);
    this.#stages = fillList(element('stages'), about.stages);
    this.#stages.forEach((value, i) => value.previousSibling.style.setProperty('--swatch', stageColour(i)));
    this.#chart.clear();
    [this.#about, this.#pending, this.#sampledAt, this.#rates] = [about, [], 0, null];
  }

  showOptions(options) {
    for (const name of COLOURINGS) element(name).setAttribute('aria-pressed', name === options.colouring);
    for (const name of OVERLAYS) element(name).setAttribute('aria-pressed', options[name]);
    element('speeds').hidden = options.colouring !== 'speed';
  }

  showFault(text) {
    setText(element('fault'), text);
  }

  showScales(camera, topSpeed) {
    const length = camera.roundLength(120), unit = this.#about.meter === 1 ? 'm' : 'units';
    element('ruler').style.width = `${length * camera.zoom}px`;
    setText(element('ruler'), `${+length.toPrecision(1)} ${unit}`);
    setText(element('top-speed'), `${+topSpeed.toPrecision(2)} ${unit}/s`);
  }

  showFrame(frame) {
    if (frame.fault && frame.fault !== element('fault').textContent) element('scene').selectedIndex = this.#about.scene;
    this.showFault(frame.fault);
    setText(element('status'), frame.status);
    setText(element('pause'), frame.paused ? 'Play' : 'Pause');
    element('pause').classList.toggle('paused', frame.paused);
    const now = performance.now(), rates = this.#measureRates(frame, now);
    if (frame.stageMs) this.#pending.push(frame.stageMs);
    if (now - this.#sampledAt < SAMPLE_MS && !frame.paused) return;
    this.#sampledAt = now;

    const counts = [frame.awake, frame.asleep, frame.contacts, frame.islands, frame.step].map(n => n.toLocaleString('en'));
    [...counts, `${frame.time.toFixed(2)} s`, ...rates].forEach((text, i) => setText(this.#counts[i], text));
    const particles = this.#counts.at(-1);
    setText(particles, frame.particles.toLocaleString('en'));
    particles.hidden = particles.previousSibling.hidden = !frame.spacing;
    const pending = this.#pending.splice(0);
    if (pending.length) this.#chart.add(pending[0].map((_, i) => pending.reduce((sum, ms) => sum + ms[i], 0) / pending.length));
    this.#chart.draw();
    const recent = this.#chart.recent(), total = recent?.reduce((a, b) => a + b), digits = total < 1 ? 3 : 2;
    this.#stages.forEach((value, i) => setText(value, recent?.[i].toFixed(digits) ?? '–'));
    setText(element('total-ms'), total?.toFixed(digits) ?? '–');
  }

  #measureRates(frame, now) {
    const restart = texts => this.#rates = {at: now, time: frame.time, frames: 0, texts};
    if (frame.paused) {
      this.#rates = null;
      return ['paused', '–'];
    }
    const rates = this.#rates ?? restart(['–', '–']), seconds = (now - rates.at) / 1000;
    if (now - rates.at >= PACE_MS) {
      restart([`${((frame.time - rates.time) / seconds).toFixed(2)}× real time`, `${Math.round(rates.frames / seconds)} a second`]);
    }
    this.#rates.frames++;
    return this.#rates.texts;
  }
}
