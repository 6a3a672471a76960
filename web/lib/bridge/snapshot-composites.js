/** The members of composites, in snapshots, which share a list until it changes. */
import { listComposites } from './members.js';
import { edits } from './state.js';

/** @typedef {import('clatter').Composite} CompositeType */
/** @typedef {import('./engine-state.js').EngineState} EngineState */
/** @typedef {{ parent: CompositeType['parent'], isModified: boolean, lists: unknown[][] }} SavedComposite */
/**
 * @typedef {object} SavedComposites
 * @property {Map<CompositeType, SavedComposite>} composites
 * @property {unknown} bodies The lists of the engine's twin at the time.
 * @property {unknown} constraints
 */

/** A longer list is compared only if there is a sign of a change, as in members.js. */
const MOST_COMPARED = 1024;

/** @type {(composite: CompositeType) => unknown[][]} */
const listsOf = ({ bodies, constraints, composites }) => [bodies, constraints, composites];

/**
 * The index at which two lists first differ.
 * @param {unknown[]} a
 * @param {unknown[]} b
 * @param {number} from
 */
function firstDifference(a, b, from) {
  const end = Math.min(a.length, b.length);
  while (from < end && Object.is(a[from], b[from])) from++;
  return from;
}

/**
 * @param {CompositeType} world
 * @param {EngineState} engineState
 * @returns {SavedComposites}
 */
export function saveComposites(world, engineState) {
  const { worldTwin, savedComposites: last } = engineState;
  const { bodies, constraints } = worldTwin ?? {};
  const isQuiet = worldTwin !== null && last?.bodies === bodies && last?.constraints === constraints;
  const composites = new Map();
  for (const composite of listComposites(world, [])) {
    const { parent, isModified } = composite;
    const old = last?.composites.get(composite);
    const lists = listsOf(composite).map((list, i) => {
      const kept = old?.lists[i];
      const from = isQuiet && !isModified && !old?.isModified && list.length > MOST_COMPARED ? list.length - 1 : 0;
      return kept?.length === list.length && firstDifference(kept, list, from) === list.length ? kept : list.slice();
    });
    composites.set(composite, { parent, isModified, lists });
  }
  return (engineState.savedComposites = { composites, bodies, constraints });
}

/**
 * @param {CompositeType} world As it is before the restore.
 * @param {EngineState} engineState
 * @param {SavedComposites} saved
 */
export function restoreComposites(world, engineState, saved) {
  let present;
  try {
    present = saveComposites(world, engineState).composites;
  } catch {
    // A world that no update would take is one more thing to go back from.
  }
  for (const [composite, { parent, isModified, lists }] of saved.composites) {
    const known = present?.get(composite)?.lists;
    composite.parent = parent;
    composite.isModified ||= isModified;
    listsOf(composite).forEach((list, i) => {
      const kept = lists[i];
      if (known?.[i] === kept) return;
      const from = firstDifference(list, kept, 0);
      list.length = kept.length;
      for (let at = from; at < kept.length; at++) list[at] = kept[at];
      composite.isModified = true;
      edits.regroupings++;
      edits.removals++;
    });
  }
  for (const composite of saved.composites.keys())
    if (composite.isModified) composite.cache = { allBodies: null, allConstraints: null, allComposites: null };
  engineState.savedComposites = saved;
}
