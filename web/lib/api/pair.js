/** Implements `Matter.Pair`, which web/types/collision.d.ts declares and documents. */
import { mixMaterials, pairOf } from '../bridge/pairs.js';
import { pairId } from '../bridge/tracked-pair.js';
import { ofType } from './internal/check.js';
import { ofKind } from './internal/common-check.js';
import { passes } from './internal/lenient.js';

/** @type {typeof import('clatter').Pair} */
export const Pair = {
  create: function (collision, timestamp = 0) {
    ofType('Pair.create', 'collision.bodyA', collision?.bodyA, 'body');
    return pairOf(collision, timestamp);
  },

  update(pair, collision, timestamp) {
    ofKind('Pair.update', 'pair.contacts', pair?.contacts, 'object');
    ofType('Pair.update', 'collision.parentA', collision?.parentA, 'body');
    pair.collision = collision;
    pair.isActive = true;
    pair.timeUpdated = timestamp;
    pair.separation = collision.depth;
    pair.contactCount = collision.supportCount;
    pair.contacts.forEach((contact, i) => Object.assign(contact, { vertex: collision.supports[i] }));
    collision.pair = pair;
    mixMaterials(pair, collision);
  },

  setActive(pair, isActive, timestamp) {
    if (!passes(ofKind, 'Pair.setActive', 'pair', pair, 'object')) return;
    pair.isActive = Boolean(isActive);
    if (isActive) pair.timeUpdated = timestamp ?? pair.timeUpdated;
    else pair.contactCount = 0;
  },

  id(bodyA, bodyB) {
    ofType('Pair.id', 'bodyA', bodyA, 'body');
    ofType('Pair.id', 'bodyB', bodyB, 'body');
    return pairId(bodyA, bodyB);
  },
};
