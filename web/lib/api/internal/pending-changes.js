/** Brings an engine's world in wasm up to date between updates, for a call that is about to change it. */
import { syncBody } from '../../bridge/body-twins.js';
import { engineStateOf } from '../../bridge/engine-state.js';
import { joinMembers, listComposites } from '../../bridge/members.js';
import { isAsSent, searchOf } from '../../bridge/search.js';
import { WorldTwin } from '../../bridge/world-twin.js';
import { push } from './engine-step.js';

/**
 * Its cost goes with what has changed, unless bodies came or went. What it sends does not depend on earlier queries.
 * @param {import('clatter').Engine} engine
 */
export function pushPendingChanges(engine) {
  const engineState = engineStateOf(engine);
  const isNew = engineState.worldTwin === null;
  const worldTwin = (engineState.worldTwin ??= new WorldTwin());
  const { call, address } = worldTwin.world;
  const isPaused = engineState.isBusy && call.clt_world_is_paused(address) === 1;
  const search = searchOf(engine);
  /** @type {import('../../bridge/roster.js').Entry[]} */
  const changed = [];
  search.dropDraft();
  if (search.unsent.size > 0) {
    for (const entry of search.unsent) entry.touch();
    search.unsent.clear();
  }
  search.takeChanges(engine, (entry, twin) => {
    if (!isAsSent(twin) || search.movesElsewhere(entry.state)) changed.push(entry);
  });
  if (search.sentVersion !== search.roster.version) {
    const bodies = joinMembers(listComposites(engine.world, []), 'bodies', worldTwin.bodies);
    if (isNew || (bodies !== worldTwin.bodies && !isPaused)) push(engine, engineState, worldTwin, false, false);
    if (!isPaused) search.sentVersion = search.roster.version;
  }
  if (changed.length === 0) return { search, worldTwin };
  const twins = changed.flatMap(({ state }) => worldTwin.twinOf.get(state) ?? []).filter(({ handle }) => handle);
  for (const twin of twins.sort((a, b) => a.handle - b.handle)) syncBody(worldTwin, twin, isPaused);
  // In a paused step some changes have to wait, and queries must still see them.
  for (const entry of changed) if (entry.listings > 0 && !isAsSent(worldTwin.twinOf.get(entry.state))) entry.touch();
  return { search, worldTwin };
}
