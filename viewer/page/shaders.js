// The shaders. Nothing has vertex attributes: a vertex finds its item in a table, by number.
// Edges come from signed distances, so they are sharp at any zoom. Colours are premultiplied.

import {PAGE} from './geometry.js';
import {ROW} from './gl.js';
import {INKS, SPEEDS, WHEEL, glsl} from './palette.js';

export const LAYERS = {rims: 0, solids: 1, movers: 2};
export const MARKS = {joints: 0, contacts: 1, loads: 2};
export const GRID_LEVELS = 4;

export const COMMON = `#version 300 es
precision highp float;
precision highp int;
precision highp usampler2D;
uniform vec2 centre;   // of the view
uniform vec2 halfSize; // of the view, in pixels; y is negative if it grows downward
uniform float zoom;    // pixels in a unit of the world
uniform float hair;    // pixels in a CSS pixel
const vec3 SOLID = ${glsl(INKS.solid)}, RIM = ${glsl(INKS.rim)};
uvec4 fetch(usampler2D table, int i) { return texelFetch(table, ivec2(i % ${ROW}, i / ${ROW}), 0); }
vec4 fetchFloats(usampler2D table, int i) { return uintBitsToFloat(fetch(table, i)); }
float cover(float pixelsOutside) { return clamp(0.5 - pixelsOutside, 0.0, 1.0); }
vec4 over(vec4 below, vec3 colour, float alpha) { return mix(below, vec4(colour, 1), alpha); }
float toSegment(vec2 p, vec2 along) {
  return length(p - along * clamp(dot(p, along) / max(dot(along, along), 1e-30), 0.0, 1.0));
}
`;

// An instance is a page of quads, since instances of four vertices would leave most of a GPU idle.
export const QUADS = `
int item() { return gl_InstanceID * ${PAGE} + gl_VertexID / 4; }
bvec2 corner() { return bvec2(gl_VertexID & 1, gl_VertexID & 2); }
const vec4 NOWHERE = vec4(2, 2, 2, 1);
`;

const SHAPE_VARYINGS = way => `
uniform int layer;
const int RIMS = ${LAYERS.rims}, SOLIDS = ${LAYERS.solids}, MOVERS = ${LAYERS.movers};
${way} vec2 local;       // in the body's frame; for a disc, from its centre
flat ${way} ivec4 form;  // first edge, points, whether it is a sensor, whether its body is selected
flat ${way} vec4 paint;  // colour, and half the shape's thickness in pixels
flat ${way} float radius;
`;

