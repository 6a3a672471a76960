// Bodies that are crushed against walls. They may end up in the ram, or behind it, but never beyond the wall.
import { drive } from './platforms.js';
import { Bodies, Body, Joint, SHAPES, check, times } from './stage.js';

function victims(s, place) {
  const kinds = s.pick([['box'], ['ball'], Object.keys(SHAPES)], 'kinds');
  const size = s.spread(6, 30, 'size');
  return times(Math.floor(s.between(1, 7, 'count')), (i) =>
    place(SHAPES[s.pick(kinds)](size * s.between(0.7, 1), size * s.between(0.7, 1)), 2.2 * size * (i + 0.5)),
  );
}

/** The wall is at x = 0, the floor at y = 0, and both are thin. */
function corner(s) {
  const thickness = s.spread(1, 30, 'thickness');
  s.wall(-900, 0, thickness, thickness);
  s.wall(0, -3000, thickness, 0);
}

function staysInside(s, bodies) {
  return (step) => {
    for (const body of bodies) {
      const { x, y } = s.seen(body.position);
      check(x < -880 || (x < 1 && y < 1), 'a body of', body.parts.length, 'parts is at', x, y, 'at step', step);
      if (x < -800) Body.setStatic(body, true);
    }
  };
}

export const rams = {
  'a ram presses bodies against a wall': (s) => {
    corner(s);
    const bodies = victims(s, (body, far) => s.stand(body, -far, 0));
    const { isKinematic, move } = drive(s);
    const ram = s.wall(-520, -200, -420, -s.pick([0, 1]), { isKinematic });
    const [speed, gap] = [s.spread(1, 12, 'speed'), s.between(0, 10, 'gap')];
    s.play(Math.floor(420 / speed) + 60, {
      control: () => move(ram, Math.max(0, Math.min(speed, -50 - gap - s.seen(ram.position).x)), 0),
      watch: staysInside(s, bodies),
    });
  },

  'a press comes down on bodies': (s) => {
    corner(s);
    s.wall(-460, -3000, -420, 0);
    const bodies = victims(s, (body, far) => s.stand(body, -far, 0));
    const { isKinematic, move } = drive(s);
    const press = s.wall(-420, -160, 0, -60, { isKinematic });
    const [speed, gap] = [s.spread(0.3, 12, 'speed'), s.between(0, 10, 'gap')];
    s.play(Math.floor(60 / speed) + 60, {
      control: () => move(press, 0, Math.max(0, Math.min(speed, -50 - gap - s.seen(press.position).y))),
      watch: staysInside(s, bodies),
    });
  },

  'a paddle sweeps bodies into a corner': (s) => {
    corner(s);
    s.wall(-460, -3000, -420, 0);
    const bodies = victims(s, (body, far) => s.stand(body, -far, 0));
    const paddle = s.put(Bodies.rectangle(0, 0, 20, 240, { isKinematic: true }), -s.between(60, 130), -110, 1.57);
    Body.setAngularVelocity(paddle, s.spread(0.01, 0.1, 'spin') * s.pick([-1, 1]));
    s.play(300, { watch: staysInside(s, bodies) });
  },

  'a piston with no maximum presses bodies against a wall': (s) => {
    corner(s);
    s.wall(-700, -3000, -660, 0);
    const bodies = victims(s, (body, far) => s.stand(body, -far, 0));
    const piston = s.stand(SHAPES.box(100, 200, { density: s.spread(1e-4, 1e-2, 'density') }), -470, -1);
    const speed = s.spread(1.5, 8, 'speed');
    s.add(Joint.slider({ bodyB: piston, axis: s.at(1, 0), motor: { speed } }));
    s.play(Math.floor(420 / speed) + 60, { watch: staysInside(s, [...bodies, piston]) });
  },
};
