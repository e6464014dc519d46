// Small wrappers for WebGL2: programs, and arrays that shaders can index.

export const ROW = 2048; // texels; every WebGL2 device has textures this wide

// Table is a texture used as an array of texels of four 32-bit words.
export class Table {
  #rows = 0;

  constructor(gl, unit) {
    Object.assign(this, {gl, unit});
    this.#select();
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.#grow(1);
  }

  #select() {
    this.gl.activeTexture(this.gl.TEXTURE0 + this.unit);
  }

  #grow(rows) {
    const {gl} = this;
    this.#rows = rows;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, ROW, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
  }

  // upload makes the table equal to words, of which only the texels from first to end have changed.
  upload(words, first = 0, end = words.length / 4) {
    const {gl} = this, texels = words.length / 4;
    this.#select();
    if (texels > this.#rows * ROW) {
      const mostRows = gl.getParameter(gl.MAX_TEXTURE_SIZE);
      if (texels > mostRows * ROW) throw new RangeError(`This scene has too many shapes for this device, whose textures end at ${mostRows} rows.`);
      this.#grow(Math.min(Math.ceil(1.25 * texels / ROW), mostRows));
      [first, end] = [0, texels];
    }
    while (first < end) {
      const x = first % ROW, width = Math.min(ROW - x, end - first);
      const height = width === ROW ? Math.floor((end - first) / ROW) : 1;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, Math.floor(first / ROW), width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, 4 * first);
      first += width * height;
    }
  }
}

// compile returns a function that selects the program and sets its uniforms by name.
export function compile(gl, {vertex, fragment}) {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = gl.getAttachedShaders(program).map(shader => gl.getShaderInfoLog(shader));
    throw new Error([gl.getProgramInfoLog(program), ...logs].join('\n'));
  }
  const setters = {[gl.FLOAT]: 'uniform1f', [gl.FLOAT_VEC2]: 'uniform2fv', [gl.FLOAT_VEC4]: 'uniform4fv'};
  const uniforms = Array.from({length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS)}, (_, i) => {
    const {name, type} = gl.getActiveUniform(program, i);
    return {name: name.replace('[0]', ''), setter: setters[type] ?? 'uniform1i', place: gl.getUniformLocation(program, name)};
  });
  return values => {
    gl.useProgram(program);
    for (const {name, setter, place} of uniforms) gl[setter](place, values[name]);
  };
}
