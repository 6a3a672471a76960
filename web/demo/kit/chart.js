/** A live line chart in the scene's panel, drawn by uPlot. */
import { Events } from 'clatter';
import UPlot from 'uplot';

const SPAN = 6; // Seconds on show.
const HEIGHT = 125;

/**
 * @param {import('../shell/stage.js').Stage} stage
 * @param {string} title
 * @param {{ label: string, color: string, read: () => number }[]} lines Each is read after every step.
 */
export function chart({ engine, panel, onFrame, onEnd }, title, lines) {
  const element = panel.appendChild(Object.assign(document.createElement('div'), { className: 'chart' }));
  const times = /** @type {number[]} */ ([]);
  const values = lines.map(() => /** @type {number[]} */ ([]));
  const now = () => engine.timing.timestamp / 1000;
  const axis = {
    stroke: '#625f6e',
    font: '11px Outfit',
    ticks: { show: false },
    grid: { stroke: '#eee5d4', width: 1 },
  };

  const plot = new UPlot(
    {
      title,
      width: element.clientWidth,
      height: HEIGHT,
      padding: [8, 6, 0, 0],
      cursor: { show: false },
      legend: { live: false, show: lines.length > 1 },
      axes: [
        { ...axis, size: 22, space: 35 },
        { ...axis, size: 38, space: 22 },
      ],
      scales: {
        x: { time: false, range: () => [Math.max(now() - SPAN, 0), Math.max(now(), SPAN)] },
        y: { range: (_, min, max) => UPlot.rangeNum(Math.min(min ?? 0, 0), Math.max(max ?? 0, 1), 0.1, true) },
      },
      series: [{}, ...lines.map(({ label, color }) => ({ label, stroke: color, width: 2, points: { show: false } }))],
    },
    [times, ...values],
    element,
  );

  /** Drops what has scrolled out of sight, and what a rewind has undone. */
  function trim() {
    while (times[0] < now() - SPAN) for (const column of [times, ...values]) column.shift();
    while (times[times.length - 1] > now()) for (const column of [times, ...values]) column.pop();
  }

  Events.on(engine, 'beforeUpdate', trim);
  Events.on(engine, 'afterUpdate', () => {
    times.push(now());
    lines.forEach(({ read }, index) => values[index].push(read()));
  });

  let drawnAt = NaN;
  onFrame(() => {
    if (drawnAt === now()) return;
    drawnAt = now();
    plot.setData([times, ...values]);
  });

  const resizing = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
  resizing.observe(element);
  onEnd(() => {
    resizing.disconnect();
    plot.destroy();
  });
}
