import { Bodies } from 'clatter';

export const GROUND = 560;
export const SLING = { x: 170, y: 425 };

/**
 * By body label. `strength` is the speed, in px a step, of the hardest hit by something heavy that a piece survives.
 * @type {Record<string, { density: number, strength: number, points: number, color: string, edge: string }>}
 */
export const MATERIALS = {
  ice: { density: 0.0008, strength: 4, points: 50, color: '#c8f1ff', edge: '#62b6dc' },
  wood: { density: 0.001, strength: 8.5, points: 100, color: '#e9a95b', edge: '#9a5f2a' },
  stone: { density: 0.003, strength: 15, points: 250, color: '#a3a8bd', edge: '#5f647d' },
  grump: { density: 0.0008, strength: 3.2, points: 1000, color: '#9b6df2', edge: '#5d3bb0' },
};

/**
 * @param {string} label
 * @param {number} x
 * @param {number} base Height of its underside above the ground.
 * @param {number} width
 * @param {number} height
 */
function block(label, x, base, width, height) {
  const options = {
    label,
    density: MATERIALS[label]?.density ?? 1,
    isStatic: label === 'rock',
    plugin: { width, height },
  };
  return Bodies.rectangle(x, GROUND - base - height / 2, width, height, {
    ...options,
    render: { fillStyle: MATERIALS[label]?.color ?? '#7b5a45' },
  });
}

/**
 * Two posts and a beam, 100 px tall in all.
 * @param {string} material
 * @param {number} x
 * @param {number} base
 */
const arch = (material, x, base, beam = material) => [
  block(material, x - 44, base, 18, 82),
  block(material, x + 44, base, 18, 82),
  block(beam, x, base + 82, 118, 18),
];

/** @param {number} x @param {number} base */
const grump = (x, base) =>
  Bodies.circle(x, GROUND - base - 22, 22, {
    label: 'grump',
    density: MATERIALS.grump.density,
    frictionAir: 0.02,
    render: { fillStyle: MATERIALS.grump.color },
  });

/** Clearing a level in `par` shots earns three stars. */
export const levels = [
  {
    shots: 5,
    par: 1,
    build: () => [
      ...arch('wood', 740, 0),
      ...arch('ice', 740, 100, 'wood'),
      block('ice', 610, 0, 36, 36),
      block('ice', 610, 36, 36, 36),
      block('wood', 860, 0, 40, 40),
      grump(740, 0),
      grump(740, 200),
    ],
  },
  {
    shots: 4,
    par: 2,
    build: () => [
      ...arch('stone', 620, 0),
      ...arch('ice', 620, 100),
      ...arch('stone', 850, 0),
      ...arch('wood', 850, 100),
      ...arch('ice', 850, 200, 'stone'),
      block('wood', 620, 200, 34, 34),
      block('ice', 735, 0, 30, 60),
      grump(620, 100),
      grump(850, 0),
      grump(850, 200),
    ],
  },
  {
    shots: 5,
    par: 3,
    build: () => [
      block('rock', 500, 0, 70, 150),
      block('stone', 500, 150, 44, 44),
      ...arch('stone', 660, 0, 'wood'),
      ...arch('wood', 780, 0, 'stone'),
      ...arch('stone', 900, 0, 'wood'),
      ...arch('ice', 720, 100, 'wood'),
      ...arch('wood', 840, 100, 'ice'),
      ...arch('wood', 780, 200, 'stone'),
      block('ice', 780, 300, 30, 30),
      grump(500, 194),
      grump(780, 0),
      grump(840, 100),
      grump(780, 200),
    ],
  },
];
