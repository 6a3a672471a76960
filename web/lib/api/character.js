/** Implements `Matter.Character`, which web/types/character.d.ts declares and documents. */
import { settled } from '../bridge/fields.js';
import { isAsSent } from '../bridge/search.js';
import { STEP } from '../bridge/values.js';
import { publishPose, publishVelocity } from '../bridge/views.js';
import { BODY_MOTION, CLT, MOVE_OPTIONS, MOVE_RANGES } from '../wasm/layouts.js';
import { arrival } from '../wasm/search.js';
import { checked, defaultOptions } from '../wasm/world.js';
import { ofType, show, vector, within } from './internal/check.js';
import { pushPendingChanges } from './internal/pending-changes.js';
import { admits, ruleOf } from './internal/query-filter.js';
import { optional } from './internal/vector-check.js';

/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Engine} EngineType */
/** @typedef {import('../bridge/world-twin.js').WorldTwin} WorldTwin */
/** @typedef {import('./internal/query-filter.js').Rule} Rule */

const CALLER = 'Character.move';
const NUMBERS = /** @type {const} */ (['maxSlope', 'stepHeight', 'snap', 'pushMass', 'mass']);
const NAMES = /* @__PURE__ */ ['up'].concat(NUMBERS, 'dropThrough', 'filter');
const USUAL = /* @__PURE__ */ defaultOptions(MOVE_RANGES);

/**
 * The `clt_move_options`.
 * @param {EngineType} engine
 * @param {import('clatter').CharacterOptions} options
 * @param {Rule | null} rule
 */
function recordOf({ timing }, options, rule) {
  for (const name in options) {
    if (!NAMES.includes(name))
      throw new TypeError(`${CALLER}: ${show(name)} is no option; they are ${NAMES.join(', ')}`);
  }
  const record = USUAL.slice();
  for (const name of NUMBERS) {
    const { at, least, greatest } = MOVE_RANGES[name];
    if (options[name] != null) record[at] = within(CALLER, name, options[name], least, greatest);
  }
  if (options.up !== undefined) {
    const { x, y } = options.up === null ? { x: 0, y: 0 } : vector(CALLER, 'up', options.up);
    if (options.up && x * x + y * y === 0)
      throw new RangeError(`${CALLER}: up has no length; for a view from above, give null`);
    record[MOVE_OPTIONS.upX] = x;
    record[MOVE_OPTIONS.upY] = y;
  }
  record[MOVE_OPTIONS.dropThrough] = options.dropThrough ? 1 : 0;
  const ticks = timing?.lastDelta / STEP;
  if (ticks > MOVE_RANGES.ticks.least && ticks < MOVE_RANGES.ticks.greatest) record[MOVE_OPTIONS.ticks] = ticks;
  if (rule) {
    record[MOVE_OPTIONS.hasFilter] = 1;
    record[MOVE_OPTIONS.group] = rule.group;
    record[MOVE_OPTIONS.category] = rule.category;
    record[MOVE_OPTIONS.mask] = rule.mask;
  }
  return record;
}

/**
 * Brings wasm up to date with all that the move may meet, and asks the rule's test about it.
 * @param {EngineType} engine
 * @param {BodyType} body
 * @param {import('clatter').Vector} offset
 * @param {number[]} record
 * @param {Rule | null} rule
 */
function prepare(engine, body, { x, y }, record, rule) {
  /** @type {Map<BodyType, unknown> | null} */
  let verdicts = null;
  for (let isFirst = true; ; isFirst = false) {
    const { search, worldTwin } = pushPendingChanges(engine);
    const { world } = search;
    const twin = worldTwin.twinOf.get(body._clatter);
    if (!twin?.handle || twin.isKnot) throw new RangeError(`${CALLER}: body ${body.id} is not in the engine's world`);
    if (!body.isKinematic || body.isStatic)
      throw new RangeError(`${CALLER}: body ${body.id} must be kinematic; make it with isKinematic: true`);
    checked(world.call.clt_character_survey(world.address, twin.handle, x, y, world.record(record)));
    if (isFirst && search.wasOutdated()) continue;
    if (rule?.test && !verdicts) {
      const { test } = rule;
      const others = [...search.seen()].filter(
        ([other, name]) => name !== twin.handle && admits({ ...rule, sensors: false }, other),
      );
      verdicts = new Map(others.sort((a, b) => a[1] - b[1]).map(([other]) => [other, test(other)]));
      // The test may have changed anything.
      continue;
    }
    for (const [other, verdict] of verdicts ?? [])
      if (!verdict) world.call.clt_body_skip(world.address, search.nameOf(other));
    return { search, worldTwin, twin };
  }
}

/**
 * Shows the velocity that a move gave a body in wasm.
 * @param {WorldTwin} worldTwin
 * @param {BodyType} body
 */
function showVelocity({ twinOf, bodyRecords }, body) {
  const state = body._clatter;
  const slot = (twinOf.get(state)?.handle ?? 0) & CLT.SLOT_MASK;
  bodyRecords.openMotions();
  const [vx, vy] = [bodyRecords.motion(slot, BODY_MOTION.vx), bodyRecords.motion(slot, BODY_MOTION.vy)];
  if (vx !== state.vx || vy !== state.vy)
    publishVelocity(body, state, vx, vy, bodyRecords.motion(slot, BODY_MOTION.spin));
}

/** @type {typeof import('clatter').Character} */
export const Character = {
  move(engine, body, offset, options) {
    if (engine?.world?.type !== 'composite')
      throw new TypeError(`${CALLER}: engine must be an engine, not ${show(engine)}`);
    ofType(CALLER, 'body', body, 'body');
    const by = vector(CALLER, 'offset', offset);
    const given = optional(CALLER, 'options', options);
    const state = settled(body);
    const rule = ruleOf(CALLER, given.filter, state.filter);
    const record = recordOf(engine, given, rule);
    const { search, worldTwin, twin } = prepare(engine, body, by, record, rule);

    const wasAsSent = isAsSent(twin);
    const count = search.world.move(twin.handle, by, record);
    const hits = [];
    for (let i = 0; i < count; i++) hits.push(search.world.hit(i, search));
    const { x, y, ground, normalX, normalY } = arrival;
    const result = {
      moved: { x: x - state.x, y: y - state.y },
      grounded: ground !== 0,
      ground: ground ? search.bodyNamed(ground) : null,
      normal: ground ? { x: normalX, y: normalY } : null,
      hits,
    };
    if (record[MOVE_OPTIONS.pushMass] > 0)
      for (const hit of hits) if (!hit.body.isStatic && !hit.body.isKinematic) showVelocity(worldTwin, hit.body);
    if (state.vx !== 0 || state.vy !== 0) showVelocity(worldTwin, body);
    if (x !== state.x || y !== state.y) {
      state.x = x;
      state.y = y;
      publishPose(body, state);
    }
    if (wasAsSent) twin.version = state.version;
    return result;
  },
};
