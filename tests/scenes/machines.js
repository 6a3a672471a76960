// Joints and motors.
import { Bodies, Body, Constraint, G, Joint, SHAPES, Vector, check, fastest, times } from './stage.js';

const FREE = { frictionAir: 0 };
const gapOf = (joint) => Vector.magnitude(Vector.sub(Constraint.pointAWorld(joint), Constraint.pointBWorld(joint)));

/** Bars that are joined end to end, from the origin along x. */
function linkage(s, count, length, optionsOf, bodyOptions) {
  const bars = times(count, (i) => s.put(Bodies.rectangle(0, 0, length, 16, bodyOptions), (i + 0.5) * length, 0));
  const hinges = bars.map((bodyB, i) =>
    s.add(Joint.hinge({ bodyA: bars[i - 1], bodyB, point: s.at(i * length, 0), ...optionsOf(i) })),
  );
  return { bars, hinges };
}

function checkStalls(s, hinges, movers = hinges.map(({ bodyB }) => bodyB)) {
  s.play(400, {
    watch(step) {
      for (const hinge of hinges) check(gapOf(hinge) < 3, 'a hinge is', gapOf(hinge), 'px open at step', step);
      check(step < 340 || fastest(movers) < 0.1, 'it shakes at', fastest(movers), 'at step', step);
    },
  });
}

