// Soft bodies that programs weave from stiff constraints, with many on one body.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/idiom-helpers.js';
import { Clatter } from './support/libraries.js';

const { Bodies, Constraint } = Clatter;

const ring = (count) =>
  Array.from({ length: count }, (_, i) => {
    const angle = 0.1 + (2 * Math.PI * i) / count;
    return Bodies.circle(400 + 110 * Math.cos(angle), 200 + 110 * Math.sin(angle), 2, { mass: 1 });
  });
const tie = (bodyA, bodyB, stiffness) => Constraint.create({ bodyA, bodyB, stiffness });
const allPairs = (dots, stiffness) => dots.flatMap((a, i) => dots.slice(i + 1).map((b) => tie(a, b, stiffness)));

const WEAVES = {
  'spokes on a hub'(dots) {
    const hub = Bodies.circle(400, 200, 2, { mass: 1 });
    const next = (i) => dots[i % dots.length];
    return [hub, ...dots.flatMap((dot, i) => [tie(dot, hub, 0.6), tie(dot, next(i + 1), 1), tie(dot, next(i + 2), 1)])];
  },
  'rods between all pairs': (dots) => allPairs(dots, 0.6),
  'springs between all pairs, and rods to two knots'(dots) {
    const knots = [450, 490].map((x) => Bodies.circle(x, 160, 1, { mass: 1 }));
    const rods = knots.flatMap((knot) => dots.map((dot) => tie(dot, knot, 0.5)));
    return [...knots, ...allPairs(dots, 0.005), ...rods, tie(...knots, 1)];
  },
};

for (const [name, weave] of Object.entries(WEAVES)) {
  test(`a ring with ${name} lands whole and calms down`, () => {
    // Beyond 16, a ring on a hub buckles and thrashes in Matter.js too.
    for (const count of name.includes('hub') ? [7, 9, 16] : [7, 9, 16, 24]) {
      const s = scene(Clatter);
      s.add(Bodies.rectangle(0, 600, 1e5, 200, { isStatic: true }));
      const dots = s.add(ring(count));
      s.add(weave(dots));
      s.step(400);
      const fastest = Math.max(...dots.map(({ speed }) => speed));
      const rods = s.world.constraints.filter(({ stiffness }) => stiffness >= 0.5);
      const error = Math.max(...rods.map((rod) => Math.abs(Constraint.currentLength(rod) - rod.length)));
      assert.ok(fastest < 5 && error < 2, `of ${count} dots one moves at ${fastest}, and a rod is ${error} px off`);
    }
  });
}
