import { install } from 'clatter/phaser';
import Phaser from 'phaser';
import { createCard } from '../kit/card.js';
import { onPress } from '../kit/input.js';

install(Phaser);

// Everything from here on is ordinary Phaser. The add-on has put Clatter in the place of its Matter.js.
const [WIDTH, HEIGHT] = [540, 720];
const [PIER, GOAL] = [620, 270]; // The y of each.
const CRATE = { width: 84, height: 60 };
const RELOAD = 700; // ms

const ui = document.forms[0];

class Tower extends Phaser.Scene {
  /** @type {Phaser.Physics.Matter.Image[]} */
  crates = [];
  /** @type {Phaser.GameObjects.Container | undefined} */
  hook;
  state = { clock: 0, droppedAt: 0, lives: 3, standingFor: 0 };

  create() {
    this.crates = [];
    this.state = { clock: 0, droppedAt: 0, lives: 3, standingFor: 0 };
    if (!this.textures.exists('crate')) this.paintCrate();

    this.add.circle(430, 430, 60, 0xffd9a0);
    for (let x = 0; x < WIDTH; x += 54) this.add.rectangle(x, 690, 50, 90 + ((x * 37) % 130), 0x3a3566).setOrigin(0, 1);
    for (let x = 10; x < WIDTH; x += 30) this.add.rectangle(x, GOAL, 16, 3, 0x3ddc97);
    this.add.rectangle(WIDTH / 2, 60, WIDTH, 10, 0xffc145);
    this.matter.add.gameObject(this.add.rectangle(WIDTH / 2, PIER + 50, 190, 100, 0x9aa3cf), { isStatic: true });
    this.add.rectangle(WIDTH / 2, 695, WIDTH, 50, 0x2582d6, 0.85).setDepth(1);
    this.hook = this.add.container(WIDTH / 2, 130, [
      this.add.rectangle(0, -50, 4, 44, 0xfff4e0),
      this.add.rectangle(0, -70, 44, 20, 0xff6b5e),
      this.add.image(0, 0, 'crate').setName('load'),
    ]);
    this.input.on('pointerdown', () => this.drop());
  }

  paintCrate() {
    const { width, height } = CRATE;
    const pen = this.make.graphics().fillStyle(0xe9a95b).fillRect(0, 0, width, height).lineStyle(4, 0x9a5f2a);
    pen.strokeRect(2, 2, width - 4, height - 4).lineBetween(2, 2, width - 2, height - 2);
    pen.generateTexture('crate', width, height).destroy();
  }

  isLoaded() {
    return this.state.clock > this.state.droppedAt + RELOAD && !this.outcome();
  }

  drop() {
    if (!this.hook || !this.isLoaded()) return;
    this.state.droppedAt = this.state.clock;
    const crate = this.matter.add.image(this.hook.x, this.hook.y, 'crate', undefined, { friction: 0.6 });
    crate.setOnCollide(() => this.cameras.main.shake(80, 0.003));
    this.crates.push(crate);
  }

  outcome() {
    const { lives, standingFor } = this.state;
    if (standingFor > 1000)
      return { verdict: 'It stands', detail: `${this.crates.length} crates`, stars: lives, action: 'Play again' };
    return lives > 0 ? null : { verdict: 'All at sea', detail: 'Three crates fell in.', action: 'Try again' };
  }

  /** @param {number} _ @param {number} delta In ms. */
  update(_, delta) {
    const { state } = this;
    state.clock += delta;
    this.hook?.setX(WIDTH / 2 + 170 * Math.sin(state.clock / 600));
    this.hook?.each((/** @type {Phaser.GameObjects.Image} */ part) =>
      part.setVisible(part.name !== 'load' || this.isLoaded()),
    );
    showCard(this.outcome());
    if (this.outcome()) return;

    for (const crate of this.crates.filter(({ y }) => y > HEIGHT + 60)) {
      this.crates = this.crates.filter((other) => other !== crate);
      crate.destroy();
      state.lives = Math.max(state.lives - 1, 0);
    }
    const resting = this.crates.filter(
      (crate) => crate.y > 160 && Math.hypot(crate.getVelocity().x, crate.getVelocity().y) < 0.3,
    );
    const top = Math.min(PIER, ...resting.map((crate) => crate.getBounds().top));
    state.standingFor = top < GOAL ? state.standingFor + delta : 0;
    ui.height.value = `${Math.round(PIER - top)} of ${PIER - GOAL} px`;
    ui.lives.value = state.lives;
  }
}

const tower = new Tower();
const showCard = createCard(() => tower.scene.restart());
onPress(ui.drop, ' ', () => tower.drop());

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: document.querySelector('main'),
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: '#52457f',
  banner: false,
  autoFocus: false,
  audio: { noAudio: true },
  physics: { default: 'matter' },
  scene: tower,
});
