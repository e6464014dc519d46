// Draws what is not a shape: exits, zones, stairs, routes, forces. They are few, so each is a path in an SVG over the canvas.

import {setChildCount, setText} from './dom.js';

/**
 * @typedef {object} Region regions.go makes them.
 * @property {string} kind
 * @property {number[][][]} loops
 * @property {string} [label]
 * @property {number[]} [arrow]
 */

const FAR = 1e7; // pixels; a browser may drop a path that reaches much further
const OPEN = new Set(['line', 'stairs', 'well', 'nozzle', 'route', 'force', 'anchors', 'centre']);
const RINGS = {anchors: 7, centre: 6}; // the radii of those around each point
const ARROWS = {force: 56, nozzle: 20, line: 14}; // their lengths
const LETTER = 6.5, LINE = 13; // about the size of a label's letters

/**
 * @param {SVGSVGElement} svg
 * @param {Region[]} regions
 * @param {import('./camera.js').Camera} camera
 */
export function drawRegions(svg, regions, camera) {
  const make = tag => () => document.createElementNS(svg.namespaceURI, tag);
  setChildCount(svg, 2, make('g'));
  const [paths, texts] = svg.children, labels = [];
  setChildCount(paths, regions.length, make('path'));
  regions.forEach((region, i) => {
    const loops = region.loops.map(loop => loop.map(([x, y]) => camera.toPixel(x, y).map(at => Math.min(Math.max(at, -FAR), FAR))));
    update(paths.children[i], {class: region.kind + (OPEN.has(region.kind) ? ' open' : ''), d: outlineOf(region, loops, camera.up)});
    if (region.label) placeLabel(labels, region, loops[0], camera);
  });
  setChildCount(texts, labels.length, make('text'));
  labels.forEach(({kind, text, x, y}, i) => {
    update(texts.children[i], {class: kind, x: x.toFixed(1), y: y.toFixed(1)});
    setText(texts.children[i], text);
  });
}

function update(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function outlineOf({kind, arrow}, loops, up) {
  let outline = loops.map(loop => `M${loop.join('L')}${OPEN.has(kind) ? '' : 'Z'}`).join('');
  const radius = RINGS[kind];
  if (radius) outline += loops[0].map(([x, y]) => `M${x - radius},${y}a${radius},${radius} 0 1 0 0,-0.01`).join('');
  if (arrow) {
    const [x, y] = [0, 1].map(axis => (loops[0][0][axis] + loops[0].at(-1)[axis]) / 2);
    const dx = arrow[0] * ARROWS[kind], dy = -up * arrow[1] * ARROWS[kind], head = Math.min(5 / Math.hypot(dx, dy), 0.35);
    const barb = side => `M${x + dx},${y + dy}l${head * (side * dy - dx)},${head * (-side * dx - dy)}`;
    outline += `M${x},${y}l${dx},${dy}${barb(0.7)}${barb(-0.7)}`;
  }
  return outline;
}

// placeLabel tries above a region and then below it, and gives up if other labels have both places. A floor's name goes below.
function placeLabel(labels, {kind, label: text}, loop, camera) {
  const [left, top, right, bottom] = [Math.min, Math.max].flatMap(pick => [0, 1].map(axis => loop.reduce((best, p) => pick(best, p[axis]), loop[0][axis])));
  if (right < 0 || left > camera.width || bottom < 0 || top > camera.height) return;
  const width = LETTER * text.length, isFloor = kind === 'floor';
  const x = Math.max(Math.min(isFloor ? left : (left + right - width) / 2, camera.width - width - 2), 2);
  const isFree = y => !labels.some(other => Math.abs(other.y - y) < LINE && x < other.x + other.width && other.x < x + width);
  const y = (isFloor ? [bottom + LINE + 1, top - 5] : [top - 5, bottom + LINE + 1]).find(isFree);
  if (y !== undefined) labels.push({kind, text, x, y, width});
}
