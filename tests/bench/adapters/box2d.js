// Box2D v3 through box2d3-wasm.
//
// The package's entry point picks the SIMD ("deluxe") flavour in Node and on cross-origin isolated pages,
// and the scalar ("compat") one elsewhere, so the flavour's file is imported directly to leave no doubt.
// `pthreadCount: 0` starts no workers, and a world without a task system steps on the calling thread.
import { PX_PER_METRE, STEP_SECONDS, corners, damping, metres, metresPerSecond } from './units.js';

const SUBSTEPS = 4;

// The layout of b2BodyMoveEvent in 32-bit words. It is checked against the getters in each new world.
const EVENT = { size: 8, x: 1, y: 2, cos: 3, sin: 4, index: 5 };

export async function load({ flavour, getters }) {
  const entry = import.meta.resolve('box2d3-wasm');
  const { default: factory } = await import(new URL(`${flavour}/Box2D.${flavour}.mjs`, entry));
  const b2 = await factory({ pthreadCount: 0 });

  return function createWorld({ gravity, material }) {
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(0, metres(gravity));
    worldDef.enableSleep = false;
    const world = b2.b2CreateWorld(worldDef);
    worldDef.delete();

    // Definitions are reused. Their members are references into them and must not be deleted.
    const bodyDef = b2.b2DefaultBodyDef();
    const shapeDef = b2.b2DefaultShapeDef();
    const jointDef = b2.b2DefaultDistanceJointDef();
    const circle = new b2.b2Circle();
    const { position, rotation, linearVelocity } = bodyDef;
    const { filter } = shapeDef;
    const points = Array.from({ length: 8 }, () => new b2.b2Vec2());
    bodyDef.linearDamping = bodyDef.angularDamping = damping(material.drag);
    shapeDef.material.friction = material.coulomb;
    shapeDef.material.restitution = material.restitution;
    circle.center.Set(0, 0);

    const ids = [];
    const slotOfIndex = [];
    let floats = new Float32Array(0);
    let checked = false;

    function polygon(data) {
      if (data.shape === 'box') return b2.b2MakeBox(metres(data.width / 2), metres(data.height / 2));
      corners(data).forEach(({ x, y }, i) => {
        points[i].x = x;
        points[i].y = y;
      });
      const hull = b2.b2ComputeHull(points.slice(0, data.sides));
      const result = b2.b2MakePolygon(hull, 0);
      hull.delete();
      return result;
    }

    function create(data) {
      bodyDef.type = data.fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
      position.x = metres(data.x);
      position.y = metres(data.y);
      rotation.c = Math.cos(data.angle);
      rotation.s = Math.sin(data.angle);
      linearVelocity.x = metresPerSecond(data.vx);
      linearVelocity.y = metresPerSecond(data.vy);
      filter.groupIndex = data.ghost ? -1 : 0;
      const id = b2.b2CreateBody(world, bodyDef);
      if (data.shape === 'circle') {
        circle.radius = metres(data.radius);
        b2.b2CreateCircleShape(id, shapeDef, circle);
      } else {
        const shape = polygon(data);
        b2.b2CreatePolygonShape(id, shapeDef, shape);
        shape.delete();
      }
      return id;
    }

    // The documented way, which allocates two embind objects per body.
    function readWithGetters(poses) {
      for (let i = 0; i < ids.length; i++) {
        const p = b2.b2Body_GetPosition(ids[i]);
        const q = b2.b2Body_GetRotation(ids[i]);
        poses[3 * i] = p.x * PX_PER_METRE;
        poses[3 * i + 1] = p.y * PX_PER_METRE;
        poses[3 * i + 2] = q.GetAngle();
        p.delete();
        q.delete();
      }
    }

    // The fastest way: walk Box2D's array of move events in place. It needs embind's private pointer.
    function readFromMemory(poses) {
      const events = b2.b2World_GetBodyEvents(world);
      const words = b2.HEAPU32;
      if (floats.length !== words.length) floats = new Float32Array(words.buffer);
      const start = words[events.$$.ptr >>> 2] >>> 2;
      const end = start + events.moveCount * EVENT.size;
      events.delete();
      for (let at = start; at < end; at += EVENT.size) {
        const out = 3 * slotOfIndex[words[at + EVENT.index]];
        poses[out] = floats[at + EVENT.x] * PX_PER_METRE;
        poses[out + 1] = floats[at + EVENT.y] * PX_PER_METRE;
        poses[out + 2] = Math.atan2(floats[at + EVENT.sin], floats[at + EVENT.cos]);
      }
      if (!checked) check(poses);
    }

    function check(poses) {
      const expected = new Float64Array(poses.length);
      readWithGetters(expected);
      if (!expected.every((value, i) => Math.abs(value - poses[i]) < 0.01)) {
        throw new Error('Move events disagree with the getters: has the layout of b2BodyMoveEvent changed?');
      }
      checked = true;
    }

    return {
      addWall: create,
      add(slot, data) {
        ids[slot] = create(data);
        slotOfIndex[ids[slot].index1] = slot;
      },
      remove(slot) {
        b2.b2DestroyBody(ids[slot]);
      },
      link({ a, b, length }) {
        jointDef.base.bodyIdA = ids[a];
        jointDef.base.bodyIdB = ids[b];
        jointDef.length = metres(length);
        b2.b2CreateDistanceJoint(world, jointDef);
      },
      step() {
        b2.b2World_Step(world, STEP_SECONDS, SUBSTEPS);
      },
      read: getters ? readWithGetters : readFromMemory,
    };
  };
}
