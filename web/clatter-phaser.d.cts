export * from './types/phaser.js';
