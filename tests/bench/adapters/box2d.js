// Box2D v3 through box2d3-wasm.
//
// The package's entry point picks the SIMD ("deluxe") flavour in Node and on cross-origin isolated pages,
// and the scalar ("compat") one elsewhere, so the flavour's file is imported directly to leave no doubt.
// `pthreadCount: 0` starts no workers, and a world without a task system steps on the calling thread.
import { FEATURES } from '../catalogue.js';
import { coreOf, place } from '../geometry.js';
import { SLEEP } from '../kit.js';
import { PX_PER_METRE, STEP_SECONDS, corners, damping, jointUnits, metres, metresPerSecond } from './units.js';
import { newtons, perSecond } from './units.js';

const SUBSTEPS = 4;

// The layout of b2BodyMoveEvent in 32-bit words. It is checked against the getters in each new world.
const EVENT = { size: 8, x: 1, y: 2, cos: 3, sin: 4, index: 5 };

// Box2D's name for each kind of joint, and for the fields of its limits and its motor's strength.
const JOINTS = {
  hinge: ['Revolute', 'lowerAngle', 'upperAngle', 'maxMotorTorque'],
  slider: ['Prismatic', 'lowerTranslation', 'upperTranslation', 'maxMotorForce'],
  wheel: ['Wheel', 'lowerTranslation', 'upperTranslation', 'maxMotorTorque'],
  weld: ['Weld'],
};

const CENTRED = { x: 0, y: 0, angle: 0 };

