// Shorthand for lists of points.

export const outline = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));

export const plain = (points) => points.map(({ x, y }) => ({ x, y }));

export const partsOf = (body) => (body.parts.length > 1 ? body.parts.slice(1) : [body]);
