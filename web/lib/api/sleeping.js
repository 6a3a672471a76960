/** Bodies at rest that the engine leaves alone. */
import { restartRest, settled } from '../bridge/fields.js';
import { publishVelocity } from '../bridge/views.js';
import { ofType } from './internal/check.js';
import { Events } from './events.js';
import { withSolverInsides } from './internal/solver-insides.js';

export const Sleeping = {
  _motionWakeThreshold: 0.18,
  _motionSleepThreshold: 0.08,
  _minBias: 0.9,

  /**
   * Puts a body to sleep, or wakes it together with all that it touches, and fires `sleepStart` or `sleepEnd` on it.
   * @param {import('./body.js').BodyType} body
   * @param {boolean} isSleeping
   */
  set(body, isSleeping) {
    ofType('Sleeping.set', 'body', body, 'body');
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
};

withSolverInsides(
  'Sleeping',
  Sleeping,
  ['update', 'afterCollisions'],
  'set engine.enableSleeping, or use Sleeping.set',
);
