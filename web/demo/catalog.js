/** Every scene, in the order of the list. Its program is scenes/NAME.js, and its inputs are in scenes/NAME.html. */
import { amber, coral, mint, sky, violet } from './kit/palette.js';

/**
 * @typedef {object} Scene
 * @property {string} name Its address after the #, and the name of its files.
 * @property {string} title
 * @property {string} hint What to try.
 * @property {readonly [number, number]} size Of the view, in world px.
 * @property {string} docs The page of the docs that explains it.
 * @property {boolean} [isGame] The tools are put away, to give it room.
 * @property {string} [noEngine] Why it gives no engine to `Runner.run`, which is where the shell finds one.
 * @property {File} [file] For its file input.
 */

/** @type {(name: string, title: string, hint: string, options?: Partial<Scene>) => Scene} */
const scene = (name, title, hint, options) => ({ name, title, hint, size: [800, 600], docs: 'guide.html', ...options });

const SKETCH = { docs: 'p5.html', noEngine: 'A p5.js sketch has no Engine' };

export const groups = [
  {
    title: 'Games',
    color: coral,
    scenes: [
      scene(
        'slingshot',
        'Slingshot',
        'Pull the hedgehog back and let go. Pop every grump: ice shatters, wood cracks, stone takes a beating.',
        { size: [1000, 620], isGame: true, docs: 'guide.html#events-of-an-update' },
      ),
      scene(
        'platformer',
        'Platformer',
        'Run with ← and →, jump with ↑, and drop through a ledge with ↓. Gather the coins on your way to the flag.',
        { size: [960, 540], isGame: true, docs: 'platformer.html' },
      ),
      scene(
        'tower',
        'Tower in Phaser',
        'Click, tap or press Space to drop a crate, and build up to the line. It is a Phaser game, on Clatter by one line.',
        { size: [540, 720], isGame: true, docs: 'phaser.html', noEngine: 'Phaser steps this engine itself' },
      ),
      scene(
        'pinball',
        'Pinball',
        'Flip with ← and →, or touch either side of the table. Light C-L-A-T-T-E-R to raise the multiplier.',
        { size: [480, 760], isGame: true, docs: 'joints.html' },
      ),
      scene(
        'skittles',
        'Skittles',
        'Drag back and let go to shoot. The number on a pin is its mass: heavy pins score more, and move less.',
        { size: [480, 760], isGame: true, docs: 'guide.html#moving-bodies' },
      ),
      scene(
        'cut-the-rope',
        'Cut the rope',
        'Swipe across a rope to cut it. Swing the sweet through the stars and into the hungry mouth.',
        { size: [540, 720], isGame: true, docs: 'guide.html#constraints' },
      ),
    ],
  },
  {
    title: 'Speed',
    color: amber,
    scenes: [
      scene(
        'race',
        'Race against Matter.js',
        'The same code builds both sides, and each runs in a worker of its own. See which keeps up, and which holds together.',
        { size: [1000, 680], docs: 'performance.html', noEngine: 'Each engine is in a worker' },
      ),
      scene('balls', '5,000 balls', 'Drag the big ball through the pit, and keep an eye on the step time.', {
        size: [1200, 900],
        docs: 'rendering.html#many-bodies',
      }),
      scene(
        'pixi',
        'A crowd in PixiJS',
        'Stir with the pointer, and set the count. PixiJS draws straight from Engine.poses.',
        { size: [2400, 1800], docs: 'guide.html#your-own-renderer' },
      ),
    ],
  },
  {
    title: 'Basics',
    color: sky,
    scenes: [
      scene(
        'your-page',
        'A first page',
        'The least that a page needs. Press Edit code, change a number and run it, or copy it to start your own.',
        { docs: 'guide.html#a-world-on-a-page' },
      ),
      scene(
        'wrecking-ball',
        'Wrecking ball',
        'Grab the ball and swing it, then drag the rewind slider to put the pyramid back together.',
      ),
      scene('mixed-shapes', 'Mixed shapes', 'Circles, polygons, capsules and compounds. Pick one up and throw it.', {
        docs: 'shapes-and-queries.html#shapes',
      }),
      scene(
        'slopes',
        'Slopes',
        'Three crates come down equal slopes of ice. Their friction decides how far they slide on; set the last one’s yourself.',
        { docs: 'guide.html#friction' },
      ),
      scene(
        'dragging',
        'Dragging',
        'Move over the shapes and drag one. The panel shows what the mouse constraint reports.',
        { docs: 'rendering.html#mouse-touch-and-pen' },
      ),
      scene(
        'rods-springs-pins',
        'Rods, springs and pins',
        'Pull on each. All of them are a Constraint, with a different length and stiffness.',
        { docs: 'guide.html#constraints' },
      ),
      scene(
        'swing',
        'Swing',
        'The basket is one body made of three parts. Push it the way it is going, swing after swing, until the ball flies out.',
        { docs: 'guide.html#moving-bodies' },
      ),
      scene(
        'filters',
        'Collision filters',
        'Each shape meets only its own kind and its own shelf. Untick the box to drop them all.',
      ),
      scene(
        'spawner',
        'Click to spawn',
        'Click or tap to add shapes. Those that fall down the pit are counted and removed.',
      ),
      scene('chain-and-cloth', 'Chain and cloth', 'Tug at the chain and the cloth, or throw the ball into them.', {
        docs: 'guide.html#constraints',
      }),
      scene('wind', 'Wind', 'Turn the wind up, or round. It is a force put on every body before each step.', {
        docs: 'guide.html#moving-bodies',
      }),
      scene(
        'collision-events',
        'Collision events',
        'Drag the shapes into each other and read the log. They light up while they touch.',
        { docs: 'guide.html#events-of-an-update' },
      ),
    ],
  },
  {
    title: 'Joints',
    color: mint,
    scenes: [
      scene('car', 'Car on terrain', 'Drive with ← and →, or hold either side of the scene. The finish is at 450 m.', {
        isGame: true,
        docs: 'joints.html',
      }),
      scene(
        'ragdolls',
        'Ragdolls',
        'Throw them down the stairs. Limits keep knees and elbows from bending the wrong way.',
        { docs: 'joints.html' },
      ),
      scene(
        'bridge',
        'Breaking bridge',
        'Load the bridge until it snaps. Its hinges redden as they near their breakForce.',
        { docs: 'joints.html#breaking' },
      ),
      scene(
        'machines',
        'Gears and pulleys',
        'One motor drives three gears, a ram and a hoist. Load the pans of the pulley: the right one balances twice the left.',
        { docs: 'joints.html' },
      ),
      scene(
        'soft-body',
        'Soft bodies',
        'Squash and throw the jellies. Each is a ring of beads, held out by the air inside.',
        { docs: 'guide.html#constraints' },
      ),
    ],
  },
  {
    title: 'Bodies and queries',
    color: violet,
    scenes: [
      scene(
        'svg-shapes',
        'Concave SVG shapes',
        'Each shape comes from SVG path text. Catch beads in the cup, or hook one shape on another.',
        { docs: 'shapes-and-queries.html#shapes' },
      ),
      scene(
        'slicing',
        'Slicing and explosions',
        'Drag across the shapes to slice them. Click or tap to set off a blast.',
        { docs: 'shapes-and-queries.html' },
      ),
      scene(
        'bullets',
        'Bullets and a paper wall',
        'Point to aim, and click to fire. Nothing passes a wall 2 px thick, even at 1,000 px a step.',
        { docs: 'joints.html#body-features' },
      ),
      scene(
        'liquids',
        'Liquids',
        'Hold the mouse down to pour water, oil or honey. Stir them, and drop crates until the boat is swamped.',
        { docs: 'liquids.html' },
      ),
      scene(
        'conveyors',
        'Conveyors',
        'Belts carry the parcels and a kinematic wheel stirs them. Try the belts in reverse.',
        { docs: 'joints.html#body-features' },
      ),
      scene(
        'platforms',
        'One-way platforms',
        'Run with ← and →, and jump with ↑. You pass up through a platform and land on top.',
        { docs: 'joints.html#body-features' },
      ),
      scene(
        'balloons',
        'Balloons',
        'Balloons have a negative gravityScale, and confetti a maxSpeed. Change the lift, or cut a string.',
        { docs: 'joints.html#body-features' },
      ),
      scene('ray-casts', 'Ray casts', 'Move the lamp among the shapes. Each of its 360 rays is one Query.raycast.', {
        docs: 'shapes-and-queries.html#queries',
      }),
      scene(
        'sweep',
        'Sweep and distance',
        'Point anywhere: the outline shows where the capsule would first hit, and the lines its gaps.',
        { docs: 'shapes-and-queries.html#queries' },
      ),
    ],
  },
  {
    title: 'Time',
    color: coral,
    scenes: [
      scene(
        'rollback',
        'Rollback',
        'Let the balls fall, then replay from the snapshot. Every run ends on the same hash, bit for bit.',
        { docs: 'rollback.html' },
      ),
      scene(
        'peers',
        'Peers on a network',
        'You are red: move with ← and →, and jump with ↑. Each peer guesses late inputs and rolls back. Add lag, or let a third join.',
        { size: [1000, 660], docs: 'network.html', noEngine: 'Each peer steps an engine of its own' },
      ),
      scene(
        'interpolation',
        'Interpolation',
        'The engine steps only a few times a second. Untick the box to see what it really does.',
        { docs: 'rendering.html#the-loop' },
      ),
    ],
  },
  {
    title: 'Mechanics',
    color: amber,
    scenes: [
      scene(
        'collisions',
        'Elastic and inelastic',
        'Momentum survives every collision; energy only an elastic one. Change the masses too.',
        { docs: 'guide.html#units' },
      ),
      scene('newtons-cradle', 'Newton’s cradle', 'Lift one ball or several. As many leave the far end as arrive.', {
        docs: 'guide.html#units',
      }),
      scene(
        'spring',
        'Mass on a spring',
        'Pull the mass and let go. Energy passes between the spring and the motion.',
        { docs: 'guide.html#units' },
      ),
      scene(
        'friction-angle',
        'Angle of friction',
        'With the Coulomb model, each crate slips as the ramp’s angle passes atan μ.',
        { docs: 'joints.html#textbook-friction' },
      ),
    ],
  },
  {
    title: 'With p5.js',
    color: sky,
    scenes: [
      scene(
        'two-circles',
        'Two circles',
        'Move one circle towards the other. Query.distance gives the gap, negative once they overlap.',
        { ...SKETCH, docs: 'shapes-and-queries.html#queries' },
      ),
      scene(
        'thin-walls',
        'Thin walls',
        'Sprites from the p5 add-on, between walls 2 px thick. Turn the speed right up.',
        SKETCH,
      ),
      scene(
        'trampoline',
        'Trampoline',
        'Each bounce of the sprite reaches e² of the height before. Change the restitution e, and drop again.',
        SKETCH,
      ),
    ],
  },
];

/** Not in the list: it plays a file that the visitor opens. */
export const openedWorld = scene(
  'opened-world',
  'A saved world',
  'This world came from Engine.deserialize. Drag its bodies about.',
  { docs: 'saving.html' },
);

export const scenes = groups.flatMap((group) => group.scenes);

/** Plays when the address names no scene. */
export const homeScene = scenes.find(({ name }) => name === 'wrecking-ball') ?? scenes[0];
