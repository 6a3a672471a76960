/** A live line chart, drawn by uPlot. */
import UPlot from 'uplot';

const CHART_SPAN = 6; // Seconds on show.

/**
 * @param {string} id Of the figure that it goes in.
 * @param {Record<string, string>} colors Of the lines, by label.
 */
export function createChart(id, colors) {
  const figure = document.getElementById(id) ?? document.body;
  const lines = Object.entries(colors).map(([label, stroke]) => ({ label, stroke, width: 2, points: { show: false } }));
  const axis = {
    stroke: '#625f6e',
    font: '11px Outfit, sans-serif',
    ticks: { show: false },
    grid: { stroke: '#eee5d4', width: 1 },
  };
  const size = () => ({ width: figure.clientWidth, height: innerWidth < 600 ? 96 : 130 });
  /** @type {number[][]} The time, then a value for each line. */
  const samples = [];
  let now = NaN;

  const plot = new UPlot(
    {
      ...size(),
      padding: [8, 12, 0, 0],
      cursor: { show: false },
      legend: { live: false, show: lines.length > 1 },
      axes: [
        { ...axis, size: 22, space: 30, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
        { ...axis, size: 36, space: 20 },
      ],
      scales: {
        x: { time: false, range: () => [Math.max((now || 0) - CHART_SPAN, 0), Math.max(now || 0, CHART_SPAN)] },
        y: { range: (_, min, max) => UPlot.rangeNum(Math.min(min ?? 0, 0), Math.max(max ?? 0, 1), 0.1, true) },
      },
      series: [{}, ...lines],
    },
    [[], ...lines.map(() => [])],
    figure.appendChild(document.createElement('div')),
  );
  addEventListener('resize', () => plot.setSize(size()));

  return {
    /** Adds a sample, in place of any later ones. @param {number} time In seconds. @param {number[]} values */
    add(time, values) {
      while (samples.length && samples[samples.length - 1][0] >= time) samples.pop();
      samples.push([time, ...values]);
    },

    /** Shows the seconds up to a time, so the chart goes back when the clock does. @param {number} time */
    show(time) {
      if (time === now) return;
      now = time;
      const first = samples.findLastIndex((sample) => sample[0] < time - CHART_SPAN) + 1;
      const shown = samples.slice(first, samples.findLastIndex((sample) => sample[0] <= time) + 1);
      const column = (/** @type {number} */ index) => shown.map((sample) => sample[index]);
      plot.setData([column(0), ...lines.map((_, index) => column(index + 1))]);
    },
  };
}