export const SHAPES = {
  vertex: COMMON + QUADS + SHAPE_VARYINGS('out') + `
uniform usampler2D shapes, bodies;
uniform int colouring, selected;
uniform float period, topSpeed;
const uint ABSENT = 0u, STATIONARY = 1u, STEERED = 2u, SLEEPING = 3u, MIRRORED = 8u, SENSOR = 0x10000u, PLACED = 0x20000u;
const vec3 WHEEL[] = vec3[](${WHEEL.map(glsl)}), SPEEDS[] = vec3[](${SPEEDS.map(glsl)});

vec3 wheel(float turns) {
  float at = fract(turns) * ${WHEEL.length}.0;
  return mix(WHEEL[int(at) % ${WHEEL.length}], WHEEL[(int(at) + 1) % ${WHEEL.length}], fract(at));
}

vec3 colourOf(uint index, uint look) {
  uint activity = look & 7u;
  if (activity == STEERED) return ${glsl(INKS.kinematic)};
  if (colouring == 1) {
    float at = min(sqrt(uintBitsToFloat(look & 0xffff0000u)) / topSpeed, 0.999) * ${SPEEDS.length - 1}.0;
    return mix(SPEEDS[int(at)], SPEEDS[int(at) + 1], fract(at));
  }
  if (colouring == 2) return wheel(float(look >> 8 & 255u) / 256.0);
  if (colouring == 3) return activity == SLEEPING ? ${glsl(INKS.asleep)} : ${glsl(INKS.awake)};
  // Bodies made together get like colours, which shows how they mix.
  uint hash = index * 0x9e3779b9u;
  hash = (hash ^ hash >> 15) * 0x85ebca6bu;
  return wheel(float(index) / period) * (0.92 + 0.08 * float(hash >> 24) / 255.0);
}

void main() {
  gl_Position = NOWHERE;
  uvec4 shape = fetch(shapes, 2 * item());
  if (shape.z == 0u) return;
  uvec4 body = fetch(bodies, int(shape.x));
  uint activity = body.w & 7u;
  bool sensor = (shape.z & SENSOR) != 0u;
  if (activity == ABSENT || (sensor ? layer != RIMS : (activity == STATIONARY) == (layer == MOVERS))) return;

  vec3 pose = (shape.z & PLACED) != 0u ? vec3(0) : uintBitsToFloat(body.xyz);
  vec2 turn = vec2(1.0 - pose.z * pose.z, 2.0 * pose.z) / (1.0 + pose.z * pose.z);
  if ((body.w & MIRRORED) != 0u && (shape.z & PLACED) == 0u) turn.x = -turn.x;
  mat2 rotation = mat2(turn, -turn.y, turn.x);

  // The quad is cut to the view, or a long wall seen close up would be interpolated coarsely.
  vec4 box = fetchFloats(shapes, 2 * item() + 1);
  radius = uintBitsToFloat(shape.w);
  float margin = radius + (layer == MOVERS ? hair + 0.5 : 1.5 * hair + 1.0) / zoom, sight = length(halfSize) / zoom;
  vec2 eye = (centre - pose.xy) * rotation;
  vec2 low = max(box.xy - margin, eye - sight), high = min(box.zw + margin, eye + sight);
  if (!all(lessThan(low, high))) return;
  local = mix(low, high, corner());
  gl_Position = vec4((pose.xy - centre + rotation * local) * zoom / halfSize, 0, 1);

  form = ivec4(shape.y, shape.z & 0xffffu, sensor, int(shape.x) == selected);
  if (form.y == 1) local -= box.xy;
  vec2 size = form.y > 2 ? box.zw - box.xy : vec2(0);
  paint = vec4(colourOf(shape.x, body.w), (0.5 * min(size.x, size.y) + radius) * zoom);
}`,

  fragment: COMMON + SHAPE_VARYINGS('in') + `
uniform usampler2D edges;
out vec4 pixel;

float toCore() {
  if (form.y == 1) return length(local);
  float outside = 1e30, height = -1e30;
  for (int i = 0; i < form.y; i++) {
    vec4 edge = fetchFloats(edges, form.x + i);
    vec2 p = local - edge.xy, along = normalize(edge.zw);
    float above = p.x * along.y - p.y * along.x, ahead = dot(p, along);
    height = max(height, above);
    outside = min(outside, length(vec2(above, ahead - clamp(ahead, 0.0, length(edge.zw)))));
  }
  return form.y > 2 && height < 0.0 ? height : outside;
}

void main() {
  float d = (toCore() - radius) * zoom, thickness = paint.w / hair;
  if (form.z == 1) {
    float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (12.0 * hair)));
    float fill = mix(0.5, 0.07 + 0.06 * stripe, smoothstep(8.0, 20.0, thickness)); // A small one is more likely a coin than a zone.
    pixel = vec4(${glsl(INKS.sensor)}, 1) * cover(d - 0.5 * hair) * mix(fill, 0.9, cover(-d - 0.5 * hair));
  } else if (layer == RIMS) {
    // All rims go under all solids, so the pieces of a level show one outline.
    pixel = vec4(form.w == 1 ? vec3(1) : RIM, 1) * cover(d - 1.5 * hair);
  } else if (layer == SOLIDS) {
    pixel = vec4(thickness < 2.0 ? RIM : SOLID, 1) * cover(d - 0.5);
  } else {
    // Detail fades in with size. What is thinner than a pixel is drawn a pixel wide.
    float detail = smoothstep(2.0, 7.0, thickness);
    vec3 colour = paint.rgb * (1.0 - 0.11 * detail);
    float rim = cover(-d - hair * min(0.9 + 0.04 * thickness, 2.2));
    if (form.y == 1) { // A spoke shows a disc turning.
      float spoke = toSegment(local - vec2(0.4 * radius, 0), vec2(0.6 * radius, 0)) * zoom - 0.6 * hair;
      rim = max(rim, 0.8 * smoothstep(5.0, 9.0, thickness) * cover(spoke));
    }
    colour = mix(colour, mix(paint.rgb, vec3(1), 0.3), rim * detail);
    if (form.w == 1) colour = mix(colour, vec3(1), cover(-d - hair * clamp(0.2 * thickness, 1.0, 2.5)));
    float inset = 0.35 * hair * smoothstep(1.5, 4.0, thickness) - max(0.6 * hair - paint.w, 0.0);
    pixel = vec4(colour, 1) * cover(d + inset);
  }
}`,
};

const MARK_VARYINGS = way => `
${way} vec2 local;      // pixels from the start of the stroke
flat ${way} vec2 along; // to its end
flat ${way} vec3 sizes; // half its width, and the radii of the dots at its ends
flat ${way} vec4 paint;
`;

