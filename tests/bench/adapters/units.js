// Conversions from Matter units for the engines that work in metres and seconds.
import { STEP_MS } from '../scenes.js';

export const PX_PER_METRE = 50;
export const STEP_SECONDS = STEP_MS / 1000;

export const metres = (px) => px / PX_PER_METRE;
export const metresPerSecond = (pxPerStep) => metres(pxPerStep) / STEP_SECONDS;

// Matter scales velocity by 1 - drag each step; the others divide it by 1 + damping * dt.
export const damping = (drag) => drag / (1 - drag) / STEP_SECONDS;

// The corners of a regular polygon in metres, placed as Matter's Bodies.polygon places them.
export function corners({ sides, radius }) {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / sides;
    return { x: metres(radius * Math.cos(angle)), y: metres(radius * Math.sin(angle)) };
  });
}