export const machines = {
  'an arm with no maximum stalls against an obstacle': (s) => {
    const length = s.between(50, 250, 'length');
    const motor = { speed: s.spread(0.01, 0.2, 'speed') };
    const { hinges } = linkage(s, 1, length, () => ({ motor }), { density: s.spread(1e-4, 0.1, 'density') });
    const x = length * s.between(0.3, 0.8, 'place');
    const hasCrate = s.pick([false, true], 'crate');
    s.wall(x - 10, hasCrate ? 40 : 20, x + (hasCrate ? 300 : 10), 80);
    if (hasCrate) {
      s.stand(SHAPES.box(20, 30), x, 40);
      s.wall(x + 10, 30, x + 300, 40);
    }
    checkStalls(s, hinges);
  },

  'motors with no maximum stall at their limits': (s) => {
    const limit = s.between(0.1, 0.6, 'limit');
    const options = () => ({
      motor: { speed: s.spread(0.01, 0.2) * s.pick([-1, 1]) },
      limits: { min: -limit, max: limit },
    });
    const { hinges } = linkage(s, s.pick([1, 2, 3], 'bars'), s.between(50, 150, 'length'), options);
    checkStalls(s, hinges);
    for (const hinge of hinges) {
      const miss = Joint.getAngle(hinge) - limit * Math.sign(hinge.motor.speed);
      check(Math.abs(miss) < 0.05, 'a hinge is', miss, 'from its limit');
    }
  },

  'a piston with no maximum stalls against a wall': (s) => {
    const piston = s.put(SHAPES.box(s.between(20, 100), 30, { density: s.spread(1e-4, 0.1, 'density') }), 0, 0);
    const slider = s.add(
      Joint.slider({ bodyB: piston, axis: s.at(1, 0), motor: { speed: s.spread(0.5, 10, 'speed') } }),
    );
    s.wall(100, s.pick([-100, 5], 'top'), 130, 100);
    checkStalls(s, [], [piston]);
    const { y } = s.seen(piston.position);
    check(Math.abs(y) < 3 && Math.abs(piston.angle - s.tilt) < 0.1, 'it is', y, 'px off its rail');
    check(Joint.getTravel(slider) < 100, 'it went through');
  },

  'a motor with no maximum lifts a heavy load': (s) => {
    const length = s.between(50, 200, 'length');
    const speed = -s.spread(0.005, 0.03, 'speed');
    const { bars, hinges } = linkage(s, 1, length, () => ({ motor: { speed } }));
    const load = s.put(Bodies.circle(0, 0, 15, { mass: bars[0].mass * s.spread(1, 200, 'ratio') }), length, 0);
    s.add(Joint.weld({ bodyA: bars[0], bodyB: load }));
    s.play(100);
    const share = Joint.getAngle(hinges[0]) / (100 * speed);
    check(Math.abs(share - 1) < 0.15, 'it turned', share, 'of the way');
  },

  'a pendulum sleeps only at the bottom': (s) => {
    s.engine.enableSleeping = true;
    const [length, aside] = [s.spread(200, 3000, 'length'), s.between(10, 60, 'aside')];
    const frictionAir = s.pick([0, 0.001, 0.01], 'frictionAir');
    const bodyB = s.put(
      SHAPES.box(80, 10, { frictionAir, inertia: Infinity }),
      aside,
      Math.sqrt(length ** 2 - aside ** 2),
    );
    const kind = s.pick(['rod', 'spring', 'rope', 'swing'], 'kind');
    const make = kind === 'rope' ? Joint.rope : Constraint.create;
    s.add(make({ pointA: { x: 0, y: 0 }, bodyB, ...(kind === 'spring' && { stiffness: 0.1 }) }));
    if (kind === 'swing') s.stand(SHAPES.box(20, 20, { frictionAir }), aside, s.soleOf(bodyB) - 10);
    s.play(900);
    const { x } = s.seen(bodyB.position);
    check(!bodyB.isSleeping || Math.abs(x) < 2 + 0.004 * length, 'it is asleep', x, 'px from the bottom');
  },

  'a hanging chain falls asleep': (s) => {
    s.engine.enableSleeping = true;
    linkage(s, Math.floor(s.between(1, 12, 'links')), s.between(30, 60, 'length'), () => ({}), { frictionAir: 0.03 });
    s.play(1200);
    check(
      s.bodies.every((body) => body.isSleeping),
      'it is awake, at',
      fastest(s.bodies),
    );
  },

  'a linkage gains no energy': (s) => {
    const { bars, hinges } = linkage(
      s,
      Math.floor(s.between(1, 8, 'links')),
      s.between(30, 100, 'length'),
      () => ({}),
      FREE,
    );
    Body.setMass(bars.at(-1), bars.at(-1).mass * s.spread(1, 30, 'ratio'));
    const energyOf = ({ mass, speed, inertia, angularSpeed, position }) =>
      (mass * speed ** 2 + inertia * angularSpeed ** 2) / 2 - mass * G * s.seen(position).y;
    const most = bars.reduce((sum, { mass, position }) => sum + mass * G * Vector.magnitude(position), 0);
    s.play(400, {
      watch(step) {
        const gain = bars.reduce((sum, bar) => sum + energyOf(bar), 0) / most;
        check(gain < 0.05, 'it has gained', gain, 'at step', step);
        for (const hinge of hinges) check(gapOf(hinge) < 3, 'a hinge is', gapOf(hinge), 'px open at step', step);
      },
    });
  },

  'a truck pulls away as hard as its tyres allow': (s) => {
    s.floor();
    const chassis = s.put(SHAPES.box(140, 20, { ...FREE, density: s.spread(0.002, 1, 'density') }), 0, -35);
    const friction = s.between(0.3, 0.9, 'friction');
    const make = Joint[s.pick(['wheel', 'hinge'], 'axle')];
    const weight = chassis.mass * 0.001;
    for (const x of [-55, 55]) {
      const bodyB = s.stand(Bodies.circle(0, 0, 20, { ...FREE, friction }), x, 0);
      const suspension = make === Joint.wheel && { axis: s.at(0, 1), limits: { min: -8, max: 8 } };
      s.add(make({ bodyA: chassis, bodyB, motor: { speed: 1, maxTorque: 15 * weight }, ...suspension }));
    }
    s.play(100);
    const share = s.seen(chassis.velocity).x / (100 * G * friction);
    check(share > 0.5, 'it has', share, 'of the speed that its grip allows');
  },

  'a winch that is geared to a blocked arm stays in step': (s) => {
    const { bars, hinges } = linkage(s, 1, s.between(60, 150, 'length'), () => ({}));
    s.wall(40, 30, 60, 80);
    const cog = s.put(Bodies.circle(0, 0, s.between(10, 40, 'radius')), -100, 0);
    const ratio = s.spread(0.2, 3, 'ratio');
    const axle = s.add(Joint.hinge({ bodyB: cog, motor: { speed: s.spread(0.01, 0.1, 'speed') / ratio } }));
    s.add(Joint.gear({ bodyA: cog, bodyB: bars[0], ratio }));
    checkStalls(s, [...hinges, axle]);
    const slip = Joint.getAngle(hinges[0]) - ratio * Joint.getAngle(axle);
    check(Math.abs(slip) < 0.1, 'the gear is', slip, 'out of step');
  },

  "a pulley's rope keeps its length": (s) => {
    s.floor();
    const [bodyA, bodyB] = [-100, 100].map((x) => s.put(SHAPES.box(40, 40, { mass: s.spread(1, 30) }), x, -80));
    const grounds = [-100, 100].map((x) => s.at(x + s.between(-50, 50), -500));
    const ratio = s.spread(0.5, 2, 'ratio');
    const { length } = s.add(Joint.pulley({ bodyA, bodyB, groundA: grounds[0], groundB: grounds[1], ratio }));
    const side = (body, i) => Vector.magnitude(Vector.sub(body.position, grounds[i]));
    s.play(300, {
      watch(step) {
        const stretch = side(bodyA, 0) + ratio * side(bodyB, 1) - length;
        check(stretch < 2, 'it is', stretch, 'px too long at step', step);
      },
    });
  },
};
