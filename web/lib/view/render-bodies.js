/** Draws bodies: filled, as sprites, or as wireframes. */
import { internalEdges, worldSolid } from '../bridge/outline.js';
import { MIN_CROWD, colourOf, endCrowd, openRaster, paintDisc, paintOutline } from './raster.js';
import { TURN, drawnOutline, drawnPoint, eachPart, fill, place, shift, stroke, trace } from './scene.js';

/** @typedef {Record<'xScale' | 'yScale' | 'xOffset' | 'yOffset', number>} Sprite */
/** @typedef {import('clatter').Body} BodyType */
/** @typedef {import('clatter').Render} RenderType */
/** @typedef {import('./render.js').Texture} Texture */

/** A sharp corner's mitre reaches at most this many line widths beyond it. */
const MITRE = 5;
/** The mean radius of the polygon inside a small circle of radius 1. */
const POLYGON_RADIUS = 0.97;

/**
 * @param {RenderType} render
 * @param {BodyType} part
 * @returns {Texture | null | undefined} Null while the image is loading or broken; undefined without a sprite.
 */
function textureOf(render, part) {
  /** @type {{ textures: Record<string, Texture>, options: RenderType['options'] }} */
  const { textures, options } = render;
  const source = part.render.sprite?.texture;
  if (!source || options.wireframes) return undefined;
  if (typeof source === 'string' && !Object.hasOwn(textures, source)) {
    if (!globalThis.Image) return null;
    const value = Object.assign(new Image(), { src: source });
    Object.defineProperty(textures, source, { value, enumerable: true, writable: true, configurable: true });
  }
  const texture = typeof source === 'string' ? textures[source] : /** @type {Texture} */ (source);
  return texture?.width && texture.height ? texture : null;
}

/** @type {(render: RenderType, part: BodyType) => number} */
function overhangOf(render, part) {
  const texture = textureOf(render, part);
  if (!texture) return MITRE * (Number(part.render.lineWidth) || 1) + Math.abs(part.circleRadius || 0);
  const { xScale, yScale, xOffset, yOffset } = /** @type {Sprite} */ (part.render.sprite);
  const across = Math.abs(texture.width * xScale) * (0.5 + Math.abs(xOffset - 0.5));
  return across + Math.abs(texture.height * yScale) * (0.5 + Math.abs(yOffset - 0.5));
}

/** @type {(render: RenderType, part: BodyType, body: BodyType) => number} */
function opacityOf({ options }, part, body) {
  const opacity = Number(part.render.opacity) * (options.showSleeping && body.isSleeping ? 0.5 : 1);
  // A canvas ignores an alpha that is out of range.
  return opacity >= 0 && opacity < 1 ? opacity : 1;
}

/** @type {(context: CanvasRenderingContext2D, part: BodyType, texture: Texture) => void} */
function drawSprite(context, part, texture) {
  const { xScale, yScale, xOffset, yOffset } = /** @type {Sprite} */ (part.render.sprite);
  const { x, y } = drawnPoint(part.position);
  const width = texture.width * xScale;
  const height = texture.height * yScale;
  context.save();
  context.translate(x, y);
  context.rotate(part.angle + shift.angle);
  context.drawImage(texture, -width * xOffset, -height * yOffset, width, height);
  context.restore();
}

/**
 * Makes a part's shape the context's path.
 * @type {(context: CanvasRenderingContext2D, part: BodyType, hidden: boolean[] | null) => boolean} False for a segment.
 */
function traceShape(context, part, hidden) {
  context.beginPath();
  if (part.circleRadius) {
    const { x, y } = drawnPoint(part.position);
    context.arc(x, y, Math.abs(part.circleRadius), 0, TURN);
    return true;
  }
  const solid = part.capsuleRadius ? worldSolid(part) : null;
  if (solid?.count === 2) {
    const { points } = drawnOutline(part, solid);
    const side = Math.atan2(points[3] - points[1], points[2] - points[0]) + Math.PI / 2;
    context.arc(points[0], points[1], solid.radius, side, side + Math.PI);
    context.arc(points[2], points[3], solid.radius, side - Math.PI, side);
  } else {
    const outline = drawnOutline(part);
    trace(context, outline, hidden);
    if (outline.count < 3) return false;
  }
  if (!hidden) context.closePath();
  return true;
}

