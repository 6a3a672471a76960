/** Runs in the page: plays a game by hand on one copy of Phaser, with no drawing. */

const TICK = 1000 / 60;

/** Textures by key: width and height. */
const TEXTURES = { crate: [40, 40], plank: [120, 20], hero: [32, 48], speck: [12, 12], tiles: [96, 32] };

export const round = (value, digits = 2) => Math.round(value * 10 ** digits) / 10 ** digits + 0;
export const placeOf = ({ x, y }) => [round(x), round(y)];

/** Starts a game with one empty Matter scene. The caller ends it with `stop`. */
export async function startGame(Phaser, matter = {}, config = {}) {
  const game = new Phaser.Game({
    type: Phaser.HEADLESS,
    width: 800,
    height: 600,
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'matter', matter },
    scene: { key: 'main' },
    ...config,
  });
  await new Promise((resolve) => game.events.once('prestep', resolve));
  game.loop.stop();
  game.canvas.style.cssText = 'position: fixed; left: 0; top: 0';
  game.scale.updateBounds();
  for (const [key, [width, height]] of Object.entries(TEXTURES)) game.textures.createCanvas(key, width, height);

  // The first frame ran on the real clock.
  const scene = game.scene.getScene('main');
  Object.assign(scene.matter.world.runner, {
    timeLastTick: null,
    timeBuffer: 0,
    frameDelta: null,
    frameDeltaHistory: [],
  });
  let time = 0;
  const step = (count = 1, before) => {
    for (let i = 0; i < count; i++) {
      before?.(i);
      game.headlessStep((time += TICK), TICK);
      for (const { cameras } of game.scene.getScenes(true)) cameras.main.preRender();
    }
  };
  return {
    Phaser,
    Matter: Phaser.Physics.Matter.Matter,
    game,
    scene,
    matter: scene.matter,
    add: scene.matter.add,
    world: scene.matter.world,
    step,
    /** Its top is at y = 500. */
    floor: (options) => scene.matter.add.rectangle(400, 550, 4000, 100, { isStatic: true, label: 'floor', ...options }),
    mouse(type, x, y) {
      const buttons = type === 'up' ? 0 : 1;
      game.canvas.dispatchEvent(new MouseEvent(`mouse${type}`, { clientX: x, clientY: y, buttons, bubbles: true }));
    },
    stop() {
      game.destroy(true);
      game.runDestroy();
    },
  };
}
