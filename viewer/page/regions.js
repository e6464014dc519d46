// Tints the regions that are not shapes. They are few, so each is a path in an SVG over the canvas.

const FAR = 1e7; // pixels; a browser may drop a path that reaches much further

export function drawRegions(svg, regions, camera) {
  while (svg.children.length > regions.length) svg.lastChild.remove();
  const corner = ([x, y]) => camera.toPixel(x, y).map(at => Math.min(Math.max(at, -FAR), FAR));
  regions.forEach(({kind, loops}, i) => {
    const path = svg.children[i] ?? svg.appendChild(document.createElementNS(svg.namespaceURI, 'path'));
    const outline = loops.map(loop => `M${loop.map(corner).join('L')}Z`).join('');
    path.setAttribute('class', kind);
    if (path.getAttribute('d') !== outline) path.setAttribute('d', outline);
  });
}
