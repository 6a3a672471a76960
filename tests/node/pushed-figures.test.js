/** Platform games run their heroes by a force against friction. Past a certain force, friction lets go. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import Original from 'matter-js';
import Clatter from '../../dist/clatter.mjs';

function distanceRun({ Bodies, Composite, Engine, Resolver }, force, fastSlip) {
  const usual = Resolver._restingThreshTangent;
  Resolver._restingThreshTangent = fastSlip;
  const engine = Engine.create();
  const hero = Bodies.rectangle(0, -32, 40, 64, { chamfer: { radius: 20 }, inertia: Infinity, frictionAir: 0.02 });
  Composite.add(engine.world, [hero, Bodies.rectangle(0, 50, 10000, 100, { isStatic: true })]);
  for (let i = 0; i < 80; i++) {
    if (i >= 40) hero.force.x = force;
    Engine.update(engine, 1000 / 60);
  }
  Resolver._restingThreshTangent = usual;
  return hero.position.x;
}

for (const fastSlip of [Math.sqrt(6), 6]) {
  it(`a pushed figure runs as far as in Matter.js, where slip is fast from ${fastSlip.toFixed(2)}`, () => {
    for (const force of [0.004, 0.007, 0.008, 0.012, 0.03]) {
      const [ours, theirs] = [Clatter, Original].map((Matter) => distanceRun(Matter, force, fastSlip));
      assert.ok(Math.abs(ours / theirs - 1) < 0.15, `${ours} px, not ${theirs}, under ${force}`);
    }
  });
}
