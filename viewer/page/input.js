// Pointers and the keyboard.

const GRAB_REACH = {mouse: 4, other: 14}; // pixels

// The bits of scene.Keys, by the key's place on the keyboard.
const PLAYER_KEYS = new Map(Object.entries({
  ArrowLeft: 1, KeyA: 1, ArrowRight: 2, KeyD: 2, ArrowUp: 4, KeyW: 4, ArrowDown: 8, KeyS: 8, Space: 16,
}));

// watchPointers makes one pointer drag a body or pan, and two pinch. Only the server knows what is under
// a pointer, so the returned function must be told of each grab that missed.
export function watchPointers(canvas, camera, send, redraw) {
  const pointers = new Map();
  let mode = 'pan', grabs = 0, pressedAt;
  const place = event => ({x: event.offsetX, y: event.offsetY});
  const letGo = () => {
    if (mode !== 'pan') send('release');
    mode = 'pan';
  };

  canvas.addEventListener('pointerdown', event => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pressedAt = place(event));
    letGo();
    if (pointers.size === 1 && event.button === 0) {
      mode = 'drag';
      const reach = (GRAB_REACH[event.pointerType] ?? GRAB_REACH.other) / camera.zoom;
      send('grab', {...camera.toWorld(pressedAt), reach, grab: ++grabs});
    }
  });
  canvas.addEventListener('pointermove', event => {
    const from = pointers.get(event.pointerId), to = place(event);
    if (!from) return;
    pointers.set(event.pointerId, to);
    if (mode !== 'pan') return send('drag', camera.toWorld(to));
    const other = [...pointers.values()].find(p => p !== to);
    if (other) {
      const apart = p => Math.max(Math.hypot(p.x - other.x, p.y - other.y), 1);
      const middle = p => ({x: (p.x + other.x) / 2, y: (p.y + other.y) / 2});
      camera.carry(middle(from), middle(to), apart(to) / apart(from));
    } else {
      camera.carry(from, to);
    }
    redraw();
  });
  canvas.addEventListener('lostpointercapture', event => {
    pointers.delete(event.pointerId);
    letGo();
  });
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl down.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.carry(place(event), place(event), Math.exp(-Math.min(Math.max(pixels, -300), 300) / 500));
    redraw();
  }, {passive: false});

  return function missed(grab) {
    if (mode !== 'drag' || grab !== grabs) return;
    mode = 'pan';
    for (const now of pointers.values()) camera.carry(pressedAt, now);
    redraw();
  };
}

// watchKeys sends the player's keys, and runs shortcuts by character.
export function watchKeys(send, shortcuts) {
  const down = new Set();
  const report = () => send('keys', {keys: [...down].reduce((keys, code) => keys | PLAYER_KEYS.get(code), 0)});
  addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches?.('select')) return;
    if (PLAYER_KEYS.has(event.code)) {
      if (event.code === 'Space' && event.target.matches?.('button')) return;
      event.preventDefault();
      if (!down.has(event.code)) {
        down.add(event.code);
        report();
      }
    } else if (!event.repeat || event.key === '.') {
      shortcuts.get(event.key.toLowerCase())?.();
    }
  });
  addEventListener('keyup', event => down.delete(event.code) && report());
  addEventListener('blur', () => {
    down.clear();
    report();
  });
}
