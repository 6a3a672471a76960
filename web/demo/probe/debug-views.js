/** Overlays that show what the engine knows. They are drawn apart from Render so that they suit any renderer. */
import { amber, coral, mint } from '../kit/palette.js';

const VELOCITY_STEPS = 6; // A velocity line reaches where the body would be this many steps on.

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import('clatter').Body[]} bodies
 * @param {import('clatter').Engine} engine
 * @param {import('../messages.js').Views} views
 */
export function drawDebugViews(context, bodies, engine, views) {
  context.lineWidth = 1.5;

  // Thin lines would be lost on bodies of the same bright colours.
  if (views.contacts || views.bounds || views.velocities) {
    context.save();
    context.resetTransform();
    context.fillStyle = '#191c3099';
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.restore();
  }

  if (views.bounds) {
    context.strokeStyle = mint;
    for (const { bounds } of bodies) {
      context.strokeRect(bounds.min.x, bounds.min.y, bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    }
  }

  if (views.sleep) {
    context.font = '700 15px Outfit, sans-serif';
    context.textAlign = 'center';
    for (const { isSleeping, isStatic, position } of bodies) {
      if (!isSleeping || isStatic) continue;
      context.fillStyle = '#191c30c0';
      context.fillRect(position.x - 7, position.y - 7, 14, 14);
      context.fillStyle = '#fff';
      context.fillText('z', position.x, position.y + 4);
    }
  }

  if (views.velocities) {
    context.beginPath();
    for (const { position, velocity } of bodies) {
      context.moveTo(position.x, position.y);
      context.lineTo(position.x + velocity.x * VELOCITY_STEPS, position.y + velocity.y * VELOCITY_STEPS);
    }
    context.strokeStyle = '#fff';
    context.stroke();
  }

  if (views.contacts) {
    context.beginPath();
    context.fillStyle = coral;
    for (const { isActive, collision } of engine.pairs.list) {
      if (!isActive) continue;
      for (const point of collision.supports.slice(0, collision.supportCount)) {
        if (!point) continue;
        context.fillRect(point.x - 2.5, point.y - 2.5, 5, 5);
        context.moveTo(point.x, point.y);
        context.lineTo(point.x + collision.normal.x * 10, point.y + collision.normal.y * 10);
      }
    }
    context.strokeStyle = amber;
    context.stroke();
  }
}
