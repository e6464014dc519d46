// The inspector: finding a body or a joint, and what the server reports about it. report.go writes the words.

import {create, element, grouped, label, penFor, setChildCount, setText, showRows} from './dom.js';

export class Inspector {
  #enterWaits = false; // for the matches of what was typed
  #found = {text: '', rows: []};
  #choose;

  /**
   * @param {(verb: string, details?: object) => void} send
   * @param {(thing: string) => void} choose Selects something that may be out of view.
   */
  constructor(send, choose) {
    const find = element('find'), panel = element('inspector');
    this.#choose = choose;
    find.addEventListener('input', () => send('find', {text: find.value}));
    find.addEventListener('keydown', ({key}) => {
      if (key === 'Escape') this.#endSearch();
      if (key !== 'Enter') return;
      this.#enterWaits = true;
      this.#takeFirst();
    });
    const follow = ({target}) => {
      const link = target.closest('[data-link]')?.dataset.link;
      if (!link) return;
      this.#endSearch();
      choose(link);
    };
    panel.addEventListener('click', follow);
    panel.addEventListener('keydown', event => event.key === 'Enter' && follow(event));
  }

  #takeFirst() {
    if (!this.#enterWaits || this.#found.text !== element('find').value) return;
    const first = this.#found.rows?.[0];
    this.#enterWaits = false;
    if (!first) return;
    this.#endSearch();
    this.#choose(first.link);
  }

  #endSearch() {
    element('find').value = '';
    element('find').blur();
    showRows(element('matches'), []);
  }

  /** @param {{text: string, rows: ?import('./dom.js').Row[], count: number}} found */
  showMatches(found) {
    if (found.text !== element('find').value) return;
    const rows = [...found.rows ?? []];
    if (found.count > rows.length) rows.push({label: `And ${grouped(found.count - rows.length)} more.`});
    if (!found.count && found.text.trim()) rows.push({label: 'Nothing has that name or number.'});
    showRows(element('matches'), rows);
    this.#found = found;
    this.#takeFirst();
  }

  /** @param {{step: number, paused: boolean, incidents?: import('./dom.js').Row[], report?: object}} frame */
  show({step, paused, incidents, report}) {
    showRows(element('incidents'), paused && incidents || []);
    element('report').hidden = !report;
    if (!report) return;
    setText(element('report-title'), report.title);
    setText(element('report-kind'), report.kind);
    const sections = report.sections ?? [], list = element('report-sections');
    setChildCount(list, sections.length, () => create('section', 'h2', 'dl'));
    sections.forEach(({title, rows}, i) => {
      setText(list.children[i].firstChild, title);
      showRows(list.children[i].lastChild, rows);
    });
    drawPlot(report.speeds, step);
  }
}

function drawPlot({first, last, unit, points}, step) {
  const {pen, width, height} = penFor(element('plot'));
  if (!points) return;
  const top = Math.max(...points.map(([, speed]) => speed)), start = Math.min(points[0][0], step - first);
  const x = at => 4 + (width - 8) * (at - start) / Math.max(last - first - start, 1), y = speed => height - 4 - (height - 22) * speed / Math.max(top, 0.01);
  pen.fillStyle = '#ffc75f80';
  pen.fillRect(Math.round(x(step - first)), 0, 1, height);
  pen.beginPath();
  for (const [at, speed] of points) pen.lineTo(x(at), y(speed));
  Object.assign(pen, {strokeStyle: '#45d0c8', lineWidth: 1.5});
  pen.stroke();
  label(pen, `Speed, steps ${grouped(first + start)} to ${grouped(last)}. Peak ${+top.toPrecision(3)} ${unit}`, 6, 12);
}
