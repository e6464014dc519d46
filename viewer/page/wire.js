// The connection to the server. frame.go and pages.go describe its messages.

const PAGES_MESSAGE = 1;
const RETRY_MS = 1000;

// Connection calls on.about(about) when a scene starts, on.frame(frame) for each frame, on.missed(grab)
// when a grab found no body, and on.open() and on.close(). It reconnects by itself.
export class Connection {
  #socket;

  constructor(on) {
    this.#open(on);
  }

  #open(on) {
    const url = new URL('stream', location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = this.#socket = new WebSocket(url);
    // What comes before a frame is held back for it, so that no picture mixes two moments.
    let about = null, pages = null;
    socket.binaryType = 'arraybuffer';
    socket.onopen = on.open;
    socket.onclose = () => {
      on.close();
      setTimeout(() => this.#open(on), RETRY_MS);
    };
    socket.onmessage = ({data}) => {
      if (typeof data === 'string') {
        const message = JSON.parse(data);
        if ('missed' in message) on.missed(message.missed);
        else about = message;
      } else if (new Uint32Array(data, 0, 1)[0] === PAGES_MESSAGE) {
        pages = data;
      } else {
        if (about) on.about(about);
        on.frame({...decodeFrame(data), changedPages: pages});
        about = pages = null;
      }
    };
  }

  send(verb, details) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({do: verb, ...details}));
  }
}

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
