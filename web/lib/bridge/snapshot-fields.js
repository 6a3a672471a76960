/** Copies of a few fields of an object, for a snapshot. */

/**
 * Copies an object and the plain objects in the named fields. The function returned puts them back, in place.
 * @template {object} T
 * @param {T} object
 * @param {readonly (keyof T)[]} fields
 */
export function saveFields(object, fields) {
  const values = fields.map((field) => object[field]);
  const contents = values.map((value) =>
    Object(value) === value && !('type' in Object(value)) && !Array.isArray(value) ? { ...value } : null,
  );
  return () =>
    fields.forEach((field, i) => {
      if (object[field] !== values[i]) object[field] = values[i];
      if (contents[i] && !Object.isFrozen(values[i])) Object.assign(Object(values[i]), contents[i]);
    });
}
