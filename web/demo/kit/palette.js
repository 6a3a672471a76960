/** The examples' colours. */

export const coral = '#ff6b5e';
export const amber = '#ffc145';
export const mint = '#3ddc97';
export const sky = '#4cb5ff';
export const violet = '#a78bfa';
export const cream = '#fff4e0';
export const steel = '#9aa3cf';
export const slate = '#3d4468';
export const ink = '#191c30';

const BRIGHTS = [coral, amber, mint, sky, violet];

/**
 * The bright colours, in a cycle.
 * @param {number} index
 */
export const bright = (index) => BRIGHTS[Math.abs(Math.floor(index)) % BRIGHTS.length];

/**
 * A body's `render` option: a flat colour, with a dark edge to set it off from its neighbours.
 * @param {string} fillStyle
 */
export const filled = (fillStyle) => ({ fillStyle, strokeStyle: ink, lineWidth: 1.5 });
