import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { test } from 'node:test';
import { randomFrom } from './support/random-edits.js';

const FRAMES = 2000;
const JOINS_AT = 1000;
/** The most frames by which an input is late. */
const LATENESS = 8;

function startPeer(t, pastBodies) {
  const child = fork(new URL('support/peer.js', import.meta.url), [pastBodies], { serialization: 'advanced' });
  t.after(() => child.kill());
  return (order) =>
    new Promise((resolve, reject) => {
      child.once('message', resolve).once('exit', () => reject(new Error('A peer has crashed')));
      child.send({ lateness: LATENESS, ...order });
    });
}

test('two processes with late and reordered inputs, and a third that joins halfway, agree on every frame', async (t) => {
  const random = randomFrom(1);
  const below = (count) => Math.floor(count * random());
  const end = FRAMES + LATENESS + 1;
  const messages = [];
  for (let frame = 0; frame < end; frame++) {
    for (let player = 0; player < (frame > JOINS_AT + LATENESS ? 3 : 2); player++)
      if (random() < 0.15) messages.push({ frame, player, input: below(14) });
  }
  // For each peer and tick, the messages that arrive.
  const arrivals = [0, 1, 2].map((peer) => {
    const ticks = Array.from({ length: end + LATENESS }, () => []);
    for (const message of messages) {
      const delay = message.player === peer ? 0 : below(LATENESS + 1);
      if (peer < 2 || message.frame >= JOINS_AT) ticks[message.frame + delay].unshift(message);
    }
    return ticks.slice(0, end);
  });

  const [host, other, newcomer] = [0, 250, 77].map((pastBodies) => startPeer(t, pastBodies));
  const invitedAt = JOINS_AT + LATENESS + 1;
  const everything = other({ frame: 0, ticks: arrivals[1] });
  const before = await host({ frame: 0, ticks: arrivals[0].slice(0, invitedAt), invites: JOINS_AT });
  const [whole, after, joined] = await Promise.all([
    everything,
    host({ frame: 0, ticks: arrivals[0].slice(invitedAt) }),
    newcomer({ frame: JOINS_AT, ticks: arrivals[2].slice(JOINS_AT), bytes: before.bytes }),
  ]);

  for (let frame = 0; frame <= FRAMES; frame++) {
    const record = whole.records.get(frame);
    assert.equal((frame <= JOINS_AT ? before : after).records.get(frame), record, `the host, at frame ${frame}`);
    if (frame >= JOINS_AT) assert.equal(joined.records.get(frame), record, `the newcomer, at frame ${frame}`);
  }
  assert.ok(new Set([...whole.records.values()].map((record) => record.slice(0, 8))).size > 0.95 * FRAMES);
  assert.ok(JSON.parse(whole.records.get(FRAMES).slice(9)).hits > 20);
  for (const { replayed } of [whole, before, after, joined]) assert.ok(replayed > 400, `${replayed}`);
});

test('a newcomer may join at the present frame, and not at one outside the window', async (t) => {
  const quiet = (count) => Array.from({ length: count }, () => []);
  const [host, other, newcomer] = [0, 0, 0].map((pastBodies) => startPeer(t, pastBodies));
  const whole = await other({ frame: 0, ticks: quiet(80) });
  const { bytes } = await host({ frame: 0, ticks: quiet(40), invites: 40 });
  for (const peer of [host, newcomer]) {
    const { records } = await peer({ frame: 40, ticks: quiet(40), bytes });
    assert.equal(records.get(70), whole.records.get(70));
  }
  for (const invites of [63, 81]) assert.match((await host({ ticks: [], invites })).refusal, /outside the window/);
});
