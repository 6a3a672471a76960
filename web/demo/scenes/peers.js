import { Bodies, Body, Composite, Composites, Engine, Query, Vector } from 'clatter';
import { held } from '../kit/input.js';
import { addLayer, everyFrame } from '../kit/layer.js';
import { amber, coral, cream, filled, ink, mint, sky, slate, steel } from '../kit/palette.js';
import { disc, line, onBody, points, polygon, text } from '../kit/pen.js';
import { room } from '../kit/walls.js';
import { createPeer } from './peers/peer.js';

const [LEFT, RIGHT, JUMP] = [1, 2, 4]; // The bits of an input.
const [WIDTH, HEIGHT] = [480, 270]; // Of the game.
const STEP = 1000 / 60;

const ui = document.forms[0];

// The game. Bodies are found by label, since a peer that joins has objects of its own.
function createGame() {
  const engine = Engine.create();
  /** @type {(label: string, x: number, color: string) => import('clatter').Body} */
  const player = (label, x, color) => Bodies.circle(x, 225, 22, { label, density: 0.004, render: filled(color) });
  Composite.add(engine.world, [
    ...room(WIDTH, HEIGHT),
    player('red', 60, coral),
    player('blue', 420, sky),
    Bodies.circle(240, 50, 18, { label: 'ball', restitution: 0.85, maxSpeed: 14, render: filled(cream) }),
    Composites.pyramid(149, 172, 7, 3, 0, 0, (/** @type {number} */ x, /** @type {number} */ y) =>
      Bodies.rectangle(x, y, 26, 26, { render: filled(amber) }),
    ),
  ]);
  return engine;
}

/** @type {(engine: import('clatter').Engine, label: string) => import('clatter').Body} */
const find = (engine, label) => engine.world.bodies.filter((body) => body.label === label)[0];

/** @param {import('clatter').Engine} engine @param {number[]} inputs */
function play(engine, inputs) {
  inputs.forEach((input, index) => {
    const body = find(engine, ['red', 'blue'][index]);
    const direction = (input & RIGHT ? 1 : 0) - (input & LEFT ? 1 : 0);
    const canJump = Query.raycast(engine, body.position, Vector.add(body.position, { x: 0, y: 25 }));
    Body.setVelocity(body, { x: 4 * direction, y: input & JUMP && canJump ? -8 : body.velocity.y });
  });
  Engine.update(engine, STEP);
}

// The network. All that crosses it is inputs, and the bytes for a newcomer.
let now = 0; // frames
/** @type {{ from: number, to: number, sent: number, due: number, isNews: boolean, deliver: () => void }[]} */
let packets = [];
/** @type {(from: number, to: number, isNews: boolean, deliver: () => void) => void} */
function send(from, to, isNews, deliver) {
  packets.push({ from, to, sent: now, due: now + ui.lag.valueAsNumber / STEP, isNews, deliver });
}

const peers = [0, 1].map(() => createPeer(createGame(), 0, play));
let thirdPeer = 'Not here yet';
/** @type {{ player: number, frame: number, input: number }[] | null} Inputs for the third peer, once it has asked. */
let inbox = null;

/** @param {number} player @param {number} frame @param {number} to */
function sendInput(player, frame, to) {
  const [before, input] = [frame - 1, frame].map((at) => peers[player].inputs[player][at]);
  send(player, to, input !== before, () => {
    if (peers[to]) peers[to].inputs[player][frame] = input;
    else inbox?.push({ player, frame, input });
  });
}

ui.join.onclick = () => {
  peers.length = 2;
  packets = packets.filter(({ to }) => to !== 2);
  inbox = [];
  const { bytes, frame } = peers[0].welcome();
  peers[0].advanceTo(now);
  thirdPeer = `${bytes.length.toLocaleString('en')} bytes are on their way`;
  send(0, 2, true, () => {
    peers[2] = createPeer(Engine.fromBytes(bytes), frame, play);
    for (const { player, frame, input } of inbox ?? []) peers[2].inputs[player][frame] = input;
  });
  for (const player of [0, 1]) for (let at = frame; at < now; at++) sendInput(player, at, 2);
};

