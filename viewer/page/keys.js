// The keyboard, and the buttons that stand in for it on a touch screen.

// The bits of scene.Keys, by the key's place on the keyboard.
const PLAYER_KEYS = new Map(Object.entries({
  ArrowLeft: 1, KeyA: 1, ArrowRight: 2, KeyD: 2, ArrowUp: 4, KeyW: 4, ArrowDown: 8, KeyS: 8, Space: 16,
}));
const REPEATING = new Set([',', '.']);

/**
 * Sends the player's keys, and runs shortcuts by character.
 * @param {(verb: string, details?: object) => void} send
 * @param {Map<string, () => void>} shortcuts
 * @param {HTMLElement} pad Its buttons each have a bit in data-key.
 */
export function watchKeys(send, shortcuts, pad) {
  /** @type {Map<string | number, number>} The bit of each key and each finger that is down. */
  const down = new Map();
  let sent = 0;
  const report = () => {
    const keys = [...down.values()].reduce((all, bit) => all | bit, 0);
    if (keys !== sent) send('keys', {keys: sent = keys});
    for (const button of pad.children) button.classList.toggle('down', (keys & button.dataset.key) !== 0);
  };

  addEventListener('keydown', event => {
    const {target, code, key} = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches?.('input[type=search]')) return;
    // The picker keeps the focus when it closes, and would take any letter or arrow as a new choice. While it is
    // open, the page gets no keys. Enter still opens it.
    if (target.matches?.('select') && key !== 'Enter' && key !== 'Tab') {
      event.preventDefault();
      target.blur();
    }
    if (PLAYER_KEYS.has(code)) {
      if (code === 'Space' && target.matches?.('button') || code.startsWith('Arrow') && target.matches?.('input')) return;
      event.preventDefault();
      down.set(code, PLAYER_KEYS.get(code));
      report();
    } else if (shortcuts.has(key.toLowerCase()) && (!event.repeat || REPEATING.has(key))) {
      event.preventDefault();
      shortcuts.get(key.toLowerCase())();
    }
  });
  addEventListener('keyup', event => down.delete(event.code) && report());
  addEventListener('blur', () => {
    down.clear();
    report();
  });

  // A finger may slide from one button to another.
  const touch = ({pointerId, clientX, clientY}) => {
    down.set(pointerId, Number(document.elementFromPoint(clientX, clientY)?.dataset.key ?? 0));
    report();
  };
  pad.addEventListener('pointerdown', event => {
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    touch(event);
  });
  pad.addEventListener('pointermove', event => down.has(event.pointerId) && touch(event));
  for (const type of ['pointerup', 'pointercancel']) pad.addEventListener(type, event => down.delete(event.pointerId) && report());
  pad.addEventListener('contextmenu', event => event.preventDefault());
}
