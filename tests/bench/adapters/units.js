// Conversions from Matter units for the engines that work in metres and seconds.
import { DENSITY } from '../geometry.js';
import { STEP_MS } from '../scenes.js';

export const PX_PER_METRE = 50;
export const STEP_SECONDS = STEP_MS / 1000;

export const metres = (px) => px / PX_PER_METRE;
export const metresPerSecond = (pxPerStep) => metres(pxPerStep) / STEP_SECONDS;
export const perSecond = (perStep) => perStep / STEP_SECONDS;

// Matter's default density becomes 1 kg/m², and its forces are in mass times px/ms².
export const kilograms = (mass) => mass / DENSITY / PX_PER_METRE ** 2;
export const newtons = (force) => 1e6 * metres(kilograms(force));
export const newtonMetres = (torque) => metres(newtons(torque));

// A joint's limits and motor, which a slider has in lengths and a hinge in angles. A wheel's limits are lengths.
export function jointUnits({ kind, limits, motor }) {
  const place = kind === 'hinge' ? Number : metres;
  const [speed, strength] = kind === 'slider' ? [metresPerSecond, newtons] : [perSecond, newtonMetres];
  return {
    min: place(limits?.min ?? 0),
    max: place(limits?.max ?? 0),
    speed: speed(motor?.speed ?? 0),
    strength: Math.min(1e9, strength(motor?.strength ?? Infinity)),
    speedOf: speed,
  };
}

// Matter scales velocity by 1 - drag each step; the others divide it by 1 + damping * dt.
export const damping = (drag) => drag / (1 - drag) / STEP_SECONDS;

// The corners of a regular polygon in metres, placed as Matter's Bodies.polygon places them.
export function corners({ sides, radius }) {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / sides;
    return { x: metres(radius * Math.cos(angle)), y: metres(radius * Math.sin(angle)) };
  });
}
