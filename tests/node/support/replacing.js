// Helpers for tests that replace a library's functions.

/** Runs an action while `module[name]` is what `make` builds from the original. */
export function replacing(module, name, make, action) {
  const original = module[name];
  module[name] = make(original);
  try {
    return action();
  } finally {
    module[name] = original;
  }
}

/** An engine with a floor whose top is at y = 300. */
export function floorScene({ Bodies, Composite, Engine }, options) {
  const engine = Engine.create(options);
  const add = (body) => (Composite.add(engine.world, body), body);
  return {
    engine,
    add,
    floor: add(Bodies.rectangle(0, 320, 4000, 40, { isStatic: true })),
    box: (x, y, own) => add(Bodies.rectangle(x, y, 40, 40, own)),
    run(updates) {
      for (let i = 0; i < updates; i++) Engine.update(engine, 1000 / 60);
    },
  };
}
