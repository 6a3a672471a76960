// Every kind of generated scene. A kind builds a scene from a stage's seeded choices, plays it, and throws at a fault.
import { heaps } from './heaps.js';
import { machines } from './machines.js';
import { platforms } from './platforms.js';
import { rams } from './rams.js';
import { Stage } from './stage.js';

export const KINDS = { ...platforms, ...rams, ...heaps, ...machines };

/** Gives what went wrong in one scene, with the choices that made it, or null. */
export function faultOf(kind, seed) {
  const stage = new Stage(seed);
  try {
    KINDS[kind](stage);
    return null;
  } catch (error) {
    if (error.code !== 'ERR_ASSERTION') throw error;
    const choices = Object.entries(stage.choices).map(([name, value]) => `${name} ${value}`);
    return `seed ${seed}: ${error.message.split('\n')[0]} (${choices.join(', ')})`;
  }
}