const keys = [held(ui.left, 'ArrowLeft'), held(ui.right, 'ArrowRight'), held(ui.jump, 'ArrowUp')];
const yourInput = () => [LEFT, RIGHT, JUMP].reduce((input, bit, index) => input | (keys[index].down ? bit : 0), 0);
let chase = 0;
/** Blue runs after the ball as its own peer sees it, and thinks again three times a second. */
function botInput() {
  const gap = Vector.sub(find(peers[1].engine, 'ball').position, find(peers[1].engine, 'blue').position);
  if (now % 20 === 0) chase = (gap.x < 0 ? LEFT : RIGHT) | (now % 100 === 0 ? JUMP : 0);
  return chase;
}

const check = { frame: 0, splits: 0 };
function tick() {
  [yourInput(), botInput()].forEach((input, player) => {
    peers[player].inputs[player][now] = input;
    for (const to of inbox ? [1 - player, 2] : [1 - player]) sendInput(player, now, to);
  });
  now++;
  for (const { due, deliver } of packets) if (due <= now) deliver();
  packets = packets.filter(({ due }) => due > now);
  for (const peer of peers) peer.advanceTo(now);

  // Once every peer has the true inputs of a frame, all must have the same hash for it.
  for (; peers.every(({ confirmed }) => confirmed > check.frame); check.frame++) {
    if (new Set(peers.flatMap(({ hashes }) => hashes[check.frame] ?? [])).size > 1) check.splits++;
  }
}

const PANES = points(10, 44, 510, 44, 10, 378);
const NODES = points(610, 430, 890, 430, 750, 600);
const COLORS = [coral, sky, mint];

const view = addLayer(1000, (context) => {
  PANES.forEach((corner, index) =>
    onBody(context, { position: corner }, () => {
      const peer = peers.at(index);
      const name = ['A, you', 'B, a bot', 'C, watching'][index];
      text(
        context,
        peer ? `${name}: last rollback ${peer.rolledBack} frames` : name,
        WIDTH / 2,
        -20,
        COLORS[index],
        24,
      );
      polygon(context, points(0, 0, WIDTH, 0, WIDTH, HEIGHT - 20, 0, HEIGHT - 20), '#272c4a');
      polygon(context, points(0, HEIGHT - 20, WIDTH, HEIGHT - 20, WIDTH, HEIGHT, 0, HEIGHT), slate);
      if (!peer) return text(context, thirdPeer, WIDTH / 2, 125, steel, 24);
      for (const { isStatic, vertices, render } of Composite.allBodies(peer.engine.world)) {
        if (!isStatic) polygon(context, vertices, render.fillStyle ?? cream);
      }
    }),
  );

  text(context, 'Packets', 750, 358, steel, 24);
  line(context, [...NODES, NODES[0]], slate);
  for (const { from, to, sent, due, isNews } of packets) {
    const path = Vector.sub(NODES[to], NODES[from]);
    const { x, y } = Vector.add(NODES[from], Vector.mult(path, (now - sent) / (due - sent || 1)));
    disc(context, x, y + (from ? 5 : -5), isNews ? 8 : 2.5, COLORS[from]);
  }
  NODES.forEach(({ x, y }, index) => {
    disc(context, x, y, 28, peers[index] ? COLORS[index] : slate);
    text(context, 'ABC'[index], x, y, ink, 28);
  });
});

let [lastTime, owed] = [0, 0];
everyFrame((time) => {
  owed += Math.min(time - lastTime, 4 * STEP);
  lastTime = time;
  for (; owed > STEP / 2; owed -= STEP) tick();
  view.repaint();
  ui.compared.value = `${check.frame.toLocaleString('en')}, on ${peers.length} peers`;
  ui.splits.value = check.splits;
});