/** @type {(render: RenderType, context: CanvasRenderingContext2D, part: BodyType, body: BodyType) => void} */
function drawPart(render, context, part, body) {
  const { wireframes, showInternalEdges, wireframeStrokeStyle } = render.options;
  const { fillStyle, strokeStyle, lineWidth } = part.render;
  const texture = textureOf(render, part);
  const opacity = opacityOf(render, part, body);
  if (opacity < 1) context.globalAlpha = opacity;
  if (texture) {
    drawSprite(context, part, texture);
  } else if (wireframes) {
    traceShape(context, part, showInternalEdges ? null : internalEdges(part));
    stroke(context, wireframeStrokeStyle, 1);
  } else if (texture === undefined) {
    const hasArea = traceShape(context, part, null);
    // The fill covers the inner half of the line.
    if (lineWidth) stroke(context, strokeStyle, lineWidth);
    if (hasArea) fill(context, fillStyle);
    else if (!lineWidth) stroke(context, fillStyle, 2);
  }
  if (opacity < 1) context.globalAlpha = 1;
}

/** @type {(render: RenderType, bodies: readonly BodyType[], context: CanvasRenderingContext2D) => ReturnType<typeof openRaster>} */
function rasterFor({ options }, bodies, context) {
  return options.batching && bodies.length >= MIN_CROWD ? openRaster(context) : null;
}

/** @type {typeof import('clatter').Render.bodies} */
export function bodies(render, bodies, context) {
  const raster = render.options.wireframes ? null : rasterFor(render, bodies, context);
  /** @type {BodyType[]} Plain small parts in a row, each followed by its body, until there are enough to paint. */
  const waiting = [];
  let painting = false;

  /** @type {(part: BodyType, body: BodyType) => void} */
  function paint(part, body) {
    const colour = colourOf(part.render.fillStyle);
    const opacity = opacityOf(render, part, body);
    if (part.circleRadius) paintDisc(drawnPoint(part.position), part.circleRadius, colour, opacity);
    else paintOutline(drawnOutline(part), colour, opacity);
  }

  /** @param {(part: BodyType, body: BodyType) => void} draw */
  function drain(draw) {
    for (let at = 0; at < waiting.length; at += 2) {
      place(waiting[at + 1]);
      draw(waiting[at], waiting[at + 1]);
    }
    waiting.length = 0;
  }

  function endRow() {
    if (painting) endCrowd(context, 0);
    else drain((part, body) => drawPart(render, context, part, body));
    painting = false;
  }

  eachPart(
    bodies,
    context,
    (part) => overhangOf(render, part),
    (part, body, reach) => {
      const style = part.render;
      if (!style.visible) return;
      const small = raster && reach <= raster.maxReach && (part.circleRadius ?? 0) <= raster.maxReach;
      const plain = small && !style.lineWidth && !style.sprite?.texture && !part.capsuleRadius && part.area > 0;
      if (!plain || !colourOf(style.fillStyle)) {
        if (raster) endRow();
        place(body);
        drawPart(render, context, part, body);
      } else if (painting) {
        paint(part, body);
      } else if (waiting.push(part, body) >= 2 * raster.crowd) {
        painting = true;
        drain(paint);
      }
    },
  );
  endRow();
  context.globalAlpha = 1;
}

/** @type {typeof import('clatter').Render.bodyWireframes} */
export function bodyWireframes(render, bodies, context) {
  const { showInternalEdges, wireframeStrokeStyle } = render.options;
  const raster = rasterFor(render, bodies, context);
  const colour = raster ? colourOf(wireframeStrokeStyle) : 0;
  const paintedReach = raster && colour >>> 24 === 255 && bodies.length >= raster.crowd ? raster.maxReach : -1;
  // A circle of a few pixels looks the same as its polygon, and is much quicker to paint.
  const ringReach = paintedReach / 7;
  let painting = false;
  context.beginPath();
  eachPart(
    bodies,
    context,
    () => 1,
    (part, _body, reach) => {
      const hidden = showInternalEdges ? null : internalEdges(part);
      if (hidden || reach > paintedReach) return trace(context, drawnOutline(part), hidden);
      painting = true;
      const solid = part.circleRadius && reach <= ringReach ? worldSolid(part) : null;
      if (solid?.count !== 1) return paintOutline(drawnOutline(part), colour, 1);
      paintDisc(drawnPoint({ x: solid.points[0], y: solid.points[1] }), POLYGON_RADIUS * solid.radius, colour, 1);
    },
  );
  stroke(context, wireframeStrokeStyle, 1);
  if (painting) endCrowd(context, 1);
}
