import { Bodies, Composite, Events } from 'clatter';
import { amber, coral, filled, mint, sky, steel } from '../kit/palette.js';
import { text } from '../kit/pen.js';
import { room, wall } from '../kit/walls.js';

const LINES = 11;

/** @param {import('../shell/stage.js').Stage} stage */
export default function collisionEvents(stage) {
  const { engine } = stage;
  const shapes = [
    Bodies.circle(170, 70, 42, { label: 'ball', restitution: 0.75, render: filled(steel) }),
    Bodies.rectangle(600, 200, 90, 90, { label: 'box', angle: 0.4, render: filled(steel) }),
  ];
  const ramp = wall(210, 290, 300, 20, { label: 'ramp', angle: 0.25 });
  const zone = wall(460, 430, 170, 170, { label: 'sensor', isSensor: true, render: { fillStyle: sky, opacity: 0.2 } });
  Composite.add(stage.world, [...room(stage), ramp, zone, ...shapes]);

  /** @typedef {{ key: string, color: string, count: number }} Entry */
  const log = stage.remember({ entries: /** @type {Entry[]} */ ([]) });

  /** @param {string} name @param {string} color */
  const record = (name, color) => (/** @type {{ pairs: import('clatter').Pair[] }} */ event) => {
    for (const { bodyA, bodyB } of event.pairs) {
      for (const body of [bodyA, bodyB]) if (!body.isStatic) body.render.fillStyle = name === 'End' ? steel : color;
      // collisionActive fires on every step of a touch, so its repeats are counted on one line.
      const key = `${name.padEnd(6)} ${bodyA.label}, ${bodyB.label}`;
      const latest = log.entries.find((entry) => entry.key.slice(6) === key.slice(6));
      log.entries =
        latest?.key === key
          ? log.entries.map((entry) => (entry === latest ? { ...entry, count: entry.count + 1 } : entry))
          : [{ key, color, count: 1 }, ...log.entries].slice(0, LINES);
    }
  };
  Events.on(engine, 'collisionStart', record('Start', mint));
  Events.on(engine, 'collisionActive', record('Active', amber));
  Events.on(engine, 'collisionEnd', record('End', coral));

  stage.log(LINES, () =>
    log.entries.map(({ key, color, count }) => ({ text: count > 1 ? `${key} ×${count}` : key, color })),
  );
  stage.backdrop((context) => text(context, 'sensor', 460, 430, sky));
}
