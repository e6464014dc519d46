// Says what the colours mean: those of the colouring, and of whatever else the scene has.

import {create, element} from './dom.js';
import {INKS, LIQUIDS, SPEEDS, WHEEL} from './palette.js';
import {STATIONARY, STEERED} from './speed_scale.js';

const REGIONS = {
  exit: 'exit', source: 'source', slow: 'slow zone', line: 'measuring line', stairs: 'stairs',
  emitter: 'emitter', nozzle: 'nozzle', sink: 'sink', water: 'water', field: 'field',
};

/**
 * @typedef {object} Entry
 * @property {string} [title]
 * @property {string} [before]
 * @property {string} look A class of the swatch.
 * @property {string} [paint]
 * @property {string} after
 */

const solid = (paint, after) => ({look: 'solid', paint, after});
const stripes = colours => `linear-gradient(90deg, ${colours.map((colour, i) => `${colour} 0 ${100 * (i + 1) / colours.length}%`)})`;

/** @returns {Entry[]} */
function colouringEntries(colouring, topSpeed, unit) {
  switch (colouring) {
    case 'speed':
      return [{title: 'Speed', before: '0', look: 'ramp', paint: `linear-gradient(90deg, ${SPEEDS})`, after: `${+topSpeed.toPrecision(2)} ${unit}/s`}];
    case 'island':
      return [{title: 'Island', look: 'ramp', paint: stripes(WHEEL), after: 'connected bodies share a colour'}];
    case 'sleep':
      return [{title: 'Sleep', ...solid(INKS.awake, 'awake')}, solid(INKS.asleep, 'asleep')];
  }
  return [{title: 'Body', before: 'made first', look: 'ramp', paint: `linear-gradient(90deg, ${WHEEL})`, after: 'last'}];
}

let shown = '';

/**
 * @param {object} frame
 * @param {{colouring: string, topSpeed: number, unit: string, hasSensors: boolean, regions: {kind: string}[]}} facts
 */
export function showLegend(frame, {colouring, topSpeed, unit, hasSensors, regions}) {
  let activities = 0;
  for (let at = 3; at < frame.bodyWords.length; at += 4) activities |= 1 << (frame.bodyWords[at] & 7);
  const kinds = new Set(regions.map(region => region.kind)), entries = colouringEntries(colouring, topSpeed, unit);
  if (colouring !== 'speed') frame.liquids?.forEach((name, i) => entries.push(solid(LIQUIDS[i % LIQUIDS.length], name)));
  if (activities & 1 << STATIONARY) entries.push(solid(INKS.rim, 'static'));
  if (activities & 1 << STEERED) entries.push(solid(INKS.kinematic, 'kinematic'));
  if (hasSensors) entries.push(solid(INKS.sensor, 'sensor'));
  for (const [look, after] of Object.entries(REGIONS)) if (kinds.has(look)) entries.push({look, after});

  if (shown === (shown = JSON.stringify(entries))) return;
  element('legend').replaceChildren(...entries.map(({title, before, look, paint, after}) => {
    const item = create('li'), swatch = Object.assign(create('i'), {className: look});
    if (paint) swatch.style.setProperty('--swatch', paint);
    if (title) item.append(Object.assign(create('b'), {textContent: title}));
    item.append(before ?? '', swatch, after);
    return item;
  }));
}