export async function load({ flavour, getters }) {
  const entry = import.meta.resolve('box2d3-wasm');
  const { default: factory } = await import(new URL(`${flavour}/Box2D.${flavour}.mjs`, entry));
  const b2 = await factory({ pthreadCount: 0 });

  function createWorld({ gravity, material, sleeping = false, walls }) {
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(0, metres(gravity));
    worldDef.enableSleep = sleeping;
    const world = b2.b2CreateWorld(worldDef);
    worldDef.delete();

    // Definitions are reused. Their members are references into them and must not be deleted.
    const bodyDef = b2.b2DefaultBodyDef();
    const shapeDef = b2.b2DefaultShapeDef();
    const jointDef = b2.b2DefaultDistanceJointDef();
    const circle = new b2.b2Circle();
    const capsule = new b2.b2Capsule();
    const { position, rotation, linearVelocity, motionLocks } = bodyDef;
    const { filter } = shapeDef;
    const points = Array.from({ length: 8 }, () => new b2.b2Vec2());
    bodyDef.linearDamping = bodyDef.angularDamping = damping(material.drag);
    shapeDef.material.friction = material.coulomb;
    shapeDef.material.restitution = material.restitution;
    bodyDef.sleepThreshold = metresPerSecond(SLEEP.speed);
    const hasSensors = walls.some(({ sensor }) => sensor);
    const rayFilter = b2.b2DefaultQueryFilter();
    const [vector, offset] = points;
    const { center } = circle;
    const ends = [capsule.center1, capsule.center2];

    const ids = [];
    const slotOfIndex = [];
    const jointDefs = {};
    const jointIds = new WeakMap();
    const sensed = { entered: 0, left: 0 };
    let ground;
    let rayMask;
    let floats = new Float32Array(0);
    let checked = false;

    const inMetres = ({ x, y }) => ({ x: metres(x), y: metres(y) });
    const placedCore = (data, at) => coreOf(data).map((point) => inMetres(place(at, point)));

    function polygon(data, at) {
      if (data.shape === 'box' && at === CENTRED) return b2.b2MakeBox(metres(data.width / 2), metres(data.height / 2));
      const outline = at === CENTRED ? corners(data) : placedCore(data, at);
      outline.forEach(({ x, y }, i) => {
        points[i].x = x;
        points[i].y = y;
      });
      const hull = b2.b2ComputeHull(points.slice(0, outline.length));
      const result = b2.b2MakePolygon(hull, 0);
      hull.delete();
      return result;
    }

    // The first and last segments of an open chain only smooth its ends, so two are added.
    function attachChain(id, { points: line, loop }) {
      const beyond = (end, next) => ({ x: 2 * end.x - next.x, y: 2 * end.y - next.y });
      const all = loop ? line : [beyond(line[0], line[1]), ...line, beyond(line.at(-1), line.at(-2))];
      const chainDef = b2.b2DefaultChainDef();
      chainDef.isLoop = loop;
      chainDef.SetPoints(all.map(inMetres));
      // A material given to chainDef.SetMaterials arrives with no friction, so each segment gets it afterwards.
      const segments = b2.b2Chain_GetSegments(b2.b2CreateChain(id, chainDef), all.length);
      for (const segment of segments) b2.b2Shape_SetSurfaceMaterial(segment, shapeDef.material);
    }

    function attach(id, data, at) {
      if (data.shape === 'circle') {
        center.Set(metres(at.x), metres(at.y));
        circle.radius = metres(data.radius);
        b2.b2CreateCircleShape(id, shapeDef, circle);
      } else if (data.shape === 'capsule') {
        placedCore(data, at).forEach(({ x, y }, i) => ends[i].Set(x, y));
        capsule.radius = metres(data.radius);
        b2.b2CreateCapsuleShape(id, shapeDef, capsule);
      } else if (data.shape === 'compound') {
        for (const part of data.parts) attach(id, part, part);
      } else if (data.shape === 'chain') {
        attachChain(id, data);
      } else {
        const shape = polygon(data, at);
        b2.b2CreatePolygonShape(id, shapeDef, shape);
        shape.delete();
      }
    }

    // What only the bodies of `textbook` scenes have.
    function defineFurther(data) {
      if (data.kinematic) bodyDef.type = b2.b2BodyType.b2_kinematicBody;
      bodyDef.linearDamping = bodyDef.angularDamping = data.kinematic ? 0 : damping(material.drag);
      bodyDef.angularVelocity = perSecond(data.spin ?? 0);
      motionLocks.angularZ = Boolean(data.upright);
      shapeDef.density = data.density ?? 1;
      shapeDef.isSensor = Boolean(data.sensor);
      shapeDef.enableSensorEvents = hasSensors && Boolean(data.sensor || !data.fixed);
      filter.categoryBits = data.category ?? 1;
      filter.maskBits = data.mask ?? 0xffff;
      if (data.team) filter.groupIndex = -data.team;
    }

    function join(data) {
      const [name, lower, upper, strongest] = JOINTS[data.kind];
      const { min, max, speed, strength } = jointUnits(data);
      const def = (jointDefs[name] ??= b2[`b2Default${name}JointDef`]());
      const { base } = def;
      const setFrame = ({ p, q }, { x, y, angle }) => {
        p.Set(metres(x), metres(y));
        q.c = Math.cos(angle);
        q.s = Math.sin(angle);
      };
      base.bodyIdA = data.a === null ? (ground ??= b2.b2CreateBody(world, b2.b2DefaultBodyDef())) : ids[data.a];
      base.bodyIdB = ids[data.b];
      setFrame(base.localFrameA, data.frameA);
      setFrame(base.localFrameB, data.frameB);
      if (lower) {
        Object.assign(def, { enableLimit: Boolean(data.limits), [lower]: min, [upper]: max });
        Object.assign(def, { enableMotor: Boolean(data.motor), motorSpeed: speed, [strongest]: strength });
      }
      if (data.hertz) Object.assign(def, { enableSpring: true, hertz: data.hertz, dampingRatio: data.dampingRatio });
      jointIds.set(data, b2[`b2Create${name}Joint`](world, def));
    }

    function readSensors() {
      const events = b2.b2World_GetSensorEvents(world);
      const { beginCount, endCount } = events;
      for (let i = 0; i < beginCount; i++) if (events.GetBeginEvent(i).visitorShapeId) sensed.entered++;
      for (let i = 0; i < endCount; i++) if (events.GetEndEvent(i).visitorShapeId) sensed.left++;
      events.delete();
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
      if (material.textbook) defineFurther(data);
      const id = b2.b2CreateBody(world, bodyDef);
      attach(id, data, CENTRED);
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
      link({ a, b, length, offset: shift }) {
        jointDef.base.localFrameA.p.Set(metres(shift), 0);
        jointDef.base.localFrameB.p.Set(metres(shift), 0);
        jointDef.base.bodyIdA = ids[a];
        jointDef.base.bodyIdB = ids[b];
        jointDef.length = metres(length);
        b2.b2CreateDistanceJoint(world, jointDef);
      },
      join,
      drive(data, speed) {
        b2[`b2${JOINTS[data.kind][0]}Joint_SetMotorSpeed`](jointIds.get(data), jointUnits(data).speedOf(speed));
        b2.b2Joint_WakeBodies(jointIds.get(data));
      },
      push(slot, x, y) {
        vector.Set(newtons(x), newtons(y));
        b2.b2Body_ApplyForceToCenter(ids[slot], vector, true);
      },
      launch(slot, x, y) {
        vector.Set(metresPerSecond(x), metresPerSecond(y));
        b2.b2Body_SetLinearVelocity(ids[slot], vector);
      },
      cast(x, y, dx, dy, mask) {
        vector.Set(metres(x), metres(y));
        offset.Set(metres(dx), metres(dy));
        if (mask !== rayMask) rayFilter.maskBits = rayMask = mask;
        const result = b2.b2World_CastRayClosest(world, vector, offset, rayFilter);
        const distance = result.hit ? result.fraction * Math.sqrt(dx * dx + dy * dy) : Infinity;
        result.delete();
        return distance;
      },
      sensed,
      step() {
        b2.b2World_Step(world, STEP_SECONDS, SUBSTEPS);
        if (hasSensors) readSensors();
      },
      read: getters ? readWithGetters : readFromMemory,
    };
  }

  return Object.assign(createWorld, { features: FEATURES });
}
