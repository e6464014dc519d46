// Joins the parts: frames from the server go to the renderer and the panel, and input goes back.

import {Camera} from './camera.js';
import {Geometry} from './geometry.js';
import {watchKeys, watchPointers} from './input.js';
import {COLOURINGS} from './palette.js';
import {OVERLAYS, Panel, element} from './panel.js';
import {drawRegions} from './regions.js';
import {Renderer} from './renderer.js';
import {Connection} from './wire.js';

const WINDOW = 2; // frames asked for ahead

const canvas = element('world'), camera = new Camera(), panel = new Panel();
const options = {colouring: 'body', joints: true, contacts: false, loads: false, grid: false};
let renderer, about, geometry, frame, topSpeed;
let owed = 0, drawing = false;

try {
  renderer = new Renderer(canvas);
} catch (error) {
  panel.showFault(error.message);
  throw error;
}
canvas.addEventListener('webglcontextlost', event => event.preventDefault()); // which asks for it back
canvas.addEventListener('webglcontextrestored', () => location.reload());

const send = (verb, details) => connection.send(verb, details);
const grabMissed = watchPointers(canvas, camera, send, redraw);
const connection = new Connection({
  open() {
    owed = 0;
    applyOptions();
    for (let i = 0; i < WINDOW; i++) send('ready');
  },
  close() {
    panel.showFault('The server is gone. This page will reconnect when it is back.');
  },
  missed: grabMissed,
  about(next) {
    const framing = a => String([a?.scene, a?.origin, a?.size]);
    if (framing(next) !== framing(about)) camera.frame(next); // A reset keeps the view.
    if (next.loads && next.scene !== about?.scene) applyOptions({loads: true});
    [about, geometry, topSpeed] = [next, new Geometry(), 0];
    panel.showScene(about);
  },
  frame(next) {
    // The scale of speeds follows the scene, quickly up and slowly down.
    const wanted = Math.max(2.2 * next.rmsSpeed, 0.5 * about.meter);
    const seconds = Math.max(next.time - (frame?.time ?? 0), 0);
    topSpeed = topSpeed ? wanted + (topSpeed - wanted) * Math.exp(-seconds / (wanted > topSpeed ? 0.2 : 2)) : wanted;
    frame = next;
    if (frame.changedPages) geometry.apply(frame.changedPages);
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
    renderer.draw({about, frame, geometry, camera, options, topSpeed});
    drawRegions(element('regions'), frame.regions ?? [], camera);
    panel.showScales(camera, topSpeed);
    for (; owed > 0; owed--) send('ready');
  });
}

function applyOptions(changes) {
  Object.assign(options, changes);
  panel.showOptions(options);
  send('show', {contacts: options.contacts, loads: options.loads, islands: options.colouring === 'island'});
  redraw();
}

const shortcuts = new Map();

// A click hands the keyboard back to the scene, so that the space bar does not press the button again.
function bind(id, key, action) {
  shortcuts.set(key, action);
  element(id).addEventListener('click', event => {
    if (event.detail) event.target.blur();
    action();
  });
}

bind('pause', 'p', () => send(frame?.paused ? 'resume' : 'pause'));
bind('step', '.', () => send('step'));
bind('reset', 'r', () => send('reset'));
bind('fit', 'f', () => {
  camera.fit();
  redraw();
});
COLOURINGS.forEach((colouring, i) => bind(colouring, String(i + 1), () => applyOptions({colouring})));
OVERLAYS.forEach(name => bind(name, name[0], () => applyOptions({[name]: !options[name]})));
element('scene').addEventListener('change', ({target}) => {
  send('pick', {scene: target.selectedIndex});
  target.blur();
});
watchKeys(send, shortcuts);
panel.showOptions(options);

new ResizeObserver(() => {
  camera.resize(canvas.clientWidth, canvas.clientHeight);
  redraw();
}).observe(canvas);
