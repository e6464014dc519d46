// Colours that the shaders and the page share.

export const COLOURINGS = ['body', 'speed', 'island', 'sleep'];
export const WHEEL = ['#ffc75f', '#ff9a5c', '#ff6f7d', '#d873d6', '#8f86ff', '#55a8ff', '#45d0c8', '#a3de7c'];
export const LIQUIDS = ['#2a7fd4', '#d9a030', '#3fae6a', '#c2508f'];
export const SPEEDS = ['#2f3f8f', '#3f83e0', '#45d0c8', '#ffd866', '#ff8250', '#ff4a6e'];
export const INKS = {solid: '#262d42', rim: '#66739a', kinematic: '#aab6d6', asleep: '#4d5f9e', awake: '#ffb454', sensor: '#5fe0a8'};

// The colours by body take this share of a turn of the wheel, so that the last body does not look like the first.
export const WHEEL_SHARE = 7 / 8;

// glsl returns a colour as a shader's constant.
export function glsl(hex) {
  return `vec3(${[1, 3, 5].map(i => (parseInt(hex.slice(i, i + 2), 16) / 255).toFixed(3))})`;
}