// A joint is three strokes, and a contact or a link of a force chain one.
export const STROKES = {
  vertex: COMMON + QUADS + MARK_VARYINGS('out') + `
uniform usampler2D marks;
uniform int kind, count;
uniform float dotSize; // in pixels

void main() {
  gl_Position = NOWHERE;
  if (item() >= count) return;
  vec2 from;
  if (kind == ${MARKS.contacts}) {
    vec4 contact = fetchFloats(marks, item());
    from = contact.xy;
    along = contact.zw * 3.0 * dotSize;
    sizes = vec3(0.22, 0.9, 0) * dotSize;
    paint = vec4(1);
  } else if (kind == ${MARKS.loads}) {
    vec4 ends = fetchFloats(marks, 2 * item());
    vec2 link = fetchFloats(marks, 2 * item() + 1).xy; // its load over the mean, and the mean arm
    from = ends.xy;
    along = (ends.zw - from) * zoom;
    float halfWidth = 0.15 * min(link.x, 4.0) * link.y * zoom;
    sizes = vec3(halfWidth);
    paint = vec4(${glsl('#fff6d0')}, min(2.0 * halfWidth, 1.0));
  } else {
    int part = item() % 3;
    vec4 a = fetchFloats(marks, item() / 3 * 2), b = fetchFloats(marks, item() / 3 * 2 + 1);
    vec4 ends = part == 0 ? a : part == 1 ? b : vec4(a.zw, b.xy);
    from = ends.xy;
    along = (ends.zw - from) * zoom;
    sizes = (part == 2 ? vec3(0.3, 1, 1) : vec3(0.2, 0, 0)) * dotSize;
    paint = vec4(${glsl('#eef2ff')}, part == 2 ? 0.95 : 0.4);
  }
  float span = length(along), margin = max(dotSize, sizes.x) + hair + 1.0;
  vec2 axis = span > 0.01 ? along / span : vec2(1, 0);
  local = mat2(axis, -axis.y, axis.x) * mix(vec2(-margin), vec2(span + margin, margin), corner());
  gl_Position = vec4(((from - centre) * zoom + local) / halfSize, 0, 1);
}`,

  fragment: COMMON + MARK_VARYINGS('in') + `
out vec4 pixel;

void main() {
  float dots = min(length(local) - sizes.y, length(local - along) - sizes.z);
  float d = min(toSegment(local, along) - sizes.x, dots);
  pixel = paint.a * over(vec4(0, 0, 0, 0.45 * cover(d - min(hair, 0.4 * sizes.y))), paint.rgb, cover(d));
}`,
};

// The backdrop also draws the world's bounds, whose walls are too large to be shapes in single precision.
// Its places are worked out in double precision, and given in pixels from the middle of the view.
export const FULL_SCREEN = COMMON + `
out vec2 place;
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
  place = gl_Position.xy * halfSize;
}`;

const LATTICE = `
in vec2 place;
out vec4 pixel;
// A lattice is one of its corners, its pitch and its opacity.
vec2 toLines(vec4 lattice) { return abs(fract((place - lattice.xy) / lattice.z + 0.5) - 0.5) * lattice.z; }
`;

export const BACKDROP = {
  vertex: FULL_SCREEN,
  fragment: COMMON + LATTICE + `
uniform vec4 dots, walls, seams; // the sides are min x, min y, max x, max y
float beyond(vec4 sides) {
  vec2 d = max(sides.xy - place, place - sides.zw);
  return min(max(d.x, d.y), 0.0) + length(max(d, 0.0));
}

void main() {
  pixel = vec4(mix(${glsl('#161b2b')}, ${glsl('#0b0d15')}, smoothstep(0.0, 1.5, length(place / halfSize))), 1);
  pixel = over(pixel, RIM, dots.w * cover(length(toLines(dots)) - 0.9 * hair));
  float seam = beyond(seams), wall = beyond(walls);
  float dash = step(0.4, fract((place.x + place.y) / (12.0 * hair)));
  pixel = over(pixel, vec3(0), 0.35 * cover(-seam));
  pixel = over(pixel, RIM, dash * cover(abs(seam) - 0.7 * hair));
  pixel = over(pixel, RIM, cover(-wall - hair));
  pixel = over(pixel, mix(SOLID, ${glsl('#171b29')}, smoothstep(0.0, 60.0 * hair, wall)), cover(0.5 * hair - wall));
}`,
};

export const GRID = {
  vertex: FULL_SCREEN,
  fragment: COMMON + LATTICE + `
uniform vec4 levels[${GRID_LEVELS}];

void main() {
  pixel = vec4(0);
  for (int i = 0; i < ${GRID_LEVELS}; i++) {
    vec2 d = toLines(levels[i]);
    pixel = over(pixel, ${glsl('#bfe3ff')}, levels[i].w * cover(min(d.x, d.y) - (0.5 + 0.25 * float(i)) * hair));
  }
}`,
};
