/** Every scene, in the order of the list. A scene's code, and any library it needs, loads when it is opened. */
import { Engine } from 'clatter';
import { amber, coral, mint, sky, violet } from '../kit/palette.js';

/**
 * @typedef {object} Scene
 * @property {string} name Its address after the #, and its file in scenes/.
 * @property {string} title
 * @property {string} hint What to try.
 * @property {() => Promise<{ default: (stage: import('./stage.js').Stage) => void | Promise<void> }>} load
 * @property {readonly [number, number]} [size] Of the view, in world px; 800 by 600 if absent.
 * @property {() => import('clatter').Engine} [createEngine] For an engine with options.
 * @property {boolean} [ownWorld] Its bodies are not in the stage's engine, so rewind, gravity and saving are off.
 */

/**
 * @param {string} name
 * @param {string} title
 * @param {string} hint
 * @param {Partial<Scene>} [options]
 * @returns {Scene}
 */
const scene = (name, title, hint, options) => ({
  name,
  title,
  hint,
  load: () => import(`../scenes/${name}.js`),
  ...options,
});

export const groups = [
  {
    title: 'Games',
    color: coral,
    scenes: [
      scene(
        'slingshot',
        'Slingshot',
        'Pull the hedgehog back and let go. Pop every grump: ice shatters, wood cracks, stone takes a beating.',
        { size: [1000, 620] },
      ),
      scene(
        'pinball',
        'Pinball',
        'Flip with ← and →, or touch either side of the table. Light C-L-A-T-T-E-R to raise the multiplier.',
        { size: [480, 760] },
      ),
      scene(
        'cut-the-rope',
        'Cut the rope',
        'Swipe across a rope to cut it. Swing the sweet through the stars and into the hungry mouth.',
        { size: [540, 720] },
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
        'The same code builds both sides. Compare the step times, then see which world holds together.',
        { size: [1000, 680], ownWorld: true },
      ),
      scene('balls', '5,000 balls', 'Drag the big ball through the pit, and keep an eye on the step time.', {
        size: [1200, 900],
      }),
      scene(
        'pixi',
        '20,000 bodies in PixiJS',
        'Stir with the pointer, and set the count. PixiJS draws straight from Engine.poses.',
        { size: [2400, 1800] },
      ),
    ],
  },
  {
    title: 'Basics',
    color: sky,
    scenes: [
      scene(
        'wrecking-ball',
        'Wrecking ball',
        'Grab the ball and swing it, then drag the rewind slider to put the pyramid back together.',
      ),
      scene('mixed-shapes', 'Mixed shapes', 'Circles, polygons, capsules and compounds. Pick one up and throw it.'),
      scene(
        'slopes',
        'Slopes',
        'Three crates on equal slopes. Only their friction differs; set the last one’s yourself.',
      ),
      scene(
        'dragging',
        'Dragging',
        'Move over the shapes and drag one. The panel shows what the mouse constraint reports.',
      ),
      scene(
        'rods-springs-pins',
        'Rods, springs and pins',
        'Pull on each. All of them are a Constraint, with a different length and stiffness.',
      ),
      scene(
        'swing',
        'Swing',
        'The basket is one body made of three parts. Push it in rhythm until the ball flies out.',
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
      scene('chain-and-cloth', 'Chain and cloth', 'Tug at the chain and the cloth, or throw the ball into them.'),
      scene('wind', 'Wind', 'Turn the wind up, or round. It is a force put on every body before each step.'),
      scene(
        'collision-events',
        'Collision events',
        'Drag the shapes into each other and read the log. They light up while they touch.',
      ),
    ],
  },
  {
    title: 'Joints',
    color: mint,
    scenes: [
      scene('car', 'Car on terrain', 'Drive with ← and →, or hold either side of the scene. How far can you get?'),
      scene(
        'ragdolls',
        'Ragdolls',
        'Throw them down the stairs. Limits keep knees and elbows from bending the wrong way.',
      ),
      scene(
        'bridge',
        'Breaking bridge',
        'Load the bridge until it snaps. Its hinges redden as they near their breakForce.',
      ),
      scene(
        'machines',
        'Machines',
        'A motor, a crank and a slider make a ram. Jam it, or wrench the welded sign off its post.',
      ),
      scene(
        'soft-body',
        'Soft bodies',
        'Squash and throw the jellies. Each is a ring of beads, held out by the air inside.',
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
      ),
      scene(
        'bullets',
        'Bullets and a paper wall',
        'Point to aim, and click to fire. Nothing passes a wall 2 px thick, even at 1,000 px a step.',
      ),
      scene(
        'conveyors',
        'Conveyors',
        'Belts carry the parcels and a kinematic wheel stirs them. Try the belts in reverse.',
      ),
      scene(
        'platforms',
        'One-way platforms',
        'Run with ← and →, and jump with ↑. You pass up through a platform and land on top.',
      ),
      scene(
        'balloons',
        'Balloons',
        'Balloons have a negative gravityScale, and confetti a maxSpeed. Change the lift, or cut a string.',
      ),
      scene('ray-casts', 'Ray casts', 'Move the lamp among the shapes. Each of its 360 rays is one Query.raycast.'),
      scene(
        'sweep',
        'Sweep and distance',
        'Point anywhere: the outline shows where the capsule would first hit, and the lines its gaps.',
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
      ),
      scene(
        'interpolation',
        'Interpolation',
        'The engine steps only a few times a second. Untick the box to see what it really does.',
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
      ),
      scene('newtons-cradle', 'Newton’s cradle', 'Lift one ball or several. As many leave the far end as arrive.'),
      scene('spring', 'Mass on a spring', 'Pull the mass and let go. Energy passes between the spring and the motion.'),
      scene(
        'friction-angle',
        'Angle of friction',
        'With the Coulomb model, each crate slips as the ramp’s angle passes atan μ.',
        { createEngine: () => Engine.create({ frictionModel: 'coulomb' }) },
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
        { ownWorld: true },
      ),
      scene(
        'thin-walls',
        'Thin walls',
        'Sprites from the p5 add-on, between walls 2 px thick. Turn the speed right up.',
        { ownWorld: true },
      ),
      scene(
        'trampoline',
        'Trampoline',
        'A sprite bounces while its height and speed are charted. Change the restitution and drop again.',
        { ownWorld: true },
      ),
    ],
  },
];

export const scenes = groups.flatMap((group) => group.scenes);

/** Plays when the address names no scene. */
export const homeScene = scenes.find(({ name }) => name === 'wrecking-ball') ?? scenes[0];
