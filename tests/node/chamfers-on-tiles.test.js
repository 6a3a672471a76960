/** Platform games round their heroes' corners, and build their floors of tiles. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Bodies, Body, Composite, Engine } from '../../dist/clatter.mjs';

/** The furthest that a figure leaves its standing height while it runs. */
function hopOf(chamfer, speed) {
  const engine = Engine.create();
  const hero = Bodies.rectangle(0, -33, 38, 64, { chamfer, inertia: Infinity });
  const tiles = Array.from({ length: 50 }, (_, i) => Bodies.rectangle(32 * (i - 25), 16, 32, 32, { isStatic: true }));
  Composite.add(engine.world, [hero, ...tiles]);
  for (let i = 0; i < 30; i++) Engine.update(engine);
  const { y } = hero.position;
  let hop = 0;
  for (let i = 0; i < 60; i++) {
    Body.setVelocity(hero, { x: speed, y: hero.velocity.y });
    Engine.update(engine);
    hop = Math.max(hop, Math.abs(hero.position.y - y));
  }
  assert.ok(Math.abs(hero.position.x / (60 * speed) - 1) < 0.05, `it ran to ${hero.position.x}`);
  return hop;
}

for (const chamfer of [{ radius: 2 }, { radius: 10 }, { radius: 20 }, { radius: 10, quality: 14 }]) {
  it(`a figure with the chamfer ${JSON.stringify(chamfer)} runs over tiles without a hop`, () => {
    for (const speed of [1.5, -3.3, 7, -12]) {
      const hop = hopOf(chamfer, speed);
      assert.ok(hop < 0.3, `${hop} px at ${speed} px a step`);
    }
  });
}
