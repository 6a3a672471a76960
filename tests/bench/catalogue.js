// Every scene by name, and what each asks of an engine.
import { scenes as driven } from './scenes-machines.js';
import { scenes as moving } from './scenes-moving.js';
import { scenes as piles } from './scenes.js';

export const scenes = { ...piles, ...moving, ...driven };

const anyBody = (test) => (scene) => scene.bodies.some(test) || scene.walls.some(test);
const anyJoint = (test) => (scene) => scene.joints?.some(test);

const needs = {
  textbook: ({ material }) => material.textbook,
  sleeping: ({ sleeping }) => sleeping,
  control: ({ control }) => control,
  rays: ({ rays }) => rays,
  capsules: anyBody(({ shape }) => shape === 'capsule'),
  compounds: anyBody(({ shape }) => shape === 'compound'),
  chains: anyBody(({ shape }) => shape === 'chain'),
  kinematics: anyBody(({ kinematic }) => kinematic),
  sensors: anyBody(({ sensor }) => sensor),
  filters: anyBody(({ category, mask, team }) => category ?? mask ?? team),
  hinges: anyJoint(({ kind }) => kind === 'hinge'),
  welds: anyJoint(({ kind }) => kind === 'weld'),
  sliders: anyJoint(({ kind }) => kind === 'slider'),
  wheels: anyJoint(({ kind }) => kind === 'wheel'),
  limits: anyJoint(({ limits }) => limits),
  motors: anyJoint(({ motor }) => motor),
};

export const FEATURES = Object.keys(needs);
export const featuresOf = (scene) => FEATURES.filter((feature) => needs[feature](scene));
