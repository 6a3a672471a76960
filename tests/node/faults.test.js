// Faults that Matter.js users have reported, each stated as the physically right outcome.
import {
  ELASTIC,
  STEP,
  block,
  distance,
  expect,
  floor,
  points,
  run,
  scene,
  seeded,
  show,
  weightless,
} from './support/fault-helpers.js';
import { testCases } from './support/libraries.js';

testCases({
  'a fast ball never crosses a thin wall': (Matter) => {
    const speeds = [12, 19, 27, 41, 58, 83, 127, 190, 260];
    const crossed = speeds.filter((speed) => {
      const ball = Matter.Bodies.circle(103, 300, 6, { frictionAir: 0 });
      const engine = scene(Matter, [ball, block(Matter, 500, 300, 4, 4000)], weightless());
      Matter.Body.setVelocity(ball, { x: speed, y: speed / 10 });
      run(Matter, engine, 45);
      return !(ball.position.x < 500);
    });
    return expect(crossed.length === 0, `crossed at [${crossed}] px/step, of 9 speeds`, 'none');
  },

  'a box dragged with the mouse stops at a wall': (Matter) => {
    const box = Matter.Bodies.rectangle(200, 300, 40, 40);
    const engine = scene(Matter, [box, block(Matter, 400, 300, 20, 2000)], weightless());
    const mouse = Matter.Mouse.create({ addEventListener() {}, getAttribute: () => null });
    const drag = Matter.MouseConstraint.create(engine, { mouse, constraint: { stiffness: 0.2 } });
    Matter.Composite.add(engine.world, drag);
    Object.assign(mouse.position, box.position);
    mouse.button = 0;
    run(Matter, engine, 2);
    run(Matter, engine, 90, () => {
      mouse.position.x = Math.min(700, mouse.position.x + 40);
    });
    const past = box.position.x - 370;
    return expect(Math.abs(past) < 3, `box held ${show(past)} px past the wall face`, 'within 3');
  },

  'a fast ball sets off a thin sensor on its way through': (Matter) => {
    let seen = 0;
    for (let shot = 0; shot < 10; shot++) {
      const ball = Matter.Bodies.circle(100 + shot * 7, 300, 5, { frictionAir: 0 });
      const gate = block(Matter, 500, 300, 6, 200, { isSensor: true });
      const engine = scene(Matter, [ball, gate], weightless());
      let starts = 0;
      Matter.Events.on(engine, 'collisionStart', (event) => {
        starts += event.pairs.length;
      });
      Matter.Body.setVelocity(ball, { x: 70, y: 0 });
      run(Matter, engine, 12);
      if (starts === 1 && ball.position.x > 900) seen++;
    }
    return expect(seen === 10, `${seen} of 10 shots reported once`, '10');
  },

  'a column of twelve boxes neither sinks nor wobbles': (Matter) => {
    const boxes = Array.from({ length: 12 }, (_, i) => Matter.Bodies.rectangle(400, 580 - i * 40, 40, 40));
    const engine = scene(Matter, [floor(Matter), ...boxes]);
    const top = boxes[11];
    let sink = 0;
    let speed = 0;
    run(Matter, engine, 600, (i) => {
      sink = Math.max(sink, distance(top.position, { x: 400, y: 140 }));
      if (i >= 120) speed = Math.max(speed, top.speed);
    });
    const figure = `top box strayed ${show(sink)} px, speed after 2 s up to ${show(speed)} px/step`;
    return expect(sink < 4 && speed < 0.02, figure, 'under 4 and 0.02');
  },

  'a light box carries one fifty times its mass': (Matter) => {
    const light = Matter.Bodies.rectangle(400, 580, 40, 40);
    const heavy = Matter.Bodies.rectangle(403, 520, 80, 80, { density: 0.0125 });
    const engine = scene(Matter, [floor(Matter), light, heavy]);
    let sink = 0;
    run(Matter, engine, 300, () => {
      sink = Math.max(sink, distance(heavy.position, { x: 403, y: 520 }));
    });
    return expect(sink < 3, `heavy box strayed ${show(sink)} px`, 'under 3');
  },

  'a ball with restitution 1 still reaches its drop height after twenty seconds': (Matter) => {
    const ball = Matter.Bodies.circle(400, 280, 20, { ...ELASTIC });
    const engine = scene(Matter, [floor(Matter), ball]);
    let height = 0;
    run(Matter, engine, 1200, (i) => {
      if (i >= 1080) height = Math.max(height, 580 - ball.position.y);
    });
    return expect(Math.abs(height - 300) < 15, `rises ${show(height)} px`, '300 within 15');
  },

  'a slow elastic ball bounces off a cushion': (Matter) => {
    const kept = [0.5, 1, 1.8].map((speed) => {
      const ball = Matter.Bodies.circle(360, 300, 12, { ...ELASTIC });
      const engine = scene(Matter, [ball, block(Matter, 420, 300, 40, 600)], weightless());
      Matter.Body.setVelocity(ball, { x: speed, y: 0 });
      run(Matter, engine, 90);
      return -ball.velocity.x / speed;
    });
    const figure = `keeps ${kept.map(show).join(', ')} of its speed at 0.5, 1, 1.8 px/step`;
    return expect(
      kept.every((share) => Math.abs(share - 1) < 0.03),
      figure,
      '1 within 0.03',
    );
  },

  'a row of touching elastic balls passes a blow to the last one': (Matter) => {
    const balls = [-50, 0, 30, 60, 90].map((x) => Matter.Bodies.circle(x, 0, 15, { ...ELASTIC }));
    Matter.Body.setVelocity(balls[0], { x: 5, y: 0 });
    run(Matter, scene(Matter, balls, weightless()), 20);
    const speeds = balls.map((ball) => ball.velocity.x);
    const ok = speeds.every((speed, i) => Math.abs(speed - (i === 4 ? 5 : 0)) < 0.25);
    return expect(ok, `speeds ${speeds.map(show).join(', ')}`, '0, 0, 0, 0, 5');
  },

  'a ball leaves a wall at the mirror angle however it is turned': (Matter) => {
    let error = 0;
    let spin = 0;
    for (let i = 0; i < 12; i++) {
      const ball = Matter.Bodies.circle(300, 300, 9, { ...ELASTIC, angle: i * 0.11 });
      const engine = scene(Matter, [ball, block(Matter, 420, 300, 40, 2000)], weightless());
      Matter.Body.setVelocity(ball, { x: 6, y: 4 });
      run(Matter, engine, 30);
      error = Math.max(error, distance(ball.velocity, { x: -6, y: 4 }));
      spin = Math.max(spin, ball.angularSpeed);
    }
    const figure = `velocity off by up to ${show(error)} px/step, spin up to ${show(spin)} rad/step`;
    return expect(error < 0.05 && spin < 0.001, figure, 'under 0.05 and 0.001');
  },

  'a box slides over a tiled floor without catching on the seams': (Matter) => {
    const speeds = [0.7, 1.3, 2.1, 3.4, 5.5, 8.9];
    const caught = speeds.filter((speed) => {
      const tiles = Array.from({ length: 60 }, (_, i) => block(Matter, i * 32, 616, 32, 32));
      const options = { friction: 0, frictionAir: 0, inertia: Infinity };
      const box = Matter.Bodies.rectangle(37, 576, 28, 48, options);
      const engine = scene(Matter, [...tiles, box]);
      run(Matter, engine, 20);
      Matter.Body.setVelocity(box, { x: speed, y: 0 });
      let hop = 0;
      run(Matter, engine, 200, () => {
        hop = Math.max(hop, Math.abs(box.position.y - 576));
      });
      return !(Math.abs(box.velocity.x / speed - 1) < 0.01 && hop < 0.5);
    });
    return expect(caught.length === 0, `caught at [${caught}] px/step, of ${speeds.length} speeds`, 'none');
  },

  'a chain of rigid links holds a weight without stretching': (Matter) => {
    const collisionFilter = { group: -1 };
    const links = Array.from({ length: 15 }, (_, i) => Matter.Bodies.circle(400, 70 + i * 20, 6, { collisionFilter }));
    Matter.Body.setMass(links[14], links[0].mass * 20);
    const joints = links.map((link, i) =>
      Matter.Constraint.create({
        ...(i ? { bodyA: links[i - 1] } : { pointA: { x: 400, y: 50 } }),
        bodyB: link,
        stiffness: 1,
      }),
    );
    const engine = scene(Matter, [...links, ...joints]);
    run(Matter, engine, 400);
    const stretch = (distance(links[14].position, { x: 400, y: 50 }) / 300 - 1) * 100;
    return expect(Math.abs(stretch) < 2, `stretched ${show(stretch)}%`, 'under 2%');
  },

  'a frictionless pendulum keeps its swing for twenty seconds': (Matter) => {
    const start = { x: 400 + 200 * Math.sin(1), y: 100 + 200 * Math.cos(1) };
    const bob = Matter.Bodies.circle(start.x, start.y, 15, { frictionAir: 0 });
    const engine = scene(Matter, [bob, Matter.Constraint.create({ pointA: { x: 400, y: 100 }, bodyB: bob })]);
    let swing = 0;
    run(Matter, engine, 1200, (i) => {
      const angle = Math.atan2(bob.position.x - 400, bob.position.y - 100);
      if (i >= 1020) swing = Math.max(swing, Math.abs(angle));
    });
    return expect(swing > 0.9 && swing < 1.02, `swings ${show(swing)} rad of 1`, '0.9 to 1.02');
  },

  'a bar made of four parts turns like the same bar in one piece': (Matter) => {
    const parts = [0, 1, 2, 3].map((i) => Matter.Bodies.rectangle(325 + i * 50, 300, 50, 20));
    const bars = [Matter.Body.create({ parts }), Matter.Bodies.rectangle(400, 300, 200, 20)];
    const [compound, whole] = bars.map((bar) => {
      const engine = scene(Matter, [bar], weightless());
      Matter.Body.applyForce(bar, { x: 490, y: 300 }, { x: 0, y: 0.02 });
      run(Matter, engine, 2);
      return bar.angularVelocity;
    });
    const ratio = compound / whole;
    return expect(Math.abs(ratio - 1) < 0.02, `the compound bar spins ${show(ratio)} times as fast`, '1');
  },

  'a concave cup holds a ball with no extra library': (Matter) => {
    const outline = points(0, 0, 20, 0, 20, 100, 120, 100, 120, 0, 140, 0, 140, 120, 0, 120);
    const cup = Matter.Bodies.fromVertices(400, 400, [outline], { isStatic: true });
    const rim = Math.min(...cup.vertices.map((vertex) => vertex.y));
    const ball = Matter.Bodies.circle(400, rim - 60, 15);
    run(Matter, scene(Matter, [cup, ball]), 150);
    const depth = ball.position.y - rim;
    return expect(Math.abs(depth - 85) < 1, `ball rests ${show(depth)} px below the rim`, '85');
  },

  'a body created static falls and lands once released': (Matter) => {
    const box = block(Matter, 400, 300, 40, 40);
    const engine = scene(Matter, [floor(Matter), box]);
    run(Matter, engine, 10);
    Matter.Body.setStatic(box, false);
    run(Matter, engine, 120);
    const ok = Math.abs(box.position.y - 580) < 1 && Math.abs(box.mass - 1.6) < 0.001;
    return expect(ok, `y ${show(box.position.y)}, mass ${show(box.mass)}`, '580 and 1.6');
  },

  'sleeping boxes fall when their shelf is removed': (Matter) => {
    const shelf = block(Matter, 400, 310, 200, 20);
    const boxes = [0, 1, 2].map((i) => Matter.Bodies.rectangle(400, 280 - i * 40, 40, 40));
    const engine = scene(Matter, [shelf, ...boxes], { enableSleeping: true });
    run(Matter, engine, 240);
    const asleep = boxes.filter((box) => box.isSleeping).length;
    Matter.Composite.remove(engine.world, shelf);
    run(Matter, engine, 60);
    const fallen = boxes.filter((box) => box.position.y > 450).length;
    return expect(asleep === 3 && fallen === 3, `${asleep} of 3 slept, ${fallen} fell`, '3 and 3');
  },

  'a lift that starts moving carries the box asleep on it': (Matter) => {
    const lift = block(Matter, 400, 510, 200, 20);
    const box = Matter.Bodies.rectangle(400, 480, 40, 40);
    const engine = scene(Matter, [lift, box], { enableSleeping: true });
    run(Matter, engine, 180);
    Matter.Events.on(engine, 'beforeUpdate', () => {
      Matter.Body.setPosition(lift, { x: 400, y: lift.position.y - 1.5 }, true);
    });
    run(Matter, engine, 100);
    const rise = 480 - box.position.y;
    return expect(Math.abs(rise - 150) < 3, `box rose ${show(rise)} px`, '150 within 3');
  },

  'a box with friction 1 does not creep down a gentle slope': (Matter) => {
    const angle = 0.35;
    const at = { x: 400 + 40 * Math.sin(angle), y: 400 - 40 * Math.cos(angle) };
    const box = Matter.Bodies.rectangle(at.x, at.y, 60, 40, { angle, friction: 1 });
    const engine = scene(Matter, [block(Matter, 400, 400, 1200, 40, { angle }), box]);
    run(Matter, engine, 60);
    const start = { ...box.position };
    run(Matter, engine, 1200);
    const creep = distance(box.position, start);
    return expect(creep < 0.1, `crept ${show(creep)} px in 20 s`, 'under 0.1');
  },

  'a shoved box slides the same distance at 60, 120 and 240 Hz': (Matter) => {
    const slides = [1, 2, 4].map((split) => {
      const box = Matter.Bodies.rectangle(0, 585, 80, 30, { friction: 0.02, frictionAir: 0 });
      const engine = scene(Matter, [floor(Matter), box]);
      for (let i = 0; i < 30 * split; i++) Matter.Engine.update(engine, STEP / split);
      Matter.Body.setVelocity(box, { x: 8, y: 0 });
      for (let i = 0; i < 300 * split; i++) Matter.Engine.update(engine, STEP / split);
      return box.position.x;
    });
    const spread = Math.max(...slides) / Math.min(...slides);
    return expect(spread >= 1 && spread < 1.05, `slides ${slides.map(show).join(', ')} px`, 'within 5%');
  },

  'a scene replays bit for bit while another engine runs beside it': (Matter) => {
    const build = (seed) => {
      const random = seeded(seed);
      const bodies = Array.from({ length: 30 }, (_, i) =>
        Matter.Bodies.polygon(350 + random() * 100, 550 - i * 36, 3 + (i % 5), 12 + random() * 5),
      );
      return { bodies, engine: scene(Matter, [floor(Matter), ...bodies]) };
    };
    const first = build(71);
    run(Matter, first.engine, 180);
    const other = build(5);
    const second = build(71);
    run(Matter, second.engine, 180, () => run(Matter, other.engine, 1));
    const differing = first.bodies.filter(
      ({ position, angle }, i) =>
        distance(position, second.bodies[i].position) !== 0 || angle !== second.bodies[i].angle,
    ).length;
    return expect(differing === 0, `${differing} of 30 bodies differ`, '0');
  },
});
