// The rule for a mistake: it works as the user meant, or one Error or one console.warn names the cause.
// Either way the other bodies stay finite and keep simulating.
import assert from 'node:assert/strict';
import { STEP, distance, floor, scene, show } from './fault-helpers.js';

// Messages that come from the JavaScript or WebAssembly runtime explain nothing to the user.
const ACCIDENTAL = /Cannot (read|set) prop|is not (a function|iterable)|call stack|unreachable|out of bounds/;

export const restsAt = (body, x, y) => distance(body.position, { x, y }) < 2 && body.speed < 0.05;

// Where a 40 px box dropped from (400, 500) ends up: on top of the neighbour.
export const landed = (body) => restsAt(body, 400, 540);

// make(world) commits the mistake and may return the body concerned. cause matches a helpful message;
// meant(body, world) says whether the mistake worked as intended. Leave either out to rule that outcome out.
// figure(body) words the measurement for a failure when the final position does not tell the story.
export function mistake(Matter, { make, cause, meant, figure }) {
  const neighbour = Matter.Bodies.rectangle(400, 580, 120, 40);
  const stranger = Matter.Bodies.rectangle(1500, 300, 40, 40);
  const engine = scene(Matter, [floor(Matter), neighbour, stranger]);
  const reports = [];
  const record = (action) => {
    try {
      return action();
    } catch (error) {
      assert.ok(error instanceof Error, `threw ${String(error)}, which is not an Error`);
      reports.push(error.message);
    }
  };
  const world = {
    engine,
    neighbour,
    stranger,
    add(item) {
      Matter.Composite.add(engine.world, item);
      return item;
    },
    step(count) {
      for (let i = 0; i < count; i++) record(() => Matter.Engine.update(engine, STEP));
    },
  };

  const warn = console.warn;
  let body;
  console.warn = (...words) => reports.push(words.join(' '));
  try {
    body = record(() => make(world));
    world.step(150);
  } finally {
    console.warn = warn;
  }

  const where = ({ position }) => `(${show(position.x)}, ${show(position.y)})`;
  const said = reports.length ? `said "${reports[0].slice(0, 90)}"` : 'said nothing';
  assert.ok(restsAt(neighbour, 400, 580), `the neighbour ended at ${where(neighbour)}; ${said}`);
  assert.ok(restsAt(stranger, 1500, 580), `a distant body ended at ${where(stranger)}; ${said}`);
  assert.ok(reports.length <= 1, `${reports.length} errors or warnings for one mistake; ${said}`);
  assert.ok(!reports.some((text) => ACCIDENTAL.test(text)), `the cause is not named; ${said}`);
  if (reports.length && cause?.test(reports[0])) return said;
  const measured = body ? (figure?.(body) ?? `the body ended at ${where(body)}`) : 'no body came back';
  assert.ok(body && meant?.(body, world), `${measured}; ${said}`);
  return 'works as meant';
}
