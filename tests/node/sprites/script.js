/** Random collision scenes, and a script that plays one on the add-on or on the oracle. */
import fc from 'fast-check';

const METHODS = ['overlap', 'collide', 'displace', 'bounce', 'bounceOff'];

/** Whole numbers make ties and shared edges common; sevenths make rounding matter. */
const amount = (low, high) =>
  fc.oneof(
    fc.integer({ min: low, max: high }),
    fc.integer({ min: 7 * low, max: 7 * high }).map((n) => n / 7),
  );
const speed = fc.oneof(fc.constant(0), amount(-4, 4), amount(-4, 4), amount(-30, 30), amount(-400, 400));
const size = fc.oneof({ arbitrary: amount(3, 30), weight: 8 }, fc.constant(2), amount(60, 300));

const spec = fc.record({
  at: fc.tuple(amount(0, 260), amount(0, 260)),
  velocity: fc.tuple(speed, speed),
  size: fc.tuple(size, size),
  offset: fc.oneof(fc.constant([0, 0]), fc.tuple(amount(-9, 9), amount(-9, 9))),
  round: fc.boolean(),
  mass: amount(1, 5),
  restitution: fc.constantFrom(1, 1, 0.5, 0.9, 0),
  immovable: fc.integer({ min: 0, max: 6 }).map((n) => n === 3),
  groups: fc.constantFrom([0], [0], [1], [0, 1]),
});

function make(world, { at, velocity, size: [width, height], offset, round, groups, ...fields }) {
  const sprite = Object.assign(world.p.createSprite(...at, width, height), fields, { id: world.sprites.length });
  if (round) sprite.setCollider('circle', ...offset, width / 2);
  else sprite.setCollider('rectangle', ...offset, width, height);
  [sprite.velocity.x, sprite.velocity.y] = velocity;
  world.sprites.push(sprite);
  // Kept from the start, as a sketch might, so that later writes go through no property of the sprite.
  world.positions.push(sprite.position);
  for (const index of groups) world.groups[index].add(sprite);
}

/** What a callback may do. `other` is any sprite of the scene. */
const EDITS = {
  nothing() {},
  moveSelf: ({ a, spec: { at } }) => (a.position.x = at[0]),
  moveTarget: ({ b, spec: { at } }) => (b.position.y = at[1]),
  nudge: ({ other }) => (other.position.x += 0.4),
  moveKept: ({ world, other, b }) => Object.assign(world.positions[other.id], { x: b.position.x + 3, y: b.position.y }),
  replacePosition: ({ world, other, a }) => (other.position = world.p.createVector(a.position.x, a.position.y + 2)),
  sharePosition: ({ other, b }) => (other.position = b.position),
  moveOffset: ({ other }) => (other.collider.offset.x += 25),
  reshape: ({ other }) => other.setCollider('circle', 0, 0, 45),
  speedUp: ({ other, spec: { velocity } }) => (other.velocity.x = velocity[0]),
  freeze: ({ other }) => (other.immovable = !other.immovable),
  removeSelf: ({ a }) => a.remove(),
  removeTarget: ({ b }) => b.remove(),
  removeOther: ({ other }) => other.remove(),
  leaveGroup: ({ world, other }) => world.groups[0].remove(other),
  add: ({ world, spec: added }) => make(world, added),
  nest: ({ world }) => world.groups[1].displace(world.groups[0]),
  nestWithCallback: ({ world }) => world.groups[0].overlap(world.groups[1], (_, b) => (b.position.y += 1)),
};

const edit = fc.record({ name: fc.constantFrom(...Object.keys(EDITS)), other: fc.nat(999), spec });
const side = fc.oneof({ arbitrary: fc.constantFrom('0', '0', '1'), weight: 5 }, fc.nat(999));

export const scenes = (withCallbacks) =>
  fc.record({
    sprites: fc.array(spec, { minLength: 2, maxLength: 70, size: 'max' }),
    calls: fc.array(
      fc.record({
        update: fc.boolean(),
        method: fc.constantFrom(...METHODS),
        caller: side,
        target: side,
        edits: withCallbacks ? fc.array(edit, { maxLength: 25, size: 'max' }) : fc.constant(null),
      }),
      { minLength: 1, maxLength: 5 },
    ),
  });

/** Gives everything that a sketch could observe. */
export function play(p, scene) {
  const world = { p, sprites: [], positions: [], groups: [p.createGroup(), p.createGroup()] };
  const pick = (which) =>
    typeof which === 'string' ? world.groups[which] : world.sprites[which % world.sprites.length];
  const log = [];
  for (const each of scene.sprites) make(world, each);
  for (const { update, method, caller, target, edits } of scene.calls) {
    if (update) p.updateSprites();
    let hits = 0;
    function callback(a, b) {
      log.push(`${this.id} ${a.id} ${b.id}`);
      const next = edits[hits++];
      if (next) EDITS[next.name]({ world, a, b, other: pick(next.other), spec: next.spec });
    }
    log.push(pick(caller)[method](pick(target), edits ? callback : undefined));
  }
  const states = world.sprites
    .filter((sprite) => !sprite.removed)
    .map(({ id, position, velocity, touching }) =>
      [id, position.x, position.y, velocity.x, velocity.y, ...Object.values(touching)].join(' '),
    );
  return { log, states, groups: world.groups.map((group) => group.map((sprite) => sprite.id)) };
}
