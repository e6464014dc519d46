// The connection to the server. stream.go, frame.go and pages.go describe its messages.

const PAGES_MESSAGE = 1;
const RETRY_MS = 1000;
const BEAT_MS = 1000; // The server says something at least this often.
const PATIENCE = 4; // beats

/**
 * @typedef {object} Listener
 * @property {() => void} open
 * @property {(about: object) => void} about A scene starts.
 * @property {(frame: object) => void} frame
 * @property {(text: string) => void} trouble Says why no frames come, or with no text that they may again.
 */

/** Connection reconnects by itself. */
export class Connection {
  #socket;
  #silence = 0; // in beats, and not by the clock: a page that was itself held up has heard nothing either
  #answeredAt = 0;

  /** @param {Listener} on */
  constructor(on) {
    this.#open(on);
    setInterval(() => {
      if (++this.#silence > PATIENCE && this.#socket.readyState === WebSocket.OPEN) on.trouble('The server does not answer. It may have hung, or be stopped in a debugger.');
    }, BEAT_MS);
  }

  #open(on) {
    const url = new URL('stream', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = this.#socket = new WebSocket(url);
    // What comes before a frame is held back for it, so that no picture mixes two moments.
    let about, notes, pages, long, filled;
    const readText = message => {
      about = message.about ?? about;
      notes = message.notes ?? notes;
      if (message.long) [long, filled] = [new Uint8Array(message.long), 0];
      if ('idle' in message) on.trouble(message.idle < 2 ? '' : idleText(message.idle));
    };
    const readBinary = data => {
      if (new Uint32Array(data, 0, 1)[0] === PAGES_MESSAGE) return void (pages = data);
      on.trouble('');
      if (about) on.about(about);
      on.frame({...decodeFrame(data), ...notes, changedPages: pages});
      about = notes = pages = undefined;
    };
    const readPart = data => {
      long.set(new Uint8Array(data), filled);
      if ((filled += data.byteLength) < long.length) return;
      const whole = long.buffer;
      long = undefined;
      readBinary(whole);
    };

    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.#silence = 0;
      on.open();
    };
    socket.onclose = () => {
      on.trouble('The server is gone. This page will reconnect when it is back.');
      setTimeout(() => this.#open(on), RETRY_MS);
    };
    socket.onmessage = ({data}) => {
      if (this.#silence > PATIENCE) on.trouble('');
      this.#silence = 0;
      if (performance.now() - this.#answeredAt > BEAT_MS / 2) { // Not from a timer, which a hidden tab slows down.
        this.#answeredAt = performance.now();
        this.send('alive');
      }
      if (typeof data === 'string') readText(JSON.parse(data));
      else if (long) readPart(data);
      else readBinary(data);
    };
  }

  /**
   * @param {string} verb
   * @param {object} [details]
   */
  send(verb, details) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({do: verb, ...details}));
  }
}

const idleText = seconds => `The program has finished no step for ${seconds} s, so the page cannot change. ` +
  'One that has stopped stepping can call the viewer\'s Sync or Wait.';

function decodeFrame(data) {
  const [, bodies, joints, contacts, chains, particles] = new Uint32Array(data, 0, 6);
  let at = 24;
  const take = words => {
    at += 4 * words;
    return new Uint32Array(data, at - 4 * words, words);
  };
  return {
    bodyWords: take(4 * bodies),
    jointWords: take(8 * joints),
    contactWords: take(4 * contacts),
    chainWords: take(8 * chains),
    particleWords: take(4 * particles),
    ...JSON.parse(new TextDecoder().decode(new Uint8Array(data, at))),
  };
}
