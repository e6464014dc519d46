// Draws a frame in at most ten calls, whatever it holds.

import {PAGE} from './geometry.js';
import {Table, compile} from './gl.js';
import {Liquid} from './liquid.js';
import {COLOURINGS, WHEEL_SHARE} from './palette.js';
import {BACKDROP, GRID, GRID_LEVELS, LAYERS, MARKS, SHAPES, STROKES} from './shaders.js';

const WALL = 1, PERIODIC = 2;
const FAR = 1e6; // pixels

export class Renderer {
  #gl;
  #tables;
  #programs;
  #liquid; // made for the first frame that has particles
  #uploaded = null; // the frame in the tables

  constructor(canvas) {
    const gl = this.#gl = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false});
    if (!gl) throw new Error('This browser has no WebGL2.');
    this.#tables = Object.fromEntries(['shapes', 'edges', 'bodies', 'joints', 'contacts', 'loads'].map((name, unit) => [name, new Table(gl, unit)]));
    this.#programs = {backdrop: compile(gl, BACKDROP), shapes: compile(gl, SHAPES), strokes: compile(gl, STROKES), grid: compile(gl, GRID)};
    const quads = Uint16Array.from({length: 6 * PAGE}, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quads, gl.STATIC_DRAW);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  // draw throws a RangeError if the scene is too large for this device.
  draw({about, frame, geometry, camera, options, topSpeed}) {
    const gl = this.#gl, tables = this.#tables, programs = this.#programs;
    this.#upload(frame, geometry);
    const view = this.#fitCanvas(camera);
    const quads = count => count && gl.drawElementsInstanced(gl.TRIANGLES, 6 * PAGE, gl.UNSIGNED_SHORT, 0, Math.ceil(count / PAGE));

    programs.backdrop({
      ...view,
      dots: lattice(about, view, camera.roundLength(64), 0.3),
      walls: sides(about, view, frame.walled && WALL),
      seams: sides(about, view, PERIODIC),
    });
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    if (frame.particles) {
      // Foam is whitest at the speed of a fall from the top of the first view, or of crossing it in a second.
      const foamSpeed = Math.sqrt(2 * about.gravity * about.size[1]) || about.size[1];
      this.#liquid ??= new Liquid(gl, Object.keys(tables).length);
      this.#liquid.draw(frame, view, {bySpeed: +(options.colouring === 'speed'), topSpeed, foamSpeed}, quads);
    }

    for (const layer of Object.values(LAYERS)) {
      programs.shapes({
        ...view, layer, topSpeed,
        shapes: tables.shapes.unit, edges: tables.edges.unit, bodies: tables.bodies.unit,
        colouring: COLOURINGS.indexOf(options.colouring), period: Math.max(about.bodies, 6) / WHEEL_SHARE,
        selected: frame.report?.body ?? -1,
      });
      quads(PAGE * frame.pages);
    }

    if (options.grid) {
      const levels = Array.from({length: GRID_LEVELS}, (_, i) => {
        const cell = frame.cells?.[i] ?? 0, opacity = Math.min(Math.max((cell * camera.zoom - 3) / 30, 0), 0.35);
        return opacity ? lattice(about, view, cell, opacity) : [0, 0, 1, 0];
      });
      programs.grid({...view, levels: levels.flat()});
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }

    for (const [name, count] of [['loads', frame.chainWords.length / 8], ['joints', 3 * frame.jointWords.length / 8], ['contacts', frame.contactWords.length / 4]]) {
      if (!options[name]) continue;
      // Marks shrink with the bodies, unless they are too few to hide any.
      const dotSize = view.hair * Math.min(Math.max(0.09 * geometry.grain * camera.zoom, 12 / Math.sqrt(count), 0.6), 3);
      programs.strokes({...view, marks: tables[name].unit, kind: MARKS[name], count, dotSize});
      quads(count);
    }
  }

  #upload(frame, geometry) {
    const tables = this.#tables;
    geometry.shapes.flush(tables.shapes);
    geometry.edges.flush(tables.edges);
    if (this.#uploaded === frame) return;
    this.#uploaded = frame;
    tables.bodies.upload(frame.bodyWords);
    tables.joints.upload(frame.jointWords);
    tables.contacts.upload(frame.contactWords);
    tables.loads.upload(frame.chainWords);
  }

  // fitCanvas returns the uniforms that every program has.
  #fitCanvas(camera) {
    const gl = this.#gl, {canvas} = gl, hair = devicePixelRatio;
    const width = Math.round(camera.width * hair), height = Math.round(camera.height * hair);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    return {centre: [camera.x, camera.y], halfSize: [width / 2, camera.up * height / 2], zoom: camera.zoom * hair, hair};
  }
}

// lattice describes, in pixels, lines that pass through the world's true origin.
function lattice(about, {centre, zoom}, pitch, opacity) {
  return [...centre.map((at, axis) => -((at + about.origin[axis]) % pitch) * zoom), pitch * zoom, opacity];
}

// sides places the sides of the bounds that are of one kind, and puts the rest out of sight.
function sides(about, {centre, zoom}, kind) {
  return about.bounds.map((at, i) => {
    if (about.sides[i] !== kind) return i < 2 ? -FAR : FAR;
    return Math.min(Math.max((at - centre[i % 2]) * zoom, -FAR), FAR);
  });
}
