// Faults met while building a platformer, a network game and machines.
import { inspect } from 'node:util';
import { block, expect, floor, run, scene, show } from './support/fault-helpers.js';
import { testCases } from './support/libraries.js';

testCases({
  'a sweep passes up through a one-way platform': (Matter) => {
    const hero = Matter.Bodies.circle(0, 576, 12);
    const engine = scene(Matter, [hero, block(Matter, 0, 500, 200, 10, { oneWay: { x: 0, y: -1 } })]);
    const hit = Matter.Query.sweep(engine, hero, { x: 0, y: -200 });
    return expect(!hit, `hit its underside at ${hit?.distance} px`, 'no hit, as in an update');
  },

  'a harder hit reports a greater impulse': (Matter) => {
    const peaks = [
      [3, 0],
      [20, 0],
      [20, 0.5],
    ].map(([speed, restitution]) => {
      const ball = Matter.Bodies.circle(0, 503, 20, { frictionAir: 0, restitution });
      const engine = scene(Matter, [ball, floor(Matter)]);
      Matter.Body.setVelocity(ball, { x: 0, y: speed });
      let peak = 0;
      const read = (pairs) =>
        pairs.forEach((pair) =>
          pair.contacts.forEach((c) => {
            peak = Math.max(peak, -c.normalImpulse);
          }),
        );
      Matter.Events.on(engine, 'collisionStart collisionActive collisionEnd', (event) => read(event.pairs));
      run(Matter, engine, 25, () => read(engine.pairs.list));
      return peak;
    });
    const figure = `peak normalImpulse ${peaks.map(show).join(', ')} for a soft hit, a hard one and a hard bounce`;
    return expect(peaks[1] > 20 && peaks[2] > 30, figure, 'about 9, 26 and 39');
  },

  'a pair kept from collisionStart goes on reporting its impulse': (Matter) => {
    const engine = scene(Matter, [Matter.Bodies.circle(0, 570, 20), floor(Matter)]);
    let kept;
    Matter.Events.on(engine, 'collisionStart', ({ pairs }) => {
      [kept] = pairs;
    });
    run(Matter, engine, 60);
    const impulse = Math.min(...kept.contacts.map((contact) => contact.normalImpulse));
    return expect(impulse < -0.1, `normalImpulse ${show(impulse)} at rest`, 'about -0.34, as in Matter.js');
  },

  'a kinematic platform moved with updateVelocity follows its path and carries its load': (Matter) => {
    const platform = Matter.Bodies.rectangle(0, 610, 200, 20, { isKinematic: true, friction: 1 });
    const crate = Matter.Bodies.rectangle(0, 580, 40, 40, { friction: 1 });
    const engine = scene(Matter, [platform, crate]);
    const path = [];
    for (let i = 1; i <= 100; i++) {
      Matter.Body.setPosition(platform, { x: 2 * i, y: 610 }, true);
      run(Matter, engine, 1);
      path.push(platform.position.x);
    }
    const even = path.every((x, i) => Math.abs(x - 2 * (i + 1)) < 0.1);
    return expect(
      even && crate.position.x > 180,
      `platform at ${path.slice(0, 6)}, crate carried ${show(crate.position.x)} px`,
      '2,4,6,8,10,12 and over 180, as for a static one',
    );
  },

  'a frozen velocity object does not break every update': (Matter) => {
    const ball = Matter.Bodies.circle(0, 0, 5);
    const engine = scene(Matter, [ball]);
    run(Matter, engine, 2);
    Object.freeze(ball.velocity); // what Immer and Redux Toolkit do to anything put in a store
    let thrown = 0;
    let message;
    for (let i = 0; i < 10; i++)
      try {
        run(Matter, engine, 1);
      } catch (error) {
        thrown++;
        ({ message } = error);
      }
    return expect(!thrown, `${thrown} of 10 updates threw "${message}"`, 'none, or one warning that names the body');
  },

  "console.log shows a body's mass and velocity": (Matter) => {
    const hidden = inspect(Matter.Bodies.rectangle(0, 0, 40, 40)).split('[Getter').length - 1;
    return expect(hidden === 0, `${hidden} fields print as [Getter/Setter]`, '0');
  },

  'hertz on a slider makes a spring or is refused': (Matter) => {
    const body = Matter.Bodies.rectangle(0, 0, 100, 10);
    let joint;
    try {
      joint = Matter.Joint.slider({ bodyB: body, axis: { x: 0, y: 1 }, hertz: 5, dampingRatio: 1 });
    } catch {
      return;
    }
    run(Matter, scene(Matter, [body, joint]), 120);
    return expect(body.position.y < 10, `fell ${show(body.position.y)} px in silence`, 'a spring, or an error');
  },
});
