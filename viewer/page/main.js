// Joins the parts: frames from the server go to the renderer and the panels, and input goes back.

import {Camera} from './camera.js';
import {element} from './dom.js';
import {Follower} from './follower.js';
import {Geometry} from './geometry.js';
import {Inspector} from './inspector.js';
import {watchKeys} from './keys.js';
import {showLegend} from './legend.js';
import {COLOURINGS} from './palette.js';
import {OVERLAYS, Panel, unitOf} from './panel.js';
import {Pointers} from './pointers.js';
import {drawRegions} from './regions.js';
import {Renderer} from './renderer.js';
import {SpeedScale} from './speed_scale.js';
import {Timeline} from './timeline.js';
import {Connection} from './wire.js';

const WINDOW = 2; // frames asked for ahead

const canvas = element('world'), camera = new Camera(), panel = new Panel(), follower = new Follower();
const options = {colouring: 'body', joints: true, contacts: false, loads: false, grid: false};
let renderer, about, geometry, frame, speeds;
let owed = 0, drawing = false;

try {
  renderer = new Renderer(canvas);
} catch (error) {
  panel.showFault('device', error.message);
  throw error;
}
canvas.addEventListener('webglcontextlost', event => event.preventDefault()); // which asks for it back
canvas.addEventListener('webglcontextrestored', () => location.reload());

const send = (verb, details) => connection.send(verb, details);
const timeline = new Timeline(send);
const inspector = new Inspector(send, thing => {
  follower.reveal(thing);
  send('select', {thing});
});
const pointers = new Pointers(canvas, camera, send, {
  redraw,
  panned() {
    follower.stop();
    redraw();
  },
});
const connection = new Connection({
  open() {
    owed = 0;
    applyOptions();
    for (let i = 0; i < WINDOW; i++) send('ready');
  },
  trouble: text => panel.showFault('connection', text),
  about(next) {
    const again = next.scene === about?.scene && next.title === about?.title; // after a reset, or a change to its file
    camera.frame(next, again);
    if (next.loads && !again) applyOptions({loads: true});
    [about, geometry, speeds] = [next, new Geometry(), new SpeedScale()];
    panel.showScene(about);
  },
  frame(next) {
    frame = next;
    if (frame.changedPages) geometry.apply(frame.changedPages);
    if (frame.missed) pointers.missed(frame.missed);
    if (frame.found) inspector.showMatches(frame.found);
    follower.notice(frame);
    panel.showFrame(frame);
    owed++;
    redraw();
  },
});

// A frame is replaced only once it is drawn, so a slow or hidden tab is sent fewer, and none queue up.
function redraw() {
  if (drawing || !frame) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    for (; owed > 0; owed--) send('ready');
    draw();
  });
}

function draw() {
  const {report} = frame, regions = [...about.plan ?? [], ...frame.regions ?? []];
  if (follower.move(camera, pointers.areDown ? null : report?.at)) redraw(); // Following a dragged body would never end.
  if (options.colouring === 'speed') speeds.update(frame, camera, about.meter);
  try {
    renderer.draw({about, frame, geometry, camera, options, topSpeed: speeds.top || 1});
    panel.showFault('device', '');
  } catch (error) {
    panel.showFault('device', error.message);
  }
  drawRegions(element('regions'), regions, camera);
  drawRegions(element('selection'), marksOf(frame), camera);
  showLegend(frame, {colouring: options.colouring, topSpeed: speeds.top, unit: unitOf(about), hasSensors: geometry.hasSensors, regions});
  panel.showRuler(camera);
  timeline.show(frame);
  inspector.show(frame);
}

// A watched body is often a game's hero, which marks would hide while it is played.
function marksOf({report, watched, paused}) {
  if (!report?.at || watched && !paused) return [];
  return [...report.drawn ?? [], ...report.body < 0 ? [] : [{kind: 'centre', loops: [[report.at]]}]];
}

function applyOptions(changes) {
  Object.assign(options, changes);
  panel.showOptions(options);
  send('show', {joints: options.joints, contacts: options.contacts, loads: options.loads, islands: options.colouring === 'island'});
  redraw();
}

const shortcuts = new Map([['/', () => element('find').focus()]]);

// A click hands the keyboard back to the scene, so that the space bar does not press the button again.
function bind(id, key, action) {
  shortcuts.set(key, action);
  element(id).addEventListener('click', event => {
    if (event.detail) element(id).blur();
    action();
  });
}

bind('pause', 'p', () => send(frame?.paused ? 'resume' : 'pause'));
bind('step', '.', () => send('step'));
bind('back', ',', () => send('back'));
bind('last-mark', '[', () => send('lastMark'));
bind('next-mark', ']', () => send('nextMark'));
bind('reset', 'r', () => send('reset'));
bind('deselect', 'escape', () => send('select'));
bind('follow', 't', () => {
  follower.toggle();
  redraw();
});
bind('fit', 'f', () => {
  follower.reset();
  camera.fit();
  redraw();
});
COLOURINGS.forEach((colouring, i) => bind(colouring, String(i + 1), () => applyOptions({colouring})));
OVERLAYS.forEach(name => bind(name, name[0], () => applyOptions({[name]: !options[name]})));
element('scene').addEventListener('change', ({target}) => {
  send('pick', {scene: target.selectedIndex});
  target.blur();
});
watchKeys(send, shortcuts, element('pad'));
panel.showOptions(options);

new ResizeObserver(() => {
  camera.resize(canvas.clientWidth, canvas.clientHeight);
  panel.redrawChart();
  if (frame) draw(); // at once, or the old picture would be stretched for a moment
}).observe(canvas);
