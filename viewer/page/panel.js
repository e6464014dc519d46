// The page's captions, and the figures of the whole world.

import {Chart, stageColour} from './chart.js';
import {element, grouped, setText, showRows} from './dom.js';
import {COLOURINGS} from './palette.js';

export const OVERLAYS = ['joints', 'contacts', 'loads', 'grid'];
const SAMPLE_MS = 80; // between the chart's samples, and between changes of the figures
const PACE_MS = 1000; // over which rates are taken

/** @param {{metric: boolean}} about */
export const unitOf = about => about.metric ? 'm' : 'units';

export class Panel {
  #chart = new Chart(element('chart'));
  #about;
  #frame;
  #pending = []; // stage times since the chart's last sample
  #sampledAt = 0;
  #rates; // what they are counted from, and their last values
  #faults = {connection: '', device: '', world: ''}; // the first that there is shows

  showScene(about) {
    const scenes = about.scenes ?? [];
    element('scene').replaceChildren(...scenes.map((scene, i) => new Option(scene.name, i, false, i === about.scene)));
    element('scene').hidden = element('reset').hidden = !scenes.length;
    element('profiles').hidden = !about.profiles;
    document.title = about.title ? `${about.title} · Jostle` : 'Jostle';
    setText(element('about'), scenes[about.scene]?.about ?? about.title);
    setText(element('help'), about.help);
    this.#chart.clear();
    [this.#about, this.#pending, this.#sampledAt, this.#rates] = [about, [], -Infinity, null];
  }

  showOptions(options) {
    for (const name of COLOURINGS) element(name).setAttribute('aria-pressed', name === options.colouring);
    for (const name of OVERLAYS) element(name).setAttribute('aria-pressed', options[name]);
  }

  /**
   * @param {'connection' | 'device' | 'world'} source
   * @param {string} text
   */
  showFault(source, text) {
    if (this.#faults[source] === text) return;
    this.#faults[source] = text;
    setText(element('fault'), Object.values(this.#faults).find(Boolean) ?? '');
    if (source === 'world') element('scene').selectedIndex = this.#about.scene; // A pick may have failed.
    if (source === 'connection' && text && this.#frame) {
      this.#rates = null;
      this.#showCounts(['–', '–']);
    }
  }

  redrawChart() {
    this.#chart.draw();
  }

  showRuler(camera) {
    const length = camera.roundLength(120);
    element('ruler').style.width = `${length * camera.zoom}px`;
    setText(element('ruler'), `${+length.toPrecision(1)} ${unitOf(this.#about)}`);
  }

  showFrame(frame) {
    this.#frame = frame;
    this.showFault('world', frame.fault);
    setText(element('status'), frame.status);
    element('pad').hidden = !frame.playable;
    const now = performance.now(), rates = this.#measureRates(frame, now);
    if (frame.stageMs) this.#pending.push(frame.stageMs);
    if (now - this.#sampledAt < SAMPLE_MS && !frame.paused) return;
    this.#sampledAt = now;
    this.#showCounts(rates);

    const pending = this.#pending.splice(0);
    if (pending.length) this.#chart.add(pending[0].map((_, i) => pending.reduce((sum, ms) => sum + ms[i], 0) / pending.length));
    this.#chart.draw();
    const recent = this.#chart.recent(), total = recent?.reduce((a, b) => a + b), digits = total < 1 ? 3 : 2;
    showRows(element('stages'), this.#about.stages.map((label, i) => ({label, value: recent?.[i].toFixed(digits) ?? '–'})));
    [...element('stages').children].forEach((row, i) => row.style.setProperty('--swatch', stageColour(i)));
    setText(element('total-ms'), total?.toFixed(digits) ?? '–');
  }

  #showCounts([pace, frames]) {
    const {awake, asleep, contacts, islands, step, time, spacing, particles} = this.#frame;
    const counts = {
      Awake: grouped(awake), Asleep: grouped(asleep), Contacts: grouped(contacts), Islands: grouped(islands),
      ...spacing && {Particles: grouped(particles)},
      Step: grouped(step), Time: `${time.toFixed(2)} s`, Pace: pace, Frames: frames,
    };
    showRows(element('counts'), Object.entries(counts).map(([label, value]) => ({label, value})));
  }

  #measureRates(frame, now) {
    const restart = texts => this.#rates = {at: now, time: frame.time, frames: 0, texts};
    if (frame.paused) {
      this.#rates = null;
      return [frame.finished ? 'finished' : 'paused', '–'];
    }
    const rates = this.#rates ?? restart(['–', '–']), seconds = (now - rates.at) / 1000;
    if (now - rates.at >= PACE_MS) {
      restart([`${((frame.time - rates.time) / seconds).toFixed(2)}× real time`, `${Math.round(rates.frames / seconds)} a second`]);
    }
    this.#rates.frames++;
    return this.#rates.texts;
  }
}
