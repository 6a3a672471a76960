/** Finds Clatter's objects behind Phaser's, for the functions that Matter.js does not have. */

const ADVICE = 'and install(Phaser) must come before new Phaser.Game';

/** @type {typeof import('clatter/phaser').bodyOf} */
export function bodyOf(owner) {
  const { body = owner } = /** @type {{ body?: unknown }} */ (Object(owner));
  if (Object(body)._clatter && Object(body).parts) return /** @type {import('clatter').Body} */ (body);
  throw new TypeError(`bodyOf: the argument must be a Matter body or have one, ${ADVICE}`);
}

/** @type {typeof import('clatter/phaser').engineOf} */
export function engineOf(scene) {
  const engine = /** @type {import('clatter').Engine | undefined} */ (scene?.matter?.world?.engine);
  if (engine?._host) return engine;
  throw new TypeError(`engineOf: the argument must be a running scene with Matter physics, ${ADVICE}`);
}
