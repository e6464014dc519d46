// Small helpers for the document. All that comes from a scene is set as text, never as markup.

/** @param {string} id */
export const element = id => document.getElementById(id);

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Gives a node so many children. It keeps those that it has, so that a click lands even while figures change.
 * @param {Element} parent
 * @param {number} count
 * @param {() => Element} make
 */
export function setChildCount(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(make());
}

/**
 * @param {string} tag
 * @param {...string} childTags
 */
export function create(tag, ...childTags) {
  const node = document.createElement(tag);
  node.append(...childTags.map(child => document.createElement(child)));
  return node;
}

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} [value]
 * @property {string} [link] A body or a joint, which a click on the row selects.
 */

/**
 * @param {HTMLElement} list A description list.
 * @param {Row[]} rows
 */
export function showRows(list, rows) {
  setChildCount(list, rows.length, () => create('div', 'dt', 'dd'));
  rows.forEach(({label, value = '', link = ''}, i) => {
    const row = list.children[i];
    setText(row.firstChild, label);
    setText(row.lastChild, value);
    if ((row.dataset.link ?? '') === link) return;
    row.dataset.link = link;
    row.role = link ? 'button' : null;
    row.tabIndex = link ? 0 : -1;
  });
}

/**
 * Clears a canvas, and returns a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function penFor(canvas) {
  const pen = canvas.getContext('2d'), width = canvas.clientWidth, height = canvas.clientHeight;
  Object.assign(canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {font: '10px system-ui, sans-serif', lineJoin: 'round'});
  return {pen, width, height};
}

/**
 * Writes on a chart.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
export function label(pen, text, x, y) {
  Object.assign(pen, {fillStyle: '#dfe4f0', strokeStyle: '#0c0e16', lineWidth: 3});
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** @param {number} n */
export const grouped = n => n.toLocaleString('en');
