/** Implements `Matter.Grid`, which web/types/collision.d.ts declares and documents. */
import { worldBox } from '../bridge/outline.js';
import { within } from './internal/check.js';
import { checkBodies, required } from './detector.js';
import { Pair } from './pair.js';
import { optionsOf, passes } from './internal/lenient.js';
import { ofKind } from './internal/common-check.js';

/** Entries in buckets and pairs, in one update. */
const MOST_ENTRIES = 2000000;

/** @type {typeof import('clatter').Grid} */
export const Grid = {
  create: function (options) {
    /** @type {Partial<import('clatter').Grid>} */
    const { bucketWidth = 48, bucketHeight = 48, ...rest } = optionsOf(options);
    return { buckets: {}, pairs: {}, pairsList: [], bucketWidth, bucketHeight, ...rest };
  },

  update(grid, bodies) {
    const caller = 'Grid.update';
    const width = within(caller, 'grid.bucketWidth', required(caller, 'grid', grid).bucketWidth, 0.001, Infinity);
    const height = within(caller, 'grid.bucketHeight', grid.bucketHeight, 0.001, Infinity);
    const list = checkBodies(caller, 'bodies', bodies);
    Grid.clear(grid);
    let entries = 0;
    /** @param {number} more */
    const count = (more) => {
      if ((entries += more) <= MOST_ENTRIES) return;
      throw new RangeError(`${caller}: buckets of ${width} by ${height} px need over ${MOST_ENTRIES} entries`);
    };

    for (const body of list) {
      const { minX, minY, maxX, maxY } = worldBox(body);
      const [startCol, endCol, startRow, endRow] = [minX / width, maxX / width, minY / height, maxY / height].map(
        Math.floor,
      );
      count((endCol - startCol + 1) * (endRow - startRow + 1));
      const id = [startCol, endCol, startRow, endRow].join();
      Object.assign(body, { region: { id, startCol, endCol, startRow, endRow } });
      for (let column = startCol; column <= endCol; column++) {
        for (let row = startRow; row <= endRow; row++) {
          const bucket = (grid.buckets[`C${column}R${row}`] ??= []);
          count(bucket.length);
          for (const other of bucket) {
            if (!(body.isStatic && other.isStatic)) (grid.pairs[Pair.id(body, other)] ??= [body, other, 0])[2]++;
          }
          bucket.push(body);
        }
      }
    }
    grid.pairsList = Object.values(grid.pairs);
  },

  clear(grid) {
    if (passes(ofKind, 'Grid.clear', 'grid', grid, 'object'))
      Object.assign(grid, { buckets: {}, pairs: {}, pairsList: [] });
  },
};
