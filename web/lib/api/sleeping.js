/** Implements `Matter.Sleeping`, which web/types/body.d.ts declares and documents. */
import { restartRest, settled } from '../bridge/fields.js';
import { UNUSED_WAKE_MOTION } from '../bridge/settings.js';
import { publishVelocity } from '../bridge/views.js';
import { ofType } from './internal/check.js';
import { Events } from './events.js';
import { withSolverInsides } from './internal/solver-insides.js';
import { passes } from './internal/lenient.js';

const INSIDES = /** @type {const} */ (['update', 'afterCollisions']);
const ADVICE = 'set engine.enableSleeping, or use Sleeping.set';

/** @type {typeof import('clatter').Sleeping & Record<'_motionWakeThreshold' | '_motionSleepThreshold' | '_minBias', number>} */
export const Sleeping = withSolverInsides('Sleeping', INSIDES, ADVICE, {
  _motionWakeThreshold: UNUSED_WAKE_MOTION,
  _motionSleepThreshold: 0.08,
  _minBias: 0.9,

  set(body, isSleeping) {
    if (!body?._clatter && !passes(ofType, 'Sleeping.set', 'body', body, 'body')) return;
    const state = settled(body);
    const was = body.isSleeping;
    body.isSleeping = isSleeping;
    if (isSleeping) {
      state.sleepCounter = body.sleepThreshold;
      state.motion = 0;
      publishVelocity(body, state, 0, 0, 0);
    } else {
      restartRest(state);
    }
    if (was !== body.isSleeping) Events.trigger(body, isSleeping ? 'sleepStart' : 'sleepEnd');
  },
});
