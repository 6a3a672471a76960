/** Pages that hold both Clatter and, as `Reference`, Matter.js. */

function installHelpers() {
  window.pixelsOf = ({ canvas, context }) => context.getImageData(0, 0, canvas.width, canvas.height).data;
  window.pixelAt = ({ context }, x, y) => [...context.getImageData(x, y, 1, 1).data];

  /** Counts inked pixels, and those that differ by more than `tolerance` out of 255, weighted by alpha. */
  window.compare = (a, b, tolerance = 48) => {
    let [inked, different] = [0, 0];
    for (let at = 0; at < a.length; at += 4) {
      let gap = Math.abs(a[at + 3] - b[at + 3]);
      for (let k = 0; k < 3; k++) gap = Math.max(gap, Math.abs(a[at + k] * a[at + 3] - b[at + k] * b[at + 3]) / 255);
      if (a[at + 3] || b[at + 3]) inked++;
      if (gap > tolerance) different++;
    }
    return { inked, different };
  };
}

export async function openView(session, options, html = '') {
  const page = await session.open('/blank.html', options);
  await page.addScriptTag({ url: '/node_modules/matter-js/build/matter.js' });
  await page.evaluate((markup) => {
    window.Reference = window.Matter;
    document.body.innerHTML = markup;
  }, html);
  await page.addScriptTag({ url: '/dist/clatter.min.js' });
  await page.evaluate(installHelpers);
  return page;
}
