// Draws particles as one body of liquid: each is spread as a blob in a texture, and liquid is where their sum is high.

import {Table, compile} from './gl.js';
import {LIQUIDS, SPEEDS, glsl} from './palette.js';
import {COMMON, FULL_SCREEN, QUADS} from './shaders.js';

const REACH = 1.7; // spacings over which a particle is spread
const LEAST_REACH = 1.5; // pixels, so that particles smaller than one still cover them evenly
const PEAK = 0.25; // of one blob, which leaves room for their sum in a texture of bytes
const SURFACE = 0.65 * PEAK;

const BLOBS = {
  vertex: COMMON + QUADS + `
uniform usampler2D particles;
uniform int count, bySpeed;
uniform float reach, topSpeed, foamSpeed;
const vec3 LIQUIDS[] = vec3[](${LIQUIDS.map(glsl)}), SPEEDS[] = vec3[](${SPEEDS.map(glsl)});
out vec2 local; // in reaches
flat out vec4 paint;

void main() {
  gl_Position = NOWHERE;
  if (item() >= count) return;
  vec4 particle = fetchFloats(particles, item());
  float spread = max(reach, ${LEAST_REACH}), at = min(particle.z / topSpeed, 0.999) * ${SPEEDS.length - 1}.0;
  vec3 colour = bySpeed == 1 ? mix(SPEEDS[int(at)], SPEEDS[int(at) + 1], fract(at))
    : mix(LIQUIDS[int(particle.w) % ${LIQUIDS.length}], vec3(0.92, 0.95, 1), 0.8 * min(particle.z / foamSpeed, 1.0));
  paint = vec4(colour, 1) * ${PEAK} * reach * reach / (spread * spread);
  local = mix(vec2(-1), vec2(1), corner());
  gl_Position = vec4(((particle.xy - centre) * zoom + local * spread) / halfSize, 0, 1);
}`,

  fragment: COMMON + `
in vec2 local;
flat in vec4 paint;
out vec4 pixel;

void main() {
  float near = max(1.0 - dot(local, local), 0.0);
  pixel = paint * near * near * near;
}`,
};

const LIQUID = {
  vertex: FULL_SCREEN,
  fragment: COMMON + `
uniform highp sampler2D sums;
out vec4 pixel;
vec4 sumAt(int x, int y) { return texelFetch(sums, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(sums, 0) - 1), 0); }

void main() {
  vec4 sum = sumAt(0, 0);
  if (sum.a <= 0.0) discard;
  float slope = 0.5 * length(vec2(sumAt(1, 0).a - sumAt(-1, 0).a, sumAt(0, 1).a - sumAt(0, -1).a));
  float depth = (sum.a - ${SURFACE}) / max(slope, 1e-6); // pixels under the surface
  pixel = vec4(mix(sum.rgb / sum.a, vec3(1), 0.4 * cover(depth - 1.25 * hair)), 1) * cover(-depth);
}`,
};

/**
 * @typedef {object} View The uniforms that every program has.
 * @property {number[]} centre
 * @property {number[]} halfSize
 * @property {number} zoom
 * @property {number} hair
 */

export class Liquid {
  #gl;
  #particles;
  #unit;
  #format;
  #target;
  #blobs;
  #surface;
  #size = ''; // of the texture of sums
  /** @type {Uint32Array | null} */
  #uploaded = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} unit The first of two texture units that it may keep.
   */
  constructor(gl, unit) {
    this.#gl = gl;
    this.#particles = new Table(gl, unit);
    this.#unit = unit + 1;
    this.#format = gl.getExtension('EXT_color_buffer_float') || gl.getExtension('EXT_color_buffer_half_float') ? gl.RGBA16F : gl.RGBA8;
    this.#target = gl.createFramebuffer();
    this.#blobs = compile(gl, BLOBS);
    this.#surface = compile(gl, LIQUID);
  }

  /**
   * @param {{particleWords: Uint32Array, spacing: number}} frame
   * @param {View} view
   * @param {{bySpeed: number, topSpeed: number, foamSpeed: number}} colours With bySpeed 1, they are those of bodies' speeds.
   * @param {(count: number) => void} quads Draws so many.
   */
  draw({particleWords, spacing}, view, colours, quads) {
    const gl = this.#gl, count = particleWords.length / 4;
    if (this.#uploaded !== particleWords) this.#particles.upload(this.#uploaded = particleWords);

    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target);
    this.#fitTexture();
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.blendFunc(gl.ONE, gl.ONE);
    this.#blobs({...view, ...colours, particles: this.#particles.unit, count, reach: REACH * spacing * view.zoom});
    quads(count);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#surface({...view, sums: this.#unit});
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  // fitTexture gives the bound framebuffer a texture as large as the canvas.
  #fitTexture() {
    const gl = this.#gl, {drawingBufferWidth: width, drawingBufferHeight: height} = gl;
    if (this.#size === `${width}x${height}`) return;
    this.#size = `${width}x${height}`;
    gl.activeTexture(gl.TEXTURE0 + this.#unit);
    gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D));
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, this.#format, width, height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  }
}
