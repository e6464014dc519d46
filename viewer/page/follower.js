// Keeps the camera on the selection.

import {element} from './dom.js';

const EASE_MS = 120; // in which the camera makes up most of its distance

/**
 * The modes are 'off'; 'on'; 'watch', which waits until the body leaves the first view or the user does; and 'once', which
 * brings a new selection into view.
 */
export class Follower {
  #mode = 'off';
  #thing = '';
  #watched = false;
  #asked = ''; // the thing that was picked from a list
  /** @type {?number[]} From the body to the camera. */
  #offset = null;
  #at = 0;

  #set(mode) {
    [this.#mode, this.#offset] = [mode, null];
    element('follow').setAttribute('aria-pressed', mode === 'on' || mode === 'watch');
  }

  toggle() {
    this.#set(this.#mode === 'on' || this.#mode === 'watch' ? 'off' : 'on');
  }

  stop() {
    this.#set('off');
  }

  /** Goes back to how the selection was at first followed. */
  reset() {
    this.#set(this.#watched ? 'watch' : 'off');
  }

  /** @param {string} thing */
  reveal(thing) {
    this.#asked = thing;
  }

  /** @param {{report?: {thing: string}, watched?: boolean}} frame */
  notice({report, watched = false}) {
    const thing = report?.thing ?? '';
    if (thing !== this.#thing || watched !== this.#watched) {
      [this.#thing, this.#watched] = [thing, watched];
      this.reset();
    }
    if (thing && thing === this.#asked) {
      this.#asked = '';
      if (this.#mode === 'off') this.#set('once');
    }
  }

  /**
   * @param {import('./camera.js').Camera} camera
   * @param {?number[]} at Where the selection is, unless the camera must keep still.
   * @returns {boolean} Whether the camera is still on its way.
   */
  move(camera, at) {
    const now = performance.now();
    if (this.#mode === 'once' && !this.#offset && at && camera.shows(...at)) this.#set('off');
    if (!at || this.#mode === 'off' || this.#mode === 'watch' && camera.showsAtHome(at)) {
      this.#offset = null;
      return false;
    }
    const left = this.#offset ? Math.exp((this.#at - now) / EASE_MS) : 1;
    this.#offset = (this.#offset ?? [camera.x - at[0], camera.y - at[1]]).map(part => part * left);
    this.#at = now;
    camera.moveTo(at[0] + this.#offset[0], at[1] + this.#offset[1]);
    const arrived = Math.hypot(...this.#offset) * camera.zoom < 0.2;
    if (arrived && this.#mode === 'once') this.#set('off');
    return !arrived;
  }
}
